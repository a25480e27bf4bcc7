package input

import (
	"unicode/utf8"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Files that were joined may differ in encoding, with nothing to mark the change.
// Where the decoder cannot follow it, this guard keeps a board from being lost.

// endsInRows reports whether bytes, read as UTF-8, end in two rows, or in one that
// follows an LF. Gaps alone prove nothing: "••••" in UTF-16 is quotes and spaces.
func endsInRows(raw []byte) bool {
	for cells := 0; cells < 2*game.Side; {
		char, size := utf8.DecodeLastRune(raw)
		raw = raw[:len(raw)-size]
		switch char = decode.PlainForm(char); {
		case symbol.IsCell(char):
			cells++
		case char == '\r': // it starts no line here, since common characters such as 伍 hold its byte
		case char == '\n':
			if cells >= game.Side {
				return true
			}
		case !symbol.IsGap(char) && char != 0: // in UTF-16, every cell has a NUL beside it
			return false
		}
	}
	return true
}
