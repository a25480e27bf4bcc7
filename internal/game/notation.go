package game

import (
	"encoding/binary"
	"fmt"
	"strings"
)

var verdictWords = [...]string{Lose: "Lose", Draw: "Draw", Win: "Win"}

// String is the word that the judge prints.
func (v Verdict) String() string { return verdictWords[v] }

// ParseVerdict reads a verdict in any letter case. Other words give Unsolved.
func ParseVerdict(word string) Verdict {
	for _, verdict := range Verdicts {
		if strings.EqualFold(word, verdict.String()) {
			return verdict
		}
	}
	return Unsolved
}

func (p Player) String() string { return string(rune(p)) }

// Names lists the cells by column and row, from a1 at the top left.
func (c Cells) Names() (names []string) {
	for ; c != 0; c = c.Rest() {
		index := (c.First() - 1).Count()
		names = append(names, string([]byte{'a' + byte(index%Side), '1' + byte(index/Side)}))
	}
	return names
}

// String names a move or a line, as in b2 or a1-b2-c3.
func (c Cells) String() string { return strings.Join(c.Names(), "-") }

// String is the board on one line, as in X___/____/____/____.
func (b Board) String() string {
	return strings.Join(strings.Fields(string(b.AppendRecord(nil))), "/")
}

// RecordSize is the length of a record: a board in the strict format, which is
// four rows of X, O and _, each ending in LF.
const RecordSize = Side * (Side + 1)

// AppendRecord appends the board in the strict format.
func (b Board) AppendRecord(out []byte) []byte {
	for range Side {
		x, o := spreadRow(b.X), spreadRow(b.O)
		out = binary.LittleEndian.AppendUint32(out, '_'*0x01010101-x*('_'-'X')-o*('_'-'O'))
		out = append(out, '\n')
		b = Board{b.X >> Side, b.O >> Side}
	}
	return out
}

// spreadRow moves each of the lowest four bits to a byte of its own.
func spreadRow(c Cells) uint32 { return uint32(c&15) * 0x00204081 & 0x01010101 }

// Records is the boards in the strict format.
func Records(boards []Board) []byte {
	out := make([]byte, 0, RecordSize*len(boards))
	for _, board := range boards {
		out = board.AppendRecord(out)
	}
	return out
}

// Oddity says what makes the board irregular, and is empty if nothing does.
func (b Board) Oddity() string {
	var found []string
	x, o := b.X.WinningLine(), b.O.WinningLine()
	switch {
	case x != 0 && o != 0:
		found = append(found, fmt.Sprintf("both have already won, X along %s and O along %s", x, o))
	case x != 0:
		found = append(found, "X has already won along "+x.String())
	case o != 0:
		found = append(found, "O has already won along "+o.String())
	}
	if !b.countsPossible() {
		found = append(found, fmt.Sprintf("the counts are impossible (%d X, %d O)", b.X.Count(), b.O.Count()))
	}
	return strings.Join(found, ", and ")
}
