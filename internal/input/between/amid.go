package between

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Rule 1 for a board amid other text, such as a label, an answer or a comment.

// holdsMistypedBoard reports whether a board with a slip or an editor's sign stands
// anywhere in the line, as in "X../O.X./..../...O Win" and "X…/…./…./…. (Lose)".
func holdsMistypedBoard(line string, empty symbol.Empty) bool {
	if symbol.Count(line, isCellOrSign) < (game.Side-1)*shortestRow { // most titles, and this is quick
		return false
	}
	words := splitAtPunctuation(line)
	for at, w := range words {
		if w.isMistypedBoard() {
			return true
		}
		if next := words[at:]; len(next) >= game.Side && areMistypedRows(next[:game.Side], empty) {
			return true
		}
	}
	return false
}

// shortestRow is how few characters an editor may leave of a row, as in "X…".
const shortestRow = 2

// word is a part of a line that may be a row or a board.
type word struct {
	text       string
	afterSlash bool
}

// splitAtPunctuation splits at gaps too. "+" is no punctuation, so "+——+——+——+——+" is one word.
func splitAtPunctuation(line string) (words []word) {
	start, afterSlash := 0, false
	for at, char := range line + " " {
		if isCellOrSign(char) || !symbol.IsGap(char) && !unicode.IsPunct(char) {
			continue
		}
		if at > start {
			words, afterSlash = append(words, word{line[start:at], afterSlash}), false
		}
		start, afterSlash = at+utf8.RuneLen(char), afterSlash || char == '/'
	}
	return words
}

// isRow holds for "X..." and "X…".
func (w word) isRow() bool {
	size := utf8.RuneCountInString(w.text)
	hasRowSize := size == game.Side || HasEditorsSign(w.text) && shortestRow <= size && size < game.Side
	return hasRowSize && strings.TrimFunc(w.text, isCellOrSign) == ""
}

// isMistypedRow holds for "X..", "P..." and "P…".
func (w word) isMistypedRow() bool { return w.isMistypedAsTyped(shortestRow, game.Side+1) }

// isMistypedBoard asks for a mark, since a run of empty cells may be a ruler.
func (w word) isMistypedBoard() bool {
	isWhole := len(w.text) == game.CellCount && symbol.Count(w.text, symbol.IsCell) == game.CellCount
	return !isWhole && strings.ContainsAny(w.text, "XOxo") && w.isMistypedAsTyped(game.CellCount-1, game.CellCount+1)
}

// isMistypedAsTyped takes the fewest and the most characters that may have been typed.
func (w word) isMistypedAsTyped(fewest, most int) bool {
	typed := undoSigns.Replace(w.text)
	size := utf8.RuneCountInString(typed)
	return fewest <= size && size <= most && isMistyped(typed)
}

// areMistypedRows reports whether four words are three rows and a mistyped one, or four rows with a sign.
func areMistypedRows(four []word, empty symbol.Empty) bool {
	mistyped, hasSign := 0, false
	for _, w := range four {
		switch {
		case w.isRow():
			hasSign = hasSign || HasEditorsSign(w.text)
		case w.isMistypedRow():
			mistyped++
		default:
			return false
		}
	}
	return (mistyped == 1 || mistyped == 0 && hasSign) && !makeRuler(four, empty)
}

// makeRuler holds for "--- ---- ---- ----" unless dashes are cells. No ruler is parted by slashes.
func makeRuler(four []word, empty symbol.Empty) bool {
	if four[1].afterSlash && four[2].afterSlash && four[3].afterSlash {
		return false
	}
	return isRuler(undoSigns.Replace(four[0].text+four[1].text+four[2].text+four[3].text), empty)
}
