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

func (s *score) countTest(t *trial) {
	if t.fault != none {
		s.failed++
		return
	}
	s.passed++
	s.cases += len(t.boards)
	s.worst = worstOf(s.worst, t.Result)
}
