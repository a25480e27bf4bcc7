package text_test

import (
	"testing"

	"ttt4/internal/text"
	"ttt4/testdata/kit"
)

func TestWording(t *testing.T) {
	kit.Equal(t, "plurals", text.Plural(1, "ply")+", "+text.Plural(1_234_567, "ply"), "1 ply, 1,234,567 plies")
	kit.Equal(t, "escapes", text.Escape("a\x1b[2J\t\xFF"), "a\\x1b[2J\t\\xff")
}
