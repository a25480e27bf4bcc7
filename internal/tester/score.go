package tester

import (
	"cmp"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/mistake"
)

// score is what the tests have shown so far.
type score struct {
	tests, passed, failed, bad int
	unanswered                 int          // tests with no answer file
	cases                      int          // in the tests that passed
	right, wrong               int          // answers, in any test
	worst                      child.Result // of their runs
	juryWrong                  bool         // an answer file disagrees with the solver
}

// worstOf has the higher figures of two runs, and the later stderr.
func worstOf(a, b child.Result) child.Result {
	return child.Result{
		Wall: max(a.Wall, b.Wall), CPU: max(a.CPU, b.CPU), Peak: max(a.Peak, b.Peak),
		Stderr: cmp.Or(b.Stderr, a.Stderr),
	}
}

// countAnswers leaves out missing answers, and other words.
func (s *score) countAnswers(answers []mistake.Answer) {
	for _, answer := range answers {
		if !answer.IsWrong() {
			s.right++
		} else if answer.Given != game.Unsolved {
			s.wrong++
		}
	}
}

func (s *session) record(result outcome) {
	if s.runner.err != nil {
		return
	}
	if result.fault == none {
		s.report.showTest(result)
	}
	if result.fault == overTime {
		s.explainSpeed()
	}
	if result.fault != none {
		s.score.failed++
		return
	}
	s.score.passed++
	s.score.cases += len(result.boards)
	s.score.worst = worstOf(s.score.worst, result.Result)
}
