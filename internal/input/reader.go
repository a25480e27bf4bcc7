// Package input turns text into boards, by the grammar in docs/input.md, and
// says where and why it cannot. Of the reader's parts, it alone moves through
// the text, remarks and refuses; decode, between and layout give it values.
package input

import (
	"fmt"
	"io"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/between"
	"ttt4/internal/input/layout"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
)

// hiddenBoard is a board with up to two slips, in an encoding other than the UTF-16 before it. The
// last bytes lead full-width forms: in Shift JIS, in GBK and its kin, in UTF-8, and in swapped UTF-16.
var hiddenBoard = decode.Guard{Bytes: "XxOo_.-\x81\x82\xA1\xA2\xA3\xEF\xFF", Count: game.CellCount - 2}

// ReadBatches calls visit until the input ends or either of them fails, and
// holds no board back while it waits for input. name is for messages.
func ReadBatches(name string, source io.Reader, remarks *Remarks, visit func(*Batch) error) error {
	r := &reader{name: name, remarks: remarks, rowLine: -layout.FarApart}
	r.out = batcher{batch: Batch{Boards: make([]game.Board, 0, batchSize+1)}, visit: visit}
	r.in = newCursor(&decode.Reader{Source: source, Guard: hiddenBoard}, func() error {
		r.out.batch.AboutToWait, r.patternStart = true, noPattern // the read moves the buffer
		return r.out.flush()
	})
	refusal := r.readAll()
	after := layout.FarApart
	if r.draft.rows > 0 {
		after = r.draft.shape.Partings[0].LineEnds
	}
	r.warn(r.watch.Uneven(after))
	// A failed read or write comes first: it may be the true cause of a refusal.
	if visitErr := r.out.flush(); visitErr != nil {
		return visitErr
	} else if r.in.err != nil && r.in.err != io.EOF {
		return r.in.err
	}
	return inFile(name, refusal)
}

// ReadCases calls visit for every board, until the input ends or is refused.
func ReadCases(name string, source io.Reader, remarks *Remarks, visit func(Case)) error {
	return ReadBatches(name, source, remarks, func(batch *Batch) error {
		for i := range batch.Boards {
			visit(batch.Case(i))
		}
		return nil
	})
}

// reader takes rows in this file, and skips all else in text.go.
type reader struct {
	in      cursor
	out     batcher
	name    string
	remarks *Remarks

	draft   draft
	rowLine int // of the latest row
	empty   emptyStyle
	watch   layout.Watch

	pattern      pattern
	patternStart int // where in the buffer the last board ended, if only rows and gaps have come since

	count        count
	words        between.Words
	typedWords   between.Words // the same, with the latest lines as they were typed
	firstTitle   place
	underHeading int // the line after the latest title that does not end in a colon
}

const noPattern = 0

// draft is the board that is being read.
type draft struct {
	board   game.Board
	rows    int
	start   place
	shape   layout.Shape
	hasText bool // between its rows
}

func (r *reader) isOnRowLine() bool { return r.rowLine == r.in.line }

func (r *reader) readAll() (err error) {
	for err == nil {
		r.in.skipBlank()
		row, isRow := r.in.rowAt(r.in.at)
		isRow = isRow && r.in.endsWell(row, r.draft.rows, r.isOnRowLine())
		if isRow && r.in.joinsFiles(r.draft.rows) {
			r.remark(note, r.in.line, "read 8 cells as the last row of one file and the first row of the next")
		}
		switch {
		case isRow && (r.in.char() == '-' || r.in.char() == '.'):
			err = r.takeRowOrFrame(row)
		case isRow:
			err = r.takeRow(row)
		case !r.in.mayBeRow():
			err = r.skipText()
		case !r.in.readMore():
			return r.finish()
		}
	}
	return err
}

func (r *reader) takeRow(row row) error {
	d, before := &r.draft, r.in.passed
	if d.rows == 0 {
		d.start = r.in.place()
	}
	if err := r.takeCells(row); err != nil {
		return err
	}
	if r.in.line > r.rowLine { // nobody sees the spaces at the end of a line, so they are dropped
		before = layout.Parting{LineEnds: r.in.line - r.rowLine, Separators: before.Separators}
	}
	d.shape.Partings[d.rows], d.shape.Gaps[d.rows] = before, layout.Mark(row.between)
	r.rowLine, r.in.passed = r.in.line, layout.Parting{}
	if d.rows++; d.rows == game.Side {
		return r.endBoard()
	}
	return nil
}

