package tester

import (
	"fmt"
	"io"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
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
