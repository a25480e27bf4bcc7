package decode

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"ttt4/testdata/kit"
)

func decodesTo(t *testing.T, raw, want string) {
	t.Helper()
	for _, source := range []io.Reader{strings.NewReader(raw), iotest.OneByteReader(strings.NewReader(raw))} {
		var got strings.Builder
		_, err := io.Copy(&got, &Reader{Source: source}) // io.ReadAll may leave no room for a character
		kit.Must(t, err)
		kit.Equal(t, raw, got.String(), want)
	}
}

func TestDecoder(t *testing.T) {
	for raw, want := range map[string]string{
		"\uFEFFa\u00A0ｂ\u2028c\uFEFF例⭕\uFE0F":              "a b\nc 例⭕",
		"\xFF\xFEa\x00\x3D\xD8\x42\xDE\n\x00\xFF\xFEb\x00": "a🙂\nb",
		"\xFE\xFF\x00a\x00":                                "a\xFF",
		"a\x00b\x00":                                       "a\x00b\x00",
		"a\n\xFF\xFEb\x00":                                 "a\n\xFE\xFEb\x00",
		"caf\xE9 \xE4\xBE":                                 "caf\xFE \xFE\xFE",
		"\xFF\xFEa\x00\x00\xD8b\x00":                       "a\xFFb",
	} {
		decodesTo(t, raw, want)
	}
}

func TestUTF16IsReadWholeThoughItsBytesSpellUTF8(t *testing.T) {
	titles := []string{
		"════════", "……………………", "つぎのてすとです", strings.Repeat("═", 1300),
		"════════上════", "《つぎのてすとです》", // 上 and 《 hold the byte of a line end
	}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, title := range titles {
			for _, text := range []string{
				title + "\n" + kit.EmptyBoard,
				kit.EmptyBoard + title + "\r\n" + kit.EmptyBoard,
				"Case 1: " + title + "\r" + kit.EmptyBoard,
				kit.EmptyBoard + title + "\n",
			} {
				decodesTo(t, kit.ToUTF16("\uFEFF"+text, order), text)
			}
		}
	}
}

func TestTheGuardCountsTheBytesOfOneLine(t *testing.T) {
	for text, want := range map[string]string{ // 慡 is "aa", and 扡 is "ab"
		"慡扢": "慡扢", "慡 扡": "慡 \xFC", "慡\n慡\r慡": "慡\n慡\r慡", "aaa｡｡｡": "aaa｡｡｡",
	} {
		var got strings.Builder
		source := strings.NewReader(kit.ToUTF16("\uFEFF"+text, binary.LittleEndian))
		_, err := io.Copy(&got, &Reader{Source: source, Guard: Guard{Bytes: "a", Count: 3}})
		kit.Must(t, err)
		kit.Equal(t, text, got.String(), want)
	}
}
