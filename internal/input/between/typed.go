package between

import (
	"strings"

	"ttt4/internal/input/symbol"
)

// isEditorsSign holds for what Word, macOS and blog engines make of dots and dashes.
// These are no cells, since a dash may stand for two or three.
func isEditorsSign(char rune) bool { return char == '…' || char == '—' || char == '–' }

func isCellOrSign(char rune) bool { return symbol.IsCell(char) || isEditorsSign(char) }

// An editor that makes a dash of three turns an empty row into "—-".
var undoSigns = strings.NewReplacer("…", "...", "—-", "----", "—", "--", "–", "--")

// AsTyped is the cells that an editor has turned into its signs: "X..." for "Case 1: X… Win".
// Any other line stays as it is, so the dashes of "———— Test 1 ————" are not taken for rows.
func AsTyped(line string) string {
	if !strings.ContainsFunc(line, isEditorsSign) || strings.HasPrefix(line, "#") {
		return line
	}
	if cells := cellsAsTyped(line); cells != "" {
		return cells
	}
	if label := labelSize(line, func(rest string) bool { return cellsAsTyped(rest) != "" }); label > 0 {
		return cellsAsTyped(line[label:])
	}
	return line
}

// cellsAsTyped sets aside a comment and any answer word. It is empty unless the
// rest has a sign, and besides only cells and gaps.
func cellsAsTyped(text string) string {
	text, _, _ = strings.Cut(text, "#")
	for _, word := range strings.FieldsFunc(text, symbol.IsGap) {
		if IsAnswer(word) {
			text = strings.Replace(text, word, "", 1)
		}
	}
	typed := undoSigns.Replace(text)
	if typed == text || strings.TrimFunc(visible(typed), symbol.IsCell) != "" {
		return ""
	}
	return strings.TrimFunc(typed, symbol.IsGap)
}
