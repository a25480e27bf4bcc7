package input

import (
	"fmt"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// longestLine bounds every look ahead: a row, a title or a comment.
const longestLine text.Offset = 4 << 10

// charKind is the part that a character plays in the grammar.
type charKind uint8

const (
	kindX charKind = iota
	kindO
	kindEmpty
	kindSpace
	kindSeparator
	kindComment
	kindLineEnd // or the end of the input
	kindOther
	kindNotText
)

func (k charKind) isCell() bool { return k <= kindEmpty }
func (k charKind) isGap() bool  { return k == kindSpace || k == kindSeparator }

// endsLine reports whether nothing more is read from the line.
func (k charKind) endsLine() bool { return k == kindComment || k == kindLineEnd }

// narrow turns the full-width forms of East Asian keyboards into ASCII.
func narrow(char rune) rune {
	if '！' <= char && char <= '～' {
		return char - '！' + '!'
	}
	return char
}

var asciiKinds = func() (kinds [unicode.MaxASCII + 1]charKind) {
	for char := range kinds {
		kinds[char] = classify(rune(char))
	}
	return kinds
}()

func kindOf(char rune) charKind {
	if 0 <= char && char <= unicode.MaxASCII {
		return asciiKinds[char]
	}
	return classify(char)
}

func classify(char rune) charKind {
	const ctrlZ = 0x1A // DOS ends a file with it
	switch narrow(char) {
	case 'X', 'x':
		return kindX
	case 'O', 'o':
		return kindO
	case '_', '.', '-':
		return kindEmpty
	case ' ', '"', ctrlZ: // spreadsheets may quote each cell
		return kindSpace
	case ',', ';', '/', '|':
		return kindSeparator
	case '#':
		return kindComment
	}
	switch {
	case char == text.End || text.IsLineEnd(char):
		return kindLineEnd
	case char == text.Invalid || text.IsBinary(char):
		return kindNotText
	case unicode.IsSpace(char) || unicode.Is(unicode.Cf, char): // Cf: zero-width characters
		return kindSpace
	}
	return kindOther
}

func (r *reader) kindAt(at text.Offset) (charKind, text.Offset) {
	char, next := r.in.Peek(at)
	return kindOf(char), next
}

// gap is what stands between two cells: nothing, spaces, or one separator.
type gap rune

const (
	noGap    gap = 0
	spaceGap gap = ' '
	holeGap  gap = -1 // two separators, as a spreadsheet writes a blank cell
)

// gapAt returns the gap that starts at an offset, and the offset after it.
func (r *reader) gapAt(at text.Offset) (gap, text.Offset) {
	found := noGap
	for {
		char, next := r.in.Peek(at)
		switch kind := kindOf(char); {
		case !kind.isGap() || at > longestLine:
			return found, at
		case kind == kindSpace && found == noGap:
			found = spaceGap
		case kind == kindSeparator && (found == noGap || found == spaceGap):
			found = gap(narrow(char))
		case kind == kindSeparator:
			found = holeGap
		}
		at = next
	}
}

// evenCells counts the cells from the cursor that have the same gap between
// them, up to two boards' worth, and returns the kind of what follows directly.
func (r *reader) evenCells() (count int, between gap, after charKind) {
	after, _ = r.kindAt(0)
	for at := text.Offset(0); count < 2*game.CellCount; count++ {
		// Looking past the end of an unspaced row could wait for more input.
		if count == 1 || between != noGap {
			var found gap
			if found, at = r.gapAt(at); count == 1 {
				between = found
			}
			if found != between || found == holeGap {
				break
			}
		}
		kind, next := r.kindAt(at)
		if !kind.isCell() {
			break
		}
		at = next
		after, _ = r.kindAt(at)
	}
	return count, between, after
}

// measureRow checks the text at the cursor as the given row of a board, and
// returns how many cells to take from it.
func (r *reader) measureRow(row int) (int, error) {
	count, between, after := r.evenCells()
	ended := after.isGap() || after.endsLine()
	switch {
	case count == game.Side && ended:
		return game.Side, nil
	case between != noGap:
		// Further spaced cells are further rows, unless the line is one long row.
		if count > game.Side && (count >= 2*game.Side || r.lastRow == r.in.Line) {
			return game.Side, nil
		}
	case count == game.CellCount && ended && row == 0:
		return game.CellCount, nil
	case count == 2*game.Side && ended && row == game.Side-1:
		r.note("read 8 cells as the last row of one file and the first row of the next")
		return game.Side, nil
	}
	return 0, r.refuseRow(row, count, between)
}

// refuseRow finds the clearest cause for a row that measureRow cannot take.
func (r *reader) refuseRow(row, even int, between gap) error {
	cells, at := 0, text.Offset(0)
	kind, next := r.kindAt(at)
	// Unevenly spaced cells still belong to the row, but a next row does not.
	for ; kind.isCell() || kind.isGap() && (even < game.Side-1 || between != noGap) && cells < 2*game.Side; kind, next = r.kindAt(at) {
		if at = next; at > longestLine {
			return r.refuseAt(0, "the row is longer than 4 KiB; end each row after 4 cells")
		}
		if kind.isCell() {
			cells++
		}
	}
	if kind == kindOther || kind == kindNotText {
		return r.refuseChar(at, row)
	}
	if cells >= 2*game.Side && even < 2*game.Side {
		cells = even
	}
	cause := fmt.Sprintf("the row has %s, not 4", text.Plural(cells, "cell"))
	switch first, _ := r.in.Peek(0); {
	case cells == game.Side:
		cause = "the cells are spaced unevenly, so one may be missing; an empty cell is written _"
	case cells < game.Side:
		cause += "; an empty cell is written _"
	case first == '-':
		cause += "; if this is a ruler, remove it"
	}
	return r.refuseAt(0, "%s", cause)
}

// refuseChar refuses the character at an offset, where a cell should be.
func (r *reader) refuseChar(at text.Offset, row int) error {
	char, _ := r.in.Peek(at)
	quoted := text.Quote(string(char))
	switch {
	case char == text.Invalid:
		return r.refuseAt(at, "%s", r.in.DescribeInvalid(at))
	case kindOf(char) == kindNotText:
		return r.refuseAt(at, "the input is binary data, not UTF-8 or UTF-16 text: it holds %s", quoted)
	case narrow(char) == '0':
		return r.refuseAt(at, "%s could mean O or an empty cell; write the letter O or _", quoted)
	case char > unicode.MaxASCII:
		quoted += fmt.Sprintf(" (%U)", char) // it may look just like a cell
	}
	cure := ""
	if at == 0 && row == 0 {
		cure = ", or put # before a title"
	} else if at == 0 {
		cure = ", since the board has only " + text.Plural(row, "row") + " so far"
	}
	return r.refuseAt(at, "%s is not a cell; write X, O or _%s", quoted, cure)
}
