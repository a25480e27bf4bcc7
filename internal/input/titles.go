package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/game"
)

// isTitle reports whether a line that is not a row could not be a mistyped one
// either. empty is how the input writes an empty cell, if that is known.
func isTitle(line string, empty byte) bool {
	chars, groups := visible(line), symbolGroups(line)
	symbols := []rune(strings.Join(groups, ""))
	switch {
	case strings.TrimFunc(strings.TrimLeft(line, digits), isGap) == "":
		return false // a number that is no count
	case numberSize(line) == len(strings.TrimRightFunc(line, isGap)):
		return true
	}
	isLabel := chars[len(chars)-1] == ':'
	switch {
	case len(symbols) == game.Side && !isLabel && isRowInOtherSymbols(symbols):
		return false
	case isRuler(line, empty):
		return true
	case len(chars) <= game.Side+1 && (len(groups) == 1 || len(groups) == len(symbols)) && isShortOfRow(chars):
		return false
	case !isLabel && isWordlessBoard(symbols):
		return false
	}
	return !hasRowOfCells(line, empty) && !hasBoardAfterColon(line)
}

// isWordlessBoard takes symbols that make no word for a board or a part of one,
// if there are marks among them, as in X&O&_&_, or enough for three rows.
func isWordlessBoard(symbols []rune) bool {
	letters := slices.DeleteFunc(slices.Clone(symbols), func(char rune) bool { return !unicode.IsLetter(char) || isCellLike(char) })
	marks := countFunc(symbols, func(char rune) bool { return kindOf(char)&(markX|markO|underscore) != 0 })
	return distinct(letters) < 2 && (marks > 1 || marks == 1 && len(symbols) > game.Side+1 || len(symbols) >= 3*game.Side)
}

// isRowInOtherSymbols takes four symbols of two kinds for a row, as in EEEE or
// 0101, but not a ruler such as ****.
func isRowInOtherSymbols(symbols []rune) bool {
	isLine := distinct(symbols) == 1 && strings.ContainsRune("*~+", symbols[0])
	return countFunc(symbols, isCellLike) >= game.Side-1 || distinct(symbols) <= 2 && !isLine
}

// isShortOfRow is for up to five characters, as in XPQ and x.p but not EOF or No.
func isShortOfRow(chars []rune) bool {
	others := len(chars) - countFunc(chars, isCellLike)
	return strings.ContainsAny(string(chars), "X_") || others == 0 || others == 1 && len(chars) > 2
}

// hasRowOfCells finds "XP__", "X0X0" and "x...", but not "too." or "----- Case".
func hasRowOfCells(line string, empty byte) bool {
	var chars []rune
	for _, word := range strings.FieldsFunc(line, isGap) {
		if len(word) > game.Side && strings.Trim(word, word[:1]) == "" && isRuler(word, empty) {
			word = "=="
		} else if len(word) == game.Side && strings.Trim(word, "XO_0") == "" && word != "0000" {
			return true
		}
		chars = append(chars, []rune(word)...)
	}
	for i := range chars {
		window := chars[i:min(i+game.Side, len(chars))]
		if countFunc(window, isStrictCell) >= game.Side-1 || countFunc(window, isCellLike) == game.Side {
			return true
		}
	}
	return false
}

// hasBoardAfterColon finds a label's board that has spaces for its empty cells,
// or is three rows or more in other symbols.
func hasBoardAfterColon(line string) bool {
	rest := line[strings.LastIndexByte(line, ':')+1:]
	chars := visible(rest)
	if countFunc(chars, isCell) < len(chars) {
		return rest != line && 3*game.Side <= len(chars) && len(chars) <= longestSlip && distinct(chars) <= 3
	}
	return strings.Count(rest, "/") >= game.Side-1 || len(chars) > 1 && len(rest) >= game.CellCount && !strings.Contains(rest, ",")
}

// longestSlip is the most cells that one slip puts on a line: a board with a row twice.
const longestSlip = game.CellCount + game.Side

