package tester

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestAProgramWithASmallArrayIsDiagnosed(t *testing.T) {
	program := fake{answer: func(boards []game.Board, i int) string {
		if i >= 1_000 {
			return ""
		}
		return says("Win", isDraw)(boards, i)
	}}
	kit.Contains(t, program.transcript(t, options{}), "Diagnosis: it prints Win in place of Draw")
}

func TestASurveyThatFailsIsShown(t *testing.T) {
	// As in Java, when a thread dies and the program exits 0.
	report := transcriptOf(t, options{}, func(job child.Job) (child.Result, error) {
		if boards := kit.Boards(string(job.Input)); len(boards) > 400 && len(boards) < 500 {
			return child.Result{Stderr: "java.lang.StackOverflowError"}, nil
		}
		return fake{answer: says("Win", isDraw)}.start(job)
	})
	kit.Contains(t, report, "No rule was looked for", "A run on 4", "Its stderr: java.lang.StackOverflowError")
	kit.Lacks(t, report, "No rule was found", "Each board needs one answer")
}

func TestASurveyWithTooManyAnswersPointsAtLineEnds(t *testing.T) {
	// As with scanf("%c"): a board of 20 characters is a board and a quarter.
	report := transcriptOf(t, options{}, func(job child.Job) (child.Result, error) {
		job.Input = []byte(strings.ReplaceAll(string(job.Input), "\n", "_"))
		return fake{answer: says("Draw", isAny)}.start(job)
	})
	kit.Contains(t, report, "did not end well: 623 answers for 499 boards. Each board needs one answer",
		"Look for line ends that are read as cells.")
}

func TestRightWordsInTheWrongOrder(t *testing.T) {
	drawsFirst := fake{answer: func(boards []game.Board, i int) string {
		others := slices.DeleteFunc(slices.Clone(boards), isDraw)
		if draws := len(boards) - len(others); i >= draws {
			return kit.Solve(others[i-draws].Position()).String()
		}
		return "Draw"
	}}
	report := drawsFirst.transcript(t, options{})
	kit.Contains(t, report, "Shrunk to 2 boards", "right words in the wrong order", "| fake"+child.ShellPipe)
	kit.Lacks(t, report, "right alone")
}

func TestASlowWrongProgramIsReportedWithinAMinute(t *testing.T) {
	for cost, want := range map[time.Duration]string{
		second / 20: "Diagnosis: it prints Win in place of Lose", second / 5: "No rule was looked for",
	} {
		program := fake{cost: each(cost), answer: says("Win", func(b game.Board) bool { return !isDraw(b) }), flushes: true}
		var out strings.Builder
		s := runSuite(program.start, options{}, &out)
		kit.Must(t, s.handOver(*s.failure, folder{}))
		kit.Contains(t, out.String(), want)
		if took := s.inquiry.took(); took > time.Minute {
			t.Errorf("the runs after the failure would take %v", took)
		}
	}
}

func TestTheAnswersToAllTestsButTheLargestAreKept(t *testing.T) {
	largest := suiteBoards("many")
	kept := fake{}.test(options{}).runner.kept
	isStartOfLargest := func(at int) bool { return kept[at].Board == largest[0] && kept[at+1].Board == largest[1] }
	for at := range len(kept) - 1 {
		if isStartOfLargest(at) {
			return // it runs last
		}
	}
	t.Fatalf("the %d answers that are kept end before the largest test", len(kept))
}

func TestTheAnswersKeptAreBounded(t *testing.T) {
	many := suiteBoards("many")
	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, fake{}.start)
	s.runner.runBoards(many, limit{time: forever})
	kit.Equal(t, "after right answers", len(s.runner.kept), mostKept)
	s.runner.start = fake{answer: says("Draw", isAny)}.start
	s.runner.runBoards(many, limit{time: forever})
	kit.Equal(t, "after wrong ones", len(s.runner.kept), 2*mostKept)
	kit.Equal(t, "whether the last is wrong", s.runner.kept[2*mostKept-1].IsWrong(), true)
}

func TestTimeoutBoundsEveryRunThatFollowsAWrongAnswer(t *testing.T) {
	hangsOnMany := func(number int, _ game.Board) time.Duration { return forever * time.Duration(number/50) }
	program := fake{cost: hangsOnMany, answer: says("Draw", isAny)}
	var longest time.Duration
	report := transcriptOf(t, options{timeout: second}, func(job child.Job) (child.Result, error) {
		longest = max(longest, job.TimeLimit)
		return program.start(job)
	})
	kit.Contains(t, report, "No rule was looked for", "more did not end well: stopped at 1.00s")
	kit.Equal(t, "the longest limit", longest, second)
}

