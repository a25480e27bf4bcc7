package explain

import (
	"cmp"
	"fmt"
	"strings"

	"ttt4/internal/analysis"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// Painter draws boards for a person.
type Painter struct {
	solve       game.Solver
	analyst     *analysis.Analyst
	console     *cli.Console
	colour      bool
	legendShown bool
}

// NewPainter draws on the console's stdout.
func NewPainter(solve game.Solver, console *cli.Console) *Painter {
	return &Painter{solve: solve, analyst: analysis.New(solve), console: console, colour: console.HasColour()}
}

// Explain prints the result, the value of each move and the best line. origin,
// if not empty, says where the board is from.
func (p *Painter) Explain(board game.Board, origin string) {
	position := board.Position()
	if !board.Regular() || position.Empty() == 0 {
		p.console.Printf("%s\n", text.Capitalize(cmp.Or(board.Oddity(), "the board is full and drawn")))
		p.Draw(board, origin)
		p.console.Printf("  The judge would print %s.\n", p.solve(position))
		return
	}
	best := p.analyst.Outcome(position)
	p.console.Printf("%s to move: %s\n", board.Mover(), best)
	p.drawGrid(board, origin, func(move game.Cells) string { return p.label(p.analyst.After(position, move), best) })
	p.console.Printf("  Best line: %s\n", p.analyst.BestLine(board))
	if !p.legendShown {
		p.console.Printf("  (A move wins (W) or loses (L) in so many plies, or draws (D). * is best.)\n")
		p.legendShown = true
	}
}

// Draw prints just the board.
func (p *Painter) Draw(board game.Board, origin string) {
	p.drawGrid(board, origin, func(game.Cells) string { return "_   " })
}

// drawGrid gives each cell four columns. emptyCell fills those of an empty one.
func (p *Painter) drawGrid(board game.Board, origin string, emptyCell func(game.Cells) string) {
	if origin != "" {
		p.console.PrintLine("  " + origin)
	}
	p.console.Printf("      a    b    c    d\n")
	for row := range game.Side {
		line := fmt.Sprintf("  %d  ", row+1)
		for column := range game.Side {
			cell := game.CellAt(row, column)
			switch {
			case board.X&cell != 0:
				line += " X   "
			case board.O&cell != 0:
				line += " O   "
			default:
				line += " " + emptyCell(cell)
			}
		}
		p.console.Printf("%s\n", strings.TrimRight(line, " "))
	}
}

// label is the outcome of a move in short, as in W5* or D.
func (p *Painter) label(outcome, best analysis.Outcome) string {
	short := outcome.Verdict.String()[:1]
	if outcome.Verdict != game.Draw {
		short += fmt.Sprint(outcome.Plies)
	}
	if outcome == best {
		short += "*"
	}
	padding := strings.Repeat(" ", len("L10*")-len(short))
	if p.colour {
		colours := [...]string{game.Lose: "\x1b[31m", game.Draw: "\x1b[33m", game.Win: "\x1b[32m"}
		short = colours[outcome.Verdict] + short + "\x1b[0m"
	}
	return short + padding
}
