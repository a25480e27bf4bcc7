package analysis

import (
	"testing"

	"ttt4/testdata/kit"
)

// The top level holds every outcome to the plain solver.
func TestOpenings(t *testing.T) {
	for board, want := range map[string]string{
		"____/____/____/____": "Win in 5 plies",
		"____/_X__/____/____": "Lose in 4 plies",
		"_X__/____/____/____": "Lose in 6 plies",
		"X___/____/____/____": "Lose in 10 plies",
		"___X/X___/____/_O_O": "Draw",
	} {
		kit.Equal(t, board, New(kit.Solve).Outcome(kit.Board(board).Position()).String(), want)
	}
}

func TestReasons(t *testing.T) {
	for board, want := range map[string]string{
		"XX__/OO__/____/____": "X wins by playing c1 (X c1; X wins along a1-b1-c1)",
		"XXOO/OOXX/XXOO/OOXX": "the board is full and nobody has a line",
		"XXOO/OOXX/XXOO/_OXX": "after O a4, it is a draw",
		"XXX_/OO__/____/____": "X has already won along a1-b1-c1, and the answer is the judge's convention",
	} {
		kit.Equal(t, board, New(kit.Solve).Reason(kit.Board(board)), want)
	}
}
