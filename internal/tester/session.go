package tester

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/input"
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

func newSession(solve game.Solver, console *cli.Console, o options, start starter) *session {
	p := &program{solve: solve, start: start, command: o.command, memory: o.memory}
	return &session{
		options: o,
		suite:   sync.OnceValue(func() []gen.Test { return gen.Suite(solve) }),
		runner:  &runner{program: p, limits: limits{timeout: o.timeout}},
		report:  report{console: console, solve: solve, nameWidth: len("10-related-reversed")},
	}
}

// verify runs the tests, and reports a failure.
func (s *session) verify() (cli.ExitCode, error) {
	var tests folder
	if s.options.dir == "" {
		s.runSuite()
	} else {
		var err error
		if tests, err = readFolder(s.options.dir); err != nil {
			return exitUntested, err
		}
		s.runFolder(tests)
	}
	if s.options.all {
		s.runAllBoards()
	}
	if s.options.dir == "" {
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

// handOver reports a failure, and gives the user its input.
func (s *session) handOver(found finding, tests folder) error {
	s.report.showFinding(found)
	if found.fault.isLimit() {
		s.report.showAnswersSeen(s.score)
	}
	if found.fault == overTime && s.options.timeout == 0 && !s.speed.hasCause() {
		s.report.showMoreTime()
	}
	s.report.showRunning("the diagnosis")
	if d := s.inquiry.diagnose(found, s.suite); s.runner.err != nil {
		return s.runner.err
	} else if d != nil {
		s.report.showDiagnosis(d, found)
	}
	var stored string
	if found.file != nil {
		stored = found.file.path
	}
	if path := s.options.save; path != "" {
		s.report.console.Stdout.Flush() // the path may name stdout
		err := save(path, found.content(), tests)
		s.report.showSaved(path, err)
		if err == nil && files.IsRegular(path) {
			stored = path
		}
	}
	if line, ok := s.inquiry.commandToRepeat(found.trial, stored); ok {
		s.report.showCommand(line)
	} else if stored == "" {
		s.report.showHowToKeep(found.test)
	}
	return s.runner.err
}

func (s *session) run(t test) outcome {
	if s.failure != nil && s.options.timeout > 0 { // it has failed already, so a stall needs no second run
		return outcome{trial: s.runner.run(t, s.runner.limits.full(len(t.boards)))}
	}
	return s.runner.runTest(t, s.report.showSuspect)
}

func (s *session) judge(t test) outcome {
	s.report.showRunning(t.name)
	return s.weigh(s.run(t))
}

// weigh learns from an outcome, and looks into the first failure.
func (s *session) weigh(result outcome) outcome {
	if result.fault == none {
		s.runner.limits.notePass(result.Wall, len(result.boards))
	} else {
		s.report.showTest(result) // before the long search for the cause
	}
	if result.fault != none && s.failure == nil {
		s.report.showShrinking(result.trial)
		s.inquiry = newInquiry(s.runner)
		found := s.inquiry.investigate(result, s.score.passed > 0)
		s.failure = &found
	}
	s.runner.killed = result.wasKilled()
	s.countAnswers(result.trial)
	return result
}

func (s *session) countAnswers(t *trial) {
	right, wrong := s.runner.countAnswers(t)
	s.score.right, s.score.wrong = s.score.right+right, s.score.wrong+wrong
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

// explainSpeed measures a program once. A fault that those runs show counts as a failed test.
func (s *session) explainSpeed() {
	if s.speed != nil {
		return
	}
	s.report.showRunning("a look at its speed")
	s.runner.slip = nil
	speed := measure(*s.runner, s.suite())
	s.speed = &speed
	s.report.showSlowness(speed, s.suite()[len(s.suite())-1])
	if slip := s.runner.slip; slip != nil && s.failure != nil {
		s.countAnswers(slip) // so that the report does not call it right but slow
	} else if slip != nil {
		slip.name = "look-at-speed"
		s.score.tests++
		s.record(s.weigh(outcome{trial: slip}))
	}
}

func (s *session) goesOn() bool { return s.failure == nil && s.runner.err == nil }

// runSuite runs the tests that need little search first, so that a slow program
// has its rules checked, and hears why it is slow, before the long wait.
func (s *session) runSuite() {
	tests := s.suite()
	s.score.tests = len(tests)
	s.report.showHeading(s.options.command)
	for _, cheap := range [...]bool{true, false} {
		for _, file := range tests {
			if file.IsCheap() == cheap && s.goesOn() {
				s.record(s.judge(test{name: file.Name, boards: file.Boards}))
			}
		}
		if cheap && s.goesOn() {
			s.explainSpeed()
		}
	}
}

// layout is a way in which the judge's data may differ from the suite's.
type layout struct {
	name                      string
	rowEnd, boardEnd, lastEnd string // after rows 1 to 3, after row 4, and after the input's last row
}

var otherLayouts = [...]layout{
	{"CRLF line ends", "\r\n", "\r\n", "\r\n"},
	{"a blank line after each board", "\n", "\n\n", "\n\n"},
	{"a space after each row", " \n", " \n", " \n"},
	{"no line end after the last row", "\n", "\n", ""},
}

// tryLayouts follows all tests, since a program that hangs on one is killed, and may leave a lock.
func (s *session) tryLayouts() {
	for _, other := range otherLayouts {
		if s.goesOn() {
			s.tryLayout(other)
		}
	}
}

// tryLayout fails no program, since the judge's data is not known.
func (s *session) tryLayout(l layout) {
	boards := slices.Concat(easyBoards, easyBoards, easyBoards)
	var records []string
	for _, board := range boards {
		records = append(records, strings.ReplaceAll(board.String(), "/", l.rowEnd))
	}
	written := test{boards: boards, file: &savedFile{content: []byte(strings.Join(records, l.boardEnd) + l.lastEnd)}}
	if result := s.runner.run(written, s.runner.limits.usual(len(boards))); result.fault != none {
		s.report.showLayoutFault(l, result.fault)
	}
}

// runFolder runs every test, as CI expects. A time limit ends it where each
// further one would take minutes, or where even an easy board is over it.
func (s *session) runFolder(f folder) {
	remarks := &input.Remarks{Say: s.report.console.Say}
	defer remarks.Total()
	s.score.tests = len(f.tests)
	s.report.showFolder(f)
	s.report.showHeading(s.options.command)
	for _, paths := range f.tests {
		t, err := paths.load(s.runner.solve, remarks)
		if err != nil {
			s.score.bad++
			s.score.juryWrong = s.score.juryWrong || errors.As(err, new(check.JuryError))
			s.report.showBadTest(paths.name, err)
			continue
		}
		result := s.judge(t)
		s.record(result)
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
		result := s.judge(test{name: name, boards: boards[done:min(done+boardsPerRun, len(boards))]})
		if !s.goesOn() {
			s.record(result)
			return
		} else if result.killedAt > 0 {
			s.report.showTest(result)
		}
		total.Result = worstOf(total.Result, result.Result)
	}
	s.record(outcome{trial: total})
}
