package mistake

import (
	"fmt"
	"slices"
	"strings"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// family is lines that one slip loses or adds together.
type family struct {
	name string
	has  func(line game.Cells) bool
}

// stepOf is how far a straight line's second cell is from its first: 1 across,
// 4 down, and 3 or 5 along a diagonal.
func stepOf(line game.Cells) int { return (line.Rest().First() - line.First()).Count() }

func isInFour(line game.Cells) bool {
	return slices.ContainsFunc(fours(), func(four game.Cells) bool { return four&line == line })
}

var missedFamilies = []family{
	{"any line", func(game.Cells) bool { return true }},
	{"lines along a row", func(line game.Cells) bool { return stepOf(line) == 1 }},
	{"lines down a column", func(line game.Cells) bool { return stepOf(line) == 4 }},
	{"diagonals that go down to the right", func(line game.Cells) bool { return stepOf(line) == 5 }},
	{"diagonals that go down to the left", func(line game.Cells) bool { return stepOf(line) == 3 }},
	{"any diagonal", func(line game.Cells) bool { return stepOf(line) == 3 || stepOf(line) == 5 }},
	{"the four short diagonals", func(line game.Cells) bool { return !isInFour(line) }},
}

// nameLines says how the lines of some rules differ from the right ones.
func nameLines(r rules) string {
	var parts []string
	if len(r.missed) > 0 {
		parts = append(parts, "does not count "+nameMissed(r.missed))
	}
	if len(r.added) > 0 {
		parts = append(parts, "counts "+nameAdded(r.added))
	}
	name := strings.Join(parts, ", and ")
	if len(r.owners) == 1 {
		name += fmt.Sprintf(", for %s only", r.owners[0])
	}
	return name
}

func nameMissed(lines []game.Cells) string {
	for _, f := range missedFamilies {
		if slices.Equal(those(game.Lines, f.has), lines) {
			return f.name
		}
	}
	return nameEach(lines)
}

// nameAdded gives some of the lines in any case, since a slip seldom adds a whole family.
func nameAdded(lines []game.Cells) string {
	const mostListed = 6
	examples := text.List(namesOf(lines))
	if len(lines) > mostListed {
		examples = fmt.Sprintf("%d of them, such as %s", len(lines), text.List(namesOf(lines)[:2]))
	}
	common := lines[0]
	for _, line := range lines {
		common &= line
	}
	switch {
	case len(lines) == 1:
	case len(lines) > 3 && common.Count() == 2: // as when a table of lines repeats a cell
		return "lines made of " + common.String() + " and a third cell (" + examples + ")"
	case len(those(lines, isInFour)) == len(lines):
		return "lines with a gap in them (" + examples + ")"
	case len(without(without(lines, game.WrappedInArray()), game.WrappedOnTorus())) == 0:
		return "lines that wrap round an edge (" + examples + ")"
	}
	return nameEach(lines)
}

func nameEach(lines []game.Cells) string {
	if len(lines) == 1 {
		return lines[0].String() + " as a line"
	}
	return text.List(namesOf(lines)) + " as lines"
}

func namesOf(lines []game.Cells) (names []string) {
	for _, line := range lines {
		names = append(names, line.String())
	}
	return names
}
