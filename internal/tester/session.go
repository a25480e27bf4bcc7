package tester

import (
	"sync"

	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/gen"
)

// session decides what is run, and hands the results to the report.
type session struct {
	options options
	suite   func() []gen.Test
	runner  *runner
	report  report
	score   score
	inquiry *inquiry  // into the first test that failed,
	failure *finding  // and what it found
	speed   *slowness // nil until it has been looked at
}

func newSession(solve game.Solver, console *cli.Console, o options, start starter) *session {
	p := &program{solve: solve, start: start, command: o.command, memory: o.memory}
	return &session{
		options: o,
		suite:   sync.OnceValue(func() []gen.Test { return gen.Suite(solve) }),
		runner:  &runner{program: p, limits: limits{timeout: o.timeout}},
		report:  report{console: console, solve: solve},
	}
}

// verify runs the tests, and reports a failure.
func (s *session) verify() (cli.ExitCode, error) {
	var tests folder
	if s.options.dir == "" {
		s.runSuite()
	} else {
		var err error
		if tests, err = readFolder(s.options.dir, s.options.programPath()); err != nil {
			return exitUntested, err
		}
		s.runFolder(tests)
	}
	if s.options.all {
		s.runAllBoards()
	}
	if s.options.dir == "" && s.goesOn() {
		s.tryLayouts()
	}
	if s.runner.err != nil {
		return exitUntested, s.runner.err
	}
	s.report.showSummary(s.score, s.options)
	switch {
	case s.failure != nil:
		return cli.Failure, s.handOver(*s.failure, tests)
	case s.score.juryWrong && s.options.testsItself:
		return cli.Failure, nil
	case s.score.bad > 0:
		return exitUntested, nil
	}
	return cli.Success, nil
}

// takeTest gives a test all the runs that its verdict needs.
func (s *session) takeTest(t test) outcome {
	s.report.showRunning(t.name)
	if s.failure != nil && s.options.timeout > 0 { // it has failed already, so a stall needs no second run
		return s.learnFromRun(outcome{trial: s.runner.runOnce(t, s.runner.limits.full(len(t.boards)))})
	}
	return s.learnFromRun(s.runner.runUnderTimeRule(t, s.report.showSuspect))
}

// learnFromRun is for each run that decides, of which -all has 35. It looks into the first failure.
func (s *session) learnFromRun(result outcome) outcome {
	if result.fault == none {
		s.runner.limits.notePass(result.Wall, len(result.boards))
		s.score.right += len(result.boards)
	} else {
		s.score.countAnswers(s.runner.answersOf(result.trial))
		s.report.showTest(result) // before the long search for the cause
	}
	if result.fault != none && s.failure == nil {
		s.report.showShrinking(result.trial)
		s.inquiry = newInquiry(s.runner)
		found := s.inquiry.investigate(result, s.score.passed > 0)
		if s.options.dir == "" { // a user's own board may show a fault of its own, and -save may replace it
			found = s.inquiry.preferFuller(found, result.trial, s.suite())
		}
		s.failure = &found
	}
	s.runner.killed = result.wasKilled()
	return result
}

// finishTest is for each whole test, after learnFromRun. It gives the test its place in the score.
func (s *session) finishTest(result outcome) {
	if s.runner.err != nil {
		return
	}
	s.score.countTest(result.trial)
	if result.fault == none {
		s.report.showTest(result) // a failure's row was shown before its inquiry
	} else if result.fault == overTime {
		s.explainTimeLimit(result.test)
	}
}

// explainTimeLimit is the look at speed that follows a test's time limit.
func (s *session) explainTimeLimit(t test) {
	run := s.explainSpeed()
	if run == nil {
		return
	}
	// That run may have outlasted -timeout, so its repeat may too.
	if faulty := s.runner.withoutTimeout().rerunIfInDoubt(t, run); faulty != nil {
		s.failExtraRun(faulty)
	}
}

func (s *session) goesOn() bool { return s.failure == nil && s.runner.err == nil }
