// Package explain is the command that shows why a board has its answer.
package explain

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/input/between"
)

const help = `usage: ttt4 explain [FILE|BOARD...]

Shows why each board has its answer: how long the game lasts, what each move
leads to, and one best line of play. With no argument it reads stdin.

Example:
  ttt4 explain X___/_O__/____/____
`

// Command is ttt4 explain.
func Command(solve game.Solver) cli.Command {
	return cli.Command{
		Name:    "explain",
		Summary: "show why a board has its answer",
		Help:    help,
		Run:     func(console *cli.Console, args *cli.Args) error { return run(solve, console, args) },
	}
}

const argumentName = "<argument>"

func run(solve game.Solver, console *cli.Console, args *cli.Args) error {
	// A board with dashes for its empty cells is no flag.
	isDashedBoard := func(word string) bool { return strings.HasPrefix(word, "-") && isTypedBoard(word) }
	if slices.ContainsFunc(args.Words, isDashedBoard) && !slices.Contains(args.Words, "--") {
		args.Words = append([]string{"--"}, args.Words...)
	}
	words, err := args.Inputs()
	if err != nil {
		return err
	}
	remarks := &input.Remarks{Say: console.Say}
	defer remarks.Total()

	painter, separator := NewPainter(solve, console), ""
	explainAll := func(name string, source io.Reader) error {
		return input.ReadBatches(name, source, remarks, func(batch *input.Batch) error {
			for i, board := range batch.Boards {
				origin := ""
				if c := batch.Case(i); name != argumentName {
					origin = fmt.Sprintf("case %d, %s:%d", c.Number, name, c.Line)
				}
				console.Printf("%s", separator)
				painter.Explain(board, origin)
				separator = "\n"
			}
			return console.Stdout.Flush() // a person may be waiting to type the next board
		})
	}
	for len(words) > 0 && err == nil {
		typed := 0 // an unquoted board comes as a word for each row
		for typed < len(words) && isTypedBoard(words[typed]) {
			typed++
		}
		if typed > 0 {
			err = explainAll(argumentName, strings.NewReader(strings.Join(words[:typed], " ")))
		} else {
			err = console.WithInput(words[0], explainAll)
		}
		words = words[max(typed, 1):]
	}
	return err
}

// isTypedBoard reports whether a word names no file and is mostly cells. A
// mistyped board counts, so that the reader can point at the slip.
func isTypedBoard(word string) bool {
	if !between.MostlyCells(word) || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../") {
		return false
	}
	_, err := os.Stat(word)
	return err != nil
}

// StrayBoard is the error for a board that was typed where a file should be.
func StrayBoard(word string) error {
	if !isTypedBoard(word) {
		return nil
	}
	return fmt.Errorf("%s: no such file; boards come in a file or on stdin, or after 'ttt4 explain'", word)
}
