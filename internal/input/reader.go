// Package input turns text into boards, by the grammar in docs/input.md, and
// says where and why it cannot.
package input

import (
	"fmt"
	"io"
	"sort"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/layout"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
)

// Case is a board and where it stands in its input. Both count from 1.
type Case struct {
	Board        game.Board
	Number, Line int
}

// Batch is boards that follow each other in the input.
type Batch struct {
	Boards []game.Board
	// Last is set before each read, which may wait on whoever wants the answers.
	// Such a batch may be empty.
	Last   bool
	before int // boards in earlier batches
	runs   []run
}

// run is boards that are written alike, from an index of the batch on.
type run struct{ index, line, linesEach int }

// batchSize keeps a batch and its answers in the processor's nearest cache.
const batchSize = 1024

// Case is board i of the batch, with its place.
func (b *Batch) Case(i int) Case {
	from := b.runs[sort.Search(len(b.runs), func(n int) bool { return b.runs[n].index > i })-1]
	return Case{b.Boards[i], b.before + i + 1, from.line + from.linesEach*(i-from.index)}
}

// ReadBatches calls visit until the input ends or either of them fails, and
// holds no board back while it waits for input. name is for messages.
func ReadBatches(name string, source io.Reader, remarks *Remarks, visit func(*Batch) error) error {
	r := &reader{name: name, remarks: remarks, visit: visit, rowLine: -layout.FarApart}
	r.batch.Boards, r.rulers = make([]game.Board, 0, batchSize+1), map[symbol.Empty]place{}
	r.cursor = newCursor(&decode.Reader{Source: source}, func() error {
		r.batch.Last, r.example = true, noExample
		return r.flush()
	})
	err := r.readAll()
	after := layout.FarApart
	if r.rows > 0 {
		after = r.shape.Partings[0].LineEnds
	}
	r.warn(r.watch.Uneven(after))
	// A failed read or write comes first: it may be the true cause of a refusal.
	if visitErr := r.flush(); visitErr != nil {
		return visitErr
	} else if r.err != nil && r.err != io.EOF {
		return r.err
	}
	return err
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

type reader struct {
	cursor
	name     string
	remarks  *Remarks
	visit    func(*Batch) error
	visitErr error
	batch    Batch

	board     game.Board   // the one being read,
	rows      int          // and how much of it
	empty     symbol.Empty // how an empty cell was last written,
	emptyFrom place        // and since where
	example   int          // where in text the last board ended, if only rows and gaps have come since
	pattern   pattern
	start     place
	shape     layout.Shape
	hasText   bool
	rowLine   int
	passed    layout.Parting
	watch     layout.Watch
	prose
}

const noExample = 0

func (r *reader) total() int { return r.batch.before + len(r.batch.Boards) }

func (r *reader) flush() error {
	if r.visitErr == nil {
		r.visitErr = r.visit(&r.batch)
	}
	r.batch = Batch{Boards: r.batch.Boards[:0], before: r.total(), runs: r.batch.runs[:0]}
	return r.visitErr
}

func (r *reader) readAll() (err error) {
	for err == nil {
		r.skipBlank()
		row, isRow := r.rowAt(r.at)
		isRow = isRow && r.endsWell(row)
		switch {
		case isRow && !r.startsFramedTitle(row):
			err = r.takeRow(row)
		case isRow || !r.mayBeRow():
			err = r.skipText()
		case !r.readMore():
			return r.finish()
		}
	}
	return err
}

func (r *reader) takeRow(row row) error {
	if r.rows == 0 {
		r.start = r.place()
	}
	if err := r.takeCells(row); err != nil {
		return err
	}
	before := r.passed
	if r.line > r.rowLine {
		before = layout.Parting{LineEnds: r.line - r.rowLine, Separators: before.Separators}
	}
	r.shape.Partings[r.rows], r.shape.Gaps[r.rows] = before, layout.Mark(row.between)
	r.rowLine, r.passed = r.line, layout.Parting{}
	r.rows++
	if r.rows < game.Side {
		return nil
	}
	r.endBoard()
	r.room()[0] = r.board
	r.extendBatch(1, r.start.line, 0)
	r.board, r.rows, r.words = game.Board{}, 0, nil
	// A board that touches the one before it, or is uneven, draws a remark.
	isPlain := r.example != noExample && !r.kindAt(r.example).IsCell() && r.shape.IsEven()
	if isPlain && r.at-r.example <= longestPattern {
		r.pattern.learn(r.text[r.example:r.at], r.empty)
		r.takeAlike()
	}
	r.example = r.at
	return nil
}

// takeAlike takes the boards ahead that match the pattern, all but the last.
// What follows that one may change how it is read, or call for a remark on it.
func (r *reader) takeAlike() {
	p, partings := &r.pattern, r.shape.Partings
	lead := partings[0].LineEnds
	lines := lead + (game.Side-1)*partings[1].LineEnds
	mayBeRecords := r.empty == '_' && lead == 1 && lines == game.Side
	for more := true; more; {
		ahead, room := r.text[r.at:r.end], r.room()
		matched := 0
		if mayBeRecords {
			matched = parseRecords(ahead, p.size, room)
		}
		if matched < 2 {
			matched = p.parse(ahead, room)
		}
		if matched < 2 {
			return
		}
		count := matched - 1
		r.extendBatch(count, r.line+lead, lines)
		r.at, r.line = r.at+count*p.size, r.line+count*lines
		r.rowLine, more = r.line, matched == len(room)
	}
}

// room is where the next boards are written. It has one more than the batch takes.
func (r *reader) room() []game.Board { return r.batch.Boards[len(r.batch.Boards) : batchSize+1] }

// extendBatch takes in the boards that have been written just past its end.
func (r *reader) extendBatch(count, line, linesEach int) {
	size := len(r.batch.Boards)
	r.batch.runs = append(r.batch.runs, run{size, line, linesEach})
	r.batch.Boards = r.batch.Boards[:size+count]
	if size+count == batchSize {
		r.flush() // an error ends the input at the next read
	}
}

// finish makes the checks that need the whole input.
func (r *reader) finish() error {
	if r.rows > 0 {
		return r.refuse(r.start, "the input ends after %s of the board that starts here; "+
			"a row is missing or extra, here or earlier", text.Plural(r.rows, "row"))
	}
	err := r.checkCount()
	if err == nil && r.total() == 0 && r.firstTitle.line > 0 {
		const cause = "there is text but no board; a board is four rows of four cells, each X, O or _"
		return r.refuse(r.firstTitle, cause)
	}
	return err
}

// remark fills in the text that a message speaks of, in quotes.
func (r *reader) remark(t topic, line int, message string, quoted ...string) {
	r.remarks.add(t, r.name, line, func() string {
		r.flush() // so that it comes after the answers to earlier boards
		for _, part := range quoted {
			message = fmt.Sprintf(message, text.Quote(part))
		}
		return message
	})
}

func (r *reader) refuse(at place, format string, args ...any) error {
	return errorAt(r.name, at, fmt.Sprintf(format, args...))
}

func errorAt(name string, at place, cause string) error {
	return fmt.Errorf("%s:%d:%d: %s", name, at.line, at.column, cause)
}

func (r *reader) skipBlank() {
	for passed := &r.passed; ; r.at++ {
		switch char := r.text[r.at]; {
		case symbol.KindOf(char) == symbol.Space:
			passed.Spaces++
		case symbol.KindOf(char) == symbol.Separator:
			passed.Separators, passed.Separator = passed.Separators+1, layout.Mark(char)
		case symbol.KindOf(char) != symbol.LineEnd:
			return
		case char == '\r' || r.text[r.at-1] != '\r': // CRLF counts once
			r.line++
		}
	}
}

func (r *reader) endBoard() {
	s := &r.shape
	for row := 1; row < game.Side && r.hasText; row++ {
		s.Partings[row] = layout.Parting{LineEnds: s.Partings[row].LineEnds}
	}
	s.Line, s.Empty, r.hasText = r.start.line, layout.Mark(r.empty), false
	s.LikeRuler = r.board == game.Board{} && s.Line == r.line && s.Partings[0].LineEnds > 0 && s.Partings[1].Separator != '/'
	s.UnderHeading = r.empty == '-' && r.line == r.underHeading
	r.warn(r.watch.Add(s))
}

func (r *reader) warn(warnings []layout.Warning) {
	for _, w := range warnings {
		r.remark(misleading, w.Line, w.Message)
	}
}
