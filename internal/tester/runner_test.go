package tester

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/tester/pick"
	"ttt4/testdata/kit"
)

func TestEasyBoardsHaveEachVerdict(t *testing.T) {
	for i, board := range easyBoards {
		kit.Equal(t, board.String(), fmt.Sprint(kit.Solve(board.Position()), board.Oddity()), game.Verdicts[i].String())
	}
}

func TestSlowProgramsPass(t *testing.T) {
	rare := suiteBoards("many")[100_000]
	for name, c := range map[string]struct {
		program fake
		timeout time.Duration
	}{
		"slow to start":               {program: fake{startUp: 24 * second}},
		"slow on each opening":        {program: fake{cost: costs(0, 5*second, isOpening)}},
		"slower, but flushing":        {program: fake{cost: costs(0, 20*second, isOpening), flushes: true}},
		"a millisecond a board":       {program: fake{cost: each(time.Millisecond)}},
		"a tenth of a second a board": {program: fake{cost: each(second / 10), flushes: true}},
		"24 s on one board of many":   {program: fake{cost: costs(0, 24*second, is(rare))}},
		"slower with each case":       {program: fake{cost: func(n int, _ game.Board) time.Duration { return 10 * time.Duration(n) }}},
		"slow, and slower on one": {program: fake{cost: func(_ int, b game.Board) time.Duration {
			return map[int]time.Duration{0: 40 * second, 1: 2 * second}[b.Marks()]
		}}},
		"stuck once":                     {program: fake{cost: stuck(1, isOpening)}},
		"stuck in two runs of a test":    {program: fake{cost: stuck(2, is(game.Board{}))}},
		"stuck once, under -timeout":     {fake{cost: stuck(1, isOpening)}, second},
		"a slow launch, under -timeout":  {fake{cost: stuck(1, isAny)}, second},
		"a slow launch, with no timeout": {program: fake{cost: stuck(1, isAny)}},
	} {
		t.Run(name, func(t *testing.T) {
			s := c.program.test(options{timeout: c.timeout})
			kit.Equal(t, "the finding", gistOf(s), gist{})
			kit.Equal(t, "tests that passed", s.score.passed, 15)
		})
	}
}

func TestTimeLimitsClaimOnlyWhatWasShown(t *testing.T) {
	rare := suiteBoards("many")[100_000]
	hang, lateHang := costs(0, forever, is(lastCorner)), costs(0, forever, is(rare))
	oneBoard := gist{overTime, stuckBoard, 1}
	for name, c := range map[string]struct {
		program         fake
		timeout, within time.Duration
		want            gist
		board           game.Board // that is blamed
	}{
		"stuck on one board":        {fake{cost: hang}, 0, 45 * second, oneBoard, lastCorner},
		"the same, under -timeout":  {fake{cost: hang}, second, 12 * second, oneBoard, lastCorner},
		"starting as Java does":     {fake{startUp: second / 8, cost: hang}, 0, 50 * second, oneBoard, lastCorner},
		"slow, and stuck":           {fake{cost: costs(second/100, forever, is(lastCorner))}, 0, 90 * second, oneBoard, lastCorner},
		"stuck late, flushing":      {fake{cost: lateHang, flushes: true}, 0, 55 * second, oneBoard, rare},
		"slow to start, stuck late": {fake{startUp: second / 2, cost: lateHang}, 0, 100 * second, oneBoard, rare},
		"30 s on each opening":      {fake{cost: costs(0, 30*second, isOpening)}, 0, 45 * second, oneBoard, game.Board{X: 1}},
		"too slow to start":         {fake{startUp: 26 * second}, 0, 45 * second, gist{overTime, anyInput, 1}, game.Board{}},
		"the same for -timeout":     {fake{startUp: 15 * second}, 2 * second, 22 * second, gist{overTime, anyInput, 1}, game.Board{}},
		"too slow in all":           {fake{cost: each(45 * time.Millisecond)}, second / 2, 9 * second, gist{overTime, wholeTest, 128}, game.Board{}},
		"slow, and wrong on openings": {
			fake{cost: each(second / 5), answer: says("Draw", isOpening)}, 2 * second, 16 * second,
			gist{overTime, wholeTest, 128}, game.Board{},
		},
		"stuck after 1,000 cases": {
			fake{cost: func(n int, _ game.Board) time.Duration { return forever * time.Duration(n/1001) }}, 0, 120 * second,
			gist{overTime, wholeTest, 1322}, game.Board{},
		},
		"slow on openings, and wrong on draws": {
			fake{cost: costs(0, 30*second, isOpening), answer: says("Win", isDraw)}, 0, second,
			gist{wrongWord, shrunk, 1}, game.Board{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := c.program.test(options{timeout: c.timeout})
			kit.Equal(t, "the finding", gistOf(s), c.want)
			lookFails := name == "slow, and wrong on openings" // the look at speed meets one
			kit.Equal(t, "tests that failed", s.score.failed, map[bool]int{false: 1, true: 2}[lookFails])
			if c.want.cause == stuckBoard {
				kit.Equal(t, "the board", s.failure.boards[0], c.board)
			}
			if s.runner.elapsed > c.within {
				t.Errorf("the runs would take %v, which is over %v", s.runner.elapsed, c.within)
			}
		})
	}
}

