package main

import (
	"cmp"
	"fmt"
	"strings"
)

// Outcome is a verdict, and how long the game lasts when the winner hurries and
// the loser delays. A drawn game lasts until the board is full.
type Outcome struct {
	Verdict Verdict
	Plies   int
}

// compare orders outcomes from worst to best for the player who has them.
func (o Outcome) compare(other Outcome) int {
	switch {
	case o.Verdict != other.Verdict:
		return cmp.Compare(o.Verdict, other.Verdict)
	case o.Verdict == Win:
		return cmp.Compare(other.Plies, o.Plies)
	}
	return cmp.Compare(o.Plies, other.Plies)
}

// String is the outcome in words, as in "Win in 5 plies".
func (o Outcome) String() string {
	if o.Verdict == Draw {
		return "Draw"
	}
	return o.Verdict.String() + " in " + plural(o.Plies, "ply")
}

// Analyst adds game lengths to the solver's verdicts, and remembers them. It is
// apart from the solver because the shortest win takes longer to find than any
// win. In every position given to it, nobody has a line.
type Analyst map[Position]Outcome

// Outcome is the result of best play.
func (a Analyst) Outcome(p Position) Outcome {
	verdict := solver.Negamax(p)
	switch {
	case verdict == Draw:
		return Outcome{Draw, p.Empty().Count()}
	case p.Wins() != 0:
		return Outcome{Win, 1}
	case p.Blocks().Count() > 1:
		return Outcome{Lose, 2}
	}
	p = p.Canonical()
	outcome, known := a[p]
	if !known {
		outcome = a.After(p, a.BestMove(p))
		a[p] = outcome
	}
	return outcome
}

// After is the outcome of a move for the player who makes it, counting that move.
func (a Analyst) After(p Position, move Cells) Outcome {
	if move&p.Wins() != 0 {
		return Outcome{Win, 1}
	}
	reply := a.Outcome(p.Play(move))
	return Outcome{reply.Verdict.Flip(), reply.Plies + 1}
}

// BestMove is a move with the best outcome. Among equals it prefers a block, as
// a person would. The board must not be full.
func (a Analyst) BestMove(p Position) (best Cells) {
	var bestOutcome Outcome
	for _, group := range [...]Cells{p.Blocks(), p.Empty() &^ p.Blocks()} {
		for moves := group; moves != 0; moves = moves.Rest() {
			if outcome := a.After(p, moves.First()); outcome.compare(bestOutcome) > 0 {
				best, bestOutcome = moves.First(), outcome
			}
		}
	}
	return best
}

// BestLine is the moves of one best game from here to its end.
func (a Analyst) BestLine(p Position) (moves []Cells) {
	for p.Empty() != 0 && !p.Opponent.HasLine() {
		move := a.BestMove(p)
		moves, p = append(moves, move), p.Play(move)
	}
	return moves
}

// describeLine tells BestLine move by move, and how it ends.
func (a Analyst) describeLine(board Board) string {
	var moves []string
	player, p := board.Mover(), board.Position()
	for _, move := range a.BestLine(p) {
		moves = append(moves, player.String()+" "+move.String())
		player, p = player.Other(), p.Play(move)
	}
	ending := "drawn"
	if line := p.Opponent.firstLine(); line != 0 {
		ending = fmt.Sprintf("%s wins along %s", player.Other(), line)
	}
	return strings.Join(moves, ", ") + "; " + ending
}

// reason says in one line why a board has its answer: the move that wins, or
// what becomes of each move.
func (a Analyst) reason(board Board) string {
	player, p := board.Mover(), board.Position()
	switch {
	case !board.Regular():
		return board.Oddity() + ", and the answer is the judge's convention"
	case p.Empty() == 0:
		return "the board is full and nobody has a line"
	case solver.Negamax(p) == Win:
		return fmt.Sprintf("%s wins by playing %s (%s)", player, a.BestMove(p), a.describeLine(board))
	}
	var results []string
	movesTo := map[string]Cells{}
	for moves := p.Empty(); moves != 0; moves = moves.Rest() {
		result := "it is a draw"
		if next := p.Play(moves.First()); solver.Negamax(next) == Win {
			result = fmt.Sprintf("%s wins by playing %s", player.Other(), a.BestMove(next))
		}
		if movesTo[result] == 0 {
			results = append(results, result)
		}
		movesTo[result] |= moves.First()
	}
	for i, result := range results {
		results[i] = fmt.Sprintf("after %s %s, %s", player, strings.Join(movesTo[result].names(), "/"), result)
	}
	return strings.Join(results, "; ")
}
