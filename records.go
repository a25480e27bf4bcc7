package main

import (
	"encoding/binary"
	"sync"
)

// A record is a board in the strict format: four rows of X, O and _, each with
// its line end, and nothing else. Nearly all input is records, so they have a
// parser of their own. What it turns down goes to the general one.

// recordFormat parses the records that have one kind of line end. It finds each
// row in a table by its hash, so that no branch depends on the cells.
type recordFormat struct {
	rowSize int
	text    [256]uint64       // the row that owns each slot, with its line end
	cells   [side][256]uint32 // its cells as each row of a board: X, and O 16 bits higher
}

var (
	lfRecords   = sync.OnceValue(func() *recordFormat { return newRecordFormat("\n") })
	crlfRecords = sync.OnceValue(func() *recordFormat { return newRecordFormat("\r\n") })
)

// recordFormatAt picks the format by the end of the first row.
func recordFormatAt(data []byte) *recordFormat {
	if len(data) > side && data[side] == '\r' {
		return crlfRecords()
	}
	return lfRecords()
}

// rowSlot hashes the first four bytes of a row. The multiplier is one that
// gives each of the 81 valid rows a slot of its own.
func rowSlot(row uint64) uint32 { return uint32(row) * 0x75C56467 >> 24 }

func newRecordFormat(lineEnd string) *recordFormat {
	f := &recordFormat{rowSize: side + len(lineEnd)}
	rowText := func(b Board) uint64 {
		var row [8]byte
		copy(row[:side], b.AppendRecord(nil))
		copy(row[side:], lineEnd)
		return binary.LittleEndian.Uint64(row[:])
	}
	// A slot without an owner must match nothing, and the empty row hashes elsewhere.
	emptyRow := rowText(Board{})
	for slot := range f.text {
		f.text[slot] = emptyRow
	}
	for x := range Cells(1 << side) {
		for o := range Cells(1 << side) {
			if x&o != 0 {
				continue
			}
			text := rowText(Board{x, o})
			f.text[rowSlot(text)] = text
			for row := range side {
				f.cells[row][rowSlot(text)] = (uint32(x) | uint32(o)<<cellCount) << (side * row)
			}
		}
	}
	return f
}

func (f *recordFormat) size() int { return side * f.rowSize }

// parse fills boards from the records at the start of data, and returns how
// many. It loads whole words, so it leaves the last record or so of data unread.
func (f *recordFormat) parse(data []byte, boards []Board) int {
	if f.rowSize == side+1 {
		return parseRecords[[side + 1]byte](f, data, boards)
	}
	return parseRecords[[side + 2]byte](f, data, boards)
}

// parseRecords takes the size of a row as a type, which gets each size its own
// machine code with constant offsets.
func parseRecords[Row [side + 1]byte | [side + 2]byte](f *recordFormat, data []byte, boards []Board) int {
	const window = 32
	step := len(*new(Row))
	rowMask := uint64(1)<<(8*step) - 1
	for n := range boards {
		if len(data) <= window {
			return n
		}
		record := (*[window]byte)(data)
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
		boards[n] = Board{Cells(cells), Cells(cells >> cellCount)}
		data = data[side*step:]
	}
	return len(boards)
}

// parseSpaced is parse for rows with any blank space or slashes after them, as
// in files with a board on each line. It stops where the lines to a board
// change, and size ends at the last cell that it took.
func (f *recordFormat) parseSpaced(data []byte, boards []Board) (count, size, linesEach int) {
	for at := 0; count < len(boards); count++ {
		var cells uint32
		end, lines := 0, 0
		for row := range side {
			if end = at + side; end > len(data) {
				return
			}
			text := binary.LittleEndian.Uint32(data[at:end])
			slot := rowSlot(uint64(text))
			for at = end; at+1 < len(data) && (plainGaps[data[at]] || data[at] == '\r' && data[at+1] == '\n'); at++ {
				if data[at] == '\n' {
					lines++
				}
			}
			if at == end || text != uint32(f.text[slot]) {
				return
			}
			cells |= f.cells[row][slot]
		}
		if count > 0 && lines != linesEach {
			return
		}
		boards[count], size, linesEach = Board{Cells(cells), Cells(cells >> cellCount)}, end, lines
	}
	return
}

var plainGaps = [256]bool{' ': true, '\t': true, '\n': true, '/': true}

const recordSize = side * (side + 1)

// AppendRecord appends the board in the strict format.
func (b Board) AppendRecord(out []byte) []byte {
	for range side {
		x, o := spreadRow(b.X), spreadRow(b.O)
		out = binary.LittleEndian.AppendUint32(out, '_'*0x01010101-x*('_'-'X')-o*('_'-'O'))
		out = append(out, '\n')
		b = Board{b.X >> side, b.O >> side}
	}
	return out
}

// records is the boards in the strict format.
func records(boards []Board) []byte {
	out := make([]byte, 0, recordSize*len(boards))
	for _, board := range boards {
		out = board.AppendRecord(out)
	}
	return out
}

// spreadRow moves each of the lowest four bits to a byte of its own.
func spreadRow(c Cells) uint32 { return uint32(c&15) * 0x00204081 & 0x01010101 }
