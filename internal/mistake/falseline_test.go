package mistake

import (
	"fmt"
	"testing"

	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

// falseLineOf is as in "X a1-b1-d1", or "X a1-b1-d1 by b1" for a line that a move makes.
func falseLineOf(t *testing.T, r rules, text string, given game.Verdict) string {
	t.Helper()
	board := kit.Board(text)
	kit.Equal(t, "whether the answer to "+text+" is right", given == kit.Solve(board.Position()), false)
	switch found, ok := (Fit{rules: r}).FalseLine(board, given); {
	case !ok:
		return ""
	case found.Move == 0:
		return fmt.Sprint(found.Winner, " ", found.Line)
	default:
		return fmt.Sprint(found.Winner, " ", found.Line, " by ", found.Move)
	}
}

func counting(lines string, owners ...game.Player) rules {
	return rules{added: cells(lines), owners: owners}
}

const gaps = "a1-b1-d1 a3-c3-d3"

func TestOnlyAFalseLineOfTheWinnerIsNamed(t *testing.T) {
	// No play gives these answers, so they come of a line that is on the board.
	const bothHaveOne, withOToMove = "XXOX/X__X/O_OO/XOO_", "OOXO/X__X/X_XX/OOXO"
	const onlyXHasOne, onlyOHasOne = "OXOX/O_OO/XOXX/XOX_", "XOXO/XOXX/O_OO/_XOX"
	both, onlyX := counting(gaps, game.X, game.O), counting(gaps, game.X)
	for _, c := range []struct {
		rules rules
		board string
		given game.Verdict
		want  string
	}{
		{both, bothHaveOne, game.Win, "X a1-b1-d1"},
		{both, bothHaveOne, game.Draw, ""},
		{both, withOToMove, game.Win, "O a1-b1-d1"},
		{both, onlyXHasOne, game.Win, "X a3-c3-d3"},
		{both, onlyXHasOne, game.Lose, ""},
		{both, onlyOHasOne, game.Lose, "O a3-c3-d3"},
		{both, onlyOHasOne, game.Win, ""},
		{onlyX, onlyXHasOne, game.Win, "X a3-c3-d3"},
		{onlyX, onlyOHasOne, game.Lose, ""},
	} {
		kit.Equal(t, c.given.String()+" on "+c.board, falseLineOf(t, c.rules, c.board, c.given), c.want)
	}
}

func TestAnAnswerThatPlayGivesIsBlamedOnlyOnALineThatOneMoveMakes(t *testing.T) {
	both := counting(gaps, game.X, game.O)
	for name, c := range map[string]struct {
		rules rules
		board string
		given game.Verdict
		want  string
	}{
		"X to move":             {both, "OXOX/OXOO/XO_X/X___", game.Win, "X a3-c3-d3 by c3"},
		"O to move":             {both, "XOXO/XOXX/OX_O/OX__", game.Win, "O a3-c3-d3 by c3"},
		"the mover holds one":   {both, "XXOX/O_OO/XO_X/XO__", game.Win, "X a3-c3-d3 by c3"},
		"a win in three plies":  {both, "OXOX/OXO_/XO__/XOX_", game.Win, ""},
		"the winner holds one":  {counting(gaps+" b1-a2-b4", game.X, game.O), "XOXX/O__X/O__O/XOXO", game.Lose, ""},
		"the lines are not its": {counting(gaps, game.O), "OXOX/OXOO/XO_X/X___", game.Win, ""},
	} {
		kit.Equal(t, name, falseLineOf(t, c.rules, c.board, c.given), c.want)
	}
}

func TestFourInARowIsNoFalseLine(t *testing.T) {
	needsFour := rules{missed: game.Lines, added: allFours, owners: []game.Player{game.X, game.O}}
	kit.Equal(t, "on the board", falseLineOf(t, needsFour, "XXXX/____/O_OO/____", game.Lose), "")
	_, ok := needsFour.falseLineInOneMove(kit.Board("XX_X/O___/O__O/____"))
	kit.Equal(t, "in one move", ok, false)
}
