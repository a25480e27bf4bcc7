package input

import (
	"strings"

	"ttt4/internal/input/between"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
)

// skipText moves past a comment, a count, a label or a title. Anything else
// that is not a row is refused.
func (r *reader) skipText() error {
	r.patternStart = noPattern
	isComment := r.in.kindAt(r.in.at) == symbol.Comment
	line, err := r.readText(isComment)
	if err != nil {
		return err
	} else if r.draft.rows > 0 && !isComment {
		return r.skipInsideBoard(line)
	}
	endsLine := r.in.kindAt(r.in.at+len(line)) == symbol.LineEnd
	found, typed := r.classify(line, endsLine)
	hash, hasDoubtfulHash := between.DoubtfulHash(line)
	switch {
	case found.Kind == between.Count:
		return r.takeCount(line, found.Count)
	case found.Kind == between.Slip && isComment:
		return r.in.place().refuse(`"#" is not a cell; write X, O or _, or put a word in the comment`)
	case found.Kind == between.Slip:
		return refuseSlip(r.in.place(), line, r.empty.symbol)
	case found.Kind == between.BoardShape:
		return r.in.place().refuse("the text up to %s has a board's shape; if it is a board, write it in X, O and _, "+
			"with only line ends, spaces, commas or slashes between its rows; if not, put # before it",
			text.Quote(line))
	case !endsLine && hasDoubtfulHash:
		return refuseHash(r.in.place().after(line[:hash]))
	case found.Kind == between.BoardInComment:
		r.remark(skipped, r.in.line, "the comment holds a board, which was skipped; all that follows # is a comment")
	case !isComment:
		r.noteTitle(line, typed, found.Kind)
	}
	r.in.at += len(line)
	if !isComment && endsLine && strings.Contains(line, "|") {
		r.skipUnderline(line)
	}
	return nil
}

// readText is the rest of the line, or only the label before a row, or only the answer
// between a row and a comment. The cursor stays where it is.
func (r *reader) readText(isComment bool) (string, error) {
	measure := wholeLine
	if !isComment && r.draft.rows == 0 {
		measure = between.LabelBeforeRow
	}
	line := r.in.readLine(measure)
	if r.isOnRowLine() {
		line = between.CutCommentAfterAnswer(line)
	}
	for at := range len(line) {
		if symbol.KindOf(line[at]) == symbol.NotText {
			return "", refuseChar(r.in.place(), line, at, r.draft.rows)
		}
	}
	if len(line) > longestLine {
		return "", r.in.place().refuse("the line is longer than 4 KiB, and is not rows of cells")
	}
	return line, nil
}

// classify says what some text is, both as written and as typed, and keeps its words for the next.
func (r *reader) classify(line string, endsLine bool) (found between.Text, typed string) {
	found = between.Classify(line, r.empty.symbol, r.words)
	if found.Kind == between.Count && !endsLine {
		r.count = count{} // the 3 of "3 X___" may count boards or number them, so no count is checked
	}
	if found.Kind == between.Count && (!endsLine || r.isOnRowLine()) {
		found = between.ClassifyText(line, r.empty.symbol, r.words)
	}
	r.words = found.Words
	typed = between.AsTyped(line)
	if typed == line {
		r.typedWords = r.words
	} else {
		found.Kind = r.classifyAsTyped(typed, found.Kind)
	}
	return found, typed
}

// classifyAsTyped can only add a refusal. It keeps words of its own, since four lines
// of "——" have a board's shape only as typed, and four of "————" only as written.
func (r *reader) classifyAsTyped(typed string, asWritten between.Kind) between.Kind {
	found := between.ClassifyText(typed, r.empty.symbol, r.typedWords)
	r.typedWords = found.Words
	if found.Kind == between.Slip || found.Kind == between.BoardShape {
		return found.Kind
	}
	return asWritten
}

// takeCount checks the count before this one, and moves past the number.
func (r *reader) takeCount(line string, boards int) error {
	err := r.count.check(r.out.total())
	r.count = count{boards, r.out.total(), r.in.place()}
	number, _, _ := strings.Cut(line, "#") // its comment is checked like any other
	r.in.at += len(number)
	return err
}

// skipInsideBoard allows the lines of a drawn grid, and an answer beside a row.
func (r *reader) skipInsideBoard(line string) error {
	isBeside := r.isOnRowLine() && between.IsAnswer(line)
	if !isBeside && !between.IsGridLine(line, r.empty.symbol) {
		return refuseRow(r.in.place(), line, r.draft.rows)
	}
	if !isBeside && r.draft.rows == 1 && strings.Contains(line, "|") {
		r.rowLine++ // Markdown takes the first row for a heading, and the "|---|" under it parts nothing
	}
	r.draft.hasText = true
	r.in.at += len(line)
	return nil
}

// takeRowOrFrame is for a row that may be the frame of "---- Test 2 ----".
func (r *reader) takeRowOrFrame(row row) error {
	if r.draft.rows > 0 && r.isOnRowLine() {
		return r.takeRow(row)
	}
	line := r.in.readLine(func(start string) int {
		if between.StartsWithCells(start[row.size:]) {
			return row.size
		}
		return 0
	})
	if between.IsFramedTitle(line[:row.size], line[row.size:], r.empty.symbol, r.draft.rows > 0) {
		return r.skipText()
	}
	return r.takeRow(row)
}

// noteTitle tells the user of a title, and keeps what later rows need to know of it.
func (r *reader) noteTitle(line, typed string, kind between.Kind) {
	if kind == between.LoneMark {
		r.remark(skipped, r.in.line, "skipped %s, which holds a mark; if it is a board, write it in X, O and _", line)
	} else {
		r.remark(note, r.in.line, "skipped %s as a title", line)
	}
	hasSign := between.HasEditorsSign(typed)
	if (hasSign || strings.Contains(typed, ".")) && between.IsSlip(typed, '.') {
		r.empty.dotRuler = r.in.place()
	}
	if (hasSign || strings.Contains(typed, "-")) && between.IsSlip(typed, '-') {
		r.empty.dashRuler = r.in.place()
	}
	if r.firstTitle.line == 0 {
		r.firstTitle = r.in.place()
	}
	if !strings.HasSuffix(line, ":") {
		r.underHeading = r.in.line + 1
	}
}

// skipUnderline moves past the line under the heading of a Markdown table. One such
// as "-|-|-|-" is a row if dashes are known to be empty cells, and refused if they prove to be.
func (r *reader) skipUnderline(heading string) {
	headingLine := r.in.line
	r.in.skipBlank()
	for r.in.at == r.in.end && r.in.readMore() {
		r.in.skipBlank()
	}
	if r.in.line != headingLine+1 || r.in.char() != '-' && r.in.char() != ':' {
		return
	}
	line := r.in.readLine(wholeLine)
	_, isRow := r.in.rowAt(r.in.at)
	if !between.IsUnderline(line, heading) || isRow && r.empty.symbol == '-' {
		return
	} else if isRow {
		r.empty.dashRuler = r.in.place()
	}
	r.remark(note, r.in.line, "skipped %s as part of a table", line)
	r.in.at += len(line)
}