// takeCells moves past a row, and adds its marks to the board.
func (r *reader) takeCells(row row) error {
	board, cell := &r.draft.board, game.CellAt(r.draft.rows, 0)
	for end := r.in.at + row.size; r.in.at < end; r.in.at++ {
		switch char := r.in.char(); {
		case symbol.KindOf(char).IsGap():
			continue
		case symbol.KindOf(char) == symbol.MarkX:
			board.X |= cell
		case symbol.KindOf(char) == symbol.MarkO:
			board.O |= cell
		case symbol.Empty(char) != r.empty.symbol:
			boardHasEmpty := board.X|board.O != cell-1
			if err := r.empty.change(symbol.Empty(char), r.in.place(), boardHasEmpty); err != nil {
				return err
			}
		}
		cell <<= 1
	}
	return nil
}

func (r *reader) endBoard() error {
	d, s := &r.draft, &r.draft.shape
	for row := 1; row < game.Side && d.hasText; row++ { // the bars of "+---+" or "| Win |" part no rows
		s.Partings[row] = layout.Parting{LineEnds: s.Partings[row].LineEnds}
	}
	s.Line, s.Column, s.Empty = d.start.line, d.start.column, layout.Mark(r.empty.symbol)
	s.LikeRuler = d.board == game.Board{} && s.Line == r.in.line &&
		s.Partings[0].LineEnds > 0 && s.Partings[1].Separator != '/'
	s.UnderHeading = r.empty.symbol == '-' && r.in.line == r.underHeading
	warnings, ruler := r.watch.Add(s)
	r.warn(warnings)
	if ruler != nil {
		return place{ruler.Line, ruler.Column}.refuse(`16 empty cells could be a board or a ruler; ` +
			`write a board with "/" between its rows, and a ruler as "===="`)
	}
	r.out.room()[0] = d.board
	r.out.extend(1, s.Line, 0)
	// A pattern makes no remarks, so none is learnt from a board that may get one:
	// an uneven board, or one that touches the board before it, as in "____X___".
	isPlain := r.patternStart != noPattern && !r.in.kindAt(r.patternStart).IsCell() && s.IsEven()
	if isPlain && r.in.at-r.patternStart <= longestPattern {
		r.pattern.learn(r.in.text[r.patternStart:r.in.at], r.empty.symbol)
		r.takeAlike(s.Partings[0].LineEnds, s.Partings[1].LineEnds)
	}
	r.draft, r.patternStart = draft{}, r.in.at
	r.words, r.typedWords = nil, nil
	return nil
}

// takeAlike takes the boards ahead that match the pattern, all but the last.
// What follows that one may change how it is read, or call for a remark on it.
func (r *reader) takeAlike(linesBefore, linesPerRow int) {
	lines := linesBefore + (game.Side-1)*linesPerRow
	mayBeRecords := r.empty.symbol == '_' && linesBefore == 1 && linesPerRow == 1
	for more := true; more; {
		ahead, room := r.in.text[r.in.at:r.in.end], r.out.room()
		matched := 0
		if mayBeRecords {
			matched = parseRecords(ahead, r.pattern.size, room)
		}
		if matched < 2 {
			matched = r.pattern.parse(ahead, room)
		}
		if matched < 2 {
			return
		}
		count := matched - 1
		r.out.extend(count, r.in.line+linesBefore, lines)
		r.in.at, r.in.line = r.in.at+count*r.pattern.size, r.in.line+count*lines
		r.rowLine, more = r.in.line, matched == len(room)
	}
}

// finish makes the checks that need the whole input.
func (r *reader) finish() error {
	if r.draft.rows > 0 {
		return r.draft.start.refuse("the input ends after %s of the board that starts here; "+
			"a row is missing or extra, here or earlier", text.Plural(r.draft.rows, "row"))
	}
	err := r.count.check(r.out.total())
	if err == nil && r.out.total() == 0 && r.firstTitle.line > 0 {
		return r.firstTitle.refuse("there is text but no board; a board is four rows of four cells, each X, O or _")
	}
	return err
}

// remark fills in the text that a message speaks of, in quotes.
func (r *reader) remark(t topic, line int, message string, quoted ...string) {
	r.remarks.add(t, r.name, line, func() string {
		r.out.flush() // so that it comes after the answers to earlier boards
		for _, part := range quoted {
			message = fmt.Sprintf(message, text.Quote(part))
		}
		return message
	})
}

func (r *reader) warn(warnings []layout.Warning) {
	for _, w := range warnings {
		r.remark(misleading, w.Line, w.Message)
	}
}
