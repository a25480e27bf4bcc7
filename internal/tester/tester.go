// Package tester is the command that runs a solution and finds out why it fails.
package tester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

const help = `usage: ttt4 test [-all] [-dir DIR] [-timeout D] [-save FILE] [-- COMMAND [ARG...]]

Runs a solution on the built-in suite. If it fails, finds the smallest input
that shows the fault, and explains it. With no COMMAND it tests ttt4 itself.
COMMAND is run directly: not through a shell, and not in a sandbox.

  -all        then try all 3,463,559 regular boards
  -dir DIR    in place of the suite, run each NAME.in below DIR against
              NAME.ans, NAME.out or, with neither, the solver
  -timeout D  the time limit for each run, as in 2s or 500ms; without it, a
              slow program is given time, and a stuck one is stopped
  -save FILE  write the failing input to FILE, replacing it

Exits 0 for a pass, 1 for a failing program, and 2 if it could not test.

Example:
  ttt4 test -all -- ./solution
`

// Command is ttt4 test.
func Command(solve game.Solver) cli.Command {
	return cli.Command{
		Name:    "test",
		Summary: "run a solution, and show the smallest input that it gets wrong",
		Help:    help,
		Run:     func(console *cli.Console, args *cli.Args) error { return run(solve, console, args) },
	}
}

const (
	exitUntested    cli.ExitCode = 2
	exitInterrupted cli.ExitCode = 130
)

func run(solve game.Solver, console *cli.Console, args *cli.Args) error {
	s := session{Console: console, program: program{solve: solve}}
	var dir, savePath string
	args.PathVar(&dir, "dir")
	args.PathVar(&savePath, "save")
	all := args.Bool("all", false, "")
	args.Func("timeout", "", func(word string) (err error) {
		if s.program.timeout, err = time.ParseDuration(word); err != nil || s.program.timeout <= 0 {
			return errors.New("want a time above zero, with its unit, as in 2s or 500ms")
		}
		return nil
	})
	var err error
	s.program.command, err = args.Operands()
	if err != nil {
		return err
	}
	s.testsItself = len(s.program.command) == 0
	if s.testsItself && slices.Contains(args.Words, "--") { // an unset variable must not pass as a right solution
		return args.Wrong("no command follows --")
	}
	if slices.ContainsFunc(s.program.command, func(word string) bool { return sameFile(word, savePath) }) {
		return args.Wrong("-save would overwrite the program")
	}

	var stop context.CancelFunc
	s.program.ctx, stop = signal.NotifyContext(context.Background(), child.StopSignals()...)
	defer stop()
	if err = s.program.find(); err == nil {
		err = s.runTests(dir, *all)
	}
	if err == nil && s.failure != nil {
		err = s.investigate(savePath)
	}
	err = cmp.Or(err, console.Stdout.Flush())
	switch {
	case errors.Is(err, context.Canceled):
		return cli.Exit{Code: exitInterrupted, Cause: errors.New("interrupted")}
	case err != nil:
		return cli.Exit{Code: exitUntested, Cause: err}
	case s.failure != nil || s.testsItself && s.wrongAnswerFiles > 0:
		return cli.Exit{Code: cli.Failure}
	case s.badTests > 0:
		return cli.Exit{Code: exitUntested}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// session runs the tests and keeps the score.
type session struct {
	*cli.Console
	program     program
	testsItself bool
	nameWidth   int

	passed, failed, badTests, wrongAnswerFiles int
	casesPassed                                int
	failure                                    *trial       // the first
	suspects                                   []game.Board // all that got a wrong answer
}

// testSource is a test that is read only when its turn comes.
type testSource struct {
	name string
	load func() (testInput, error)
}

func (s *session) runTests(dir string, all bool) error {
	tests, err := s.listTests(dir)
	if err != nil {
		return err
	}
	s.nameWidth = len(allBoardsName)
	for _, test := range tests {
		s.nameWidth = max(s.nameWidth, len(test.name))
	}
	for _, test := range tests {
		test, err := test.load()
		if err != nil {
			s.recordBadTest(test.name, err)
			continue
		}
		result, err := s.runOne(test, test.name+" is running")
		if err != nil {
			return err
		}
		// The next file would most likely hang too, and teach nothing more.
		if s.record(result); result.status == timeLimit {
			break
		}
	}
	notRun := len(tests) - s.passed - s.failed - s.badTests
	if all && s.failed > 0 {
		notRun++
	} else if all {
		if err := s.runAllBoards(); err != nil {
			return err
		}
	}
	s.summarize(notRun, all)
	return s.Stdout.Flush()
}

// runOne runs one test. A program that buffers its answers looks stuck while it
// works, so when the default limit stops one, shrinking tells which it is.
func (s *session) runOne(test testInput, progress string) (*trial, error) {
	s.ShowProgress(progress)
	result, err := s.program.run(test)
	s.ShowProgress("")
	if err != nil || result.status != timeLimit || s.program.timeout > 0 || s.program.knownSlow || s.failure != nil {
		return result, err
	}
	if found, err := s.shrinkFailure(result); err != nil || found.conclusion != onlySlow {
		return result, err
	}
	s.program.knownSlow = true
	s.Say("note: " + test.name + ": the program is slow, not stuck; trying again with more time")
	return s.runOne(test, progress)
}

func (s *session) listTests(dir string) (tests []testSource, err error) {
	if dir == "" {
		for _, file := range gen.Suite(s.program.solve) {
			tests = append(tests, testSource{file.Name, func() (testInput, error) { return testInput{name: file.Name, boards: file.Boards}, nil }})
		}
		return tests, nil
	}
	// The separator makes the walk enter dir when it is a symbolic link.
	err = filepath.WalkDir(filepath.Clean(dir)+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, ".in") {
			tests = append(tests, testSource{path, func() (testInput, error) { return s.loadTest(path) }})
		}
		return err
	})
	if err == nil && len(tests) == 0 {
		err = fmt.Errorf("%s: no test found; a test is a file named NAME.in", dir)
	}
	return tests, err
}

