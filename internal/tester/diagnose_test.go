package tester

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/state"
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
	kit.Contains(t, report, "No rule was looked for", "no full set of answers to 4", "Its stderr: java.lang.StackOverflowError")
	kit.Lacks(t, report, "No rule was found")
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

func TestALateFailureIsCutAfterItsFirstWrongAnswer(t *testing.T) {
	// Two boards share a key. Sorted by their marks, they would come last of 135,659.
	many := suite()[11].Boards
	first := slices.IndexFunc(many, func(b game.Board) bool { return b.Marks() == 5 })
	later := 5_000 + slices.IndexFunc(many[5_000:], func(b game.Board) bool { return b.Marks() == 5 && !isDraw(b) })
	program := fake{cost: each(40 * time.Microsecond), answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return b == many[later] && slices.Contains(boards[:i], many[first]) })(boards, i)
	}}
	s := program.runFiles(t, options{}, io.Discard, many)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, allNeeded, 2})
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

func TestTheFailingBoardIsShownBeforeAnyFurtherRun(t *testing.T) {
	var out strings.Builder
	var shown []string // at the start of each run
	runSuite(func(job child.Job) (child.Result, error) {
		shown = append(shown, out.String())
		return fake{answer: says("Draw", isAny)}.start(job)
	}, options{}, &out)
	kit.Contains(t, shown[1], "case 1, "+suite()[0].Boards[0].String()+": expected Win")
}

func TestTheAnswersKeptAreBounded(t *testing.T) {
	many := suite()[11].Boards
	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, fake{}.start)
	s.runner.try(many, limit{time: forever})
	kit.Equal(t, "after right answers", len(s.runner.kept), mostKept)
	s.runner.start = fake{answer: says("Draw", isAny)}.start
	s.runner.try(many, limit{time: forever})
	kit.Equal(t, "after wrong ones", len(s.runner.kept), 2*mostKept)
	kit.Equal(t, "whether the last is wrong", s.runner.kept[2*mostKept-1].IsWrong(), true)
}

func TestOutputIsTidyOnlyWithOneBareWordALine(t *testing.T) {
	for out, want := range map[string]bool{
		"Win\nDraw\n": false, "Win\r\nDraw\r\n": false, "Win\nDraw": false,
		"Win \nDraw\n": true, "Win Draw\n": true, "\tWin\n": true, "\nWin\n": true, "Win\n\n": true,
		"Win\r\n\r\n": true, "Win\rDraw\r": true, "\uFEFFWin\n": true,
	} {
		kit.Equal(t, out, (&trial{Result: child.Result{Stdout: []byte(out)}}).isUntidy(), want)
	}
}

func TestShrinkingKeepsToOneKindOfCrash(t *testing.T) {
	s := runSuite(func(job child.Job) (child.Result, error) {
		switch boards := kit.Boards(string(job.Input)); {
		case slices.Equal(boards, suite()[0].Boards):
			return fake{}.start(job)
		case len(boards) < 3:
			return child.Result{Ending: child.Failed, Status: "exit status 1"}, nil
		}
		return child.Result{Ending: child.Failed, Status: "signal: segmentation fault"}, nil
	}, options{}, io.Discard)
	kit.Equal(t, "the finding", gistOf(s), gist{crash, allNeeded, 3})
}

func TestAFailureIsConfirmedMoreThanOnce(t *testing.T) {
	runs := 0
	r := runnerOf(fake{crashes: func(child.Job) bool { runs++; return runs < 4 }}.start)
	s := search{inquiry: newInquiry(r), original: r.try(easyBoards, limit{time: second})}
	kit.Equal(t, "a failure that comes only twice more", s.confirm(s.original.test), nil)
}

func TestThePrintedCommandGivesTheAnswersThatWereShown(t *testing.T) {
	// From a pipe it is wrong too, but with another word.
	r := runnerOf(func(job child.Job) (child.Result, error) {
		if job.Way == child.FromPipe {
			return fake{answer: says("Lose", isAny)}.start(job)
		}
		return fake{answer: says("Draw", isAny)}.start(job)
	})
	failed := r.try(easyBoards[:1], limit{time: second})
	line, _ := newInquiry(r).commandToRepeat(failed, "a.in")
	kit.Equal(t, "the command", line, child.ShellLine(child.Job{Command: r.command, Way: child.FromFile}, "a.in"))
}

func TestTimeoutBoundsEveryRunThatFollowsAWrongAnswer(t *testing.T) {
	hangsOnMany := func(number int, _ game.Board) time.Duration { return forever * time.Duration(number/50) }
	program := fake{cost: hangsOnMany, answer: says("Draw", isAny)}
	var longest time.Duration
	report := transcriptOf(t, options{timeout: second}, func(job child.Job) (child.Result, error) {
		longest = max(longest, job.TimeLimit)
		return program.start(job)
	})
	kit.Contains(t, report, "No rule was looked for", "more: stopped at 1.00s")
	kit.Equal(t, "the longest limit", longest, second)
}

func TestASlowProgramIsDiagnosedUnderTimeout(t *testing.T) {
	for _, startUp := range []time.Duration{0, 2 * second} {
		program := fake{startUp: startUp, cost: each(4 * time.Millisecond), answer: says("Draw", isAny)}
		s := program.test(options{timeout: startUp + second})
		kit.Contains(t, s.inquiry.diagnose(*s.failure, suite).fit.Rule, "prints Draw in place of Win")
		kit.AtLeast(t, "seconds to spare", int((time.Minute - s.inquiry.took()).Seconds()), 0)
	}
}

