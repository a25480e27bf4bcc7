package input

import (
	"encoding/binary"
	"sync"

	"ttt4/internal/game"
)

// A record is a board in the strict format: four rows of X, O and _, each with
// its line end, and nothing else. Nearly all input is records, so they have a
// parser of their own. What it turns down goes to the others.

// recordFormat parses the records that have one kind of line end. It finds each
// row in a table by its hash, so that no branch depends on the cells.
type recordFormat struct {
	rowSize int
	text    [256]uint64            // the row that owns each slot, with its line end
	cells   [game.Side][256]uint32 // its cells as each row of a board: X, and O 16 bits higher
}

var (
	lfRecords   = sync.OnceValue(func() *recordFormat { return newRecordFormat("\n") })
	crlfRecords = sync.OnceValue(func() *recordFormat { return newRecordFormat("\r\n") })
)

// parseRecords takes a line end and then records, if they are of this size.
func parseRecords(data []byte, size int, boards []game.Board) int {
	switch {
	case len(data) <= 2*recordWindow: // a small input does not pay for the tables
	case size == game.RecordSize && data[0] == '\n':
		return lfRecords().parse(data[1:], boards)
	case size == game.RecordSize+game.Side && string(data[:2]) == "\r\n":
		return crlfRecords().parse(data[2:], boards)
	}
	return 0
}

// rowSlot hashes the first four bytes of a row. The multiplier is one that
// gives each of the 81 valid rows a slot of its own.
func rowSlot(row uint64) uint32 { return uint32(row) * 0x75C56467 >> 24 }

func newRecordFormat(lineEnd string) *recordFormat {
	f := &recordFormat{rowSize: game.Side + len(lineEnd)}
	rowText := func(b game.Board) uint64 {
		var row [8]byte
		copy(row[:game.Side], b.AppendRecord(nil))
		copy(row[game.Side:], lineEnd)
		return binary.LittleEndian.Uint64(row[:])
	}
	// A slot without an owner must match nothing, and the empty row hashes elsewhere.
	emptyRow := rowText(game.Board{})
	for slot := range f.text {
		f.text[slot] = emptyRow
	}
	for x := range game.Cells(1 << game.Side) {
		for o := range game.Cells(1 << game.Side) {
			if x&o != 0 {
				continue
			}
			text := rowText(game.Board{X: x, O: o})
			f.text[rowSlot(text)] = text
			for row := range game.Side {
				f.cells[row][rowSlot(text)] = (uint32(x) | uint32(o)<<game.CellCount) << (game.Side * row)
			}
		}
	}
	return f
}

// recordWindow is what parse loads for each record.
const recordWindow = 32

// parse fills boards from the records at the start of data, and returns how
// many. It loads whole words, so it leaves the last record or so of data unread.
func (f *recordFormat) parse(data []byte, boards []game.Board) int {
	if f.rowSize == game.Side+1 {
		return parseRows[lfRow](f, data, boards)
	}
	return parseRows[crlfRow](f, data, boards)
}

type (
	lfRow   [game.Side + 1]byte
	crlfRow [game.Side + 2]byte
)

// parseRows takes the size of a row as a type, which gets each size its own
// machine code with constant offsets.
func parseRows[Row lfRow | crlfRow](f *recordFormat, data []byte, boards []game.Board) int {
	step := len(*new(Row))
	rowMask := uint64(1)<<(8*step) - 1
	for n := range boards {
		if len(data) <= recordWindow {
			return n
		}
		record := (*[recordWindow]byte)(data)
		row := binary.LittleEndian.Uint64(record[:])
		wrong, cells := row^f.text[rowSlot(row)], f.cells[0][rowSlot(row)]
		row = binary.LittleEndian.Uint64(record[step:])
		wrong, cells = wrong|(row^f.text[rowSlot(row)]), cells|f.cells[1][rowSlot(row)]
		row = binary.LittleEndian.Uint64(record[2*step:])
		wrong, cells = wrong|(row^f.text[rowSlot(row)]), cells|f.cells[2][rowSlot(row)]
		row = binary.LittleEndian.Uint64(record[3*step:])
		wrong, cells = wrong|(row^f.text[rowSlot(row)]), cells|f.cells[3][rowSlot(row)]
		if wrong&rowMask != 0 {
			return n
		}
		boards[n] = game.Board{X: game.Cells(cells), O: game.Cells(cells >> game.CellCount)}
		data = data[game.Side*step:]
	}
	return len(boards)
}
