package input

import (
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// gap is what stands between two cells: one separator, or one of these. Spaces
// count for nothing beside a separator.
type gap byte

const (
	noGap  gap = 0
	spaces gap = ' '
	hole   gap = '?' // two separators, as a spreadsheet writes a blank cell
)

func (c *cursor) gapAt(at int) (found gap, next int) {
	for ; c.kindAt(at).IsGap(); at++ {
		switch isFirst := found == noGap || found == spaces; {
		case c.kindAt(at) == symbol.Separator && isFirst:
			found = gap(c.text[at])
		case c.kindAt(at) == symbol.Separator:
			found = hole
		case isFirst:
			found = spaces
		}
	}
	return found, at
}

// row is four cells with the same gap between them.
type row struct {
	between gap
	size    int
}

func (c *cursor) rowAt(start int) (found row, ok bool) {
	if !c.kindAt(start).IsCell() {
		return row{}, false
	} else if c.kindAt(start+1).IsCell() && c.kindAt(start+2).IsCell() && c.kindAt(start+3).IsCell() {
		return row{noGap, game.Side}, true // the usual row, found faster
	}
	found.between, _ = c.gapAt(start + 1)
	last := start
	for range game.Side - 1 {
		var next gap
		next, last = c.gapAt(last + 1)
		if next != found.between || next == hole || !c.kindAt(last).IsCell() {
			return row{}, false
		}
	}
	found.size = last + 1 - start
	return found, found.size < longestLine
}

// endsWell reports whether what follows four cells at the cursor leaves them a
// row. It looks no further than it must: the rest may not have been typed yet.
func (c *cursor) endsWell(row row, rowsBefore int, isAfterRow bool) bool {
	if row.between != noGap {
		after, next := c.gapAt(c.at + row.size)
		if after != row.between || !c.kindAt(next).IsCell() { // "X,_,_,_/" ends well, and "X,_,_,_P" does not
			isParted := after != noGap || c.kindAt(next) == symbol.Comment || c.kindAt(next) == symbol.LineEnd
			return next != c.end && next-c.at < longestLine && isParted
		}
		// "X _ _ _ _ _ _ _" is two rows, but "X _ _ _ _" at the start of a line is one long row.
		following, _ := c.rowAt(next)
		return (isAfterRow || following.between == row.between) && next+following.size-c.at < longestLine
	}
	if rowsBefore > 0 && c.kindAt(c.at-1).IsCell() {
		return true // inside "X_______________", whose cells were counted at its first row
	}
	count := c.adjacentCells()
	if after := c.kindAt(c.at + count); after == symbol.Other || after == symbol.NotText {
		return false // "X___P", or more is to be read
	}
	return count == game.Side || count == game.CellCount && rowsBefore == 0 || c.joinsFiles(rowsBefore)
}

// joinsFiles reports whether a board's last row runs into the next one's first,
// as in "____X___" where a file had no last line end.
func (c *cursor) joinsFiles(rowsBefore int) bool {
	return rowsBefore == game.Side-1 && !c.kindAt(c.at-1).IsCell() && c.adjacentCells() == 2*game.Side
}

func (c *cursor) adjacentCells() (count int) {
	for c.kindAt(c.at + count).IsCell() {
		count++
	}
	return count
}
