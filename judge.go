package main

import (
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

	"ttt4/internal/child"
)

var testCommand = command{"test", runTest, `usage: ttt4 test [-all] [-dir DIR] [-timeout D] [-save FILE] [-- COMMAND [ARG...]]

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
`}

const (
	exitUntested    ExitCode = 2
	exitInterrupted ExitCode = 130
)

func runTest(console *Console, args *arguments) ExitCode {
	j := judge{Console: console}
	all, dir, savePath := args.Bool("all", false, ""), args.path("dir"), args.path("save")
	args.Func("timeout", "", func(word string) (err error) {
		if j.program.timeout, err = time.ParseDuration(word); err != nil || j.program.timeout <= 0 {
			return errors.New("want a time above zero, with its unit, as in 2s or 500ms")
		}
		return nil
	})
	var err error
	if j.program.command, err = args.parse(); err != nil {
		return console.usage(args, err)
	}
	j.testsItself = len(j.program.command) == 0
	if j.testsItself && slices.Contains(args.words, "--") { // an unset variable must not pass as a right solution
		return console.usage(args, errors.New("no command follows --"))
	}
	if slices.ContainsFunc(j.program.command, func(word string) bool { return sameFile(word, *savePath) }) {
		return console.usage(args, errors.New("-save would overwrite the program"))
	}

	var stop context.CancelFunc
	j.program.ctx, stop = signal.NotifyContext(context.Background(), child.StopSignals()...)
	defer stop()
	if err = j.program.find(); err == nil {
		err = j.runTests(*dir, *all)
	}
	if err == nil && j.failure != nil {
		err = j.investigate(*savePath)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return console.finish(errors.New("interrupted"), exitInterrupted)
	case console.finish(err, exitUntested) != exitOK:
		return exitUntested
	case j.failure != nil || j.testsItself && j.wrongAnswerFiles > 0:
		return exitFailed
	case j.badTests > 0:
		return exitUntested
	}
	return exitOK
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// judge runs the tests and keeps the score.
type judge struct {
	*Console
	program     program
	testsItself bool
	nameWidth   int

	passed, failed, badTests, wrongAnswerFiles int
	casesPassed                                int
	failure                                    *trial  // the first
	suspects                                   []Board // all that got a wrong answer
}

// testSource is a test that is read only when its turn comes.
type testSource struct {
	name string
	load func() (testInput, error)
}

func (j *judge) runTests(dir string, all bool) error {
	tests, err := j.listTests(dir)
	if err != nil {
		return err
	}
	j.nameWidth = len(allBoardsName)
	for _, test := range tests {
		j.nameWidth = max(j.nameWidth, len(test.name))
	}
	for _, test := range tests {
		input, err := test.load()
		if err != nil {
			j.recordBadTest(test.name, err)
			continue
		}
		result, err := j.runOne(input, input.name+" is running")
		if err != nil {
			return err
		}
		// The next file would most likely hang too, and teach nothing more.
		if j.record(result); result.status == timeLimit {
			break
		}
	}
	notRun := len(tests) - j.passed - j.failed - j.badTests
	if all && j.failed > 0 {
		notRun++
	} else if all {
		if err := j.runAllBoards(); err != nil {
			return err
		}
	}
	j.summarize(notRun, all)
	return j.stdout.Flush()
}

// runOne runs one test. A program that buffers its answers looks stuck while it
// works, so when the default limit stops one, shrinking tells which it is.
func (j *judge) runOne(input testInput, progress string) (*trial, error) {
	j.showProgress(progress)
	result, err := j.program.run(input)
	j.showProgress("")
	if err != nil || result.status != timeLimit || j.program.timeout > 0 || j.program.knownSlow || j.failure != nil {
		return result, err
	}
	if found, err := j.shrinkFailure(result); err != nil || found.conclusion != onlySlow {
		return result, err
	}
	j.program.knownSlow = true
	j.say("note: %s: the program is slow, not stuck; trying again with more time", input.name)
	return j.runOne(input, progress)
}

func (j *judge) listTests(dir string) (tests []testSource, err error) {
	if dir == "" {
		for _, file := range buildSuite() {
			tests = append(tests, testSource{file.name, func() (testInput, error) { return file, nil }})
		}
		return tests, nil
	}
	// The separator makes the walk enter dir when it is a symbolic link.
	err = filepath.WalkDir(filepath.Clean(dir)+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, ".in") {
			tests = append(tests, testSource{path, func() (testInput, error) { return j.loadTest(path) }})
		}
		return err
	})
	if err == nil && len(tests) == 0 {
		err = fmt.Errorf("%s: no test found; a test is a file named NAME.in", dir)
	}
	return tests, err
}

func (j *judge) loadTest(path string) (testInput, error) {
	input := testInput{name: path, path: path}
	for _, extension := range [...]string{".out", ".ans"} {
		candidate := strings.TrimSuffix(path, ".in") + extension
		if _, err := os.Lstat(candidate); err == nil {
			input.answerPath = candidate
		}
	}
	err := j.readTest(path, input.answerPath, false, func(c Case) {
		input.boards, input.lines = append(input.boards, c.Board), append(input.lines, c.Line)
	})
	return input, err
}

const (
	allBoardsName = "all-boards"
	// boardsPerRun bounds the input that a failure has to be shrunk from.
	boardsPerRun = 100_000
)

// runAllBoards goes from the fullest boards to the emptiest, so the first
// failure is the simplest, and stops there.
func (j *judge) runAllBoards() error {
	boards := make([]Board, 0, regularCount)
	eachRegular(func(board Board, _ Verdict) { boards = append(boards, board) })
	boards = simplestFirst(boards)
	total := &trial{testInput: testInput{name: allBoardsName, boards: boards}, status: passed}
	for done := 0; done < len(boards) && total.status == passed; done += boardsPerRun {
		part := testInput{name: fmt.Sprintf("%s-%02d", allBoardsName, done/boardsPerRun+1), boards: boards[done:min(done+boardsPerRun, len(boards))]}
		result, err := j.runOne(part, fmt.Sprintf("%s: %d%% of %s", allBoardsName, 100*done/len(boards), plural(len(boards), "board")))
		if err != nil {
			return err
		}
		if total.Took += result.Took; result.status != passed {
			total = result
		}
	}
	j.record(total)
	return nil
}
