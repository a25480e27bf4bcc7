package between

import (
	"strings"
	"unicode/utf8"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// isEditorsSign holds for what Word, macOS and blog engines make of dots and dashes.
// These are no cells, since a dash may stand for two or three.
func isEditorsSign(char rune) bool { return char == '…' || char == '—' || char == '–' }

func isCellOrSign(char rune) bool { return symbol.IsCell(char) || isEditorsSign(char) }

// HasEditorsSign reports whether text may have been typed as dots or dashes.
func HasEditorsSign(text string) bool { return strings.ContainsFunc(text, isEditorsSign) }

// An editor that makes a dash of three turns an empty row into "—-".
var undoSigns = strings.NewReplacer("…", "...", "—-", "----", "—", "--", "–", "--")

// AsTyped is the cells that an editor has turned into its signs: "X..." for "Case 1: X… Win".
// A caption stays as it is. So does any other line, so that the dashes of "———— Test 1 ————"
// are not taken for rows.
func AsTyped(line string) string {
	if !HasEditorsSign(line) || strings.HasPrefix(line, "#") {
		return line
	}
	label := 0
	if !isAutocorrected(line) {
		label = labelSize(line, isAutocorrected)
		if label == 0 {
			return line
		}
	}
	text, _, _ := strings.Cut(line[label:], "#")
	cells := withoutAnswers(text)
	if hasLabelOrAnswer := label > 0 || cells != text; hasLabelOrAnswer && isCaption(cells) {
		return line
	}
	return strings.TrimFunc(undoSigns.Replace(cells), symbol.IsGap)
}

// isAutocorrected reports whether text has a sign, and besides only cells, gaps, answer words and a comment.
func isAutocorrected(text string) bool {
	if end := strings.IndexAny(text, ":#"); end >= 0 {
		if text[end] == ':' {
			return false // at once, since labelSize asks at every colon
		}
		text = text[:end]
	}
	return HasEditorsSign(text) && strings.TrimFunc(visible(withoutAnswers(text)), isCellOrSign) == ""
}

// withoutAnswers keeps the gaps as they are written, since slashes tell a board from a ruler.
func withoutAnswers(text string) string {
	var kept strings.Builder
	for text != "" {
		size := strings.IndexFunc(text, symbol.IsGap)
		if size < 0 {
			size = len(text)
		}
		part := text[:max(size, 1)] // a word, or one gap
		if !IsAnswer(part) {
			kept.WriteString(part)
		}
		text = text[len(part):]
	}
	return kept.String()
}

// isCaption holds for the "X – O" of "Game 1: X – O": fewer words than a row has cells, each of one character.
func isCaption(text string) bool {
	words := len(strings.FieldsFunc(text, symbol.IsGap))
	return words < game.Side && words == utf8.RuneCountInString(visible(text))
}
