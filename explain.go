package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

var explainCommand = command{"explain", runExplain, `usage: ttt4 explain [FILE|BOARD...]

Shows why each board has its answer: how long the game lasts, what each move
leads to, and one best line of play. With no argument it reads stdin.

Example:
  ttt4 explain X___/_O__/____/____
`}

func runExplain(console *Console, args *arguments) ExitCode {
	// A board with dashes for its empty cells is no flag.
	isDashedBoard := func(word string) bool { return strings.HasPrefix(word, "-") && isTypedBoard(word) }
	if slices.ContainsFunc(args.words, isDashedBoard) && !slices.Contains(args.words, "--") {
		args.words = append([]string{"--"}, args.words...)
	}
	words, err := args.parse()
	if err != nil {
		return console.usage(args, err)
	}
	explainer := newExplainer(console)
	for words = orStdin(words); len(words) > 0 && err == nil; {
		typed := 0 // an unquoted board comes as a word for each row
		for typed < len(words) && isTypedBoard(words[typed]) {
			typed++
		}
		if typed > 0 {
			err = explainer.explainInput(argumentName, strings.NewReader(strings.Join(words[:typed], " ")))
		} else {
			err = console.withInput(words[0], explainer.explainInput)
		}
		words = words[max(typed, 1):]
	}
	return console.finish(err, exitFailed)
}

const argumentName = "<argument>"

// isTypedBoard reports whether a word names no file and is mostly cells. A
// mistyped board counts, so that the reader can point at the slip.
func isTypedBoard(word string) bool {
	chars := visible(word)
	cells := countFunc(chars, isCellLike)
	if len(chars) == cellCount {
		cells += strings.Count(word, "0")
	}
	if cells < side-1 || 4*cells < 3*len(chars) || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../") {
		return false
	}
	_, err := os.Stat(word)
	return err != nil
}

// explainer draws boards for a person.
type explainer struct {
	*Console
	analyst               Analyst
	colour                bool
	anyShown, legendShown bool
}

func newExplainer(console *Console) *explainer {
	return &explainer{Console: console, analyst: Analyst{}, colour: console.hasColour()}
}

func (e *explainer) explainInput(name string, source io.Reader) error {
	return e.newReader(name, source).EachCase(func(c Case) {
		if e.anyShown {
			e.printf("\n")
		}
		origin := fmt.Sprintf("case %d, %s:%d", c.Number, name, c.Line)
		if name == argumentName {
			origin = ""
		}
		e.explain(c.Board, origin)
		e.anyShown = true
	})
}

// explain prints the headline, the grid and the best line of one board.
func (e *explainer) explain(board Board, origin string) {
	p := board.Position()
	if !board.Regular() || p.Empty() == 0 {
		e.printf("%s\n", capitalize(cmp.Or(board.Oddity(), "the board is full and drawn")))
		e.drawGrid(board, origin, func(Cells) string { return "_   " })
		e.printf("  The judge would print %s.\n", solver.Answer(board))
		return
	}
	best := e.analyst.Outcome(p)
	e.printf("%s to move: %s\n", board.Mover(), best)
	e.drawGrid(board, origin, func(move Cells) string { return e.label(e.analyst.After(p, move), best) })
	e.printf("  Best line: %s\n", e.analyst.describeLine(board))
	if !e.legendShown {
		e.printf("  (A move wins (W) or loses (L) in so many plies, or draws (D). * is best.)\n")
		e.legendShown = true
	}
}

// drawGrid gives each cell four columns. emptyCell fills those of an empty one.
func (e *explainer) drawGrid(board Board, origin string, emptyCell func(Cells) string) {
	if origin != "" {
		e.printLine("  " + origin)
	}
	e.printf("      a    b    c    d\n")
	for row := range side {
		line := fmt.Sprintf("  %d  ", row+1)
		for column := range side {
			switch cell := cellAt(row, column); {
			case board.X&cell != 0:
				line += " X   "
			case board.O&cell != 0:
				line += " O   "
			default:
				line += " " + emptyCell(cell)
			}
		}
		e.printf("%s\n", strings.TrimRight(line, " "))
	}
}

// label is the outcome of a move in short, as in W5* or D.
func (e *explainer) label(outcome, best Outcome) string {
	short := outcome.Verdict.String()[:1]
	if outcome.Verdict != Draw {
		short += fmt.Sprint(outcome.Plies)
	}
	if outcome == best {
		short += "*"
	}
	padding := strings.Repeat(" ", len("L10*")-len(short))
	if e.colour {
		colours := [...]string{Lose: "\x1b[31m", Draw: "\x1b[33m", Win: "\x1b[32m"}
		short = colours[outcome.Verdict] + short + "\x1b[0m"
	}
	return short + padding
}
