// Package bulk answers many boards at a time. On a large, mixed input the time
// goes to branches that the processor guesses wrong, so it takes the common
// case, a win in one move, without any.
package bulk

import (
	"math"
	"math/bits"
	"sync"

	"ttt4/internal/game"
)

const sieveWidth = 64

// appendHard appends the index of each board that may be anything but a
// regular win in one move. Fewer than sieveWidth boards all count as hard.
func appendHard(hard []int, boards []game.Board) []int {
	start := 0
	for ; start+sieveWidth <= len(boards); start += sieveWidth {
		kept := sift(summaries(), (*[sieveWidth]game.Board)(boards[start:]))
		for ; kept != 0; kept &= kept - 1 {
			hard = append(hard, start+bits.TrailingZeros64(kept))
		}
	}
	for ; start < len(boards); start++ {
		hard = append(hard, start)
	}
	return hard
}

// summary is one player's count of marks, with their threats in the upper 16
// bits. A set with a line has no threats and an outsize count, so it never
// passes as a win.
type summary uint32

const hasLine summary = 128

// summaries is built on first use, so that a small input does not pay for it.
var summaries = sync.OnceValue(func() *[1 << game.CellCount]summary {
	table := new([1 << game.CellCount]summary)
	for set := range table {
		cells := game.Cells(set)
		if cells.HasLine() {
			table[set] = hasLine
		} else {
			table[set] = summary(cells.Threats())<<game.CellCount | summary(cells.Count())
		}
	}
	return table
})

// sift sets bit i if board i is hard. One irregular board may make them all
// count as hard. Inlined, it would run out of registers.
//
//go:noinline
func sift(table *[1 << game.CellCount]summary, boards *[sieveWidth]game.Board) (kept uint64) {
	_, _ = *table, *boards // check for nil once, not in the loop
	var leads uint8
	for _, board := range boards {
		mover, other := table[board.X], table[board.O]
		lead := uint8(mover - other)
		if lead != 0 {
			mover = other
		}
		leads |= lead
		wins := uint64(mover>>game.CellCount) &^ uint64(board.X|board.O)
		kept = 2*kept + (wins-1)>>63 // only zero wraps round
	}
	if leads > 1 {
		return math.MaxUint64
	}
	return bits.Reverse64(kept)
}

// Answers is the output for one batch. Each copy into it has a fixed size
// and may overshoot, to be overwritten by the next.
type Answers struct {
	text []byte
	size int
	hard []int
}

type paddedLine [8]byte

const winLineSize = len("Win\n")

var (
	paddedLines [game.Win + 1]paddedLine
	winRun      [32 * winLineSize]byte
)

func init() {
	for _, verdict := range game.Verdicts {
		copy(paddedLines[verdict][:], verdict.String()+"\n")
	}
	for at := 0; at < len(winRun); at += winLineSize {
		copy(winRun[at:], paddedLines[game.Win][:])
	}
}

func (a *Answers) add(v game.Verdict) {
	*(*paddedLine)(a.text[a.size:]) = paddedLines[v]
	a.size += len(v.String()) + 1
}

func (a *Answers) addWins(count int) {
	end := a.size + count*winLineSize
	for at := a.size; at <= end; at += len(winRun) {
		*(*[len(winRun)]byte)(a.text[at:]) = winRun
	}
	a.size = end
}

// For returns the answers to a batch, valid until the next call. It asks only
// about the hard boards, and writes the wins between them as runs.
func (a *Answers) For(boards []game.Board, answer func(i int) game.Verdict) []byte {
	if room := len(boards)*len(paddedLine{}) + len(winRun); len(a.text) < room {
		a.text = make([]byte, room)
	}
	a.size, a.hard = 0, appendHard(a.hard[:0], boards)
	done := 0
	for _, i := range a.hard {
		a.addWins(i - done)
		a.add(answer(i))
		done = i + 1
	}
	a.addWins(len(boards) - done)
	return a.text[:a.size]
}
