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
		"\uFEFFa\u00A0ｂ\u2028c\uFEFF例⭕\uFE0F":           "a b\nc 例⭕",
		"\xFF\xFEa\x00\x3D\xD8\x42\xDE\n\x00plain text": "a🙂\nplain text",
		"\x00a\x00\n\xFF\xFEb\x00":                      "a\nb",
		"caf\xE9 \xE4\xBE":                              "caf\xFE \xFE\xFE",
		"\xFF\xFEa\x00\x00\xD8b\x00":                    "a\xFFb",
	} {
		decodesTo(t, raw, want)
	}
}

var byteOrders = []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian}

func TestUTF16IsReadWholeThoughItsBytesSpellUTF8(t *testing.T) {
	titles := []string{
		"════════", "……………………", "つぎのてすとです", strings.Repeat("═", 1300),
		"════════上════", "《つぎのてすとです》", // 上 and 《 hold the byte of a line end
	}
	for _, order := range byteOrders {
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

func TestJoinedFilesMayDifferInEncoding(t *testing.T) {
	const oneLine = "X_______________"
	for _, order := range byteOrders {
		for _, first := range []string{kit.EmptyBoard, "____\n____\n____\n____"} {
			for _, second := range []string{kit.SampleBoards, oneLine, "样例输入\r\n" + kit.EmptyBoard, oneLine + "\x1A"} {
				decodesTo(t, kit.ToUTF16("\uFEFF"+first, order)+second, first+second)
			}
			third := kit.ToUTF16("\uFEFF"+kit.EmptyBoard, order)
			decodesTo(t, kit.ToUTF16("\uFEFF"+first, order)+oneLine+"\n"+third, first+oneLine+"\n"+kit.EmptyBoard)
			decodesTo(t, kit.ToUTF16("\uFEFF"+first, order)+kit.SampleBoards+"caf\xE9\n", first+kit.SampleBoards+"caf\xFE\n")
		}
	}
}
