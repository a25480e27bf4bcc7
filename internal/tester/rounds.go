package tester

import (
	"errors"
	"fmt"

	"ttt4/internal/check"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/input"
	"ttt4/internal/tester/pick"
)

// runSuite runs the tests that need little search first, so that a slow program
// has its rules checked, and hears why it is slow, before the long wait.
func (s *session) runSuite() {
	tests := s.suite()
	s.score.tests = len(tests)
	s.report.showHeading(s.options.command)
	for _, cheap := range [...]bool{true, false} {
		for _, file := range tests {
			if pick.IsCheap(file) == cheap && s.goesOn() {
				s.finishTest(s.takeTest(test{name: file.Name, boards: file.Boards}))
			}
		}
		if cheap && s.goesOn() {
			if faulty := s.explainSpeed(); faulty != nil {
				s.failExtraRun(faulty)
			}
		}
	}
}

// explainSpeed measures a program once. It returns the first of those runs that showed a fault, if one did.
func (s *session) explainSpeed() (faulty *trial) {
	if s.speed != nil {
		return nil
	}
	s.report.showRunning("a look at its speed")
	speed, faulty := measure(*s.runner, s.suite())
	s.speed = &speed
	s.report.showSlowness(speed, s.suite()[len(s.suite())-1])
	return faulty
}

// failExtraRun counts a faulty run of the look at speed as a test that failed.
func (s *session) failExtraRun(faulty *trial) {
	faulty.name = "extra-run"
	s.score.tests++
	s.finishTest(s.learnFromRun(outcome{trial: faulty}))
}

// runFolder runs every test, as CI expects. A time limit ends it where each
// further one would take minutes, or where even an easy board is over it.
func (s *session) runFolder(f folder) {
	remarks := &input.Remarks{Say: s.report.console.Say}
	defer remarks.Total()
	s.score.tests = len(f.tests)
	for _, note := range f.notes {
		s.report.showNote(note)
	}
	s.report.showHeading(s.options.command)
	for _, paths := range f.tests {
		t, err := paths.load(s.runner.solve, remarks)
		if err != nil {
			s.score.bad++
			s.score.juryWrong = s.score.juryWrong || errors.As(err, new(check.JuryError))
			s.report.showBadTest(paths.name, err)
			continue
		}
		result := s.takeTest(t)
		s.finishTest(result)
		if paths.answer == "" {
			s.score.unanswered++
		}
		if s.runner.err != nil || result.fault == overTime && (s.options.timeout == 0 || s.failure.finishesNothing()) {
			return
		}
	}
}

// boardsPerRun bounds the input that a failure has to be shrunk from.
const boardsPerRun = 100_000

// runAllBoards goes from the fullest boards to the emptiest, so the first
// failure is the simplest. A pass shows the worst run's figures.
func (s *session) runAllBoards() {
	s.score.tests++
	if !s.goesOn() {
		return
	}
	boards := make([]game.Board, 0, gen.RegularCount)
	gen.EachRegular(func(board game.Board) { boards = append(boards, board) })
	boards = simplestFirst(boards)
	total := &trial{test: test{name: "all-boards", boards: boards}}
	for done := 0; done < len(boards); done += boardsPerRun {
		name := fmt.Sprintf("%s-%02d", total.name, done/boardsPerRun+1)
		result := s.takeTest(test{name: name, boards: boards[done:min(done+boardsPerRun, len(boards))]})
		if !s.goesOn() {
			s.finishTest(result)
			return
		} else if result.stalled != nil {
			s.report.showTest(result)
		}
		total.Result = worstOf(total.Result, result.Result)
	}
	s.finishTest(outcome{trial: total})
}