func TestASuspectIsShownBeforeItIsConfirmed(t *testing.T) {
	s := newSession(kit.Solve, nil, options{}, fake{cost: costs(0, forever, is(lastCorner))}.start)
	var suspect game.Board
	var shownAt time.Duration
	s.runner.runUnderTimeRule(test{boards: suiteBoards("openings")}, func(board game.Board, _ limit) {
		suspect, shownAt = board, s.runner.elapsed
	})
	kit.Equal(t, "the suspect", suspect, lastCorner)
	if shownAt > 12*second || s.runner.elapsed < shownAt+boardTime {
		t.Errorf("it was shown at %v, and confirmed at %v", shownAt, s.runner.elapsed)
	}
}

func TestAHangOnOneEasyBoardIsNoFaultOfTheSetUp(t *testing.T) {
	for _, board := range easyBoards {
		program := fake{startUp: second / 3, cost: costs(0, forever, is(board))}
		s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, program.start)
		s.takeTest(test{boards: easyBoards})
		kit.Equal(t, "the finding", gistOf(s), gist{overTime, stuckBoard, 1})
		kit.Equal(t, "the board", s.failure.boards[0], board)
	}
}

func TestASlowStartIsSparedTheSearchForAStuckBoard(t *testing.T) {
	program := fake{startUp: 5 * second, cost: costs(0, forever, is(lastCorner))}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{overTime, wholeTest, 17})
}

func TestWhatAKilledRunHasShownCounts(t *testing.T) {
	for output, want := range map[string]fault{
		"": overTime, "Win\n": overTime, "Win\nLo": overTime, "Win\nDraw": overTime, "Win\r\nDraw\r": overTime,
		"Win\nLose\nDraw\n": overTime, "Win\nLose\nDraw\nWin": overTime, "\uFEFF": overTime,
		"Lose\n": wrongWord, "Win\nDraw\nDr": wrongWord, "Win\nlose\n": foreignWord,
		"Win\nLose\nDraw\nWin\n": tooMany, "Win Lose Dr": presentation,
	} {
		runs := 0
		r := runnerOf(func(job child.Job) (child.Result, error) {
			if runs++; runs > 1 {
				return fake{}.start(job)
			}
			return child.Result{Ending: child.TimedOut, Stdout: []byte(output), Wall: job.TimeLimit}, nil
		})
		if want == overTime {
			want = none // its second run clears it
		}
		kit.Equal(t, output, r.runUnderTimeRule(test{boards: easyBoards}, nil).fault, want)
	}
}

