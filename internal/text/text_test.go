package text_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"ttt4/internal/text"
	"ttt4/testdata/kit"
)

func TestDecoder(t *testing.T) {
	for raw, want := range map[string]string{
		"\uFEFFa\u00A0ｂ\u2028c\uFEFF例⭕\uFE0F":           "a b\nc 例⭕",
		"\xFF\xFEa\x00\x3D\xD8\x42\xDE\n\x00plain text": "a🙂\nplain text",
		"\x00a\x00\n\xFF\xFEb\x00":                      "a\nb",
		"caf\xE9 \xE4\xBE":                              "caf\xFE \xFE\xFE",
		"\xFF\xFEa\x00\x00\xD8b\x00":                    "a\xFFb",
	} {
		for _, source := range []io.Reader{strings.NewReader(raw), iotest.OneByteReader(strings.NewReader(raw))} {
			got, err := io.ReadAll(&text.Decoder{Source: source})
			kit.Must(t, err)
			kit.Equal(t, raw, string(got), want)
		}
	}
}

func TestWording(t *testing.T) {
	kit.Equal(t, "plurals", text.Plural(1, "ply")+", "+text.Plural(1_234_567, "ply"), "1 ply, 1,234,567 plies")
	kit.Equal(t, "escapes", text.Escape("a\x1b[2J\t\xFF"), "a\\x1b[2J\t\\xff")
	long := strings.Repeat("x", 78)
	kit.Equal(t, "a wrapped sentence", text.Wrap("", long+" a b c"), long+" a\nb c")
}
