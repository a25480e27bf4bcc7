// Package layout warns where the way that rows stand suggests other boards than
// those read. The judge takes any four rows for a board, and so does the reader.
package layout

import (
	"slices"

	"ttt4/internal/game"
)

// Parting is what stands before a row: {LineEnds: 1} in the strict format.
type Parting struct {
	LineEnds, Spaces, Separators int
	Separator                    Mark // the last
}

// Mark tells one gap or empty cell from another. Zero is none.
type Mark byte

// FarApart is the parting at both ends of the input, in line ends.
const FarApart = 1 << 30

// Shape is how one board stands in the input.
type Shape struct {
	Line, Column int
	Partings     [game.Side]Parting
	Gaps         [game.Side]Mark // between the cells of each row
	Empty        Mark            // how empty cells have been written so far

	LikeRuler    bool // it is 16 empty cells that start a line and end on it
	UnderHeading bool // it is written in dashes, right under a title
}

// IsEven reports whether all the rows are written and parted alike.
func (s *Shape) IsEven() bool {
	p, g := &s.Partings, &s.Gaps
	return p[1] == p[2] && p[1] == p[3] && g[0] == g[1] && g[0] == g[2] && g[0] == g[3]
}

func (s *Shape) isWrittenLike(next *Shape) bool {
	sameEmpty := s.Empty == next.Empty || s.Empty == 0
	return sameEmpty && s.Partings[1] == next.Partings[1] && s.Gaps == next.Gaps
}

// isJudgesOwn reports whether a board on one line is written as "____ ____ ____ ____".
func (s *Shape) isJudgesOwn() bool {
	isOdd := func(p Parting) bool { return p.Spaces == 0 || p.Separators > 0 }
	return s.Empty == '_' && s.Gaps == [game.Side]Mark{} && !slices.ContainsFunc(s.Partings[1:], isOdd)
}

// Warning is about the board that starts on a line.
type Warning struct {
	Line    int
	Message string
}

// Watch compares each board with the one before it.
type Watch struct{ last Shape }

// Add compares the next board with the last, and may warn of either. It returns one as ruler, to
// be refused, if it may be only a dividing line, as "________________" between boards of four lines.
func (w *Watch) Add(next *Shape) (warnings []Warning, ruler *Shape) {
	warnings = w.Uneven(next.Partings[0].LineEnds)
	differs := w.last.Line > 0 && !w.last.isWrittenLike(next)
	var doubtful []Shape
	if w.last.LikeRuler && differs { // "________________" above a board of four lines
		doubtful = append(doubtful, w.last)
	}
	w.last = *next
	if next.LikeRuler && (differs || next.UnderHeading) { // the same below one, or "----|----|----|----" in a table
		doubtful = append(doubtful, *next)
		w.last.LikeRuler = false // once is enough
	}
	for i := range doubtful {
		if !doubtful[i].isJudgesOwn() {
			return warnings, &doubtful[i]
		}
		const message = "16 empty cells were read as a board, as the judge reads them, and could be a ruler; " +
			"if they are, remove them"
		warnings = append(warnings, Warning{doubtful[i].Line, message})
	}
	return warnings, nil
}

// Uneven warns of the latest board if its rows differ, given the line ends after it.
func (w *Watch) Uneven(after int) []Warning {
	p := &w.last.Partings
	narrowest := min(p[1].LineEnds, p[2].LineEnds, p[3].LineEnds)
	widest := max(p[1].LineEnds, p[2].LineEnds, p[3].LineEnds)
	var message string
	switch {
	case w.last.IsEven(), min(p[0].LineEnds, after) > widest: // or blank lines set it off all the same
		return nil
	case narrowest == widest: // " _ _ _ _" above rows of "|_|_|_|_|"
		message = "the board's rows are not written alike; " +
			"one may be a ruler, or a row may be missing or extra"
	case narrowest > 0: // three rows, a blank line and a fourth
		message = "the board runs across a blank line or other divider; a row may be missing or extra"
	case after == 0: // lines of "____ ____ ____"
		message = "the board ends in the middle of the next line; " +
			"a row may be missing or extra, or boards stand side by side"
	default: // lines of "____ ____"
		message = "the board runs on to the next line; " +
			"rows are read left to right, so boards cannot stand side by side"
	}
	return []Warning{{w.last.Line, message}}
}