func TestASlowStarterIsSurveyedInOneRun(t *testing.T) {
	s := fake{startUp: 6 * second, answer: says("Win", isDraw)}.test(options{})
	before := s.inquiry.took()
	kit.Equal(t, "the rule", s.inquiry.diagnose(*s.failure, suite).fit.Rule, "prints Win in place of Draw")
	kit.Equal(t, "the survey's time", (s.inquiry.took() - before).Round(second), 6*second)
}

func TestASurveyThatRunsOutOfTimeAfterEnoughAnswersBlamesNoRun(t *testing.T) {
	report := fake{cost: each(second / 40), answer: says("Draw", isAny)}.transcript(t, options{})
	kit.Contains(t, report, "Diagnosis: it prints Draw in place of Win")
	kit.Lacks(t, report, "no full set of answers")
}

func TestTheTimeBeforeAFailureIsNotTakenFromItsDiagnosis(t *testing.T) {
	late := suite()[5].Boards[0]
	program := fake{cost: costs(second/100, 4*second, isOpening), flushes: true, answer: says("Draw", is(late))}
	s := program.test(options{})
	kit.AtLeast(t, "seconds of runs", int(s.runner.elapsed.Seconds()), 60)
	kit.Equal(t, "whether the survey ran out of time", s.inquiry.diagnose(*s.failure, suite).mishap != nil, false)
}

func TestTryingBoardsAloneLeavesTimeToShrink(t *testing.T) {
	// Each board after the third is wrong, so over a hundred are right alone.
	program := fake{startUp: second / 2, answer: func(boards []game.Board, i int) string {
		return says("Draw", func(game.Board) bool { return i >= 3 })(boards, i)
	}}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{wrongWord, allNeeded, 4})
}

// wrongAfter gives a board the answer of an earlier one that spoils it, or Draw if that would be right.
func wrongAfter(spoils func(earlier, board game.Board) bool) fake {
	return fake{answer: func(boards []game.Board, i int) string {
		right := kit.Solve(boards[i].Position())
		for _, earlier := range boards[:i] {
			if spoils(earlier, boards[i]) {
				if word := kit.Solve(earlier.Position()); word != right {
					return word.String()
				}
				return "Draw"
			}
		}
		return right.String()
	}}
}

func TestTheWordingOfAFaultOfState(t *testing.T) {
	names := []string{"second time", "unrelated", "confuses", "in the search of", "usual suspects"}
	boards := kit.Boards("XOXO/XOXX/OXO_/OXOX XOXO/XOXX/OXOX/OXO_")
	for name, spoils := range map[string]func(earlier, board game.Board) bool{
		names[0]: func(a, b game.Board) bool { return a == b || a.Marks() == 0 },
		names[1]: func(a, _ game.Board) bool { return a.Mover() == game.O },
		names[2]: func(a, b game.Board) bool { return a != b && slices.Contains(boards, a) && slices.Contains(boards, b) },
		names[3]: func(a, b game.Board) bool { return a.Marks() == 0 && b.Marks() == 1 },
		names[4]: func(a, b game.Board) bool { return a == boards[0] && b == boards[1] },
	} {
		report := wrongAfter(spoils).transcript(t, options{})
		kit.Contains(t, report, "Shrunk to 2 boards", name)
		kit.Lacks(t, report, "Best line")
		kit.Lacks(t, report, slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })...)
		kit.Equal(t, "whether it is a diagnosis", strings.Contains(report, "Diagnosis: "), name != names[4])
		kit.Equal(t, "whether cells are named", strings.Contains(report, "differ only in"), name == names[2] || name == names[4])
	}
}

func TestAFaultOfStateIsNotNamedOnceTheBudgetIsSpent(t *testing.T) {
	program := wrongAfter(func(a, _ game.Board) bool { return a.Mover() == game.O })
	for startUp, want := range map[time.Duration]state.Kind{second: state.Unrelated, 3 * second: state.Unnamed} {
		program.startUp = startUp
		s := program.test(options{})
		kit.Must(t, s.handOver(*s.failure, folder{}))
		kit.Equal(t, "the kind", s.failure.state, want)
		kit.Equal(t, "whether it fits a minute", s.inquiry.took() < time.Minute, true)
	}
}

func TestPlayingDownASlowOpeningFitsTheMinute(t *testing.T) {
	program := fake{cost: costs(0, 4*second, isOpening), answer: says("Draw", is(game.Board{})), flushes: true}
	s := program.test(options{})
	kit.Must(t, s.handOver(*s.failure, folder{}))
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
	kit.AtLeast(t, "seconds to spare", int((time.Minute - s.inquiry.took()).Seconds()), 0)
}

func TestAProgramThatReadsOneCaseIsFollowedDownToo(t *testing.T) {
	line := kit.Boards("X___/____/____/____ X__O/____/____/____")
	program := fake{answer: func(boards []game.Board, i int) string {
		if i > 0 {
			return ""
		}
		return says("Draw", func(b game.Board) bool { return slices.Contains(line, b) })(boards, i)
	}}
	kit.Equal(t, "the board", program.runFiles(t, options{}, io.Discard, line[:1]).failure.boards[0], line[1])
}
