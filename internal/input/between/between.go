// Package between says what a line is that is not a row, by the rules for text
// between boards in docs/input.md. It changes nothing and says nothing.
package between

import (
	"strconv"
	"strings"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Kind is what a line is.
type Kind int

// The kinds. The reader refuses a slip and a board's shape, and warns of the last two.
const (
	Harmless       Kind = iota // "Case 1:" or "# hard ones"
	Count                      // "3"
	Slip                       // "XP__"
	BoardShape                 // "1020/0000/0000/0000"
	LoneMark                   // "X to move"
	BoardInComment             // "#2 X___/____/____/____"
)

// Text is what was found of a line.
type Text struct {
	Kind  Kind
	Count int
	Words Words // to pass in with the next line, unless a board comes first
}

// Classify takes a line from its first character that is no gap, or only the
// label that starts it.
func Classify(line string, empty symbol.Empty, before Words) Text {
	if strings.HasPrefix(line, "#") {
		return classifyComment(line, empty, before)
	} else if count, ok := parseCount(line); ok {
		return Text{Kind: Count, Count: count, Words: before}
	}
	return ClassifyText(line, empty, before)
}

// ClassifyText applies the rules in turn: a mistyped row is a slip, then come a
// board's shape and a lone mark, and all else is a title.
func ClassifyText(line string, empty symbol.Empty, before Words) Text {
	if IsSlip(line, empty) {
		return Text{Kind: Slip}
	}
	words, hasShape := before.with(line)
	if hasShape && isDivider(line) {
		words, hasShape = before, false
	}
	switch {
	case hasShape || holdsFourRows(line):
		return Text{Kind: BoardShape}
	case hasLoneMark(line):
		return Text{Kind: LoneMark, Words: words}
	}
	return Text{Kind: Harmless, Words: words}
}

// IsHarmless reports whether text by itself is a title, both as written and as typed.
func IsHarmless(text string, empty symbol.Empty) bool {
	return ClassifyText(text, empty, nil).Kind == Harmless && ClassifyText(AsTyped(text), empty, nil).Kind == Harmless
}

func classifyComment(line string, empty symbol.Empty, before Words) Text {
	if isRowWithHash(line, empty) {
		return Text{Kind: Slip}
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(line, "# "), " ")
	if len(first) > game.Side+1 && isRuler(first, empty) {
		return Text{Kind: Harmless, Words: before} // "# ----------------"
	}
	words, hasShape := before.with(line)
	if cells, _ := tally(line); hasShape || holdsFourRows(line) || cells >= game.CellCount-1 && isMistyped(line) {
		return Text{Kind: BoardInComment, Words: words}
	}
	return Text{Kind: Harmless, Words: words}
}

// isRowWithHash reports whether "#" stands for a cell, as in "#__O" and "# _ _ O".
// A row is one word or four, so "# ---" is a comment. So is "#---", unless dashes are cells.
func isRowWithHash(line string, empty symbol.Empty) bool {
	hasFourCells := symbol.Count(line, symbol.IsCell)+strings.Count(line, "#") == game.Side
	return hasFourCells && len(visible(line)) == game.Side && isSpacedLikeARow(line) && !isRuler(line[1:], empty)
}

// parseCount reads "3" or "3 # boards". It turns down "007", since 0 is the usual slip for O.
func parseCount(line string) (count int, ok bool) {
	line, _, _ = strings.Cut(line, "#")
	digits := strings.TrimRightFunc(line, symbol.IsGap)
	if strings.TrimLeftFunc(digits, unicode.IsDigit) != "" {
		return 0, false
	}
	count, err := strconv.Atoi(digits)
	return count, err == nil && count < 1e9 && digits == strconv.Itoa(count)
}
