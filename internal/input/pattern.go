package input

import (
	"encoding/binary"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// Large files are written by programs, so all their boards are written alike.
// Once the general reader has taken one with no remark, it would take any that
// has the same bytes round its cells in the same way. A pattern does that faster.

// longestPattern lets a byte hold the place of a cell.
const longestPattern = 256

// patternWindow is what parse may load for each board.
const patternWindow = longestPattern + 8

// pattern is how a board is written, from just after the board before it.
type pattern struct {
	symbols [256]cellBits
	empty   symbol.Empty // that symbols was made for
	size    int
	cells   [game.CellCount]uint8
	words   []fixedBytes
}

// fixedBytes is eight bytes of a pattern, less its cells.
type fixedBytes struct {
	at          uint8
	value, mask uint64
}

func (p *pattern) learn(example []byte, empty symbol.Empty) {
	if p.size == 0 || p.empty != empty {
		p.symbols, p.empty = cellBitsFor(empty), empty
	}
	p.size, p.words = len(example), p.words[:0]
	cells := p.cells[:0]
	for at, char := range example {
		if symbol.KindOf(char).IsCell() {
			cells = append(cells, uint8(at))
			continue
		}
		if len(p.words) == 0 || at >= int(p.words[len(p.words)-1].at)+8 {
			p.words = append(p.words, fixedBytes{at: uint8(at)})
		}
		word := &p.words[len(p.words)-1]
		shift := 8 * (at - int(word.at))
		word.value, word.mask = word.value|uint64(char)<<shift, word.mask|0xFF<<shift
	}
}

// cellBits is what a byte adds to a board as its first cell: X, and O 16 bits
// higher. Above them stands one bit for any byte that is a cell.
type cellBits uint64

const isCellBit cellBits = 1 << 32

// cellBitsFor leaves out the other ways to write an empty cell, since the general
// reader must see such a change.
func cellBitsFor(empty symbol.Empty) (table [256]cellBits) {
	for char := range table {
		switch kind := symbol.KindOf(byte(char)); {
		case kind == symbol.MarkX:
			table[char] = isCellBit | 1
		case kind == symbol.MarkO:
			table[char] = isCellBit | 1<<game.CellCount
		case kind == symbol.EmptyCell && symbol.Empty(char) == empty:
			table[char] = isCellBit
		}
	}
	return table
}

// parse fills boards from the start of data, and returns how many match. data
// must have room for patternWindow bytes past its end.
func (p *pattern) parse(data []byte, boards []game.Board) int {
	for n := range boards {
		if len(data) < p.size {
			return n
		}
		text := (*[patternWindow]byte)(data[:patternWindow])
		var wrong uint64
		for i := range p.words {
			word := &p.words[i]
			wrong |= binary.LittleEndian.Uint64(text[word.at:])&word.mask ^ word.value
		}
		bits := p.row(text, 0) | p.row(text, 4)<<4 | p.row(text, 8)<<8 | p.row(text, 12)<<12
		if wrong != 0 || bits/isCellBit != 1<<game.CellCount-1 {
			return n
		}
		boards[n] = game.Board{X: game.Cells(bits), O: game.Cells(bits >> game.CellCount)}
		data = data[p.size:]
	}
	return len(boards)
}

func (p *pattern) row(text *[patternWindow]byte, first int) cellBits {
	left := p.symbols[text[p.cells[first]]] + 2*p.symbols[text[p.cells[first+1]]]
	right := p.symbols[text[p.cells[first+2]]] + 2*p.symbols[text[p.cells[first+3]]]
	return left + 4*right
}
