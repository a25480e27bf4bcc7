package between

import (
	"strings"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Labels, frames and table lines stand beside rows or look like them, so the
// reader asks about these before it can apply the rules for text.

// LabelBeforeRow measures "Case 1:" in "Case 1: X___", and is zero with no such label.
func LabelBeforeRow(line string) int { return labelSize(line, StartsWithCells) }

// SlipStart is where a slip's row starts: past the label in "Case 1: XP__".
func SlipStart(line string) int {
	label := labelSize(line, isNotBlank)
	if label == 0 || hasLoneMark(line[:label]) || !strings.ContainsAny(line[:label], ":.)]") {
		return 0
	}
	return len(line) - len(strings.TrimLeft(line[label:], " \t"))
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

func isNotBlank(text string) bool { return strings.TrimSpace(text) != "" }

// StartsWithCells reports whether four cells come first, whatever gaps they have.
func StartsWithCells(rest string) bool {
	for range game.Side {
		rest = strings.TrimLeftFunc(rest, symbol.IsGap)
		if rest == "" || !symbol.KindOf(rest[0]).IsCell() {
			return false
		}
		rest = rest[1:]
	}
	return true
}

// IsFramedTitle reports whether what looks like a row is the frame of the rest
// of its line, as in "---- Test 2 ----". Inside a board the frame must be closed,
// since "---- Test 2" may be the last row and then a title.
func IsFramedTitle(frame, rest string, empty symbol.Empty, isInsideBoard bool) bool {
	words, _, _ := strings.Cut(rest, "#")
	if isInsideBoard && !strings.Contains(words, frame) {
		return false
	}
	hasWord := strings.ContainsFunc(words, unicode.IsLetter) || strings.ContainsFunc(words, unicode.IsDigit)
	return hasWord && !IsAnswer(words) && !hasLoneMark(frame+rest) && !IsSlip(frame+rest, empty)
}

// IsUnderline reports whether a line such as "|---|:-:|" fits a Markdown heading.
func IsUnderline(line, heading string) bool {
	return strings.Count(line, "|") == strings.Count(heading, "|") && strings.Trim(line, "|-: \t") == ""
}

// IsGridLine reports whether a line inside a board is too long to be a mistyped
// row, and only strokes: "+---+---+", or "_" or "-" over 20 times.
func IsGridLine(line string, empty symbol.Empty) bool {
	stroke := strings.TrimSpace(line)
	isLong := len(stroke) > LongestSlip && strings.Trim(stroke, stroke[:1]) == ""
	return isLong && symbol.KindOf(stroke[0]) == symbol.EmptyCell ||
		len([]rune(visible(line))) > game.Side+1 && isRuler(line, empty)
}

// IsAnswer reports whether text is Win, Lose or Draw, but for its gaps.
func IsAnswer(text string) bool { return game.ParseVerdict(visible(text)) != game.Unsolved }

// isRuler reports whether text is only strokes, as "=====" is, and none is an empty cell.
func isRuler(text string, empty symbol.Empty) bool {
	isStroke := func(char rune) bool {
		return char != rune(empty) && (strings.ContainsRune("-=*~+:.`–—", char) || '─' <= char && char <= '╿')
	}
	chars := visible(text)
	return chars != "" && strings.TrimFunc(chars, isStroke) == ""
}

// visible is text without its gaps.
func visible(text string) string { return strings.Join(strings.FieldsFunc(text, symbol.IsGap), "") }
