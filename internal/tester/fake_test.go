package tester

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/testdata/kit"
)

const forever = 1000 * time.Hour

// fake is a program whose runs take no real time. It prints its answers at the
// end, unless it flushes.
type fake struct {
	startUp time.Duration
	cost    func(number int, board game.Board) time.Duration
	answer  func(boards []game.Board, i int) string
	flushes bool
}

func (f fake) start(job child.Job) (child.Result, error) {
	boards := kit.Boards(string(job.Input))
	result, deadline := child.Result{Wall: time.Millisecond + f.startUp}, job.TimeLimit
	var out []byte
	for i, board := range boards {
		if f.cost != nil {
			result.Wall += f.cost(i+1, board)
		}
		if result.Wall > deadline {
			result.Wall, result.Ending = deadline, child.TimedOut
			return result, nil
		}
		word := kit.Solve(board.Position()).String()
		if f.answer != nil {
			word = f.answer(boards, i)
		}
		out = append(append(out, word...), '\n')
		if f.flushes {
			result.Stdout = out
		}
		if f.flushes && i < job.Renewals {
			deadline = result.Wall + job.TimeLimit
		}
	}
	result.Stdout = out
	return result, nil
}

var suite = sync.OnceValue(func() []gen.Test { return gen.Suite(kit.Solve) })

// verify runs the suite, and returns the report with its lines joined.
func (f fake) verify(t *testing.T, timeout time.Duration) (report string, took time.Duration) {
	var out strings.Builder
	o := options{command: []string{"fake"}, timeout: timeout}
	s := newSession(kit.Solve, cli.NewConsole(nil, &out, &out), o, f.start)
	for _, file := range suite() {
		s.runTest(test{name: file.Name, boards: file.Boards})
	}
	s.showSummary(len(suite()), o)
	if len(s.failures) > 0 {
		kit.Must(t, s.investigate(""))
	}
	kit.Must(t, s.Console.Stdout.Flush())
	return strings.Join(strings.Fields(out.String()), " "), s.elapsed
}

// costs takes usual for each board, and special for those that match.
func costs(usual, special time.Duration, match func(game.Board) bool) func(int, game.Board) time.Duration {
	return func(_ int, board game.Board) time.Duration {
		if match(board) {
			return special
		}
		return usual
	}
}

func each(cost time.Duration) func(int, game.Board) time.Duration {
	return costs(cost, cost, isOpening)
}

func isOpening(b game.Board) bool    { return b.Marks() < 2 }
func isLastCorner(b game.Board) bool { return b == game.Board{X: game.CellAt(3, 3)} }

// says gives one word for the boards that match, and the right one for the rest.
func says(word string, match func(game.Board) bool) func([]game.Board, int) string {
	return func(boards []game.Board, i int) string {
		if match(boards[i]) {
			return word
		}
		return kit.Solve(boards[i].Position()).String()
	}
}

func isDraw(b game.Board) bool { return kit.Solve(b.Position()) == game.Draw }

// once is a cost for the first board that matches, in the first run that has one.
func once(cost time.Duration, match func(game.Board) bool) func(int, game.Board) time.Duration {
	return func(_ int, board game.Board) (now time.Duration) {
		if match(board) {
			now, cost = cost, 0
		}
		return now
	}
}

func TestEasyBoardsHaveEachVerdict(t *testing.T) {
	for i, board := range easyBoards {
		kit.Equal(t, board.String(), fmt.Sprint(kit.Solve(board.Position()), board.Oddity()), game.Verdicts[i].String())
	}
}

func TestSlowProgramsPassUnderTheDefaultLimit(t *testing.T) {
	const second = time.Second
	for name, program := range map[string]fake{
		"slow to start":              {startUp: 9 * second},
		"slow on each opening":       {cost: costs(0, 5*second, isOpening)},
		"slower, but flushing":       {cost: costs(0, 9*second, isOpening), flushes: true},
		"a millisecond a board":      {cost: each(time.Millisecond)},
		"a tenth of a second, shown": {cost: each(second / 10), flushes: true},
		"stuck only once":            {cost: once(forever, isOpening)},
		"slower with each case":      {cost: func(number int, _ game.Board) time.Duration { return 10 * time.Duration(number) }},
		"slow, and slower on one": {cost: func(_ int, b game.Board) time.Duration {
			return map[int]time.Duration{0: 40 * second, 1: 2 * second}[b.Marks()]
		}},
	} {
		t.Run(name, func(t *testing.T) {
			report, _ := program.verify(t, 0)
			kit.Contains(t, report, "PASS: right on 159,493 cases")
		})
	}
}

func TestALargeFirstTestGetsItsTime(t *testing.T) {
	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, fake{startUp: 15 * time.Second}.start)
	s.runTest(test{boards: suite()[11].Boards})
	kit.Equal(t, "tests that passed", s.passed, 1)
}

func TestMemoryOutranksTimeInOneRun(t *testing.T) {
	r := runner{memory: child.MB}
	kit.Equal(t, "verdict", r.faultOf(&trial{Result: child.Result{Ending: child.TimedOut, Peak: 2 * child.MB}}), overMemory)
}

