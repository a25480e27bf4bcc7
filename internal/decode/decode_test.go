package decode

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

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
			got, err := io.ReadAll(&Reader{Source: source})
			kit.Must(t, err)
			kit.Equal(t, raw, string(got), want)
		}
	}
}
