package input

import (
	"strings"

	"ttt4/internal/game"
	"ttt4/internal/input/between"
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
	words            between.Words
}

// skipText moves past a comment, a count, a label or a title. Anything else
// that is not a row is refused.
func (r *reader) skipText() error {
	r.example = noExample
	isComment, measure := r.kindAt(r.at) == symbol.Comment, wholeLine
	if !isComment && r.rows == 0 {
		measure = between.LabelBeforeRow
	}
	line := r.restOfLine(measure)
	for at := range len(line) {
		if symbol.KindOf(line[at]) == symbol.NotText {
			return r.refuseChar(line, at)
		}
	}
	switch {
	case len(line) > longestLine:
		return r.refuse(r.place(), "the line is longer than 4 KiB, and is not rows of cells")
	case r.rows > 0 && !isComment:
		return r.skipInsideBoard(line)
	}
	found := between.Classify(line, r.empty, r.words)
	isBeforeRow := r.kindAt(r.at+len(line)) != symbol.LineEnd
	if found.Kind == between.Count && isBeforeRow {
		r.countAt = place{} // the 3 of "3 X___" may count boards or number them, so no count is checked
	}
	if found.Kind == between.Count && (isBeforeRow || r.rowLine == r.line) {
		found = between.ByTheThreeRules(line, r.empty, r.words)
	}
	r.words = found.Words
	switch {
	case found.Kind == between.Count:
		return r.takeCount(line, found.Count)
	case isComment:
		return r.skipComment(line, found)
	}
	return r.skipTitle(line, found)
}

func (r *reader) takeCount(line string, count int) error {
	err := r.checkCount()
	r.count, r.countFrom, r.countAt = count, r.total(), r.place()
	number, _, _ := strings.Cut(line, "#") // its comment is checked like any other
	r.at += len(number)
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

func (r *reader) skipComment(line string, found between.Text) error {
	switch found.Kind {
	case between.Slip:
		return r.refuse(r.place(), `"#" is not a cell; write X, O or _, or put a word in the comment`)
	case between.Doubtful:
		r.remark(misleading, r.line, boardInComment)
	}
	r.at += len(line)
	return nil
}

// skipInsideBoard allows the lines of a drawn grid, and an answer beside a row.
func (r *reader) skipInsideBoard(line string) error {
	isBeside := r.rowLine == r.line && between.IsAnswer(line)
	if !isBeside && !between.IsGridLine(line, r.empty) {
		return r.refuseRow(line)
	}
	if !isBeside && r.rows == 1 && strings.Contains(line, "|") {
		r.rowLine++ // Markdown takes the first row for a heading, and this line parts nothing
	}
	r.hasText = true
	r.at += len(line)
	return nil
}

// startsFramedTitle reports whether a row is the frame of a title, as in
// "---- Test 2 ----". It may read on.
func (r *reader) startsFramedTitle(row row) bool {
	isFirst := r.rows == 0 || r.rowLine != r.line
	if !isFirst || r.text[r.at] != '-' && r.text[r.at] != '.' {
		return false
	}
	line := r.restOfLine(func(start string) int {
		if between.StartsWithRow(start[row.size:]) {
			return row.size
		}
		return 0
	})
	return between.IsFramedTitle(line[:row.size], line[row.size:], r.empty, r.rows > 0)
}

// skipTitle refuses, warns or notes, by the three rules.
func (r *reader) skipTitle(line string, found between.Text) error {
	const cure = "; if it is a board, write it in X, O and _"
	switch {
	case found.Kind == between.Slip:
		start := between.SlipStart(line)
		r.at += start
		return r.refuseRow(line[start:])
	case found.Doubt == between.LoneMark:
		r.remark(skipped, r.line, "skipped %s, which holds a mark"+cure, line)
	case found.Doubt == between.BoardShape:
		r.remark(skipped, r.line, "skipped text in a board's shape, up to %s"+cure, line)
	default:
		r.remark(note, r.line, "skipped %s as a title", line)
	}
	for _, stroke := range [...]symbol.Empty{'.', '-'} {
		if strings.IndexByte(line, byte(stroke)) >= 0 && between.IsSlip(line, stroke) {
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
	if between.IsUnderline(line, heading) && !(isRow && r.usesDashes(len(line))) {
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
