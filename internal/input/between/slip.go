package between

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// LongestSlip is the most cells that one slip puts on a line: a board with a row twice.
const LongestSlip = game.CellCount + game.Side

// GarbledMark is a UTF-8 byte order mark that was read as Latin-1 and saved again.
const GarbledMark = "ï»¿"

// IsSlip is rule 1: the line is a row or a board with one slip, which is one
// wrong, lost or added character.
func IsSlip(line string, empty symbol.Empty) bool {
	rest := line[labelSize(line, isNotBlank):]
	cells, others := tally(rest)
	switch {
	case isMistyped(line) && !isRuler(line, empty): // "XP__"
	case cells >= game.CellCount-game.Side && isMistyped(rest) && !isRuler(rest, empty):
		// "2. XO_____________". After a label it takes 12 cells: fewer may be a value, as in "Next: X".
	case others == 0 && len(rest) >= game.CellCount && strings.Count(rest, "/") == game.Side-1:
		// "Case 2: X   /    /    /    ", with spaces for empty cells
	case strings.HasPrefix(line, GarbledMark) && StartsWithCells(line[len(GarbledMark):]): // "ï»¿x..."
	case holdsMistypedBoard(line, empty): // "X../O.X./..../...O Win"
	case rest != line && holdsMistypedBoard(rest, empty): // "2.XP../O.X./..../...O Win", where no gap ends the label
	default: // "row X___"
		return cells >= game.Side-1 && slices.ContainsFunc(strings.FieldsFunc(line, symbol.IsGap), isMistypedWord)
	}
	return true
}

// isMistyped reports whether the whole text is a row or a board, but for one slip.
func isMistyped(text string) bool {
	switch cells, others := tally(text); {
	case others > 1 || cells == 0:
		return false
	case cells > game.CellCount && strings.ContainsAny(text, "XOxo"): // "xp../..../..../.... ..../..../..../...."
		return true
	case others == 0: // "X__", but not a ruler of 80 "_"
		return cells <= LongestSlip
	case cells == game.Side-1 || cells == game.Side: // "XP__" and "X P _ _", but not "-- 1 --"
		return isSpacedLikeARow(text)
	default: // "XP__/____/____/____"
		return cells == game.CellCount-1 || cells == game.CellCount
	}
}

// isSpacedLikeARow reports whether text is one word, or has a gap after each character.
func isSpacedLikeARow(text string) bool {
	words := len(strings.FieldsFunc(text, symbol.IsGap))
	return words == 1 || words == utf8.RuneCountInString(visible(text))
}

// isMistypedWord is stricter, to spare "too." and "______" in a title.
func isMistypedWord(word string) bool {
	isLine := len(word) != game.Side && strings.Trim(word, "_") == ""
	hasCells := len(word) >= game.Side && symbol.Count(word, symbol.IsStrictCell) >= game.Side-1
	return hasCells && !isLine && isMistyped(word)
}

// tally counts the cells of some text, and its other visible characters. "X0X0"
// and `X\_\_\_` are one slip each, so they count as four cells and nothing else.
func tally(text string) (cells, others int) {
	const lookAlikes = "ХхОоΧχΟο" // Cyrillic and Greek
	zeros, backslashes := 0, 0
	for _, char := range text {
		switch {
		case symbol.IsCell(char), char >= utf8.RuneSelf && strings.ContainsRune(lookAlikes, char):
			cells++
		case char == '0':
			zeros++
		case char == '\\':
			backslashes++
		case !symbol.IsGap(char):
			others++
		}
	}
	isWhole := cells+zeros == game.Side || cells+zeros == game.CellCount
	if isWhole && others == 0 && strings.ContainsAny(text, "X_") {
		return cells + zeros, 0
	}
	return cells, others + zeros + backslashes
}

// MostlyCells reports whether text is a row or a board, perhaps mistyped.
func MostlyCells(typed string) bool {
	cells, others := tally(string(decode.Bytes([]byte(typed))))
	return cells >= game.Side-1 && cells >= 3*others
}
