package input

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
)

// prose is what the reader remembers of the text between boards.
type prose struct {
	count, countFrom int // the latest count of boards, and how many came before it
	countAt          place
	firstTitle       place
	underHeading     int                    // the line after the latest title that is no label
	rulers           map[symbol.Empty]place // by their stroke, those that could be rows with a slip
	words            []string               // the latest since the last board
}

// skipText moves past a comment, a count, a label or a title. Anything else
// that is not a row is refused.
func (r *reader) skipText() error {
	r.example = noExample
	isComment, measure := r.kindAt(r.at) == symbol.Comment, wholeLine
	if !isComment && r.rows == 0 {
		measure = func(start string) int { return labelSize(start, startsWithRow) }
	}
	line := r.restOfLine(measure)
	for at := range len(line) {
		if symbol.KindOf(line[at]) == symbol.NotText {
			return r.refuseChar(line, at)
		}
	}
	count, isCount := parseCount(line)
	var err error
	switch {
	case len(line) > longestLine:
		err = r.refuse(r.place(), "the line is longer than 4 KiB, and is not rows of cells")
	case isComment:
		err = r.checkComment(line)
	case r.rows > 0:
		err = r.checkInsideBoard(line)
	case isCount && r.kindAt(r.at+len(line)) != symbol.LineEnd: // before a row, it may count boards or number them
		r.countAt = place{}
		return r.skipTitle(line)
	case isCount && r.layout.rowLine != r.line:
		line, _, _ = strings.Cut(line, "#") // its comment is checked like any other
		err = r.checkCount()
		r.count, r.countFrom, r.countAt = count, r.total(), r.place()
	default:
		return r.skipTitle(line)
	}
	r.at += len(line)
	return err
}

func (r *reader) checkCount() error {
	follow := r.total() - r.countFrom
	if r.countAt.line == 0 || r.count == follow {
		return nil
	}
	return r.refuse(r.countAt, `the count says %s and %d follow; a bare number is read as a count, `+
		`so to number a board, write "%[3]d." or "Case %[3]d:"`, text.Plural(r.count, "board"), follow, r.count)
}

// parseCount reads a number that stands alone. A leading zero rules it out,
// since 0 is the usual slip for O.
func parseCount(line string) (count int, ok bool) {
	line, _, _ = strings.Cut(line, "#")
	digits := strings.TrimRightFunc(line, symbol.IsGap)
	if strings.TrimLeftFunc(digits, unicode.IsDigit) != "" {
		return 0, false
	}
	count, err := strconv.Atoi(digits)
	return count, err == nil && count < 1e9 && digits == strconv.Itoa(count)
}

func (r *reader) checkComment(line string) error {
	cells, others := tally(line)
	if cells+others == game.Side && symbol.Count(line, symbol.IsCell)+strings.Count(line, "#") == game.Side {
		return r.refuse(r.place(), `"#" is not a cell; write X, O or _, or put a word in the comment`)
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(line, "# "), " ")
	isRuled := len(first) > game.Side+1 && isRuler(first, r.empty)
	if !isRuled && (r.completesShape(line) || cells >= game.CellCount-1 && isSlip(line)) {
		r.remark(misleading, r.line, boardInComment)
	}
	return nil
}

// checkInsideBoard allows the lines of a drawn grid, and an answer beside a row.
func (r *reader) checkInsideBoard(line string) error {
	chars, stroke := visible(line), strings.TrimSpace(line)
	isBeside := r.layout.rowLine == r.line && isAnswer(string(chars))
	isLong := len(stroke) > longestSlip && strings.Trim(stroke, stroke[:1]) == "" && symbol.KindOf(stroke[0]) == symbol.EmptyCell
	if !isBeside && !isLong && (len(chars) <= game.Side+1 || !isRuler(line, r.empty)) {
		return r.refuseRow(line)
	}
	if !isBeside && r.rows == 1 && strings.Contains(line, "|") {
		r.layout.rowLine++ // Markdown takes the first row for a heading, and this line parts nothing
	}
	r.layout.current.hasText = true
	return nil
}

func isAnswer(word string) bool { return game.ParseVerdict(word) != game.Unsolved }

