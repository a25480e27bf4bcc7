package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/game"
)

// Text between boards is refused if it is a row or a board with one slip. If it
// only may have been a board, it gets a warning. Any other is a title.

// longestSlip is the most cells that one slip puts on a line: a board with a row twice.
const longestSlip = game.CellCount + game.Side

// isSlip reports whether a line holds a row or a board with at most one slip.
// empty is how the input writes an empty cell.
func isSlip(line string, empty byte) bool {
	// Most titles are settled here, which keeps a file with many of them quick.
	if cells, others := tally(line); cells < 2 && others > 0 && !strings.Contains(line, "/") || isRuler(line, empty) {
		return false
	}
	if rest, isGarbled := strings.CutPrefix(line, garbledMark); isGarbled && startsWithRow(rest) {
		return true
	}
	rest := line[labelSize(line, isNotBlank):]
	isLabelled := rest != line && !isRuler(rest, empty) && isSlippedBoard(rest)
	return isLabelled || isSlippedRow(line) || isSlippedBoard(line) ||
		slices.ContainsFunc(strings.FieldsFunc(line, isGap), isSlippedWord)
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
		case !isGap(char):
			others++
		}
	}
	isWhole := cells+zeros == game.Side || cells+zeros == game.CellCount
	if isWhole && others == 0 && strings.ContainsAny(text, "X_") {
		return cells + zeros, 0
	}
	return cells, others + zeros + backslashes
}

// isSlippedRow finds XP__, X0X0 and "X  O", but not "-- 1 --".
func isSlippedRow(line string) bool {
	cells, others := tally(line)
	words := len(strings.FieldsFunc(line, isGap))
	isEven := words == 1 || words == cells+others
	if others == 0 {
		return 0 < cells && cells <= longestSlip
	}
	return others == 1 && isEven && (cells == game.Side-1 || cells == game.Side)
}

// isSlippedBoard also finds the boards that follow one on its line.
func isSlippedBoard(text string) bool {
	cells, others := tally(text)
	switch {
	case others > 1:
		return false
	case cells == game.CellCount-1, cells == game.CellCount, cells > game.CellCount && strings.ContainsAny(text, "XOxo"):
		return true
	}
	hasSpacesForCells := len(text) >= game.CellCount && strings.Count(text, "/") == game.Side-1
	return others == 0 && (hasSpacesForCells || game.CellCount-game.Side <= cells && cells <= longestSlip)
}

// isSlippedWord is stricter, to spare "too." and "----" in a title.
func isSlippedWord(word string) bool {
	chars := []rune(word)
	isRowSized := len(chars) == game.Side || len(chars) == game.Side+1
	hasMarks := countFunc(chars, isStrictCell) >= game.Side-1
	return hasMarks && (isRowSized && isSlippedRow(word) || isSlippedBoard(word))
}

// hasLoneMark reports whether an X, O or _ stands outside any word.
func hasLoneMark(line string) bool {
	hasMark, isWord := false, false
	for _, char := range line + " " {
		switch {
		case isCell(char) && char != '.' && char != '-':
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
		for _, symbol := range symbols {
			if len(symbol) > 1 || !isCell(rune(symbol[0])) {
				others[symbol] = true
			}
		}
		if len(others) <= 3 {
			return true
		}
	}
	return false
}

// isRuler reports whether text is only strokes, and none is an empty cell.
func isRuler(text string, empty byte) bool {
	isStroke := func(char rune) bool {
		return char != rune(empty) && (strings.ContainsRune("-=*~+:.`–—", char) || '─' <= char && char <= '╿')
	}
	chars := visible(text)
	return len(chars) > 0 && countFunc(chars, isStroke) == len(chars)
}

// labelSize measures the shortest start of the line that is a number, as in "1,"
// or "[2]", or text up to a colon, and has what is wanted after it.
func labelSize(line string, isWanted func(rest string) bool) int {
	rest := strings.TrimLeftFunc(line, unicode.IsDigit)
	// Before spaced cells, a 0 may be one of them.
	isNumber := rest != line && rest != "" && (line[0] != '0' || startsWithRow(strings.Fields(rest + " .")[0]))
	if isNumber && isGap(rune(rest[0])) && isWanted(rest) {
		return len(line) - len(rest)
	}
	number := numberSize(line)
	for size := 1; size <= len(line); size++ {
		if (size == number || line[size-1] == ':') && isWanted(line[size:]) {
			return size
		}
	}
	return 0
}

// numberSize measures a start such as "1.", "2)" or "[3]".
func numberSize(line string) int {
	number := strings.TrimLeft(line, "([")
	rest := strings.TrimLeftFunc(number, unicode.IsDigit)
	if rest == number || rest == "" || !strings.Contains(".:)]", rest[:1]) {
		return 0
	}
	return len(line) - len(rest) + 1
}

// startsWithRow reports whether four cells come first, whatever gaps they have.
func startsWithRow(rest string) bool {
	for range game.Side {
		rest = strings.TrimLeftFunc(rest, isGap)
		if rest == "" || !kinds[rest[0]].isCell() {
			return false
		}
		rest = rest[1:]
	}
	return true
}

// MostlyCells reports whether text is a row or a board, perhaps mistyped.
func MostlyCells(typed string) bool {
	cells, others := tally(string(Decode([]byte(typed))))
	return cells >= game.Side-1 && cells >= 3*others
}

// visible is the characters of some text without its gaps.
func visible(text string) []rune { return slices.DeleteFunc([]rune(text), isGap) }

func isNotBlank(text string) bool { return strings.TrimSpace(text) != "" }

func countFunc(chars []rune, matches func(rune) bool) (n int) {
	for _, char := range chars {
		if matches(char) {
			n++
		}
	}
	return n
}