func (s *session) loadTest(path string) (testInput, error) {
	test := testInput{name: path, path: path}
	for _, extension := range [...]string{".out", ".ans"} {
		candidate := strings.TrimSuffix(path, ".in") + extension
		if _, err := os.Lstat(candidate); err == nil {
			test.answerPath = candidate
		}
	}
	err := check.Test{Input: path, Answer: test.answerPath}.Read(s.program.solve, s.Console, nil, func(c input.Case) {
		test.boards, test.lines = append(test.boards, c.Board), append(test.lines, c.Line)
	})
	return test, err
}

const (
	allBoardsName = "all-boards"
	// boardsPerRun bounds the input that a failure has to be shrunk from.
	boardsPerRun = 100_000
)

// runAllBoards goes from the fullest boards to the emptiest, so the first
// failure is the simplest, and stops there.
func (s *session) runAllBoards() error {
	boards := make([]game.Board, 0, gen.RegularCount)
	gen.EachRegular(func(board game.Board) { boards = append(boards, board) })
	boards = simplestFirst(boards)
	total := &trial{testInput: testInput{name: allBoardsName, boards: boards}, status: passed}
	for done := 0; done < len(boards) && total.status == passed; done += boardsPerRun {
		part := testInput{name: fmt.Sprintf("%s-%02d", allBoardsName, done/boardsPerRun+1), boards: boards[done:min(done+boardsPerRun, len(boards))]}
		result, err := s.runOne(part, fmt.Sprintf("%s: %d%% of %s", allBoardsName, 100*done/len(boards), text.Plural(len(boards), "board")))
		if err != nil {
			return err
		}
		if total.Took += result.Took; result.status != passed {
			total = result
		}
	}
	s.record(total)
	return nil
}
