package mistake

import (
	"cmp"
	"slices"

	"ttt4/internal/game"
)

// search is a plain minimax by any rules.
type search struct {
	rules
	xLines, oLines, fours []game.Cells
	known                 map[node]game.Verdict
	steps                 *int // that are left; after the last, its answers mean nothing
}

// node is a position, with all else that its score depends on.
type node struct {
	game.Position
	turn, scorer game.Player
	pliesLeft    int16 // below zero for no limit
}

func newSearch(r rules, steps *int) *search {
	return &search{r, r.linesOf(game.X), r.linesOf(game.O), fours(), map[node]game.Verdict{}, steps}
}

// answer is the word that a program with these rules prints.
func (s *search) answer(board game.Board) game.Verdict {
	turn := s.mover.on(board)
	position := game.Position{Mover: cellsOf(board, turn), Opponent: cellsOf(board, turn.Other())}
	root := node{position, turn, s.scoresFor.on(board), int16(cmp.Or(s.plies, -1))}
	verdict := s.score(root)
	if root.scorer != s.answersFor.on(board) {
		verdict = verdict.Flip()
	}
	return cmp.Or(s.words[verdict], verdict)
}

func (n node) wonBy(winner game.Player) game.Verdict {
	if winner == n.scorer {
		return game.Win
	}
	return game.Lose
}

// score is the verdict for the node's scorer.
func (s *search) score(n node) game.Verdict {
	moves := n.Empty()
	switch {
	case moves == 0 && s.fullGoesTo != 0:
		return n.wonBy(s.fullGoesTo)
	case moves == 0, moves.Count() == 1 && s.lastMoveDraws, n.pliesLeft == 0, *s.steps <= 0:
		return game.Draw
	case n.turn == s.winsOnItsTurn:
		return n.wonBy(n.turn)
	}
	goal := n.wonBy(n.turn)
	if s.bothMaximize {
		goal = game.Win
	}
	wins, lineScore := s.wins(n.turn, n.Mover)&moves, cmp.Or(s.anyLine, n.wonBy(n.turn))
	if wins != 0 && lineScore == goal {
		return goal
	}
	if verdict, ok := s.known[n]; ok {
		return verdict
	}
	if blocks := s.wins(n.turn.Other(), n.Opponent) & moves; blocks != 0 && !s.bothMaximize {
		moves = blocks.First() // any other move loses at once
	}
	*s.steps--
	best := goal.Flip() // as bad as a line that is not its goal
	for moves &^= wins; moves != 0 && best != goal; moves = moves.Rest() {
		next := node{n.Play(moves.First()), n.turn.Other(), n.scorer, max(n.pliesLeft-1, -1)}
		if verdict := s.score(next); verdict != goal.Flip() {
			best = verdict
		}
	}
	s.known[n] = best
	return best
}

// wins is the cells, empty or not, that would give a player a line.
func (s *search) wins(player game.Player, own game.Cells) (wins game.Cells) {
	lines := s.xLines
	if player == game.O {
		lines = s.oLines
	}
	for _, line := range lines {
		missing := line &^ own
		isInFour := func(four game.Cells) bool { return four&line == line && four&^own == missing }
		if missing.Count() == 1 && !(s.exactlyThree && slices.ContainsFunc(s.fours, isInFour)) {
			wins |= missing
		}
	}
	return wins
}
