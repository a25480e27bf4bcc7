package game

// Board is a board as it is written: the cells of each player.
type Board struct{ X, O Cells }

// Marks is the number of filled cells.
func (b Board) Marks() int { return (b.X | b.O).Count() }

// Empties is the number of empty cells.
func (b Board) Empties() int { return CellCount - b.Marks() }

// Lead is how many more marks X has than O. In a real game it is 0 or 1.
func (b Board) Lead() int { return b.X.Count() - b.O.Count() }

func (b Board) countsPossible() bool { return uint(b.Lead()) <= 1 }

// Regular reports whether the counts are possible and nobody has won yet.
func (b Board) Regular() bool {
	return b.countsPossible() && !b.X.HasLine() && !b.O.HasLine()
}

// Player is X or O.
type Player byte

// The players.
const (
	X Player = 'X'
	O Player = 'O'
)

// Other is the player's opponent.
func (p Player) Other() Player { return X + O - p }

// isTurnOfX is the judge's choice: X moves when the counts are equal, and O otherwise.
func (b Board) isTurnOfX() bool { return b.Lead() == 0 }

// Mover is the player to move.
func (b Board) Mover() Player {
	if b.isTurnOfX() {
		return X
	}
	return O
}

// Position is the board as the player to move sees it.
func (b Board) Position() Position {
	p := Position{Mover: b.X, Opponent: b.O}
	if !b.isTurnOfX() {
		p = Position{Mover: b.O, Opponent: b.X}
	}
	return p
}

// Play marks one empty cell for the player to move.
func (b Board) Play(move Cells) Board {
	if b.isTurnOfX() {
		return Board{b.X | move, b.O}
	}
	return Board{b.X, b.O | move}
}

// Position is a board and whose turn it is. The search needs no X or O.
type Position struct{ Mover, Opponent Cells }

// Empty is the cells that can still be played.
func (p Position) Empty() Cells { return ^(p.Mover | p.Opponent) }

// Wins is the moves that complete a line for the mover.
func (p Position) Wins() Cells { return p.Mover.Threats() & p.Empty() }

// Blocks is the cells where the opponent could complete a line next turn.
func (p Position) Blocks() Cells { return p.Opponent.Threats() & p.Empty() }

// Play marks one empty cell for the mover and passes the turn.
func (p Position) Play(move Cells) Position {
	return Position{Mover: p.Opponent, Opponent: p.Mover | move}
}

// Verdict is the result of perfect play for the player to move.
type Verdict int8

// The verdicts, from worst to best. Unsolved is zero, so that a memo needs no
// set-up.
const (
	Unsolved Verdict = iota
	Lose
	Draw
	Win
)

// Verdicts holds the three that the judge can print.
var Verdicts = [...]Verdict{Win, Lose, Draw}

// Flip is the same result as the other player sees it.
func (v Verdict) Flip() Verdict { return Win + Lose - v }

// Solver gives the judge's answer to any position, regular or not.
type Solver func(Position) Verdict
