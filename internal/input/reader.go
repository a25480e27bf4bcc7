// Package input turns text into boards, by the grammar in docs/input.md, and
// says where and why it cannot.
package input

import (
	"fmt"
	"io"
	"sort"

	"ttt4/internal/game"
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
	before int     // boards in earlier batches
	starts []start // the boards between two of these are records, of four lines each
}

type start struct{ index, line int }

// batchSize keeps a batch and its answers in the processor's nearest cache.
const batchSize = 1024

// Case is board i of the batch, with its place.
func (b *Batch) Case(i int) Case {
	from := b.starts[sort.Search(len(b.starts), func(n int) bool { return b.starts[n].index > i })-1]
	return Case{b.Boards[i], b.before + i + 1, from.line + game.Side*(i-from.index)}
}

// ReadBatches calls visit until the input ends or either of them fails, and
// holds no board back while it waits for input. name is for messages.
func ReadBatches(name string, source io.Reader, remarks *Remarks, visit func(*Batch) error) error {
	r := &reader{name: name, remarks: remarks, visit: visit, layout: layout{rowLine: -farApart}}
	r.batch.Boards = make([]game.Board, 0, batchSize)
	r.cursor = newCursor(&Decoder{Source: source}, func() error {
		r.batch.Last = true
		return r.flush()
	})
	err := r.readAll()
	r.endLayout()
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

	board     game.Board // the one being read,
	rows      int        // and how much of it
	empty     byte       // how an empty cell was last written,
	emptyFrom place      // and since where
	layout    layout
	prose
}

func (r *reader) total() int { return r.batch.before + len(r.batch.Boards) }

func (r *reader) flush() error {
	if r.visitErr == nil {
		r.visitErr = r.visit(&r.batch)
	}
	r.batch = Batch{Boards: r.batch.Boards[:0], before: r.total(), starts: r.batch.starts[:0]}
	return r.visitErr
}

func (r *reader) readAll() (err error) {
	for err == nil {
		r.skipBlank()
		if r.rows == 0 && r.layout.recordsMayFollow && r.readRecords() {
			continue
		}
		row := r.text.rowAt(r.at)
		switch {
		case row.cells != 0 && row.end-r.at < longestLine && (kinds[r.text[row.end]] == lineEnd || r.endsWell(row)):
			err = r.takeRow(row)
		case !r.mayBeRow():
			err = r.skipText()
		case !r.readMore():
			return r.finish()
		}
	}
	return err
}

func (r *reader) takeRow(row row) error {
	if row.cells&((empties&^kinds[r.empty])*anyColumn) != 0 {
		if err := r.changeEmpty(row.end); err != nil {
			return err
		}
	}
	if r.rows == 0 {
		r.layout.current.start = r.boardStart()
	}
	r.layout.addRow(r.rows, parting{r.line - r.layout.rowLine, r.passed}, row.between)
	r.layout.rowLine, r.passed = r.line, 0
	shift := game.Side * uint(r.rows) % game.CellCount
	r.board.X |= game.Cells(row.cells/markX&anyColumn) << shift
	r.board.O |= game.Cells(row.cells/markO&anyColumn) << shift
	r.at = row.end
	r.rows++
	if r.rows == game.Side {
		r.endBoard()
		r.batch.Boards[:batchSize][len(r.batch.Boards)] = r.board
		r.extendBatch(1, r.layout.last.start.line)
		r.board, r.rows = game.Board{}, 0
	}
	return nil
}

// boardStart is place, but quicker where a board starts its line.
func (r *reader) boardStart() place {
	if kinds[r.text[r.at-1]] == lineEnd {
		return place{r.line, 1}
	}
	return r.place()
}

// readRecords takes the whole records that have been read already, if any.
func (r *reader) readRecords() bool {
	ahead := r.text[r.at:r.end]
	if len(ahead) <= recordWindow { // a small input does not pay for the tables
		return false
	}
	format := recordFormatAt(ahead)
	count := format.parse(ahead, r.batch.Boards[len(r.batch.Boards):batchSize])
	if count == 0 {
		return false
	}
	r.extendBatch(count, r.line)
	r.at, r.line = r.at+offset(count*format.size()), r.line+count*game.Side
	r.layout.rowLine = r.line - 1
	return true
}

// extendBatch takes in the boards that have been written just past its end.
func (r *reader) extendBatch(count, line int) {
	size := len(r.batch.Boards)
	r.batch.starts = append(r.batch.starts, start{size, line})
	r.batch.Boards, r.words = r.batch.Boards[:size+count], r.words[:0]
	if size+count == batchSize {
		r.flush() // an error ends the input at the next read
	}
}

// finish makes the checks that need the whole input.
func (r *reader) finish() error {
	if r.rows > 0 {
		return r.refuse(r.layout.current.start, "the input ends after %s of the board that starts here; "+
			"a row is missing or extra, here or earlier", text.Plural(r.rows, "row"))
	}
	err := r.checkCount()
	if err == nil && r.total() == 0 && r.firstTitle.line > 0 {
		return r.refuse(r.firstTitle, "there is text but no board; a board is four rows of four cells, each X, O or _")
	}
	return err
}

func (r *reader) remark(t topic, line int, message string) {
	r.remarks.add(t, r.name, line, func() string {
		r.flush() // so that it comes after the answers to earlier boards
		return message
	})
}

func (r *reader) refuse(at place, format string, args ...any) error {
	return errorAt(r.name, at, fmt.Sprintf(format, args...))
}

func errorAt(name string, at place, cause string) error {
	return fmt.Errorf("%s:%d:%d: %s", name, at.line, at.column, cause)
}
