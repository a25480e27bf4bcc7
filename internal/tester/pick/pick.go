// Package pick chooses boards of the suite for the runs that explain a program.
package pick

import (
	"slices"

	"ttt4/internal/game"
	"ttt4/internal/gen"
)

// cheapMarks is the fewest marks on a board that any solution solves quickly.
const cheapMarks = 8

// IsCheap reports whether no board of the test needs much search.
func IsCheap(t gen.Test) bool {
	return !slices.ContainsFunc(t.Boards, func(b game.Board) bool { return b.Marks() < cheapMarks })
}

// Survey picks boards of the suite that any solution answers quickly, and whose
// answers show what rules it plays by: the cheap tests, and some of each class.
func Survey(suite []gen.Test, solve game.Solver) (boards []game.Board) {
	type class struct {
		marks     int
		verdict   game.Verdict
		isSettled bool // by a win in one move, or by two threats
	}
	taken := map[class]int{}
	for _, board := range suite[len(suite)-1].Boards { // the largest test, in random order
		p := board.Position()
		c, quota := class{board.Marks(), solve(p), p.Wins() != 0 || p.Blocks().Count() > 1}, 25
		if c.marks <= cheapMarks+1 && c.verdict == game.Lose && c.isSettled {
			quota = 700 // these show many false lines, and hold few
		}
		if c.marks >= cheapMarks && taken[c] < quota {
			boards = append(boards, board)
			taken[c]++
		}
	}
	for _, test := range suite {
		if IsCheap(test) {
			boards = append(boards, test.Boards...)
		}
	}
	return boards
}

// EasiestBoards is the suite's boards with at most one empty cell.
func EasiestBoards(suite []gen.Test) []game.Board { return gen.BoardsOf(suite, "last-moves") }

// HarderBoards is one board of the suite for each number of empty cells from 9 to
// 15. Each has a long game, and its marks as late as can be, since most searches
// try the cells in order.
func HarderBoards(suite []gen.Test) []game.Board {
	var byMarks [cheapMarks]game.Board
	for _, board := range gen.BoardsOf(suite, "longest-games") {
		if best := &byMarks[board.Marks()]; board.X|board.O > best.X|best.O {
			*best = board
		}
	}
	slices.Reverse(byMarks[:])
	return byMarks[:cheapMarks-1]
}