func TestAKilledFirstRunIsMentioned(t *testing.T) {
	report := fake{cost: stuck(1, is(game.Board{}))}.transcript(t, options{})
	kit.Contains(t, report, "0 MB its first run was killed at 8.00s; the row shows a later one", "PASS: ")
}

func TestAFaultAfterAKillCountsOnlyIfTheTestsFormatDidNotCauseIt(t *testing.T) {
	boards := suiteBoards("openings")[:8]
	strict := string(game.Records(boards))
	for _, c := range []struct {
		content       string
		crashesOnCRLF bool
		counts        bool
	}{
		{strict, false, true},
		{withCRLF(strict), true, true},
		{withCRLF(strict), false, false},
		{"8\n" + strict, true, false},
		{withCRLF("8\n" + strict), true, false},
	} {
		for where, size := range map[string]int{"the easy board": 1, "a half of the search for a stuck board": 4} {
			crashes := 0
			program := fake{cost: stuck(1, isAny), crashes: func(job child.Job) bool {
				if len(kit.Boards(string(job.Input))) != size || hasCR(job) && !c.crashesOnCRLF {
					return false
				}
				crashes++
				return true
			}}
			got := runnerOf(program.start).runUnderTimeRule(test{name: "a.in", boards: boards, verbatim: []byte(c.content)}, nil)
			want := map[bool]gist{true: {fault: crash, boards: size}, false: {fault: none, boards: 8}}[c.counts]
			kit.AtLeast(t, "crashes in "+where, crashes, 1)
			kit.Equal(t, fmt.Sprintf("%s of %+v", where, c), gist{fault: got.fault, boards: len(got.boards)}, want)
			kit.Equal(t, "the name of its row", got.name, "a.in")
		}
	}
}

func hasCR(job child.Job) bool { return slices.Contains(job.Input, '\r') }

func withCRLF(content string) string { return strings.ReplaceAll(content, "\n", "\r\n") }

// needs takes 9 s for a file with this content, and otherwise runs as without does.
func needs(content string, without fake) starter {
	return func(job child.Job) (child.Result, error) {
		if string(job.Input) == content {
			return fake{startUp: 9 * second}.start(job)
		}
		return without.start(job)
	}
}

func TestAProgramThatNeedsItsTestsExtrasIsNotFailedWithoutThem(t *testing.T) {
	counted, padded, unended := "3\n"+kit.SampleBoards, kit.SampleBoards+"\n", strings.TrimSuffix(kit.SampleBoards, "\n")
	for _, content := range []string{counted, padded, unended, withCRLF(counted), withCRLF(padded), withCRLF(unended)} {
		for name, without := range map[string]fake{
			"hangs":          {startUp: forever},
			"crashes":        {crashes: func(child.Job) bool { return true }},
			"prints nothing": {answer: says("", isAny)},
		} {
			var out strings.Builder
			runContents(t, needs(content, without), options{}, &out, content)
			kit.Contains(t, name+": "+out.String(), "PASS: right on 3 cases")

			out.Reset()
			runContents(t, needs(content, without), options{timeout: second}, &out, content)
			kit.Contains(t, name+": "+out.String(), "FAIL: 0 passed, 1 failed.", "The test ran out of time twice.")
		}
	}
}

func TestAProgramThatNeedsCRLFIsNotFailedOnLF(t *testing.T) {
	for slowness, onCRLF := range map[string]fake{
		"slow to start":    {startUp: 9 * second},
		"slow to search":   {cost: costs(0, 5*second, isOpening)},
		"a little of both": {startUp: 2 * second, cost: costs(0, 4*second, isOpening)},
	} {
		for fault, onLF := range map[string]fake{
			"hangs":          {startUp: forever},
			"crashes":        {crashes: func(child.Job) bool { return true }},
			"prints nothing": {answer: says("", isAny)},
			"is wrong":       {answer: says("Draw", isAny)},
		} {
			t.Run(slowness+", "+fault, func(t *testing.T) {
				program := func(job child.Job) (child.Result, error) {
					if hasCR(job) {
						return onCRLF.start(job)
					}
					return onLF.start(job)
				}
				var out strings.Builder
				runContents(t, program, options{}, &out, withCRLF(kit.SampleBoards))
				kit.Contains(t, out.String(), "its first run was killed", "PASS: right on 3 cases")

				out.Reset()
				runContents(t, program, options{timeout: second}, &out, withCRLF(kit.SampleBoards))
				kit.Contains(t, out.String(), "FAIL: 0 passed, 1 failed.", "Time limit: ")
				kit.Lacks(t, out.String(), "wrong answer", "runtime error")
			})
		}
	}
}

