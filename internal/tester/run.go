package tester

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

// testInput is what a program is given in one run.
type testInput struct {
	name   string
	boards []game.Board
	// A test from a file is given as it was saved, and any other as records.
	path, answerPath string
	lines            []int
}

func (in testInput) open() (io.ReadCloser, error) {
	if in.path != "" {
		return os.Open(in.path)
	}
	return io.NopCloser(bytes.NewReader(game.Records(in.boards))), nil
}

func (in testInput) caseAt(i int) input.Case {
	if in.path != "" {
		return input.Case{Board: in.boards[i], Number: i + 1, Line: in.lines[i]}
	}
	return input.Case{Board: in.boards[i], Number: i + 1, Line: game.Side*i + 1}
}

// runStatus is the judge's verdict on one run.
type runStatus string

const (
	passed       runStatus = "ok"
	wrongAnswer  runStatus = "wrong answer"
	timeLimit    runStatus = "time limit"
	runtimeError runStatus = "runtime error"
)

// trial is one run of a program, judged.
type trial struct {
	testInput
	child.Result
	status   runStatus
	fault    string          // what went wrong, in words
	mismatch *check.Mismatch // these two are set only for a wrong answer
	wrong    []game.Board
	shrunk   *finding
}

// brief is the fault and, where it has one, its case.
func (t *trial) brief() string {
	if t.mismatch == nil || t.mismatch.Extra() || len(t.boards) == 1 {
		return t.fault
	}
	return fmt.Sprintf("case %d: %s", t.mismatch.Number, t.fault)
}

// program is the solution under test.
type program struct {
	solve       game.Solver
	ctx         context.Context
	command     []string
	timeout     time.Duration // zero unless the user set one
	slowestPass time.Duration
	knownSlow   bool
}

// find checks that the command can be run. No command means ttt4 itself.
func (p *program) find() error {
	if len(p.command) == 0 {
		self, err := os.Executable()
		p.command = []string{self}
		return err
	}
	name := p.command[0]
	_, err := exec.LookPath(name)
	if err == nil {
		return nil
	}
	cause := "no such program"
	switch info, statErr := os.Stat(name); {
	case statErr != nil && strings.Contains(name, " "):
		cause += "; there is no shell, so give each argument as a word of its own"
	case statErr != nil:
	case info.IsDir():
		cause = "it is a folder; for a folder of tests, use -dir"
	case info.Mode()&0o111 != 0 || errors.Is(err, exec.ErrDot):
		cause = "it is not on the PATH; write ./" + name
	default:
		cause = "it is not executable; compile it, or put its interpreter first"
	}
	return fmt.Errorf("cannot run %s: %s", name, cause)
}

// basePatience is a variable so that tests need not wait as long.
var basePatience = 10 * time.Second

// slowFactor is how many times more patience a slow program gets.
const slowFactor = 10

// patience is how long the program may go without a new answer. It grows with
// the input and with the program's past times, for those that answer only at the end.
func (p *program) patience(boards int) time.Duration {
	wait := basePatience + time.Duration(boards)*100*time.Microsecond
	if p.knownSlow {
		wait *= slowFactor
	}
	return (wait + 2*p.slowestPass).Round(time.Second)
}

// run runs the program once, and compares its answers as they come.
func (p *program) run(test testInput) (*trial, error) {
	stdin, err := test.open()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	job := child.Job{Command: p.command, Stdin: stdin, TimeLimit: p.timeout, MaxOutput: 1<<20 + 64*int64(len(test.boards))}
	if p.timeout == 0 {
		job.TimeLimit = p.patience(len(test.boards))
	}
	var mismatch *check.Mismatch
	var wrong []game.Board
	job.Read = func(stdout io.Reader, restartClock func()) {
		answered := false
		sheet := check.NewSheet(p.solve, text.BeforeEachRead(stdout, func() error {
			if answered && p.timeout == 0 {
				restartClock()
			}
			answered = false
			return nil
		}), check.Style{})
		for i, board := range test.boards {
			if !sheet.Mark(test.caseAt(i)) {
				wrong = append(wrong, board)
			}
			answered = true
		}
		mismatch, _ = sheet.Finish() // a pipe that fails has ended
	}

	t := &trial{testInput: test, status: passed}
	t.Result, err = child.Run(p.ctx, job)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOEXEC) { // though find has seen the file
		return nil, fmt.Errorf("cannot run %s: if it is a script, its #! line is missing, wrong or ends in CR; put its interpreter first", p.command[0])
	} else if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", p.command[0], err)
	}
	// A crash or a timeout loses buffered output, so it says nothing of the answers.
	switch {
	case t.Ending == child.TimedOut && p.timeout == 0:
		t.status, t.fault = timeLimit, fmt.Sprintf("no new answer and no exit for %v", job.TimeLimit)
	case t.Ending == child.TimedOut:
		t.status, t.fault = timeLimit, fmt.Sprintf("still running after %v", job.TimeLimit)
	case t.Ending == child.Failed:
		t.status, t.fault = runtimeError, t.Status
	case t.Ending == child.Flooded && (mismatch == nil || mismatch.Found == ""):
		t.status, t.fault = wrongAnswer, "over 1 MiB of blank space in the output"
	case mismatch != nil:
		t.status, t.fault, t.mismatch, t.wrong = wrongAnswer, mismatch.String(), mismatch, wrong
	default:
		p.slowestPass = max(p.slowestPass, t.Took)
	}
	return t, nil
}
