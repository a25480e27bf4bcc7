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

// place is a position in the input. Both count from 1; column counts characters.
type place struct{ line, column int }

func (p place) refuse(format string, args ...any) error {
	return fmt.Errorf("%d:%d: %s", p.line, p.column, fmt.Sprintf(format, args...))
}

// after is the place that follows some text of one line.
func (p place) after(passed string) place {
	return place{p.line, p.column + utf8.RuneCountInString(passed)}
}

// inFile completes the place of a refusal, if there is one.
func inFile(name string, refusal error) error {
	if refusal == nil {
		return nil
	}
	return fmt.Errorf("%s:%w", name, refusal)
}

// count is the latest number that stood on a line of its own.
type count struct {
	boards, before int // that it announces, and that came before it
	at             place
}

func (c count) check(total int) error {
	if c.at.line == 0 || c.boards == total-c.before {
		return nil
	}
	return c.at.refuse(`the count says %s and %d follow; a bare number is read as a count, so to number a board, `+
		`write "%[3]d." or "Case %[3]d:"`, text.Plural(c.boards, "board"), total-c.before, c.boards)
}

// emptyStyle is how an empty cell was last written, and since where.
type emptyStyle struct {
	symbol              symbol.Empty
	from                place
	dotRuler, dashRuler place // titles such as "..." and "---", which may yet prove to be short rows
}

// change refuses a new way where one of the two could be a ruler: inside a
// board, and anywhere for dashes.
func (e *emptyStyle) change(to symbol.Empty, here place, boardHasEmpty bool) error {
	const cause = `"%c" could be a ruler or a row, since line %d writes an empty cell as "%c"; ` +
		"remove rulers, and write empty cells one way"
	switch {
	case e.symbol == '-':
		return e.from.refuse(cause, e.symbol, here.line, to)
	case e.symbol != symbol.UnknownEmpty && (to == '-' || boardHasEmpty):
		return here.refuse(cause, to, e.from.line, e.symbol)
	case to == '.' && e.dotRuler.line > 0:
		return e.dotRuler.refuse(cause, to, here.line, to)
	case to == '-' && e.dashRuler.line > 0:
		return e.dashRuler.refuse(cause, to, here.line, to)
	}
	e.symbol, e.from = to, here
	return nil
}

// refuseSlip refuses a line for its slip, or for its "#" if the slip may be in a comment.
func refuseSlip(here place, line string, empty symbol.Empty) error {
	if hash, isDoubtful := between.DoubtfulHash(line); isDoubtful {
		line = line[:hash]
		if between.IsHarmless(line, empty) {
			return refuseHash(here.after(line))
		}
	}
	start := between.SlipStart(line)
	return refuseRow(here.after(line[:start]), line[start:], 0)
}

func refuseHash(here place) error {
	return here.refuse(`"#" could start a comment or be part of a label; ` +
		`put a comment on a line of its own, and write a label as "Case #1:"`)
}

// refuseRow finds the clearest cause for text that should be a row.
func refuseRow(here place, line string, rowsBefore int) error {
	// Unevenly spaced cells belong to one row, but a next row does not.
	at := len(line) - len(strings.TrimLeftFunc(line, symbol.IsCell))
	if at < game.Side-1 {
		isCellOrGap := func(char rune) bool { return symbol.IsCell(char) || symbol.IsGap(char) }
		at = len(line) - len(strings.TrimLeftFunc(line, isCellOrGap))
	}
	count := symbol.Count(line[:at], symbol.IsCell)
	if first := strings.IndexAny(line[:at], "/|"); count >= 2*game.Side && first > 1 {
		at, count = first, symbol.Count(line[:first], symbol.IsCell)
	}
	if at < len(line) && (symbol.KindOf(line[at]) == symbol.Other || symbol.KindOf(line[at]) == symbol.NotText) {
		return refuseChar(here, line, at, rowsBefore)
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
	return here.refuse("%s", cause)
}

// refuseChar refuses the character at an index of a line that starts here.
func refuseChar(here place, line string, at, rowsBefore int) error {
	char, _ := utf8.DecodeRuneInString(line[at:])
	quoted := text.Quote(string(char))
	here = here.after(line[:at])
	const saveAsUTF8 = "; save it as UTF-8, each part before it is joined to another"
	cure := ""
	switch {
	case line[at] == decode.Mixed:
		return here.refuse("the input is UTF-16, and this line may be a board in another encoding" + saveAsUTF8)
	case line[at] == 0:
		return here.refuse("the input holds a NUL: it may be binary data, UTF-32, UTF-16 with no byte order mark, " +
			"or UTF-16 joined to UTF-8" + saveAsUTF8)
	case line[at] == decode.NotUTF8:
		return here.refuse("the input is not UTF-8: it may be GBK, Latin-1, UTF-16 with no byte order mark, " +
			"or UTF-16 joined to UTF-8" + saveAsUTF8)
	case line[at] == decode.BrokenUTF16:
		return here.refuse("the input is broken UTF-16: it may be cut off, or joined to another encoding" + saveAsUTF8)
	case symbol.KindOf(line[at]) == symbol.NotText:
		return here.refuse("the input is binary data, not UTF-8 or UTF-16 text: it holds %s", quoted)
	case strings.HasPrefix(line[at:], between.GarbledMark):
		return here.refuse("%q is a byte order mark that was saved in another encoding; remove it", between.GarbledMark)
	case char == '0':
		return here.refuse("%s could mean O or an empty cell; write the letter O or _", quoted)
	case at == 0 && rowsBefore > 0:
		cure = ", since the board has only " + text.Plural(rowsBefore, "row") + " so far"
	}
	if char > unicode.MaxASCII {
		quoted += fmt.Sprintf(" (%U)", char) // it may look just like a cell
	}
	return here.refuse("%s is not a cell; write X, O or _%s", quoted, cure)
}
