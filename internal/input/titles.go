package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Text between boards is refused if it is a row or a board with one slip. If it
// only may have been a board, it gets a warning. Any other is a title.

// longestSlip is the most cells that one slip puts on a line: a board with a row twice.
const longestSlip = game.CellCount + game.Side

// holdsSlip reports whether a line is a row or a board with at most one slip, or
// has one after a label or as a word. empty is how the input writes an empty cell.
func holdsSlip(line string, empty symbol.Empty) bool {
	rest := line[labelSize(line, isNotBlank):]
	cells, others := tally(rest)
	// After a label, less than three rows may be a value. Spaces may stand for cells.
	isBoard := cells >= game.CellCount-game.Side && isSlip(rest) && !isRuler(rest, empty)
	isSpacedOut := others == 0 && len(rest) >= game.CellCount && strings.Count(rest, "/") == game.Side-1
	isGarbled := strings.HasPrefix(line, garbledMark) && startsWithRow(line[len(garbledMark):])
	return isBoard || isSpacedOut || isGarbled || isSlip(line) && !isRuler(line, empty) ||
		cells >= game.Side-1 && slices.ContainsFunc(strings.FieldsFunc(line, symbol.IsGap), isSlippedWord)
}

// isSlip reports whether text is a row or a board with cells lost or added, or
// with one character that is no cell. More boards may follow it.
func isSlip(text string) bool {
	switch cells, others := tally(text); {
	case others > 1 || cells == 0:
		return false
	case cells > game.CellCount && strings.ContainsAny(text, "XOxo"):
		return true
	case others == 0:
		return cells <= longestSlip
	case cells == game.Side-1 || cells == game.Side:
		words := len(strings.FieldsFunc(text, symbol.IsGap))
		return words == 1 || words == cells+others // not "-- 1 --"
	default:
		return cells == game.CellCount-1 || cells == game.CellCount
	}
}

// isSlippedWord is stricter, to spare "too." and "______" in a title.
func isSlippedWord(word string) bool {
	isLine := len(word) != game.Side && strings.Trim(word, "_") == ""
	return len(word) >= game.Side && symbol.Count(word, symbol.IsStrictCell) >= game.Side-1 && !isLine && isSlip(word)
}

// tally counts the cells of some text, and its other visible characters. Zeros
// for O and backslashes before cells are one slip each, however many there are.
func tally(text string) (cells, others int) {
	zeros, backslashes := 0, 0
	for _, char := range text {
		switch {
		case isCellLike(char):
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

// hasLoneMark reports whether an X, O or _ stands outside any word. Four of
// them together are no part of one.
func hasLoneMark(line string) bool {
	hasMark, isWord, together := false, false, 0
	for _, char := range line + " " {
		if together++; !symbol.IsStrictCell(char) {
			together = 0
		}
		switch {
		case together == game.Side:
			return true
		case symbol.IsCell(char) && char != '.' && char != '-':
			hasMark = true
		case unicode.IsLetter(char) || unicode.IsDigit(char):
			isWord = isWord || char != '0'
		case hasMark && !isWord:
			return true
		default:
			hasMark, isWord = false, false
		}
	}
	return false
}

// endsInBoardShape reports whether the last words are sixteen symbols of at most
// three kinds besides cells: as sixteen words, four words of four, or one.
func endsInBoardShape(words []string) bool {
	for _, count := range [...]int{game.CellCount, game.Side, 1} {
		if len(words) < count {
			continue
		}
		symbols := words[len(words)-count:]
		isOdd := func(word string) bool { return utf8.RuneCountInString(word) != game.CellCount/count }
		if count < game.CellCount && slices.ContainsFunc(symbols, isOdd) {
			continue
		} else if count < game.CellCount {
			symbols = strings.Split(strings.Join(symbols, ""), "")
		}
		others := map[string]bool{}
		for _, s := range symbols {
			if len(s) > 1 || !symbol.IsCell(rune(s[0])) {
				others[s] = true
			}
		}
		if len(others) <= 3 {
			return true
		}
	}
	return false
}

// isRuler reports whether text is only strokes, and none is an empty cell.
func isRuler(text string, empty symbol.Empty) bool {
	isStroke := func(char rune) bool {
		return char != rune(empty) && (strings.ContainsRune("-=*~+:.`–—", char) || '─' <= char && char <= '╿')
	}
	chars := visible(text)
	return len(chars) > 0 && symbol.Count(string(chars), isStroke) == len(chars)
}

// labelSize measures the shortest start of the line that is a number, as in "1,"
// or "[2]", or text up to a colon, and has what is wanted after it.
func labelSize(line string, isWanted func(rest string) bool) int {
	number := strings.TrimLeft(line, "([")
	digitsEnd := len(line) - len(strings.TrimLeftFunc(number, unicode.IsDigit))
	for at, char := range line {
		followsDigits := at == digitsEnd && at > len(line)-len(number)
		endsNumber := followsDigits && (symbol.IsGap(char) || strings.ContainsRune(".)]", char))
		if (endsNumber || char == ':') && isWanted(line[at+1:]) {
			return at + 1
		}
	}
	return 0
}

// startsWithRow reports whether four cells come first, whatever gaps they have.
func startsWithRow(rest string) bool {
	for range game.Side {
		rest = strings.TrimLeftFunc(rest, symbol.IsGap)
		if rest == "" || !symbol.KindOf(rest[0]).IsCell() {
			return false
		}
		rest = rest[1:]
	}
	return true
}

// MostlyCells reports whether text is a row or a board, perhaps mistyped.
func MostlyCells(typed string) bool {
	cells, others := tally(string(decode.Bytes([]byte(typed))))
	return cells >= game.Side-1 && cells >= 3*others
}

// visible is the characters of some text without its gaps.
func visible(text string) []rune { return slices.DeleteFunc([]rune(text), symbol.IsGap) }

func isNotBlank(text string) bool { return strings.TrimSpace(text) != "" }
