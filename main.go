// Ttt4 solves judge problem HUNNU 10884: three in a row on a 4×4 board.
package main

import (
	"io"
	"os"
)

// version names the packages of `make dist`, whose VERSION=... replaces it.
var version = "0.1.0"

var commands = []command{testCommand, explainCommand, genCommand, validateCommand, checkCommand}

var solveCommand = command{run: runSolve, help: `usage: ttt4 [FILE...]
       ttt4 COMMAND [ARG...]

Solves 4x4 tic-tac-toe, where three in a row wins (HUNNU 10884). Reads boards,
each four rows of four X, O or _, from the files or stdin (-), and prints Win,
Lose or Draw for the player to move.

Commands:
  test      run a solution, and show the smallest input that it gets wrong
  explain   show why a board has its answer
  gen       print test boards, or write the built-in suite
  validate  check that an input is in the judge's format to the byte
  check     check a program's output, as a judge's checker

'ttt4 help COMMAND' describes one, and 'ttt4 -version' prints the version.

Example:
  printf 'X___\n____\n____\n____\n' | ttt4
`}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	console := newConsole(stdin, stdout, stderr)
	cmd := solveCommand
	if len(args) > 0 {
		first := args[0]
		if named, ok := findCommand(first); ok {
			cmd, args = named, args[1:]
		} else if first == "help" {
			return int(console.help(args[1:]))
		} else if isStray(first) {
			return int(console.strayWord(first))
		}
	}
	return int(cmd.run(console, newArguments(cmd, args)))
}

// runSolve is the judge program: one answer for each board.
func runSolve(console *Console, args *arguments) ExitCode {
	showVersion := args.Bool("version", false, "")
	paths, err := args.parse()
	if err != nil {
		return console.usage(args, err)
	}
	if *showVersion {
		console.printf("ttt4 %s\n", version)
		return console.finish(nil, exitFailed)
	}
	for _, path := range orStdin(paths) {
		if err = console.withInput(path, console.solve); err != nil {
			break // answers after a gap would be taken for those of other boards
		}
	}
	return console.finish(err, exitFailed)
}

// solve answers one input. Nine boards in ten are a plain win in one move, which
// answerLines sees for itself; it asks about the rest.
func (c *Console) solve(name string, source io.Reader) error {
	var answers answerLines
	return c.newReader(name, source).EachBatch(func(batch Batch) error {
		_, err := c.stdout.Write(answers.fill(batch.Boards, func(i int) Verdict {
			board := batch.Boards[i]
			if board.Regular() { // Answer would do, but its checks would be repeats
				return solver.Negamax(board.Position())
			}
			answer := solver.Answer(board)
			c.warnIrregular(name, batch.Line(i), board, answer)
			return answer
		}))
		return err
	})
}
