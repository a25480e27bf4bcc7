package main

// Verdict is the result of perfect play for the player to move.
type Verdict int8

// The verdicts, from worst to best. Zero means "not solved yet", so the memo
// needs no set-up and only the pages that are used take up memory.
const (
	unsolved Verdict = iota
	Lose
	Draw
	Win
)

var verdictWords = [...]string{Lose: "Lose", Draw: "Draw", Win: "Win"}

// String is the word that the judge prints.
func (v Verdict) String() string { return verdictWords[v] }

// Flip is the same result as the other player sees it.
func (v Verdict) Flip() Verdict { return Win + Lose - v }

// Solver remembers the positions that it has searched. The zero value is
// ready to use, by one goroutine at a time.
type Solver struct {
	memo [keyCount]int8 // a Verdict for each Key
}

// solver serves every command. As a global it is allocated with the program.
var solver Solver

// Answer is what the judge prints for any board, regular or not.
//
// The judge's solution looks for a line only after a move, and only for the
// player who made it. So a line already on the board counts as soon as its
// owner has moved again, and not at all if the board fills up first.
func (s *Solver) Answer(b Board) Verdict {
	p := b.Position()
	switch {
	case p.Empty() == 0:
		return Draw
	case p.Wins() != 0 || p.Mover.HasLine():
		return Win
	case !p.Opponent.HasLine():
		return s.Negamax(p)
	case p.Empty().Count() == 1:
		return Draw
	}
	return Lose
}

// Negamax solves a position in which nobody has a line.
func (s *Solver) Negamax(p Position) Verdict {
	// Threats settle most positions faster than a look into the memo would.
	switch blocks := p.Blocks(); {
	case p.Wins() != 0:
		return Win
	case blocks.Rest() != 0: // two threats, and only one can be blocked
		return Lose
	case blocks != 0:
		return s.Negamax(p.Play(blocks)).Flip()
	case p.Empty() == 0:
		return Draw
	}
	entry := &s.memo[p.Canonical().Key()]
	if Verdict(*entry) == unsolved {
		*entry = int8(s.tryMoves(p))
	}
	return Verdict(*entry)
}

// tryMoves returns the best that any move leads to. Cells on more lines go
// first, since they win more often and a win ends the search.
func (s *Solver) tryMoves(p Position) Verdict {
	best := Lose
	for _, group := range [...]Cells{centre, edges, corners} {
		for moves := group & p.Empty(); moves != 0; moves = moves.Rest() {
			best = max(best, s.Negamax(p.Play(moves.First())).Flip())
			if best == Win {
				return Win
			}
		}
	}
	return best
}
