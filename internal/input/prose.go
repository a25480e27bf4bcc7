package input

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// prose is what the reader remembers of the text between boards.
type prose struct {
	count, countFrom int // the latest count of boards, and how many came before it
	countAt          place
	firstTitle       place
	rulers           [256]place // a skipped ruler of dots, and one of dashes
	words            []word     // the latest since the last row
}

type word struct {
	text string
	at   place
}

// skipText moves past a comment, a count, a label or a title. Anything else
// that is not a row is refused.
func (r *reader) skipText() error {
	isComment, measure := r.text[r.at] == '#', wholeLine
	if !isComment && r.rows == 0 {
		measure = func(start string) int { return labelSize(start, startsWithRow) }
	}
	line, here := r.restOfLine(measure), r.place()
	for at := range len(line) {
		if kinds[line[at]] == notText {
			return r.refuseChar(here, line, at)
		}
	}
	count, isCount := parseCount(line)
	var err error
	switch {
	case len(line) > longestLine:
		err = r.refuse(here, "the line is longer than 4 KiB, and is not rows of cells")
	case isComment:
		err = r.checkComment(line)
	case r.rows > 0:
		err = r.checkInsideBoard(line)
	case isCount && r.layout.rowLine != r.line:
		err = r.checkCount()
		r.count, r.countFrom, r.countAt = count, r.total(), here
	default:
		return r.skipTitle(line)
	}
	r.at += offset(len(line))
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
	digits := strings.TrimRightFunc(line, isGap)
	count, err := strconv.Atoi(digits)
	return count, err == nil && 0 <= count && count < 1e9 && digits == strconv.Itoa(count)
}

func (r *reader) checkComment(line string) error {
	chars := visible(line)
	if len(chars) == game.Side && countFunc(chars, isCell)+strings.Count(line, "#") == game.Side {
		return r.refuse(r.place(), `"#" is not a cell; write X, O or _, or put a word in the comment`)
	}
	if r.addWords(line) != nil {
		r.remark(misleading, r.line, "the comment holds a board, which was skipped; all that follows # is a comment")
	}
	return nil
}

// checkInsideBoard allows the lines of a drawn grid, and an answer beside a row.
func (r *reader) checkInsideBoard(line string) error {
	isBeside := r.layout.rowLine == r.line && isAnswer(string(visible(line)))
	if !isBeside && (len(visible(line)) <= game.Side+1 || !isRuler(line, r.empty)) {
		return r.refuseRow(line)
	}
	if !isBeside && r.rows == 1 && strings.Contains(line, "|") {
		r.layout.rowLine++ // Markdown takes the first row for a heading, and this line parts nothing
	}
	r.layout.current.hasText = true
	return nil
}

func (r *reader) skipTitle(line string) error {
	here := r.place()
	if board := r.addWords(line); board != nil {
		for _, w := range board {
			if at := strings.IndexFunc(w.text, func(char rune) bool { return !isCell(char) }); at >= 0 {
				return r.refuseChar(w.at, w.text, at)
			}
		}
		return r.refuseRow(line)
	}
	if !isTitle(line, r.empty) {
		// Point at the board, not at its label.
		label := labelSize(line, func(rest string) bool { return strings.TrimSpace(rest) != "" })
		if label > 0 && isTitle(line[:label], r.empty) && strings.ContainsAny(line[:label], ":.)]") {
			label = len(line) - len(strings.TrimLeft(line[label:], " \t"))
			r.at, line = r.at+offset(label), line[label:]
		}
		return r.refuseRow(line)
	}
	if r.firstTitle.line == 0 {
		r.firstTitle = here
	}
	for _, symbol := range []byte(".-") {
		if isRuler(line, r.empty) && strings.IndexByte(line, symbol) >= 0 && len(line) <= longestSlip {
			r.rulers[symbol] = here
		}
	}
	r.remark(note, r.line, "skipped "+text.Quote(line)+" as a title")
	r.at += offset(len(line))

	if strings.Contains(line, "|") && kinds[r.text[r.at]] == lineEnd {
		r.skipUnderHeading(line)
	}
	return nil
}

// skipUnderHeading moves past the line under the heading of a Markdown table.
// If that could be a row of dashes, it is a ruler only where no cell is a dash.
func (r *reader) skipUnderHeading(heading string) {
	headingLine := r.line
	r.skipBlank()
	for r.at == r.end && r.readMore() {
		r.skipBlank()
	}
	if r.line != headingLine+1 || !strings.ContainsRune("-:", rune(r.text[r.at])) {
		return
	}
	line := r.restOfLine(wholeLine)
	isRow := r.text.rowAt(r.at).cells != 0
	if strings.Count(line, "|") != strings.Count(heading, "|") || strings.Trim(line, "|-: \t") != "" || isRow && r.empty == '-' {
		return
	}
	if isRow {
		r.rulers['-'] = r.place()
	}
	r.remark(note, r.line, "skipped "+text.Quote(line)+" as part of a table")
	r.at += offset(len(line))
}

// addWords remembers the words of a line at the cursor. If they complete
// something shaped like a board, it returns the words of that.
func (r *reader) addWords(line string) []word {
	at := r.place()
	for _, symbols := range symbolGroups(line) {
		skipped := strings.Index(line, symbols)
		at.column, line = at.column+utf8.RuneCountInString(line[:skipped]), line[skipped:]
		if !isAnswer(symbols) && !(len(symbols) > game.Side+1 && isRuler(symbols, r.empty) && !strings.Contains(symbols, ".")) {
			r.words = append(slices.Delete(r.words, 0, len(r.words)/game.CellCount), word{symbols, at})
			if board := boardShaped(r.words); board != nil {
				r.words = nil
				return board
			}
		}
		at.column, line = at.column+utf8.RuneCountInString(symbols), line[len(symbols):]
	}
	return nil
}
