package input

import "ttt4/internal/game"

// The judge takes any four rows for a board, however they are laid out, and so
// does the reader. This file warns where the layout suggests other boards.

// parting is what stands before a row. gaps sums their weights.
type parting struct{ lineEnds, gaps int }

// farApart is the parting at both ends of the input, in line ends.
const farApart = 1 << 30

// shape is how one board stands in the input.
type shape struct {
	start     place
	partings  [game.Side]parting
	betweens  [game.Side]gap
	empty     byte
	likeRuler bool
	hasText   bool // between its rows, with separators of its own
}

// even reports whether all the rows are written and parted alike.
func (s *shape) even() bool {
	b := s.betweens[0]
	return s.partings[1] == s.partings[2] && s.partings[1] == s.partings[3] && s.betweens == [...]gap{b, b, b, b}
}

func (s *shape) writtenLike(other *shape) bool {
	return s.partings[1] == other.partings[1] && s.betweens == other.betweens && (s.empty == other.empty || s.empty == 0)
}

var recordShape = shape{partings: [...]parting{1: {lineEnds: 1}, 3: {}}, empty: '_'}

type layout struct {
	last, current    shape
	rowLine          int  // of the latest row
	recordsMayFollow bool // the last board was like one, so that they call for no warning
}

func (l *layout) addRow(row int, before parting, between gap) {
	if before.lineEnds > 0 {
		before.gaps /= int(holeGap / 2) // count the separators: spaces there cannot be seen
	}
	l.current.partings[row], l.current.betweens[row] = before, between
}

// endBoard judges the board before this one, now that both its ends are known.
// An empty board on a line of its own may be a ruler, if a neighbour is written
// in another way.
func (r *reader) endBoard() {
	last, current := &r.layout.last, &r.layout.current
	for row := 1; row < game.Side && current.hasText; row++ {
		current.partings[row].gaps = 0
	}
	current.empty, current.hasText = r.empty, false
	current.likeRuler = r.board == game.Board{} && current.start.line == r.line &&
		current.partings[0].lineEnds > 0 && current.partings[1].gaps != int(gapWeights['/'])
	if !last.even() {
		r.warnOfUneven(current.partings[0].lineEnds)
	}
	if last.start.line > 0 && !last.writtenLike(current) {
		for _, s := range [...]*shape{last, current} {
			if s.likeRuler {
				r.remark(misleading, s.start.line, "16 empty cells were read as a board, and could be a ruler; if they are, remove them")
				s.likeRuler = false
			}
		}
	}
	*last = *current
	r.layout.recordsMayFollow = r.empty == '_' && last.writtenLike(&recordShape) && last.even()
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
	narrowest, widest := min(p[1].lineEnds, p[2].lineEnds, p[3].lineEnds), max(p[1].lineEnds, p[2].lineEnds, p[3].lineEnds)
	var message string
	switch {
	case min(p[0].lineEnds, after) > widest:
		return
	case narrowest == widest:
		message = "the board's rows are not written alike; one may be a ruler or a lid, or a row may be missing or extra"
	case narrowest > 0:
		message = "the board runs across a blank line or other divider; a row may be missing or extra"
	case after == 0:
		message = "the board ends in the middle of the next line; a row may be missing or extra, or boards stand side by side"
	default:
		message = "the board runs on to the next line; rows are read left to right, so boards cannot stand side by side"
	}
	r.remark(misleading, r.layout.last.start.line, message)
}
