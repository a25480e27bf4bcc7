package mistake

import "ttt4/internal/game"

// FalseLine is cells that a program counts as a line, and that explain its answer to one board.
type FalseLine struct {
	Winner game.Player
	Line   game.Cells
	Move   game.Cells // the cell that completes the line, or none if the line is on the board
}

// FalseLine finds the line behind a wrong answer. Many programs test only the lines through
// the last move, so one that is on the board is blamed only if play does not give that answer.
func (f Fit) FalseLine(board game.Board, given game.Verdict) (FalseLine, bool) {
	if len(f.rules.added) == 0 {
		return FalseLine{}, false
	}
	steps := mostSteps
	comesOfPlay := newSearch(f.rules, &steps).answer(board) == given
	switch {
	case comesOfPlay && given == game.Win:
		return f.rules.falseLineInOneMove(board)
	case comesOfPlay, given == game.Draw:
		return FalseLine{}, false
	case given == game.Win:
		return f.rules.falseLineHeld(board, board.Mover())
	}
	return f.rules.falseLineHeld(board, board.Mover().Other())
}

func (r *rules) falseLineInOneMove(board game.Board) (FalseLine, bool) {
	p := board.Position()
	for _, line := range r.linesOf(board.Mover()) {
		move := line &^ p.Mover
		if isFalse(line) && move.Count() == 1 && move&p.Empty() != 0 {
			return FalseLine{Winner: board.Mover(), Line: line, Move: move}, true
		}
	}
	return FalseLine{}, false
}

func (r *rules) falseLineHeld(board game.Board, winner game.Player) (FalseLine, bool) {
	line := r.addedLine(board, winner)
	return FalseLine{Winner: winner, Line: line}, isFalse(line)
}

// isFalse does not hold for four in a row, which wins by the right rules too.
func isFalse(line game.Cells) bool { return line != 0 && !line.HasLine() }
