// Ttt4 solves judge problem HUNNU 10884: three in a row on a 4×4 board.
package main

import (
	"bufio"
	"io"
	"os"

	"ttt4/internal/bulk"
	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/explain"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/input"
	"ttt4/internal/tester"
)

// version names the packages of `make dist`, whose VERSION=... replaces it.
var version = "0.3.4"

// memo is a global so that it comes with the program, as untouched zero pages.
var memo Memo

func main() {
	child.ServeLauncher()
	console := cli.NewConsole(os.Stdin, os.Stdout, os.Stderr)
	os.Exit(int(newProgram(memo.Answer).Run(console, os.Args[1:])))
}

func newProgram(solve game.Solver) cli.Program {
	commands := []cli.Command{
		tester.Command(solve),
		explain.Command(solve),
		gen.Command(solve),
		check.ValidateCommand(),
		check.Command(solve),
	}
	run := func(console *cli.Console, args *cli.Args) error { return runSolve(solve, console, args) }
	return cli.Program{
		Default:      cli.Command{Help: help, Run: run},
		Commands:     commands,
		ExplainStray: explain.StrayBoard,
	}
}

const help = `usage: ttt4 [FILE...]
       ttt4 COMMAND [ARG...]

Solves 4x4 tic-tac-toe, where three in a row wins (HUNNU 10884). Reads boards,
each four rows of four X, O or _, from the files or stdin (-), and prints Win,
Lose or Draw for the player to move.

Commands:
` + cli.CommandList + `
'ttt4 help COMMAND' describes one, and 'ttt4 -version' prints the version.

Example:
  printf 'X___\n____\n____\n____\n' | ttt4
`

// runSolve is the judge's program: one answer for each board.
func runSolve(solve game.Solver, console *cli.Console, args *cli.Args) error {
	showVersion := args.Bool("version", false, "")
	paths, err := args.Inputs()
	if err != nil {
		return err
	}
	if *showVersion {
		console.Printf("ttt4 %s\n", version)
		return nil
	}
	remarks := &input.Remarks{Say: console.Say}
	defer remarks.Total()
	for _, path := range paths {
		err := console.WithInput(path, func(name string, source io.Reader) error {
			return answerAll(solve, name, source, console.Stdout, remarks)
		})
		if err != nil {
			return err // answers after a gap would be taken for those of other boards
		}
	}
	return nil
}

// answerAll answers one input. Nine boards in ten are a plain win in one move,
// which package bulk sees for itself; it asks about the rest.
func answerAll(solve game.Solver, name string, source io.Reader, out *bufio.Writer, remarks *input.Remarks) error {
	var answers bulk.Answers
	return input.ReadBatches(name, source, remarks, func(batch *input.Batch) error {
		lines := answers.For(batch.Boards, func(i int) game.Verdict {
			board := batch.Boards[i]
			answer := solve(board.Position())
			if !board.Regular() {
				remarks.Irregular(name, batch.Case(i), answer)
			}
			return answer
		})
		_, err := out.Write(lines)
		if batch.AboutToWait {
			return out.Flush()
		}
		return err
	})
}
