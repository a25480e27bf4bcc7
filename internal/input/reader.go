// Package input turns text into boards, and says where and why it cannot.
package input

import (
	"bytes"
	"fmt"
	"io"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// Batch is one or more boards that follow each other in the input.
type Batch struct {
	Boards                       []game.Board
	firstLine, linesEach, before int
}

// Case is board i of the batch, with its place.
func (b *Batch) Case(i int) Case {
	return Case{b.Boards[i], b.before + i + 1, b.firstLine + b.linesEach*i}
}

// batchSize keeps a batch and its answers in the processor's nearest cache.
const batchSize = 1024

// reader turns text into boards, by the grammar in docs/input.md.
type reader struct {
	name    string
	remarks *Remarks

	in        *text.Scanner
	batch     [batchSize]game.Board
	total     int          // boards read so far
	lastRun   int          // boards read up to the latest one of 16 adjacent cells
	lastRow   int          // the line of the latest row
	empty     rune         // how an empty cell was last written,
	emptyFrom text.Place   // and since where
	count     *statedCount // the latest count of boards
	firstText *text.Place  // the first title
}

// newReader reads source, and calls it name in messages.
func newReader(name string, source io.Reader) *reader {
	return &reader{name: name, in: text.NewScanner(source)}
}

// next returns the next boards, or io.EOF after the last. The batch is valid
// until the next call. next waits for input only when it has no board to give.
func (r *reader) next() (Batch, error) {
	if err := r.skipToBoard(); err != nil {
		return Batch{}, err
	}
	batch, err := r.readBatch()
	batch.before = r.total
	r.total += len(batch.Boards)
	return batch, err
}

// readBatch uses the fastest parser that can take the next boards.
func (r *reader) readBatch() (Batch, error) {
	line, data := r.in.Line, r.in.Buffered()
	// Records write empty as _, so they need no check against earlier boards.
	if r.empty == '_' {
		format := recordFormatAt(data)
		// A single record may have a blank line after it, and so may all the rest.
		if format.parse(data, r.batch[:2]) == 2 {
			return r.readRecords(format), nil
		}
		if count, size, linesEach := format.parseSpaced(data, r.batch[:]); count > 0 {
			r.in.SkipASCII(size, bytes.Count(data[:size], []byte{'\n'}))
			r.lastRow = r.in.Line
			return Batch{r.batch[:count], line, linesEach, 0}, nil
		}
	}
	board, err := r.readBoard()
	if err != nil {
		return Batch{}, err
	}
	return Batch{Boards: append(r.batch[:0], board), firstLine: line}, nil
}

// ReadBatches calls visit until the input ends or either of them fails. It
// calls the input name in messages.
func ReadBatches(name string, source io.Reader, remarks *Remarks, visit func(*Batch) error) error {
	r := newReader(name, source)
	r.remarks = remarks
	var batch Batch
	for {
		var err error
		batch, err = r.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = visit(&batch)
		}
		if err != nil {
			return err
		}
	}
}

// Case is a board and where it stands in its input. Both count from 1.
type Case struct {
	Board        game.Board
	Number, Line int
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

// readRecords takes the whole records that are already in the buffer.
func (r *reader) readRecords(format *recordFormat) Batch {
	batch := Batch{r.batch[:format.parse(r.in.Buffered(), r.batch[:])], r.in.Line, game.Side, 0}
	r.in.SkipASCII(format.size()*len(batch.Boards), game.Side*len(batch.Boards))
	return batch
}

// readBoard reads one board in any form, starting at its first character.
func (r *reader) readBoard() (game.Board, error) {
	var board game.Board
	start := r.in.Place
	for filled := 0; filled < game.CellCount; {
		if err := r.skipBlank(); err != nil {
			return board, err
		}
		if char, _ := r.in.Peek(0); char == text.End {
			return board, r.refuse(start, "the input ends after %s of the board that starts here; "+
				"a row is missing or extra, here or earlier", text.Plural(filled/game.Side, "row"))
		}
		cells, err := r.measureRow(filled / game.Side)
		if err != nil {
			return board, err
		}
		r.lastRow = r.in.Line
		for end := filled + cells; filled < end; r.in.Advance() {
			switch char, _ := r.in.Peek(0); kindOf(char) {
			case kindX:
				board.X |= 1 << filled
			case kindO:
				board.O |= 1 << filled
			case kindEmpty:
				if err := r.checkEmpty(narrow(char), board.Marks() < filled); err != nil {
					return board, err
				}
			default:
				continue
			}
			filled++
		}
		if cells == game.CellCount {
			if board.Marks() == 0 && r.lastRun < r.total {
				r.note("read 16 empty cells as a board; if this is a ruler, remove it")
			}
			r.lastRun = r.total + 1
		}
	}
	return board, nil
}

// checkEmpty refuses a change in how empty cells are written, where one of the
// two ways could be a ruler: inside a board, and anywhere for dashes.
func (r *reader) checkEmpty(symbol rune, boardHasEmpty bool) error {
	if symbol == r.empty {
		return nil
	}
	const cause = `"%c" could be a ruler or a row, since line %d writes an empty cell as "%c"; ` +
		"remove rulers, and write empty cells one way"
	switch {
	case r.empty == '-':
		return r.refuse(r.emptyFrom, cause, r.empty, r.in.Line, symbol)
	case r.empty != 0 && (symbol == '-' || boardHasEmpty):
		return r.refuse(r.in.Place, cause, symbol, r.emptyFrom.Line, r.empty)
	}
	r.empty, r.emptyFrom = symbol, r.in.Place
	return nil
}

func (r *reader) note(message string) {
	r.remarks.add(note, r.name, r.in.Line, func() string { return message })
}

// refuse builds a refusal. A failed read comes first: it may be the true cause.
func (r *reader) refuse(place text.Place, format string, args ...any) error {
	if err := r.in.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%s:%d:%d: %s", r.name, place.Line, place.Column, fmt.Sprintf(format, args...))
}

// refuseAt is refuse for a place ahead of the cursor.
func (r *reader) refuseAt(at text.Offset, format string, args ...any) error {
	r.in.AdvanceTo(at)
	return r.refuse(r.in.Place, format, args...)
}