func TestASlowProgramIsDiagnosedUnderTimeout(t *testing.T) {
	for _, startUp := range []time.Duration{0, 2 * second} {
		program := fake{startUp: startUp, cost: each(4 * time.Millisecond), answer: says("Draw", isAny)}
		s := program.test(options{timeout: startUp + second})
		kit.Contains(t, s.inquiry.diagnose(*s.failure, suite).fit.Rule, "prints Draw for every board tried")
		kit.AtLeast(t, "seconds to spare", int((time.Minute - s.inquiry.took()).Seconds()), 0)
	}
}

func TestASlowStarterIsSurveyedInOneRun(t *testing.T) {
	s := fake{startUp: 6 * second, answer: says("Win", isDraw)}.test(options{})
	before := s.inquiry.took()
	kit.Equal(t, "the rule", s.inquiry.diagnose(*s.failure, suite).fit.Rule, "prints Win in place of Draw")
	kit.Equal(t, "the survey's time", (s.inquiry.took() - before).Round(second), 6*second)
}

func TestOneRunIsForAStartOfOverASecond(t *testing.T) {
	for startUp, want := range map[time.Duration]int{900 * time.Millisecond: 6, 1100 * time.Millisecond: 1} {
		s := fake{startUp: startUp, answer: says("Win", isDraw)}.test(options{})
		var jobs []child.Job
		s.inquiry.start = noteJobs(&jobs, s.inquiry.start)
		s.inquiry.diagnose(*s.failure, suite)
		kit.Equal(t, fmt.Sprint("the survey's runs after a start of ", startUp), len(jobs), want)
	}
}

func TestASurveyThatRunsOutOfTimeAfterEnoughAnswersBlamesNoRun(t *testing.T) {
	report := fake{cost: each(second / 40), answer: says("Draw", isAny)}.transcript(t, options{})
	kit.Contains(t, report, "Diagnosis: it prints Draw for every board tried")
	kit.Lacks(t, report, "did not end well")
}

func TestTheTimeBeforeAFailureIsNotTakenFromItsDiagnosis(t *testing.T) {
	late := suiteBoards("longest-games")[0]
	program := fake{cost: costs(second/100, 4*second, isOpening), flushes: true, answer: says("Draw", is(late))}
	s := program.test(options{})
	kit.AtLeast(t, "seconds of runs", int(s.runner.elapsed.Seconds()), 60)
	kit.Equal(t, "whether the survey ran out of time", s.inquiry.diagnose(*s.failure, suite).mishap != nil, false)
}

func TestASurveyThatUsedUpItsTimeIsNotTriedAgain(t *testing.T) {
	hangsOnMany := func(number int, _ game.Board) time.Duration { return forever * time.Duration(number/200) }
	report := fake{cost: hangsOnMany, answer: says("Draw", isAny)}.transcript(t, options{})
	kit.Contains(t, report, "No rule was looked for", "A run on 4")
}

func TestAFalseLineIsPointedOutOnTheBoardThatIsShown(t *testing.T) {
	for name, c := range map[string]struct{ solution, board, answer, line string }{
		"round an edge":     {"wraps its rows", "XOXO/XOXX/OXOO/OXOX", "Lose", "O has c3-d3-a4"},
		"across a gap":      {"counts across a gap", "XOXO/XOXX/OXOX/OXO_", "Lose", "X has a2-c2-d2"},
		"both have one":     {"counts across a gap", "XOXO/XOXX/OXOO/OXOX", "Win", "X has a2-c2-d2"},
		"one move makes it": {"wrapped line for X", "XOX_/OOXX/X_OO/OXOX", "Win", "X's move d1 makes d1-a3-b4"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			s := runContents(t, inProcess(c.solution), options{}, &out, string(game.Records(kit.Boards(c.board))))
			report := joined(out.String())
			kit.Equal(t, "the board that is shown", s.failure.boards[0].String(), c.board)
			kit.Contains(t, report, `found "`+c.answer+`" Diagnosis: it counts `)
			kit.Contains(t, report, ". On the board above, "+c.line+". A solver with")
		})
	}
}

func TestNoFalseLineIsPointedOutForAMissedOne(t *testing.T) {
	kit.Contains(t, transcriptOf(t, options{}, inProcess("missing line")), "does not count d2-c3-b4 as a line. A solver with")
}

func TestNoFalseLineIsPointedOutAmongSeveralBoards(t *testing.T) {
	s := runSuite(inProcess("counts across a gap"), options{}, io.Discard)
	d, board := s.inquiry.diagnose(*s.failure, suite), s.failure.boards[0]
	for _, boards := range [][]game.Board{{board}, {board, easyBoards[0]}} {
		var out strings.Builder
		r := report{console: cli.NewConsole(nil, &out, &out)}
		r.showDiagnosis(d, finding{trial: s.runner.runBoards(boards, limit{time: second}), cause: shrunk})
		kit.Equal(t, out.String(), strings.Contains(out.String(), "On the board above"), len(boards) == 1)
	}
}
