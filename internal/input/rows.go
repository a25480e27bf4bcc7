package input

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// kind is the part that a byte plays in the grammar. Kinds combine into sets.
// Each kind of cell has four bits to itself, one for each column of a row.
type kind uint32

const (
	other      kind = 0
	markX      kind = 0x00001
	underscore kind = 0x00010
	dot        kind = 0x00100
	dash       kind = 0x01000
	markO      kind = 0x10000
	space      kind = 1 << 20
	separator  kind = 1 << 21
	lineEnd    kind = 1 << 22
	comment    kind = 1 << 23
	notText    kind = 1 << 24
	cell       kind = 1 << 25 // besides its own kind

	empties   = underscore | dot | dash
	gaps      = space | separator
	anyColumn = 0xF
)

var kinds = func() (table [256]kind) {
	for control := range ' ' {
		table[control] = notText
	}
	table[unicode.MaxASCII], table[notUTF8], table[brokenUTF16] = notText, notText, notText
	table['X'], table['x'], table['O'], table['o'] = cell|markX, cell|markX, cell|markO, cell|markO
	table['_'], table['.'], table['-'] = cell|underscore, cell|dot, cell|dash
	table['\n'], table['\r'], table['#'] = lineEnd, lineEnd, comment
	for _, char := range " \t\v\f\"\x1A" { // spreadsheets quote cells, and DOS ends a file with Ctrl-Z
		table[char] = space
	}
	for _, char := range ",;/|" {
		table[char] = separator
	}
	return table
}()

func kindOf(char rune) kind {
	if char >= utf8.RuneSelf {
		return other
	}
	return kinds[char]
}

// gap is what stands between two cells: 1 for any, plus twice the sum of its
// separators' bytes. So all runs of spaces are equal, and count for nothing
// beside a separator.
type gap uint32

const (
	noGap   gap = 0
	holeGap gap = 1 << 20 // each separator adds half of it; a spreadsheet writes a blank cell as two
)

var gapWeights = func() (weights [256]gap) {
	for char, kind := range kinds {
		if kind == space {
			weights[char] = 1
		} else if kind == separator {
			weights[char] = 1 + 2*gap(char) + holeGap/2
		}
	}
	return weights
}()

func (b *buffer) gapAt(at offset) (found gap, next offset) {
	for weight := gapWeights[b[at]]; weight != noGap; weight = gapWeights[b[at]] {
		found, at = found&^1+weight, at+1
	}
	return found, at
}

// row is four cells with the same gap between them, or the zero value.
type row struct {
	cells   kind
	between gap
	end     offset
}

// rowAt may look past the end mark, but finds no row across it.
func (b *buffer) rowAt(at offset) row {
	first := kinds[b[at]]
	between, at := b.gapAt(at + 1)
	second := kinds[b[at]]
	middle, at := b.gapAt(at + 1)
	third := kinds[b[at]]
	last, at := b.gapAt(at + 1)
	fourth := kinds[b[at]]
	if first&second&third&fourth&cell == 0 || between != middle || between != last || between >= holeGap {
		return row{}
	}
	return row{first | second<<1 | third<<2 | fourth<<3, between, at + 1}
}

// endsWell reports whether what follows four cells on their line leaves them a
// row. It looks no further than it must: the rest may not have been typed yet.
func (r *reader) endsWell(row row) bool {
	text := r.text
	if row.between != noGap {
		after, next := text.gapAt(row.end)
		if after != row.between || kinds[text[next]]&cell == 0 {
			return next != r.end && next-r.at < longestLine && (after != noGap || text[next] == '#')
		}
		// Further spaced cells are further rows, unless the line is one long row.
		following := text.rowAt(next)
		return max(next, following.end)-r.at < longestLine && (r.layout.rowLine == r.line || following.between == row.between)
	}
	if r.rows > 0 && kinds[text[r.at-1]]&cell != 0 {
		return true // its first row has seen all 16
	}
	count := offset(game.Side)
	for kinds[text[r.at+count]]&cell != 0 {
		count++
	}
	switch {
	case kinds[text[r.at+count]]&(gaps|lineEnd|comment) == 0:
		return false
	case count == 2*game.Side && r.rows == game.Side-1:
		r.remark(note, r.line, "read 8 cells as the last row of one file and the first row of the next")
		return true
	}
	return count == game.Side || count == game.CellCount && r.rows == 0
}

