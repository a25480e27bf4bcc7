package main

import "ttt4/internal/game"

// Memo holds a game.Verdict for each Key. Zero means "not solved yet", so only
// the pages that are used take up memory. One goroutine may use it at a time.
type Memo [keyCount]int8

// Answer is what the judge prints for any position, regular or not.
//
// The judge's solution looks for a line only after a move, and only for the
// player who made it. So a line already on the board counts as soon as its
// owner has moved again, and not at all if the board fills up first.
func (m *Memo) Answer(p game.Position) game.Verdict {
	switch {
	case !p.Mover.HasLine() && !p.Opponent.HasLine():
		return m.negamax(p)
	case p.Empty() == 0:
		return game.Draw
	case p.Wins() != 0 || p.Mover.HasLine():
		return game.Win
	case p.Empty().Count() == 1:
		return game.Draw
	}
	return game.Lose
}

// negamax solves a position in which nobody has a line.
func (m *Memo) negamax(p game.Position) game.Verdict {
	// Threats settle most positions faster than a look into the memo would.
	blocks := p.Blocks()
	switch {
	case p.Wins() != 0:
		return game.Win
	case blocks.Rest() != 0: // two threats, and only one can be blocked
		return game.Lose
	case blocks != 0:
		return m.negamax(p.Play(blocks)).Flip()
	case p.Empty() == 0:
		return game.Draw
	}
	key := keyOf(canonical(p))
	if game.Verdict(m[key]) == game.Unsolved {
		m[key] = int8(m.tryMoves(p))
	}
	return game.Verdict(m[key])
}

const (
	centre  game.Cells = 0x0660
	corners game.Cells = 0x9009
	edges              = ^(centre | corners)
)

// tryMoves returns the best that any move leads to. Cells on more lines go
// first, since they win more often and a win ends the search.
func (m *Memo) tryMoves(p game.Position) game.Verdict {
	best := game.Lose
	for _, group := range [...]game.Cells{centre, edges, corners} {
		for moves := group & p.Empty(); moves != 0; moves = moves.Rest() {
			best = max(best, m.negamax(p.Play(moves.First())).Flip())
			if best == game.Win {
				return game.Win
			}
		}
	}
	return best
}
