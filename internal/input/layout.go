package input

import (
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
)

// The judge takes any four rows for a board, however they are laid out, and so
// does the reader. This file warns where the layout suggests other boards.

// parting is what stands before a row.
type parting struct {
	lineEnds, spaces, separators int
	separator                    byte // the last
}

// farApart is the parting at both ends of the input, in line ends.
const farApart = 1 << 30

// shape is how one board stands in the input.
type shape struct {
	start     place
	partings  [game.Side]parting
	betweens  [game.Side]gap
	empty     symbol.Empty
	likeRuler bool
	hasText   bool // between its rows, with separators of its own
}

// even reports whether all the rows are written and parted alike.
func (s *shape) even() bool {
	p, b := s.partings, s.betweens
	return p[1] == p[2] && p[1] == p[3] && b[0] == b[1] && b[0] == b[2] && b[0] == b[3]
}

func (s *shape) writtenLike(other *shape) bool {
	sameEmpty := s.empty == other.empty || s.empty == symbol.UnknownEmpty
	return sameEmpty && s.partings[1] == other.partings[1] && s.betweens == other.betweens
}

type layout struct {
	last, current shape
	rowLine       int     // of the latest row
	passed        parting // since that row, but for the line ends
}

// skipBlank moves past the gaps and line ends that have been read.
func (r *reader) skipBlank() {
	for passed := &r.layout.passed; ; r.at++ {
		switch char := r.text[r.at]; {
		case symbol.KindOf(char) == symbol.Space:
			passed.spaces++
		case symbol.KindOf(char) == symbol.Separator:
			passed.separators, passed.separator = passed.separators+1, char
		case symbol.KindOf(char) != symbol.LineEnd:
			return
		case char == '\r' || r.text[r.at-1] != '\r': // CRLF counts once
			r.line++
		}
	}
}

func (l *layout) addRow(row, line int, between gap) {
	before := l.passed
	if line > l.rowLine {
		before = parting{lineEnds: line - l.rowLine, separators: before.separators} // spaces there cannot be seen
	}
	l.current.partings[row], l.current.betweens[row] = before, between
	l.rowLine, l.passed = line, parting{}
}

// endBoard judges the board before this one, now that both its ends are known.
// An empty board on a line of its own may be a ruler, if it is dashes under a
// heading, or a neighbour is written in another way.
func (r *reader) endBoard() {
	last, current := &r.layout.last, &r.layout.current
	for row := 1; row < game.Side && current.hasText; row++ {
		current.partings[row] = parting{lineEnds: current.partings[row].lineEnds}
	}
	current.empty, current.hasText = r.empty, false
	current.likeRuler = r.board == game.Board{} && current.start.line == r.line &&
		current.partings[0].lineEnds > 0 && current.partings[1].separator != '/'
	if !last.even() {
		r.warnOfUneven(current.partings[0].lineEnds)
	}
	if last.start.line > 0 && !last.writtenLike(current) {
		r.warnOfRuler(last)
		r.warnOfRuler(current)
	}
	if r.empty == '-' && r.line == r.underHeading {
		r.warnOfRuler(current)
	}
	*last = *current
}

func (r *reader) warnOfRuler(s *shape) {
	const message = "16 empty cells were read as a board, and could be a ruler; if they are, remove them"
	if s.likeRuler {
		r.remark(misleading, s.start.line, message)
		s.likeRuler = false
	}
}

func (r *reader) endLayout() {
	after := farApart
	if r.rows > 0 {
		after = r.layout.current.partings[0].lineEnds
	}
	if !r.layout.last.even() {
		r.warnOfUneven(after)
	}
}

// warnOfUneven spares a last board that is set off from both its neighbours
// more widely than any of its rows from the next.
func (r *reader) warnOfUneven(after int) {
	p := &r.layout.last.partings
	narrowest := min(p[1].lineEnds, p[2].lineEnds, p[3].lineEnds)
	widest := max(p[1].lineEnds, p[2].lineEnds, p[3].lineEnds)
	var message string
	switch {
	case min(p[0].lineEnds, after) > widest:
		return
	case narrowest == widest:
		message = "the board's rows are not written alike; " +
			"one may be a ruler, or a row may be missing or extra"
	case narrowest > 0:
		message = "the board runs across a blank line or other divider; a row may be missing or extra"
	case after == 0:
		message = "the board ends in the middle of the next line; " +
			"a row may be missing or extra, or boards stand side by side"
	default:
		message = "the board runs on to the next line; " +
			"rows are read left to right, so boards cannot stand side by side"
	}
	r.remark(misleading, r.layout.last.start.line, message)
}