// changeEmpty follows the way that empty cells are written, from the cursor
// to end. It refuses a change where one of the two ways could be a
// ruler: inside a board, and anywhere for dashes.
func (r *reader) changeEmpty(end offset) error {
	const cause = `"%c" could be a ruler or a row, since line %d writes an empty cell as "%c"; ` +
		"remove rulers, and write empty cells one way"
	boardHasEmpty := r.board.Marks() < game.Side*r.rows
	for i, symbol := range r.text[r.at:end] {
		here := r.place()
		here.column += i
		switch {
		case kinds[symbol]&empties == 0:
			continue
		case symbol == r.empty:
		case r.empty == '-':
			return r.refuse(r.emptyFrom, cause, r.empty, r.line, symbol)
		case r.empty != 0 && (symbol == '-' || boardHasEmpty):
			return r.refuse(here, cause, symbol, r.emptyFrom.line, r.empty)
		case r.rulers[symbol].line > 0:
			return r.refuse(r.rulers[symbol], cause, symbol, r.line, symbol)
		default:
			r.empty, r.emptyFrom = symbol, here
		}
		boardHasEmpty = true
	}
	return nil
}

// refuseRow finds the clearest cause for text at the cursor that should be a row.
func (r *reader) refuseRow(line string) error {
	// Unevenly spaced cells belong to one row, but a next row does not.
	at := len(line) - len(strings.TrimLeftFunc(line, isCell))
	if at < game.Side-1 {
		at = len(line) - len(strings.TrimLeftFunc(line, func(char rune) bool { return isCell(char) || isGap(char) }))
	}
	count := countFunc([]rune(line[:at]), isCell)
	if first := strings.IndexAny(line[:at], "/|"); count >= 2*game.Side && first > 1 {
		at, count = first, countFunc([]rune(line[:first]), isCell)
	}
	if at < len(line) && kinds[line[at]]&^notText == other {
		return r.refuseChar(r.place(), line, at)
	}
	cause := fmt.Sprintf("the row has %s, not 4", text.Plural(count, "cell"))
	switch {
	case count == game.Side:
		cause = "the cells are spaced unevenly, so one may be missing; an empty cell is written _"
	case count < game.Side:
		cause += "; an empty cell is written _"
	case strings.Trim(line[:at], line[:1]) == "" && kinds[line[0]]&empties != 0:
		cause += "; if this is a ruler, remove it"
	}
	return r.refuse(r.place(), "%s", cause)
}

// refuseChar refuses the character at an index of some text, where a cell should be.
func (r *reader) refuseChar(start place, line string, at int) error {
	char, _ := utf8.DecodeRuneInString(line[at:])
	here, quoted := place{start.line, start.column + utf8.RuneCountInString(line[:at])}, text.Quote(string(char))
	cure := ""
	switch {
	case line[at] == notUTF8:
		return r.refuse(here, "the input is not UTF-8; convert its encoding, as with iconv -f GBK -t UTF-8")
	case line[at] == brokenUTF16:
		return r.refuse(here, "the input is broken UTF-16; save it again with the UTF-8 encoding")
	case kindOf(char) == notText:
		return r.refuse(here, "the input is binary data, not UTF-8 or UTF-16 text: it holds %s", quoted)
	case char == '0':
		return r.refuse(here, "%s could mean O or an empty cell; write the letter O or _", quoted)
	case char > unicode.MaxASCII:
		quoted += fmt.Sprintf(" (%U)", char) // it may look just like a cell
	}
	if at == 0 && r.rows == 0 {
		cure = ", or put # before a title"
	} else if at == 0 {
		cure = ", since the board has only " + text.Plural(r.rows, "row") + " so far"
	}
	return r.refuse(here, "%s is not a cell; write X, O or _%s", quoted, cure)
}
