package input

import (
	"io"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// Validate takes regular boards in the strict format, and nothing else.
func Validate(name string, source io.Reader) error {
	r := newReader(name, source)
	for {
		start := r.in.Place
		if char, _ := r.in.Peek(0); char == text.End && start.Line == 1 {
			return r.refuse(start, "the input is empty; a test needs at least one board")
		} else if char == text.End {
			return r.in.Err()
		}
		batch := r.readRecords(lfRecords())
		if len(batch.Boards) == 0 {
			board, err := r.readStrictBoard()
			if err != nil {
				return err
			}
			batch.Boards = append(batch.Boards, board)
		}
		for i, board := range batch.Boards {
			if !board.Regular() {
				return r.refuse(text.Place{Line: batch.Case(i).Line, Column: 1}, "the board is irregular: %s", board.Oddity())
			}
		}
	}
}

// readStrictBoard reads one record a character at a time, to find its fault.
func (r *reader) readStrictBoard() (game.Board, error) {
	for at := range text.Offset(game.RecordSize) {
		char, _ := r.in.Peek(at)
		if column := int(at) % (game.Side + 1); column == game.Side && char != '\n' {
			return game.Board{}, r.refuseAt(at, "expected LF after 4 cells, found %s", r.describeChar(at))
		} else if column < game.Side && !isStrictCell(char) {
			return game.Board{}, r.refuseAt(at, "expected X, O or _, found %s", r.describeChar(at))
		}
	}
	board, err := r.readBoard()
	r.in.Advance() // the last LF
	return board, err
}

func (r *reader) describeChar(at text.Offset) string {
	switch char, _ := r.in.Peek(at); char {
	case text.End:
		return "the end of the input"
	case text.Invalid:
		return "bytes that are not UTF-8; save the file as plain ASCII"
	case text.ByteOrderMark:
		return "a byte order mark; save the file without one"
	case '\r':
		return "a CR; save the file with LF line ends"
	case '\n':
		if int(at)%(game.Side+1) == 0 {
			return "a blank line"
		}
		return "the end of the line"
	default:
		return text.Quote(string(char))
	}
}
