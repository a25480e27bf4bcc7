package main

import (
	"fmt"
	"strconv"
	"strings"
)

// Player is X or O.
type Player byte

const (
	playerX Player = 'X'
	playerO Player = 'O'
)

func (p Player) String() string { return string(rune(p)) }

// Other is the player's opponent.
func (p Player) Other() Player { return playerX + playerO - p }

// Mover is the player to move.
func (b Board) Mover() Player {
	if b.lead() == 0 {
		return playerX
	}
	return playerO
}

// String is the board on one line, as in X___/____/____/____.
func (b Board) String() string { return strings.Join(b.rows(), "/") }

func (b Board) rows() []string { return strings.Fields(string(b.AppendRecord(nil))) }

// names lists the cells by column and row, from a1 at the top left.
func (c Cells) names() (names []string) {
	for ; c != 0; c = c.Rest() {
		index := (c.First() - 1).Count()
		names = append(names, string([]byte{'a' + byte(index%side), '1' + byte(index/side)}))
	}
	return names
}

// String names a move or a line, as in b2 or a1-b2-c3.
func (c Cells) String() string { return strings.Join(c.names(), "-") }

// firstLine is a line within the set, or no cells if it has none.
func (c Cells) firstLine() Cells {
	for _, line := range lines {
		if c&line == line {
			return line
		}
	}
	return 0
}

// Oddity says what makes the board irregular, and is empty if nothing does.
func (b Board) Oddity() string {
	var found []string
	switch x, o := b.X.firstLine(), b.O.firstLine(); {
	case x != 0 && o != 0:
		found = append(found, fmt.Sprintf("both have already won, X along %s and O along %s", x, o))
	case x != 0:
		found = append(found, "X has already won along "+x.String())
	case o != 0:
		found = append(found, "O has already won along "+o.String())
	}
	if !b.CountsPossible() {
		found = append(found, fmt.Sprintf("the counts are impossible (%d X, %d O)", b.X.Count(), b.O.Count()))
	}
	return strings.Join(found, ", and ")
}

func capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// plural is a count with its noun, as in "1 ply" and "1,322 boards".
func plural(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits + " " + noun
}
