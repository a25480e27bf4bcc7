package main

import "math/bits"

const (
	side      = 4
	cellCount = side * side
	keyCount  = 43_046_721 // 3^16: every way to fill the board

	symmetryCount = 8
)

// Cells is a set of cells, one bit for each. A move is a set of one.
//
//	    a  b  c  d
//	1   0  1  2  3
//	2   4  5  6  7
//	3   8  9 10 11
//	4  12 13 14 15
type Cells uint16

const (
	allCells     Cells = 0xFFFF
	topThreeRows Cells = 0x0FFF
	centre       Cells = 0x0660
	corners      Cells = 0x9009
	edges              = allCells &^ centre &^ corners
)

func cellAt(row, column int) Cells { return 1 << (side*row + column) }

// Count is the number of cells in the set.
func (c Cells) Count() int { return bits.OnesCount16(uint16(c)) }

// First is the lowest cell of the set.
func (c Cells) First() Cells { return c & -c }

// Rest is the set without its lowest cell.
func (c Cells) Rest() Cells { return c & (c - 1) }

var directions = [...]struct{ down, right int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// lines holds the 24 ways to get three in a row.
var lines = func() (found []Cells) {
	for _, step := range directions {
		for start := range cellCount {
			row, column := start/side, start%side
			endRow, endColumn := row+2*step.down, column+2*step.right
			if endRow < side && 0 <= endColumn && endColumn < side {
				middle := cellAt(row+step.down, column+step.right)
				found = append(found, cellAt(row, column)|middle|cellAt(endRow, endColumn))
			}
		}
	}
	return found
}()

// bandThreats holds Threats for the top three rows. Every line fits in those
// rows or the bottom three, so 4,096 entries do the work of 65,536 and are
// quick to build.
var bandThreats [topThreeRows + 1]Cells

func init() {
	for _, line := range lines {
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
	return bandThreats[c&topThreeRows] | bandThreats[c>>side]<<side
}

// HasLine reports whether the set holds three in a row.
func (c Cells) HasLine() bool { return c.Threats()&c != 0 }

// mirror reflects the set top to bottom on even turns and in the diagonal on
// odd ones. Turn after turn, that visits every rotation and reflection.
func (c Cells) mirror(turn int) Cells {
	if turn%2 == 0 {
		return c>>12 | c>>4&0x00F0 | c<<4&0x0F00 | c<<12
	}
	c = c&0xA5A5 | c>>3&0x0A0A | c<<3&0x5050    // within each 2×2 block
	return c&0xCC33 | c>>6&0x00CC | c<<6&0x3300 // then the blocks themselves
}

// Board is a board as it is written: the cells of each player.
type Board struct{ X, O Cells }

// Marks is the number of filled cells.
func (b Board) Marks() int { return (b.X | b.O).Count() }

// lead is how many more marks X has than O. In a real game it is 0 or 1.
func (b Board) lead() int { return b.X.Count() - b.O.Count() }

// CountsPossible reports whether alternating turns can give these counts.
func (b Board) CountsPossible() bool { return uint(b.lead()) <= 1 }

// Regular reports whether the counts are possible and nobody has won yet.
func (b Board) Regular() bool {
	return b.CountsPossible() && !b.X.HasLine() && !b.O.HasLine()
}

// Position is the board as the player to move sees it. The judge gives the
// move to X when the counts are equal, and to O otherwise.
func (b Board) Position() Position {
	p := Position{Mover: b.X, Opponent: b.O}
	if b.lead() != 0 {
		p = Position{Mover: b.O, Opponent: b.X}
	}
	return p
}

// Position is a board and whose turn it is. The search needs no X or O.
type Position struct{ Mover, Opponent Cells }

// Empty is the cells that can still be played.
func (p Position) Empty() Cells { return ^(p.Mover | p.Opponent) }

// Wins is the moves that complete a line for the mover.
func (p Position) Wins() Cells { return p.Mover.Threats() & p.Empty() }

// Blocks is the cells where the opponent could complete a line next turn.
func (p Position) Blocks() Cells { return p.Opponent.Threats() & p.Empty() }

// Play marks one empty cell for the mover and passes the turn.
func (p Position) Play(move Cells) Position {
	return Position{Mover: p.Opponent, Opponent: p.Mover | move}
}

// Canonical is a rotation or reflection whose marks lie nearest the top. All
// eight have the same verdict, so a tie may go either way, and small keys keep
// the memo on few pages.
func (p Position) Canonical() Position {
	best := p
	for turn := range symmetryCount - 1 {
		if p = (Position{p.Mover.mirror(turn), p.Opponent.mirror(turn)}); p.Empty() > best.Empty() {
			best = p
		}
	}
	return best
}

// Key is a position as a base-3 number, below keyCount.
type Key uint32

// Key gives cell n the weight 3^n, and the digit 0 if it is empty, 1 if it is
// the opponent's and 2 if it is the mover's. Digits for X and O would not say
// whose turn it is, and one board with impossible counts could then change the
// answer to another.
func (p Position) Key() Key { return 2*p.Mover.base3() + p.Opponent.base3() }

// rowBase3 reads the four bits of a row as base-3 digits.
var rowBase3 = [1 << side]Key{0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40}

func (c Cells) base3() Key {
	const row = 3 * 3 * 3 * 3
	return rowBase3[c&15] + row*(rowBase3[c>>4&15]+row*(rowBase3[c>>8&15]+row*rowBase3[c>>12]))
}
