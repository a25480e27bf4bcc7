package main

import (
	"bytes"
	"fmt"
	"io"

	"ttt4/internal/text"
)

// InputError is a refusal: where the input stops making sense, and why.
type InputError struct {
	Name  string
	Place text.Place
	Cause string
}

func (e *InputError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Name, e.Place.Line, e.Place.Column, e.Cause)
}

// Batch is one or more boards that follow each other in the input.
type Batch struct {
	Boards               []Board
	firstLine, linesEach int
}

// Line is the line on which board i of the batch starts.
func (b Batch) Line(i int) int { return b.firstLine + b.linesEach*i }

// batchSize keeps a batch and its answers in the processor's nearest cache.
const batchSize = 1024

// Reader turns text into boards, by the grammar in docs/input.md.
type Reader struct {
	Name string
	// OnNote, if set, is told of each liberty taken, such as a skipped title.
	OnNote func(line int, note string)

	in        *text.Scanner
	batch     [batchSize]Board
	total     int          // boards read so far
	lastRun   int          // boards read up to the latest one of 16 adjacent cells
	lastRow   int          // the line of the latest row
	empty     rune         // how an empty cell was last written,
	emptyFrom text.Place   // and since where
	count     *statedCount // the latest count of boards
	firstText *text.Place  // the first title
}

// NewReader reads source, and calls it name in messages.
func NewReader(name string, source io.Reader) *Reader {
	return &Reader{Name: name, in: text.NewScanner(source)}
}

// Next returns the next boards, or io.EOF after the last. The batch is valid
// until the next call. Next waits for input only when it has no board to give.
func (r *Reader) Next() (Batch, error) {
	if err := r.skipToBoard(); err != nil {
		return Batch{}, err
	}
	batch, err := r.readBatch()
	r.total += len(batch.Boards)
	return batch, err
}

// readBatch uses the fastest parser that can take the next boards.
func (r *Reader) readBatch() (Batch, error) {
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
			return Batch{r.batch[:count], line, linesEach}, nil
		}
	}
	board, err := r.readBoard()
	if err != nil {
		return Batch{}, err
	}
	return Batch{Boards: append(r.batch[:0], board), firstLine: line}, nil
}

// EachBatch calls visit until the input ends or either of them fails.
func (r *Reader) EachBatch(visit func(Batch) error) error {
	for {
		batch, err := r.Next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = visit(batch)
		}
		if err != nil {
			return err
		}
	}
}

// Case is a board and where it stands in its input. Both count from 1.
type Case struct {
	Board        Board
	Number, Line int
}

// EachCase calls visit for every board, until the input ends or is refused.
func (r *Reader) EachCase(visit func(Case)) error {
	return r.EachBatch(func(batch Batch) error {
		before := r.total - len(batch.Boards)
		for i, board := range batch.Boards {
			visit(Case{board, before + i + 1, batch.Line(i)})
		}
		return nil
	})
}

// readRecords takes the whole records that are already in the buffer.
func (r *Reader) readRecords(format *recordFormat) Batch {
	batch := Batch{r.batch[:format.parse(r.in.Buffered(), r.batch[:])], r.in.Line, side}
	r.in.SkipASCII(format.size()*len(batch.Boards), side*len(batch.Boards))
	return batch
}

// readBoard reads one board in any form, starting at its first character.
func (r *Reader) readBoard() (Board, error) {
	var board Board
	start := r.in.Place
	for filled := 0; filled < cellCount; {
		if err := r.skipBlank(); err != nil {
			return board, err
		}
		if char, _ := r.in.Peek(0); char == text.End {
			return board, r.refuse(start, "the input ends after %s of the board that starts here; "+
				"a row is missing or extra, here or earlier", plural(filled/side, "row"))
		}
		cells, err := r.measureRow(filled / side)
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
		if cells == cellCount {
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
func (r *Reader) checkEmpty(symbol rune, boardHasEmpty bool) error {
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

func (r *Reader) note(note string) {
	if r.OnNote != nil {
		r.OnNote(r.in.Line, note)
	}
}

// refuse builds a refusal. A failed read comes first: it may be the true cause.
func (r *Reader) refuse(place text.Place, format string, args ...any) error {
	if err := r.in.Err(); err != nil {
		return err
	}
	return &InputError{r.Name, place, fmt.Sprintf(format, args...)}
}

// refuseAt is refuse for a place ahead of the cursor.
func (r *Reader) refuseAt(at text.Offset, format string, args ...any) error {
	r.in.AdvanceTo(at)
	return r.refuse(r.in.Place, format, args...)
}