func TestTimeLimitsClaimOnlyWhatWasShown(t *testing.T) {
	const second, blamed = time.Second, "This board stalls alone"
	rare := suite()[11].Boards[100_000]
	for name, c := range map[string]struct {
		program         fake
		timeout, within time.Duration
		says            []string
	}{
		"stuck on one board": {fake{cost: costs(0, forever, isLastCorner)}, 0, 25 * second,
			[]string{blamed, "3 _ _ _ _ 4 _ _ _ X Time limit: stopped at 10.", "CPU time and 0 answers", "-timeout", "4 passed, 1 failed, 7 not run."}},
		"starting as Java does, and stuck on one board": {fake{startUp: second / 8, cost: costs(0, forever, isLastCorner)}, 0, 25 * second,
			[]string{blamed, "3 _ _ _ _ 4 _ _ _ X Time limit"}},
		"slow, and stuck on one board": {fake{cost: costs(second/10, forever, isLastCorner)}, 0, 60 * second,
			[]string{blamed, "3 _ _ _ _ 4 _ _ _ X Time limit", "1 passed, 1 failed, 10 not run to the end."}},
		"stuck late in a long test": {fake{cost: costs(0, forever, func(b game.Board) bool { return b == rare }), flushes: true}, 0, 25 * second,
			[]string{blamed, "and 100,000 answers so far", "11 passed, 1 failed"}},
		"stuck wherever 9 cells are empty": {fake{cost: costs(0, forever, func(b game.Board) bool { return b.Marks() <= 7 && b.X&1 != 0 })}, 0, 25 * second,
			[]string{blamed, "No regular board one move later"}},
		"stuck after 1,000 cases": {fake{cost: func(number int, _ game.Board) time.Duration { return forever * time.Duration(number/1001) }}, 0, 30 * second,
			[]string{"Shrunk to 1,001 boards", "depends on earlier cases"}},
		"too slow to start": {fake{startUp: 15 * second}, 0, 25 * second,
			[]string{"even one easy board, so no board is to blame", "try -timeout", "0 passed, 1 failed, 11 not run."}},
		"too slow in all": {fake{cost: each(45 * time.Millisecond)}, second / 2, 15 * second,
			[]string{"Each board finishes when the test is run in parts; the whole did not.", "-timeout"}},
		"too slow to try each board": {fake{cost: costs(0, 20*second, isOpening)}, 30 * second, 2 * time.Minute,
			[]string{"there was no time to try 16 of them"}},
		"over the user's limit once": {fake{cost: once(forever, isOpening)}, second, 5 * second,
			[]string{"1 failed", "A second run of the test passed"}},
		"slow, and wrong on openings": {fake{cost: each(second / 5), answer: says("Draw", isOpening)}, 2 * second, 30 * second,
			[]string{"02-openings time limit", `Wrong answer: expected Lose, found "Draw"`}},
		"stuck on openings, and wrong on draws": {fake{cost: costs(0, 30*second, isOpening), answer: says("Win", isDraw)}, 0, 40 * second,
			[]string{"02-openings time limit", `Wrong answer: expected Draw, found "Win"`}},
		"wrong in print, then stuck": {fake{cost: costs(0, forever, isLastCorner), answer: says("Draw", func(b game.Board) bool { return b.Marks() == 0 }), flushes: true}, 0, 25 * second,
			[]string{`Wrong answer: expected Win, found "Draw"`}},
		"slow everywhere, and wrong on draws": {fake{cost: each(second / 5), answer: says("Win", isDraw)}, 3 * second, 30 * second,
			[]string{"07-last-moves stopped", `Wrong answer: expected Draw, found "Win"`}},
	} {
		t.Run(name, func(t *testing.T) {
			report, took := c.program.verify(t, c.timeout)
			kit.Contains(t, report, c.says...)
			for _, claim := range []string{blamed, "depends on earlier cases", "not deterministic"} {
				if !slices.Contains(c.says, claim) {
					kit.Lacks(t, report, claim)
				}
			}
			if !strings.Contains(report, "Wrong answer") {
				kit.Lacks(t, report, "Best line")
			}
			if took > c.within {
				t.Errorf("the runs would take %v, which is over %v", took, c.within)
			}
		})
	}
}

func TestShrinkingKeepsTheFailure(t *testing.T) {
	// It is wrong on draws, and prints nothing for one draw alone.
	program := fake{answer: func(boards []game.Board, i int) string {
		if len(boards) == 1 {
			return says("", isDraw)(boards, i)
		}
		return says("Win", isDraw)(boards, i)
	}}
	report, _ := program.verify(t, 0)
	kit.Contains(t, report, "Shrunk to 2 boards", `Wrong answer: case 1: expected Draw, found "Win"`, "needs more than one case")
}

func TestASlowStartStillFindsTheBoardThatFailsAlone(t *testing.T) {
	// As with a bad memo key: many boards are wrong after others, and only deep ones alone.
	program := fake{startUp: time.Second / 4, answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return i > 0 || b.Marks() == 2 })(boards, i)
	}}
	report, _ := program.verify(t, 0)
	kit.Contains(t, report, "Shrunk to 1 board")
}

func TestAFailureIsFollowedDownTheGame(t *testing.T) {
	// The fault shows on one line of play, which the suite holds only the start of.
	line := kit.Boards("X___/____/____/____ X__O/____/____/____ X__O/____/____/___X X__O/____/____/O__X")
	report, _ := fake{answer: says("Oops", func(b game.Board) bool { return slices.Contains(line, b) })}.verify(t, 0)
	kit.Contains(t, report, "1 X _ _ O 2 _ _ _ _ 3 _ _ _ _ 4 O _ _ X", "No regular board one move later fails alone")
}
