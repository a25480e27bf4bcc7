// Wrong is a contestant's solution with one bug, and shares no code with ttt4.
// To find the bug, run it under `ttt4 test`.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

type board [16]byte

var memo = map[board]int{}

func (b *board) hasLine(mark byte) bool {
	for start := range b {
		row, column := start/4, start%4
		runs := func(step int) bool { return b[start] == mark && b[start+step] == mark && b[start+2*step] == mark }
		if column < 2 && runs(1) || row < 2 && (runs(4) || column < 2 && runs(5) || column > 2 && runs(3)) {
			return true
		}
	}
	return false
}

// score is 1 if the mover wins, 0 for a draw and -1 if the mover loses.
func score(b board) int {
	best, known := memo[b]
	empty := bytes.Count(b[:], []byte("_"))
	if known || empty == 0 {
		return best
	}
	mover := "XO"[empty%2]
	var replies []board
	for cell := range b {
		if next := b; b[cell] == '_' {
			if next[cell] = mover; next.hasLine(mover) {
				return 1
			}
			replies = append(replies, next)
		}
	}
	best = -1
	for i := 0; i < len(replies) && best < 1; i++ {
		best = max(best, -score(replies[i]))
	}
	memo[b] = best
	return best
}

func main() {
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	in.Split(bufio.ScanWords)
	var b board
	for row := 0; in.Scan(); row++ {
		if copy(b[row%4*4:], in.Bytes()); row%4 == 3 {
			fmt.Fprintln(out, [...]string{"Lose", "Draw", "Win"}[1+score(b)])
		}
	}
}
