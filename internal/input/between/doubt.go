package between

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Rules 2 and 3: text in the shape of a board, or with a lone mark, may have been one.

// hasLoneMark reports whether an X, O or _ stands outside any word, as in
// "Next: X" and not in "BOX". Four together, as in "Case2XO__", are no word.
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

// holdsFourRows reports whether a line holds four rows, whatever parts them, as "\n" or "<br>"
// may. With no lone mark or such an escape it is a ruler, as "+----+----+----+----+" is.
func holdsFourRows(line string) bool {
	hasEnoughCells := symbol.Count(line, symbol.IsCell) >= game.CellCount // few titles do, and this is quick
	isDoubtful := hasEnoughCells && (hasLoneMark(line) || strings.ContainsAny(line, `\<`))
	if !isDoubtful {
		return false
	}
	asWritten, withoutGaps := runsOfCells(line), runsOfCells(visible(line))
	// Without its gaps, the ruler "--------------- X to move" has 16 cells, and so has a board that is
	// unevenly spaced, as "X XX _ | O O _ _ | ..." is. Only the ruler has a long run as written.
	isLong := func(run string) bool { return len(run) > game.Side }
	if slices.ContainsFunc(asWritten, isLong) {
		withoutGaps = slices.DeleteFunc(withoutGaps, isLong)
	}
	return makesBoard(asWritten, line) || makesBoard(withoutGaps, line)
}

func runsOfCells(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return !symbol.IsCell(char) })
}

// makesBoard reports whether a line's runs hold four rows. Rows of nothing but dashes are a ruler, as in
// "----8<----8<----8<----", unless the line has the escapes to part them.
func makesBoard(runs []string, line string) bool {
	var cells string
	for _, run := range runs {
		if len(run) == game.Side || len(run) == game.CellCount {
			cells += run
		}
	}
	isAllDashes := strings.Trim(cells, "-") == ""
	return len(cells) >= game.CellCount && (!isAllDashes || countEscapedLineEnds(line) >= game.Side-1)
}

func countEscapedLineEnds(line string) int {
	return strings.Count(line, `\n`) + strings.Count(line, "<br") + strings.Count(line, "<BR")
}

// isDivider reports whether a line is one sign, such as "*", 16 times or more.
// "****/****/****/****" is none, and nor are 16 zeros.
func isDivider(line string) bool {
	chars := []rune(visible(line))
	return len(chars) >= game.CellCount && isSpacedLikeARow(line) &&
		len(slices.Compact(chars)) == 1 && !unicode.IsLetter(chars[0]) && !unicode.IsDigit(chars[0])
}

// Words is the latest words since the last board, since a board's shape may
// span lines. It is never changed in place.
type Words []string

// with adds the words of a line, and reports whether one completes a board's shape.
func (w Words) with(line string) (_ Words, hasShape bool) {
	isVerdict := func(word string) bool { return game.ParseVerdict(word) != game.Unsolved } // "Win Win Win Win"
	words := slices.Insert(slices.DeleteFunc(wordsOf(line), isVerdict), 0, w...)
	isInRows := len(words)-len(w) == game.Side || hasFourParts(line) // as "1 * * *" is
	for end := len(w) + 1; end <= len(words); end++ {
		if endsInBoardShape(words[:end], isInRows && end == len(words)) {
			return nil, true
		}
	}
	return words[max(0, len(words)-game.CellCount):], false
}

// hasFourParts reports whether one of the signs that may part rows stands three times in a line.
// The padding of a spreadsheet, as in "* * * Case 2 * * *;;;", or a table's frame parts nothing.
func hasFourParts(line string) bool {
	line = strings.TrimRight(line, ";| \t")
	for _, parting := range [...]string{"/", ";", "|"} {
		if strings.Count(line, parting) == game.Side-1 {
			return true
		}
	}
	return false
}

// wordsOf splits at "=" and "#" only in prose and comments, since in "X===" they may be cells.
func wordsOf(line string) []string {
	isProse := func(char rune) bool { return unicode.IsLetter(char) && !symbol.IsCell(char) }
	isProseOrComment := strings.HasPrefix(line, "#") || strings.ContainsFunc(line, isProse)
	return strings.FieldsFunc(line, func(char rune) bool {
		switch char {
		case '(', ')', '[', ']', '{', '}', '\'', '`', ':':
			return true
		case '=', '#':
			return isProseOrComment
		}
		return symbol.IsGap(char)
	})
}

// endsInBoardShape reports whether the last words are sixteen symbols of at most
// three kinds besides cells: "1 0 2 0 ...", "1020 0000 0000 0000" or "1020000000000000".
func endsInBoardShape(words []string, isInRows bool) bool {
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
			if !isOneCell(s) {
				others[s] = true
			}
		}
		hasRowsOfFour := count == game.Side || count == game.CellCount && isInRows
		if len(others) <= 3 && (hasRowsOfFour || !isBanner(symbols)) {
			return true
		}
	}
	return false
}

// isBanner reports whether symbols hold a ruler's strokes and no X or O, as those of
// "**************** Case 2" do. Unless they stand in rows of four, they are no board.
func isBanner(symbols []string) bool {
	isStroke := func(s string) bool { return !isOneCell(s) && isRuler(s, symbol.UnknownEmpty) }
	isMark := func(s string) bool { return strings.EqualFold(s, "X") || strings.EqualFold(s, "O") }
	return slices.ContainsFunc(symbols, isStroke) && !slices.ContainsFunc(symbols, isMark)
}

func isOneCell(s string) bool { return len(s) == 1 && symbol.IsCell(rune(s[0])) }
