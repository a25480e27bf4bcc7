// Package game holds the rules of three in a row on a 4×4 board, and their
// notation. It does no search.
package game

import "math/bits"

// The size of the board.
const (
	Side      = 4
	CellCount = Side * Side
)

// Cells is a set of cells, one bit for each. A move is a set of one.
//
//	    a  b  c  d
//	1   0  1  2  3
//	2   4  5  6  7
//	3   8  9 10 11
//	4  12 13 14 15
type Cells uint16

// CellAt is the cell in a row and a column, both counted from 0.
func CellAt(row, column int) Cells { return 1 << (Side*row + column) }

// Count is the number of cells in the set.
func (c Cells) Count() int { return bits.OnesCount16(uint16(c)) }

// First is the lowest cell of the set.
func (c Cells) First() Cells { return c & -c }

// Rest is the set without its lowest cell.
func (c Cells) Rest() Cells { return c & (c - 1) }

// Orientations is the set's eight rotations and reflections, itself first.
func (c Cells) Orientations() (all [8]Cells) {
	// The two reflections, turn about, lead through all eight.
	for i := 0; i < len(all); i += 2 {
		all[i], all[i+1] = c, c.upsideDown()
		c = all[i+1].transposed()
	}
	return all
}

// upsideDown reverses the order of the rows.
func (c Cells) upsideDown() Cells { return c>>12 | c>>4&0x00F0 | c<<4&0x0F00 | c<<12 }

// transposed swaps rows for columns.
func (c Cells) transposed() Cells {
	c = c&0xA5A5 | c>>3&0x0A0A | c<<3&0x5050    // within each 2×2 block
	return c&0xCC33 | c>>6&0x00CC | c<<6&0x3300 // then the blocks themselves
}

// Directions holds the steps along which a line can run.
var Directions = [...]struct{ Down, Right int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// Lines holds the 24 ways to get three in a row.
var Lines = findLines()

func findLines() (lines []Cells) {
	for _, step := range Directions {
		for start := range CellCount {
			row, column := start/Side, start%Side
			endRow, endColumn := row+2*step.Down, column+2*step.Right
			if endRow < Side && 0 <= endColumn && endColumn < Side {
				middle := CellAt(row+step.Down, column+step.Right)
				lines = append(lines, CellAt(row, column)|middle|CellAt(endRow, endColumn))
			}
		}
	}
	return lines
}

const topThreeRows Cells = 0x0FFF

// bandThreats holds Threats for the top three rows. Every line fits in those
// rows or the bottom three, so 4,096 entries do the work of 65,536 and are
// quick to build.
var bandThreats [topThreeRows + 1]Cells

func init() {
	// Two cells of a line threaten the third.
	for _, line := range Lines {
		for rest := line; rest != 0 && line <= topThreeRows; rest = rest.Rest() {
			bandThreats[line&^rest.First()] |= rest.First()
		}
	}
	// A set has every threat of the sets that it contains. The inner loop steps
	// through the sets that hold cell.
	for cell := Cells(1); cell < topThreeRows; cell <<= 1 {
		for set := cell; set <= topThreeRows; set = (set + 1) | cell {
			bandThreats[set] |= bandThreats[set&^cell]
		}
	}
}

// Threats is every cell, empty or not, that makes a line with two cells of c.
func (c Cells) Threats() Cells {
	return bandThreats[c&topThreeRows] | bandThreats[c>>Side]<<Side
}

// HasLine reports whether the set holds three in a row.
func (c Cells) HasLine() bool { return c.Threats()&c != 0 }

// WinningLine is a line within the set, or no cells if it has none.
func (c Cells) WinningLine() Cells {
	for _, line := range Lines {
		if c&line == line {
			return line
		}
	}
	return 0
}