// isRuler reports whether a line is only punctuation that could not be the
// input's empty cells, by its symbols or by its length.
func isRuler(line string, empty byte) bool {
	chars := visible(line)
	isStroke := func(char rune) bool {
		return strings.ContainsRune("-=*~+:._`–—", char) || '─' <= char && char <= '╿'
	}
	if countFunc(chars, isStroke) < len(chars) {
		return false
	}
	isLong := len(chars) > longestSlip && len(chars) != 2*game.CellCount && distinct([]rune(strings.TrimSpace(line))) == 1
	return isLong || !slices.Contains(chars, '_') && !slices.Contains(chars, rune(empty))
}

// boardShaped returns the last words if they could be a board in any symbols:
// about sixteen, as 1, 4 or 16 words, of at most three kinds that are not cells.
// Over several lines, it takes more kinds to make them prose.
func boardShaped(words []word) []word {
	for _, shape := range [...]struct{ words, shortest, longest, most int }{{1, 15, 17, 17}, {4, 3, 5, 17}, {15, 1, 2, 30}} {
		last := words[max(0, len(words)-shape.words):]
		fits, joined := len(last) == shape.words, ""
		for i := 0; fits && i < len(last); i++ {
			size := utf8.RuneCountInString(last[i].text)
			fits, joined = shape.shortest <= size && size <= shape.longest, joined+last[i].text
		}
		symbols, mostKinds := []rune(joined), 3+min(1, last[len(last)-1].at.line-last[0].at.line)
		fits = fits && game.CellCount-1 <= len(symbols) && len(symbols) <= shape.most
		if fits && distinct(slices.DeleteFunc(symbols, isCell)) <= mostKinds {
			return last
		}
	}
	return nil
}

const digits = "0123456789"

// numberSize measures a start such as "1.", "2)" or "[3]".
func numberSize(line string) int {
	number := strings.TrimLeft(line, "([")
	rest := strings.TrimLeft(number, digits)
	if rest == number || rest == "" || !strings.Contains(".:)]", rest[:1]) {
		return 0
	}
	return len(line) - len(rest) + 1
}

// labelSize measures the shortest start of the line that is a count, a number
// such as "1." or text up to a colon, and has what is wanted after it.
func labelSize(line string, isWanted func(rest string) bool) int {
	rest := strings.TrimLeft(line, digits)
	if rest != line && rest != "" && line[0] != '0' && isGap(rune(rest[0])) && isWanted(rest) {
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

// startsWithRow reports whether four cells come first, whatever gaps they have.
func startsWithRow(rest string) bool {
	for range game.Side {
		rest = strings.TrimLeftFunc(rest, isGap)
		if rest == "" || kinds[rest[0]]&cell == 0 {
			return false
		}
		rest = rest[1:]
	}
	return true
}

// MostlyCells reports whether text is a row or a board, perhaps mistyped.
func MostlyCells(typed string) bool {
	chars := visible(string(Decode([]byte(typed))))
	count := countFunc(chars, isCellLike)
	if len(chars) == game.CellCount {
		count += strings.Count(typed, "0")
	}
	return count >= game.Side-1 && 4*count >= 3*len(chars)
}

// symbolGroups is the words of a line, less the brackets and the like that may
// stand round cells.
func symbolGroups(line string) []string {
	return strings.FieldsFunc(line, func(char rune) bool { return isGap(char) || strings.ContainsRune("()[]{}'`=:#", char) })
}

// visible is the characters of a line without its gaps.
func visible(line string) []rune { return slices.DeleteFunc([]rune(line), isGap) }

func isAnswer(word string) bool   { return game.ParseVerdict(word) != game.Unsolved }
func isGap(char rune) bool        { return kindOf(char)&gaps != 0 }
func isCell(char rune) bool       { return kindOf(char)&cell != 0 }
func isStrictCell(char rune) bool { return char == 'X' || char == 'O' || char == '_' }

// isCellLike also admits the Cyrillic and Greek letters that look like X and O.
func isCellLike(char rune) bool {
	return isCell(char) || strings.ContainsRune("ХхОоΧχΟο", char)
}

func countFunc(chars []rune, matches func(rune) bool) (n int) {
	for _, char := range chars {
		if matches(char) {
			n++
		}
	}
	return n
}

func distinct(chars []rune) int {
	sorted := slices.Clone(chars)
	slices.Sort(sorted)
	return len(slices.Compact(sorted))
}
