package bulk

import (
	"math/rand"
	"strings"
	"testing"

	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestOnlyRegularWinsAreAnsweredWithoutAsking(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	var answers Answers
	unasked := 0
	for size := range 300 {
		var boards []game.Board
		var want strings.Builder
		for len(boards) < size {
			board := kit.RandomBoard(random)
			if board.Regular() || random.Intn(50) == 0 {
				boards = append(boards, board)
				want.WriteString(kit.Solve(board.Position()).String() + "\n")
			}
		}
		asked := make([]bool, size)
		got := answers.For(boards, func(i int) game.Verdict {
			asked[i] = true
			return kit.Solve(boards[i].Position())
		})
		kit.Equal(t, "answers", string(got), want.String())
		for i, board := range boards {
			if !asked[i] {
				unasked++
				kit.Equal(t, "what is odd about an unasked board", board.Oddity(), "")
			}
		}
	}
	kit.AtLeast(t, "boards that the sieve answered", unasked, 1_000)
}