func TestOneShortStallWithCRLFFailsNoProgram(t *testing.T) {
	// It needs CRLF, is slow on its test, and stalls once more: in its second run on an easy board.
	easyRuns := 0
	program := func(job child.Job) (child.Result, error) {
		isEasy := hasCR(job) && len(kit.Boards(string(job.Input))) == 1
		if isEasy {
			easyRuns++
		}
		if !hasCR(job) || isEasy && easyRuns == 2 {
			return fake{startUp: forever}.start(job)
		}
		return fake{cost: costs(0, 5*second, isOpening)}.start(job)
	}
	var out strings.Builder
	runContents(t, program, options{}, &out, withCRLF(kit.SampleBoards))
	kit.Equal(t, "easy runs with CRLF", easyRuns, 2)
	kit.Contains(t, out.String(), "PASS: right on 3 cases")
}

func TestAPresentationErrorInTheSecondRunWithCRLFCounts(t *testing.T) {
	program := fake{
		crashes: func(job child.Job) bool { return !hasCR(job) },
		cost:    costs(0, 5*second, isOpening),
		answer:  says("Win ", is(easyBoards[0])),
	}
	s := runContents(t, program.start, options{}, io.Discard, withCRLF(kit.SampleBoards))
	kit.Equal(t, "the fault", gistOf(s).fault, presentation)
}

func TestAnotherFaultInTheSecondRunWithCRLFCounts(t *testing.T) {
	// It needs CRLF, and is right on its test, but wrong on an easy board.
	program := fake{
		crashes: func(job child.Job) bool { return !hasCR(job) },
		cost:    costs(0, 5*second, isOpening),
		answer:  says("Draw", is(easyBoards[0])),
	}
	var out strings.Builder
	s := runContents(t, program.start, options{}, &out, withCRLF(kit.SampleBoards))
	kit.Contains(t, joined(out.String()), "0.in wrong answer 1 ", "FAIL: 0 passed, 1 failed.", `expected Win, found "Draw"`)
	kit.Equal(t, "its input", string(s.failure.content()), withCRLF(string(game.Records(easyBoards[:1]))))
}

func TestCRLFDelaysNoFaultThatShowsWithLFToo(t *testing.T) {
	for name, c := range map[string]struct {
		program fake
		want    fault
		seconds int
	}{
		"a slow search, and win": {fake{cost: costs(0, 200*second, isOpening), answer: says("win", isAny)}, foreignWord, 8},
		"a silent hang":          {fake{startUp: forever}, overTime, 38},
	} {
		s := runContents(t, c.program.start, options{}, io.Discard, withCRLF(kit.SampleBoards))
		kit.Equal(t, name, gistOf(s), gist{c.want, anyInput, 1})
		kit.Equal(t, name+": the seconds that the runs would take", int(s.runner.elapsed.Seconds()), c.seconds)
	}
}

func TestACROnTheLastRowAloneAddsNoRunWithCRLF(t *testing.T) {
	// It is slow to start, and reads the rows by their places.
	misplacesRows := func(job child.Job) bool { return job.Input[game.Side] == '\r' }
	program := func(job child.Job) (child.Result, error) {
		if misplacesRows(job) {
			return child.Result{Ending: child.Failed, Wall: time.Millisecond}, nil
		}
		return fake{startUp: 9 * second}.start(job)
	}
	var out strings.Builder
	runContents(t, program, options{}, &out, "XOOX\nOO_X\nX_OO\nXOXX\r\n")
	kit.Contains(t, out.String(), "its first run was killed", "PASS: right on 1 case")
}

