package tester

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/gen"
)

// session runs the tests and keeps the score.
type session struct {
	*runner
	*report
	failures []*trial
	stall    *finding      // what was found of the first time limit
	closing  time.Duration // once a run has been stopped: when to give up the rest
}

func newSession(solve game.Solver, console *cli.Console, o options, start func(child.Job) (child.Result, error)) *session {
	return &session{
		runner: &runner{solve: solve, start: start, command: o.command, memory: o.memory, limits: limits{timeout: o.timeout}},
		report: &report{Console: console, nameWidth: len("10-related-reversed")},
	}
}

// verify runs the tests, and looks into a failure.
func (s *session) verify(o options) (cli.ExitCode, error) {
	tests, juryWrong := 0, false
	if o.dir == "" {
		s.showHeading(o.command)
		for _, file := range gen.Suite(s.solve) {
			s.runTest(test{name: file.Name, boards: file.Boards})
			tests++
		}
	} else {
		found, err := readFolder(o.dir)
		if err != nil {
			return exitUntested, err
		} else if files.IsOneOf(o.save, found.paths...) {
			return exitUntested, fmt.Errorf("-save would overwrite %s, a test of -dir", o.save)
		}
		tests, juryWrong = len(found.tests), s.runFolder(found, o)
	}
	if o.all {
		tests++
	}
	if o.all && len(s.failures) == 0 {
		s.runAllBoards()
	}
	if s.err != nil {
		return exitUntested, s.err
	}
	s.showSummary(tests, o)
	switch {
	case len(s.failures) > 0:
		return cli.Failure, s.investigate(o.save)
	case juryWrong && o.testsItself:
		return cli.Failure, nil
	case s.bad > 0:
		return exitUntested, nil
	}
	return cli.Success, nil
}

// After one test has been stopped, those with few empty cells are still run, so
// that a slow program has its rules checked.
const (
	fewEmptyCells = 8
	closingTime   = 15 * time.Second // for all such tests
)

func needsSearch(board game.Board) bool { return board.Position().Empty().Count() > fewEmptyCells }

func (s *session) runTest(t test) {
	switch {
	case s.closing == 0:
		s.record(s.runFully(t))
	case s.elapsed < s.closing && !slices.ContainsFunc(t.boards, needsSearch):
		s.record(s.runBriefly(t))
	}
}

// runFully returns the run of the test, and any failure seen in a part of it.
func (s *session) runFully(t test) (whole, part *trial) {
	s.ShowProgress(t.name + " is running")
	whole = s.run(t, s.limits.first(len(t.boards)))
	if whole.fault == overTime && len(s.failures) > 0 {
		s.markStopped(whole) // finding out why would take long, and change no verdict
	} else if whole.fault == overTime {
		whole, part = s.lookIntoStall(whole)
	}
	if whole.fault == none {
		s.limits.slowestPass = max(s.limits.slowestPass, whole.Wall)
	} else if whole.Ending == child.TimedOut {
		s.closing = s.elapsed + closingTime
	}
	if s.stall != nil && s.stall.blame == setUp {
		s.closing = s.elapsed
	}
	return whole, part
}

func (s *session) lookIntoStall(stalled *trial) (whole, part *trial) {
	s.ShowProgress(stalled.name + " was stopped; looking for the reason")
	found := s.explainStall(stalled)
	if found.fault != overTime {
		s.markStopped(stalled)
		return stalled, found.trial
	}
	if found.blame == unknown {
		s.ShowProgress(stalled.name + " is running again")
		again := s.run(stalled.test, s.limits.second(len(stalled.boards)))
		switch {
		case again.fault == overTime:
			stalled, found.trial = again, again
		case again.fault == none && s.limits.timeout > 0: // the user's limit holds for every run
			found.story = "A second run of the test passed, in " + seconds(again.Wall) + "."
		default:
			return again, nil
		}
	}
	s.stall = &found
	return stalled, nil
}

// markStopped withdraws a time limit that is neither the user's nor confirmed.
func (s *session) markStopped(t *trial) {
	if s.limits.timeout == 0 {
		t.fault = stopped
	}
}

func (s *session) runBriefly(t test) (whole, part *trial) {
	s.ShowProgress(t.name + " is running")
	whole = s.run(t, s.limits.brief())
	if whole.fault != overTime {
		return whole, nil
	}
	if s.limits.brief() != s.limits.first(1) {
		whole.fault = stopped
	}
	part = s.inParts(t.boards, briefTime, func(alone *trial) *trial { return alone }).failed
	if part != nil && part.fault == overTime {
		part = nil
	}
	return whole, part
}

func (s *session) record(whole, part *trial) {
	if s.err != nil {
		return
	}
	s.showTest(whole, part)
	for _, t := range [...]*trial{whole, part} {
		if t != nil && t.fault != none && t.fault != stopped {
			s.failures = append(s.failures, t)
		}
	}
}

const (
	allBoardsName = "all-boards"
	// boardsPerRun bounds the input that a failure has to be shrunk from.
	boardsPerRun = 100_000
)

// runAllBoards goes from the fullest boards to the emptiest, so the first
// failure is the simplest, and stops there. A pass shows the worst run's figures.
func (s *session) runAllBoards() {
	boards := make([]game.Board, 0, gen.RegularCount)
	gen.EachRegular(func(board game.Board) { boards = append(boards, board) })
	boards = simplestFirst(boards)
	total := &trial{test: test{name: allBoardsName, boards: boards}}
	for done := 0; done < len(boards); done += boardsPerRun {
		name := fmt.Sprintf("%s-%02d", allBoardsName, done/boardsPerRun+1)
		whole, part := s.runFully(test{name: name, boards: boards[done:min(done+boardsPerRun, len(boards))]})
		if whole.fault != none {
			s.record(whole, part)
			return
		}
		total.CPU, total.Peak = max(total.CPU, whole.CPU), max(total.Peak, whole.Peak)
		total.Stderr = cmp.Or(total.Stderr, whole.Stderr)
	}
	s.record(total, nil)
}
