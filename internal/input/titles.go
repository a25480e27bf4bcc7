package input

import (
	"io"
	"strings"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// statedCount is a line that says how many boards follow.
type statedCount struct {
	place  text.Place
	boards int
	before int // boards read before it
}

// skipToBoard moves past all that may stand between boards: blank space,
// comments, counts and titles. It returns io.EOF if no board is left.
func (r *reader) skipToBoard() error {
	for {
		if err := r.skipBlank(); err != nil {
			return err
		}
		if char, _ := r.in.Peek(0); char == text.End {
			return r.finish()
		}
		if r.rowAt(0) {
			return nil
		}
		if boards, end, ok := r.countAhead(); ok && r.lastRow != r.in.Line {
			if err := r.checkCount(); err != nil {
				return err
			}
			r.count = &statedCount{r.in.Place, boards, r.total}
			r.in.AdvanceTo(end)
		} else if skipped, err := r.skipTitle(); !skipped {
			return err
		}
	}
}

// skipBlank moves past gaps, line ends and comments.
func (r *reader) skipBlank() error {
	for {
		r.in.DetectEncoding()
		char, _ := r.in.Peek(0)
		switch kind := kindOf(char); {
		case char == text.End:
			return nil
		case kind.isGap() || kind == kindLineEnd:
			r.in.Advance()
		case kind == kindComment:
			comment, end, err := r.peekText(false)
			if err != nil {
				return err
			}
			if chars := visible(comment); len(chars) == game.Side && countFunc(chars, isCellOrHash) == game.Side {
				return r.refuseAt(0, `"#" is not a cell; write X, O or _, or put a word in the comment`)
			}
			r.in.AdvanceTo(end)
		default:
			return nil
		}
	}
}

// finish makes the checks that need the whole input.
func (r *reader) finish() error {
	if err := r.in.Err(); err != nil {
		return err
	}
	if err := r.checkCount(); err != nil {
		return err
	}
	if r.total == 0 && r.firstText != nil {
		return r.refuse(*r.firstText, "there is text but no board; a board is four rows of four cells, each X, O or _")
	}
	return io.EOF
}

// rowAt reports whether four cells come next, whatever gaps they have.
func (r *reader) rowAt(at text.Offset) bool {
	for range game.Side {
		_, at = r.gapAt(at)
		var kind charKind
		if kind, at = r.kindAt(at); !kind.isCell() {
			return false
		}
	}
	return true
}

// countAhead reads a number that stands alone or before a row. A leading zero
// rules it out, since 0 is the usual slip for O.
func (r *reader) countAhead() (boards int, end text.Offset, ok bool) {
	const mostDigits = 9
	for digits := 0; digits < mostDigits && (digits == 0 || boards > 0); digits++ {
		char, next := r.in.Peek(end)
		if char = narrow(char); char < '0' || char > '9' {
			break
		}
		boards, end = 10*boards+int(char-'0'), next
	}
	between, after := r.gapAt(end)
	kind, _ := r.kindAt(after)
	return boards, end, end > 0 && (kind.endsLine() || boards > 0 && between != noGap && r.rowAt(after))
}

// checkCount holds the latest count to the boards read since.
func (r *reader) checkCount() error {
	if r.count == nil || r.count.boards == r.total-r.count.before {
		return nil
	}
	return r.refuse(r.count.place, "the count says %s and %d follow; correct it or remove it",
		text.Plural(r.count.boards, "board"), r.total-r.count.before)
}

// skipTitle skips the title or label at the cursor, if it is one.
func (r *reader) skipTitle() (skipped bool, err error) {
	title, end, err := r.peekText(true)
	if err != nil || !isTitle(title) {
		return false, err
	}
	if r.firstText == nil {
		place := r.in.Place
		r.firstText = &place
	}
	r.note("skipped " + text.Quote(title) + " as a title")
	r.in.AdvanceTo(end)
	return true, nil
}

// peekText returns the rest of the line or, if asked, just a label: the text
// up to a colon that a row follows.
func (r *reader) peekText(stopAtLabel bool) (string, text.Offset, error) {
	var line strings.Builder
	for at := text.Offset(0); ; {
		char, next := r.in.Peek(at)
		switch kindOf(char) {
		case kindLineEnd:
			return line.String(), at, nil
		case kindNotText:
			return "", 0, r.refuseChar(at, 0)
		}
		if line.WriteRune(char); line.Len() > int(longestLine) {
			return "", 0, r.refuseAt(0, "the line is longer than 4 KiB, and is not rows of cells")
		}
		if at = next; stopAtLabel && narrow(char) == ':' && r.rowAt(at) {
			return line.String(), at, nil
		}
	}
}

// isTitle reports whether a line reads as words and could not be a mistyped
// row. In doubt it says no: a refusal is cheaper than a lost row.
func isTitle(line string) bool {
	chars := visible(line)
	for i := range chars {
		// "XP__" and "x...", but not "too." or "--- Case"
		window := chars[i:min(i+game.Side, len(chars))]
		if countFunc(window, isStrictCell) >= game.Side-1 || countFunc(window, isCellLike) == game.Side {
			return false
		}
	}
	var firstLetter rune
	hasWord := false
	for _, char := range chars {
		if unicode.IsLetter(char) && !isCellLike(char) {
			hasWord = hasWord || firstLetter != 0 && char != firstLetter
			firstLetter = char
		}
	}
	switch {
	case strings.HasPrefix(line, "```"): // a Markdown fence
		return true
	case len(chars) <= game.Side+1 && countFunc(chars, isStrictCell) > 0:
		return false
	case len(chars) > 1 && chars[len(chars)-1] == ':':
		return true
	case len(chars) == game.Side && len(string(chars)) == game.Side: // any four ASCII characters
		return false
	}
	return hasWord
}

// visible is the characters of a line without its gaps.
func visible(line string) []rune {
	var chars []rune
	for _, char := range line {
		if !kindOf(char).isGap() {
			chars = append(chars, narrow(char))
		}
	}
	return chars
}

func isStrictCell(char rune) bool { return char == 'X' || char == 'O' || char == '_' }
func isCellOrHash(char rune) bool { return char == '#' || kindOf(char).isCell() }

// isCellLike also admits the Cyrillic and Greek letters that look like X and O.
func isCellLike(char rune) bool {
	return kindOf(char).isCell() || strings.ContainsRune("ХхОоΧχΟο", char)
}

func countFunc(chars []rune, matches func(rune) bool) (n int) {
	for _, char := range chars {
		if matches(char) {
			n++
		}
	}
	return n
}

// MostlyCells reports whether text is a row or a board, perhaps mistyped.
func MostlyCells(text string) bool {
	chars := visible(text)
	cells := countFunc(chars, isCellLike)
	if len(chars) == game.CellCount {
		cells += strings.Count(text, "0")
	}
	return cells >= game.Side-1 && 4*cells >= 3*len(chars)
}