func TestAnLFOnTheLastRowAloneDelaysNoProgramThatDoesNotEnd(t *testing.T) {
	content := strings.TrimSuffix(withCRLF(kit.SampleBoards), "\r\n") + "\n"
	s := runContents(t, lingers(fake{}.start, 1), options{}, io.Discard, content)
	kit.Equal(t, "the finding", gistOf(s), gist{overTime, anyInput, 1})
	kit.Equal(t, "the seconds that the runs would take", int(s.runner.elapsed.Seconds()), 38)
}

func TestAHangOnCRLFAloneIsShownWithCRLF(t *testing.T) {
	s := runContents(t, func(job child.Job) (child.Result, error) {
		return fake{startUp: map[bool]time.Duration{false: 2 * second, true: forever}[hasCR(job)]}.start(job)
	}, options{}, io.Discard, withCRLF(kit.SampleBoards))
	kit.Equal(t, "the finding", gistOf(s), gist{overTime, anyInput, 1})
	kit.Equal(t, "its input", string(s.failure.content()), withCRLF(string(game.Records(easyBoards[:1]))))
}

func TestCRLFChangesNothingForAProgramThatDoesNotEnd(t *testing.T) {
	for _, timeout := range []time.Duration{0, second} {
		run := func(content string) (report, command string, took time.Duration) {
			var out strings.Builder
			s := runContents(t, lingers(fake{}.start, 1), options{timeout: timeout}, &out, content, content)
			report, command, _ = strings.Cut(joined(out.String()), "To reproduce it")
			return report, command, s.runner.elapsed
		}
		wantReport, _, wantTime := run(kit.SampleBoards)
		report, command, took := run(withCRLF(kit.SampleBoards))
		kit.Contains(t, report, "FAIL: 0 passed, 1 failed, 1 not run.", "It does not finish even one easy board")
		kit.Equal(t, "the report", report, wantReport)
		kit.Equal(t, "the time of the runs", took, wantTime)
		if runtime.GOOS != "windows" { // where echo ends every row with CRLF
			kit.Equal(t, "the command", command, `: printf '_XXO\r\nOO_X\r\nX__O\r\n_X__\r\n' | fake`)
		}
	}
}

func TestAFaultInTheLookAtSpeedCountsAfterATestWithCRLF(t *testing.T) {
	// The board of the look takes longer than -timeout too.
	hard := pick.HarderBoards(suite())[0]
	isSlow := func(b game.Board) bool { return isOpening(b) || b == hard }
	program := fake{cost: costs(0, 2*second, isSlow), answer: says("Draw", is(hard))}
	s := runContents(t, program.start, options{timeout: second}, io.Discard, withCRLF(kit.SampleBoards))
	kit.Equal(t, "tests that failed", s.score.failed, 2)
}

func TestAFailureOnCRLFAloneIsBlamedOnTheFile(t *testing.T) {
	program := fake{crashes: hasCR}
	s := runContents(t, program.start, options{}, io.Discard, withCRLF(kit.SampleBoards))
	kit.Equal(t, "the finding", gistOf(s), gist{crash, fileFormat, 3})
}

func TestAStuckBoardIsNamedInAFileThatIsNotStrict(t *testing.T) {
	board := kit.Boards(kit.SampleBoards)[1]
	for _, content := range []string{withCRLF(kit.SampleBoards), "# hard\n" + kit.SampleBoards} {
		for _, startUp := range []time.Duration{0, 2 * second} {
			s := runContents(t, fake{startUp: startUp, cost: costs(0, forever, is(board))}.start, options{}, io.Discard, content)
			kit.Equal(t, "the finding", gistOf(s), gist{overTime, stuckBoard, 1})
			kit.Equal(t, "the board", s.failure.boards[0], board)
		}
	}
}
