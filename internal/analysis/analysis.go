// Package analysis adds game lengths, best moves and reasons to a solver's
// verdicts. It is apart from the solver because the shortest win takes longer
// to find than any win.
package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// Outcome is a verdict, and how long the game lasts when the winner hurries and
// the loser delays. A drawn game lasts until the board is full.
type Outcome struct {
	Verdict game.Verdict
	Plies   int
}

// compare orders outcomes from worst to best for the player who has them.
func (o Outcome) compare(other Outcome) int {
	switch {
	case o.Verdict != other.Verdict:
		return cmp.Compare(o.Verdict, other.Verdict)
	case o.Verdict == game.Win:
		return cmp.Compare(other.Plies, o.Plies)
	}
	return cmp.Compare(o.Plies, other.Plies)
}

// String is the outcome in words, as in "Win in 5 plies".
func (o Outcome) String() string {
	if o.Verdict == game.Draw {
		return "Draw"
	}
	return o.Verdict.String() + " in " + text.Plural(o.Plies, "ply")
}

// Analyst remembers the outcomes that it has worked out. In every position
// given to it, nobody has a line.
type Analyst struct {
	solve game.Solver
	known map[game.Position]Outcome
}

// New builds on solve.
func New(solve game.Solver) *Analyst { return &Analyst{solve, map[game.Position]Outcome{}} }

// Outcome is the result of best play.
func (a *Analyst) Outcome(p game.Position) Outcome {
	blocks := p.Blocks()
	switch {
	case p.Wins() != 0:
		return Outcome{game.Win, 1}
	case blocks.Count() > 1:
		return Outcome{game.Lose, 2}
	case blocks != 0:
		return a.After(p, blocks)
	case a.solve(p) == game.Draw:
		return Outcome{game.Draw, p.Empty().Count()}
	}
	outcome, known := a.known[p]
	if !known {
		_, outcome = a.bestMove(p)
		a.known[p] = outcome
	}
	return outcome
}

// After is the outcome of a move for the player who makes it, counting that move.
func (a *Analyst) After(p game.Position, move game.Cells) Outcome {
	if move&p.Wins() != 0 {
		return Outcome{game.Win, 1}
	}
	reply := a.Outcome(p.Play(move))
	return Outcome{reply.Verdict.Flip(), reply.Plies + 1}
}

// bestMove is a move with the best outcome. Among equals it prefers a block, as
// a person would. The board must not be full.
func (a *Analyst) bestMove(p game.Position) (move game.Cells, best Outcome) {
	winning := a.solve(p) == game.Win
	for _, group := range [...]game.Cells{p.Blocks(), p.Empty() &^ p.Blocks()} {
		for moves := group; moves != 0; moves = moves.Rest() {
			if winning && moves.First()&p.Wins() == 0 && a.solve(p.Play(moves.First())) != game.Lose {
				continue // its length cannot matter, and is slow to find
			}
			outcome := a.After(p, moves.First())
			if outcome.compare(best) > 0 {
				move, best = moves.First(), outcome
			}
		}
	}
	return move, best
}

// BestLine tells one best game move by move, and how it ends.
func (a *Analyst) BestLine(board game.Board) string {
	var moves []string
	player, p := board.Mover(), board.Position()
	for p.Empty() != 0 && !p.Opponent.HasLine() {
		move, _ := a.bestMove(p)
		moves = append(moves, player.String()+" "+move.String())
		player, p = player.Other(), p.Play(move)
	}
	ending := "drawn"
	if p.Opponent.HasLine() {
		ending = fmt.Sprintf("%s wins along %s", player.Other(), p.Opponent.WinningLine())
	}
	return strings.Join(moves, ", ") + "; " + ending
}

// Reason says in one line why any board has its answer: the move that wins, or
// what becomes of each move.
func (a *Analyst) Reason(board game.Board) string {
	player, p := board.Mover(), board.Position()
	switch {
	case !board.Regular():
		return board.Oddity() + ", and the answer is the judge's convention"
	case p.Empty() == 0:
		return "the board is full and nobody has a line"
	case a.solve(p) == game.Win:
		move, _ := a.bestMove(p)
		return fmt.Sprintf("%s wins by playing %s (%s)", player, move, a.BestLine(board))
	}
	var results []string
	movesTo := map[string]game.Cells{}
	for moves := p.Empty(); moves != 0; moves = moves.Rest() {
		result, next := "it is a draw", p.Play(moves.First())
		if a.solve(next) == game.Win {
			reply, _ := a.bestMove(next)
			result = fmt.Sprintf("%s wins by playing %s", player.Other(), reply)
		}
		if movesTo[result] == 0 {
			results = append(results, result)
		}
		movesTo[result] |= moves.First()
	}
	for i, result := range results {
		results[i] = fmt.Sprintf("after %s %s, %s", player, strings.Join(movesTo[result].Names(), "/"), result)
	}
	return strings.Join(results, "; ")
}