// startsFramedTitle reports whether a row is the frame of a title, as in
// "---- Test 2 ----". It may read on.
func (r *reader) startsFramedTitle(row row) bool {
	isFirst := r.rows == 0 || r.layout.rowLine != r.line
	if !isFirst || r.text[r.at] != '-' && r.text[r.at] != '.' {
		return false
	}
	line := r.restOfLine(func(start string) int {
		if startsWithRow(start[row.size:]) {
			return row.size
		}
		return 0
	})
	rest, _, _ := strings.Cut(line[row.size:], "#")
	if r.rows > 0 && !strings.Contains(rest, line[:row.size]) {
		return false // a title may follow a board's last row
	}
	hasWord := strings.ContainsFunc(rest, unicode.IsLetter) || strings.ContainsFunc(rest, unicode.IsDigit)
	return hasWord && !isAnswer(string(visible(rest))) && !hasLoneMark(line) && !holdsSlip(line, r.empty)
}

// skipTitle applies the three rules for text between boards.
func (r *reader) skipTitle(line string) error {
	const cure = "; if it is a board, write it in X, O and _"
	switch hasShape := r.completesShape(line); {
	case holdsSlip(line, r.empty):
		label := labelSize(line, isNotBlank)
		if label > 0 && !hasLoneMark(line[:label]) && strings.ContainsAny(line[:label], ":.)]") {
			label = len(line) - len(strings.TrimLeft(line[label:], " \t")) // point at the board
			r.at, line = r.at+label, line[label:]
		}
		return r.refuseRow(line)
	case hasLoneMark(line):
		r.remark(skipped, r.line, "skipped %s, which holds a mark"+cure, line)
	case hasShape:
		r.remark(skipped, r.line, "skipped text in a board's shape, up to %s"+cure, line)
	default:
		r.remark(note, r.line, "skipped %s as a title", line)
	}
	for _, stroke := range [...]symbol.Empty{'.', '-'} {
		if strings.IndexByte(line, byte(stroke)) >= 0 && holdsSlip(line, stroke) {
			r.rulers[stroke] = r.place()
		}
	}
	if r.firstTitle.line == 0 {
		r.firstTitle = r.place()
	}
	if !strings.HasSuffix(line, ":") {
		r.underHeading = r.line + 1
	}
	r.at += len(line)
	if strings.Contains(line, "|") && r.kindAt(r.at) == symbol.LineEnd {
		r.skipUnderline(line)
	}
	return nil
}

// skipUnderline moves past the line under the heading of a Markdown table,
// unless it could be a row and the input writes empty cells as dashes.
func (r *reader) skipUnderline(heading string) {
	headingLine := r.line
	r.skipBlank()
	for r.at == r.end && r.readMore() {
		r.skipBlank()
	}
	if r.line != headingLine+1 || !strings.ContainsRune("-:", rune(r.text[r.at])) {
		return
	}
	line := r.restOfLine(wholeLine)
	_, isRow := r.rowAt(r.at)
	isUnderline := strings.Count(line, "|") == strings.Count(heading, "|") && strings.Trim(line, "|-: \t") == ""
	if isUnderline && !(isRow && r.usesDashes(len(line))) {
		r.remark(note, r.line, "skipped %s as part of a table", line)
		r.at += len(line)
	}
}

// usesDashes looks, if need be, at the first empty cell past an offset from the
// cursor. A whole board without one needs no row of dashes.
func (r *reader) usesDashes(offset int) bool {
	for r.empty == symbol.UnknownEmpty {
		ahead, marks := r.ahead(), 0
		for _, char := range ahead[min(offset, len(ahead)):] {
			if symbol.KindOf(char).IsCell() {
				marks++
			}
			if symbol.KindOf(char) == symbol.EmptyCell || marks == game.CellCount {
				return char == '-'
			}
		}
		if len(ahead) > longestLine || !r.readMore() {
			return true
		}
	}
	return r.empty == '-'
}

// completesShape remembers the words of a line, and reports whether they and
// those before them have a board's shape.
func (r *reader) completesShape(line string) bool {
	isBreak := func(char rune) bool { return symbol.IsGap(char) || strings.ContainsRune("()[]{}'`=:#", char) }
	for _, word := range slices.DeleteFunc(strings.FieldsFunc(line, isBreak), isAnswer) {
		r.words = append(slices.Delete(r.words, 0, len(r.words)/game.CellCount), word)
		if endsInBoardShape(r.words) {
			r.words = r.words[:0]
			return true
		}
	}
	return false
}
