package input

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/between"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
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

// endsWell reports whether what follows four cells on their line leaves them a
// row. It looks no further than it must: the rest may not have been typed yet.
func (r *reader) endsWell(row row) bool {
	end := r.at + row.size
	if row.between != noGap {
		after, next := r.gapAt(end)
		if after != row.between || !r.kindAt(next).IsCell() {
			isParted := after != noGap || r.kindAt(next) == symbol.Comment || r.kindAt(next) == symbol.LineEnd
			return next != r.end && next-r.at < longestLine && isParted
		}
		// Further spaced cells are further rows, unless the line is one long row.
		following, _ := r.rowAt(next)
		areRows := r.rowLine == r.line || following.between == row.between
		return areRows && next+following.size-r.at < longestLine
	}
	if r.rows > 0 && r.kindAt(r.at-1).IsCell() {
		return true // its first row has seen all 16
	}
	for r.kindAt(end).IsCell() {
		end++
	}
	switch count := end - r.at; {
	case r.kindAt(end) == symbol.Other || r.kindAt(end) == symbol.NotText:
		return false
	case count == 2*game.Side && r.rows == game.Side-1:
		r.remark(note, r.line, "read 8 cells as the last row of one file and the first row of the next")
		return true
	default:
		return count == game.Side || count == game.CellCount && r.rows == 0
	}
}

// takeCells moves past a row, and adds its marks to the board.
func (r *reader) takeCells(row row) error {
	cell := game.CellAt(r.rows, 0)
	for end := r.at + row.size; r.at < end; r.at++ {
		switch char := r.text[r.at]; {
		case symbol.KindOf(char).IsGap():
			continue
		case symbol.KindOf(char) == symbol.MarkX:
			r.board.X |= cell
		case symbol.KindOf(char) == symbol.MarkO:
			r.board.O |= cell
		case symbol.Empty(char) != r.empty:
			boardHasEmpty := r.board.X|r.board.O != cell-1
			if err := r.changeEmpty(symbol.Empty(char), boardHasEmpty); err != nil {
				return err
			}
		}
		cell <<= 1
	}
	return nil
}

// changeEmpty follows the way that empty cells are written. It refuses a change
// where one of the two ways could be a ruler: inside a board, and anywhere for dashes.
func (r *reader) changeEmpty(to symbol.Empty, boardHasEmpty bool) error {
	const cause = `"%c" could be a ruler or a row, since line %d writes an empty cell as "%c"; ` +
		"remove rulers, and write empty cells one way"
	ruler, hasRuler := r.rulers[to]
	switch {
	case r.empty == '-':
		return r.refuse(r.emptyFrom, cause, r.empty, r.line, to)
	case r.empty != symbol.UnknownEmpty && (to == '-' || boardHasEmpty):
		return r.refuse(r.place(), cause, to, r.emptyFrom.line, r.empty)
	case hasRuler:
		return r.refuse(ruler, cause, to, r.line, to)
	}
	r.empty, r.emptyFrom = to, r.place()
	return nil
}

// refuseRow finds the clearest cause for text at the cursor that should be a row.
func (r *reader) refuseRow(line string) error {
	// Unevenly spaced cells belong to one row, but a next row does not.
	at := len(line) - len(strings.TrimLeftFunc(line, symbol.IsCell))
	if at < game.Side-1 {
		at = len(line) - len(strings.TrimLeftFunc(line, func(char rune) bool { return symbol.IsCell(char) || symbol.IsGap(char) }))
	}
	count := symbol.Count(line[:at], symbol.IsCell)
	if first := strings.IndexAny(line[:at], "/|"); count >= 2*game.Side && first > 1 {
		at, count = first, symbol.Count(line[:first], symbol.IsCell)
	}
	if at < len(line) && (symbol.KindOf(line[at]) == symbol.Other || symbol.KindOf(line[at]) == symbol.NotText) {
		return r.refuseChar(line, at)
	}
	cause := fmt.Sprintf("the row has %s, not 4", text.Plural(count, "cell"))
	switch {
	case count == game.Side:
		cause = "the cells are spaced unevenly, so one may be missing; an empty cell is written _"
	case count < game.Side:
		cause += "; an empty cell is written _"
	case strings.Trim(line[:at], line[:1]) == "" && symbol.KindOf(line[0]) == symbol.EmptyCell:
		cause += "; if this is a ruler, remove it"
	}
	return r.refuse(r.place(), "%s", cause)
}

// refuseChar refuses the character at an index of the line at the cursor.
func (r *reader) refuseChar(line string, at int) error {
	char, _ := utf8.DecodeRuneInString(line[at:])
	here, quoted := r.place(), text.Quote(string(char))
	here.column += utf8.RuneCountInString(line[:at])
	cure := ""
	switch {
	case line[at] == decode.NotUTF8:
		return r.refuse(here, "the input is not UTF-8; convert its encoding, as with iconv -f GBK -t UTF-8")
	case line[at] == decode.BrokenUTF16:
		return r.refuse(here, "the input is broken UTF-16; save it again with the UTF-8 encoding")
	case symbol.KindOf(line[at]) == symbol.NotText:
		return r.refuse(here, "the input is binary data, not UTF-8 or UTF-16 text: it holds %s", quoted)
	case strings.HasPrefix(line[at:], between.GarbledMark):
		return r.refuse(here, "%q is a byte order mark that was saved in another encoding; remove it", between.GarbledMark)
	case char == '0':
		return r.refuse(here, "%s could mean O or an empty cell; write the letter O or _", quoted)
	case at == 0 && r.rows > 0:
		cure = ", since the board has only " + text.Plural(r.rows, "row") + " so far"
	}
	if char > unicode.MaxASCII {
		quoted += fmt.Sprintf(" (%U)", char) // it may look just like a cell
	}
	return r.refuse(here, "%s is not a cell; write X, O or _%s", quoted, cure)
}
