package tester

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/tester/pick"
	"ttt4/testdata/kit"
)

func TestCheapTestsRunFirstAndThenTheLookAtSpeed(t *testing.T) {
	var sizes []int
	runSuite(func(job child.Job) (child.Result, error) {
		sizes = append(sizes, len(kit.Boards(string(job.Input))))
		return fake{}.start(job)
	}, options{}, io.Discard)
	const cheap, look, hard = "1 128 144 542 ", "1 3 17 97 543 2 2 2 2 2 2 2 ", "17 146 331 340 1322 2296 7003 7003 7003 11136 135659 "
	kit.Equal(t, "boards in each run", fmt.Sprint(sizes), "["+cheap+look+hard+"278 278 278 278]")
}

func TestAPassSaysWhatItDidNotCover(t *testing.T) {
	strict := string(game.Records(slices.Concat(easyBoards, suiteBoards("near-misses"), suiteBoards("lines"), easyBoards)))
	for note, input := range map[string]string{
		"CRLF line ends":                 strings.ReplaceAll(strict, "\n", "\r\n"),
		"a blank line after each board":  regexp.MustCompile(`(.*\n){4}`).ReplaceAllString(strict, "$0\n"),
		"a space after each row":         strings.ReplaceAll(strict, "\n", " \n"),
		"no line end after the last row": strings.TrimSuffix(strict, "\n"),
	} {
		report := fake{crashes: func(job child.Job) bool { return string(job.Input) == input }}.transcript(t, options{})
		kit.Contains(t, report, "note: it fails (runtime error) on input with "+note, "PASS: right on 173,071 cases")
		kit.Equal(t, "notes", strings.Count(report, "note: "), 1)
	}
	kit.Lacks(t, fake{}.transcript(t, options{}), "note: ")
}

func TestAProgramWhoseCellsShiftGetsItsNotes(t *testing.T) {
	// It splits at \n, joins the rows and takes 16 characters. On the easy boards it is right by luck.
	joinsRows := func(job child.Job) (child.Result, error) {
		rows := strings.FieldsFunc(string(job.Input), func(char rune) bool { return char == '\n' })
		return fake{answer: func(boards []game.Board, i int) string {
			cells := strings.Join(rows[game.Side*i:game.Side*(i+1)], "")[:game.CellCount]
			seen := kit.Board(strings.NewReplacer("\r", "_", " ", "_").Replace(cells))
			if slices.Contains(easyBoards, boards[i]) {
				seen = boards[i]
			}
			return kit.Solve(seen.Position()).String()
		}}.start(job)
	}
	report := transcriptOf(t, options{}, joinsRows)
	kit.Contains(t, report, "(wrong answer) on input with CRLF", "(wrong answer) on input with a space after", "PASS: ")
	kit.Equal(t, "notes", strings.Count(report, "note: "), 2)
}

func TestWhatALayoutRunLeavesBehindFailsNoTest(t *testing.T) {
	kit.SkipIfShort(t)
	isLocked := false
	program := fake{crashes: func(job child.Job) bool {
		isLocked = isLocked || !bytes.HasSuffix(job.Input, []byte("\n"))
		return isLocked
	}}
	o := options{command: []string{"fake"}, all: true}
	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), o, program.start)
	s.suite = suite
	code, err := s.verify()
	kit.Must(t, err)
	kit.Equal(t, "the exit code", code, cli.Success)
	kit.Equal(t, "whether the layout was tried", isLocked, true)
}

func TestDirGoesOnUnlessThatBuysNothing(t *testing.T) {
	sample := kit.Boards(kit.SampleBoards)
	for name, c := range map[string]struct {
		program         fake
		timeout, within time.Duration
		passed, failed  int
	}{
		"wrong":                {fake{answer: says("Win", isDraw)}, 0, second, 1, 3},
		"stuck":                {fake{cost: costs(0, forever, is(sample[2]))}, 0, 40 * second, 0, 1},
		"stuck under -timeout": {fake{cost: costs(0, forever, is(sample[2]))}, 10 * second, 45 * second, 1, 3},
		"finishes nothing":     {fake{startUp: forever}, 10 * second, 30 * second, 0, 1},
	} {
		s := c.program.runFiles(t, options{timeout: c.timeout}, io.Discard, sample, sample, sample, sample[:1])
		kit.Equal(t, name, [2]int{s.score.passed, s.score.failed}, [2]int{c.passed, c.failed})
		if s.runner.elapsed > c.within {
			t.Errorf("%s: the runs would take %v, which is over %v", name, s.runner.elapsed, c.within)
		}
	}
}

func TestAllGivesEachBoardOnceAndFindsASingleWrongOne(t *testing.T) {
	kit.SkipIfShort(t)
	var given []game.Board
	last := game.Board{}
	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, func(job child.Job) (child.Result, error) {
		given = append(given, kit.Boards(string(job.Input))...)
		return fake{answer: says("Draw", is(last))}.start(job)
	})
	s.runAllBoards()
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
	kit.Equal(t, "the board", s.failure.boards[0], last)

	seen := make([]bool, 43_046_721)
	for i, board := range given[:gen.RegularCount] {
		index := kit.PlainIndex(kit.GridOf(board))
		if seen[index] || !board.Regular() || i > 0 && board.Marks() > given[i-1].Marks() {
			t.Fatalf("%v is repeated, irregular or out of order", board)
		}
		seen[index] = true
	}
}

func TestTheFailingBoardIsShownBeforeAnyFurtherRun(t *testing.T) {
	var out strings.Builder
	var shown []string // at the start of each run
	runSuite(func(job child.Job) (child.Result, error) {
		shown = append(shown, out.String())
		return fake{answer: says("Draw", isAny)}.start(job)
	}, options{}, &out)
	kit.Contains(t, shown[1], "case 1, "+suiteBoards("one-board")[0].String()+": expected Win")
}

func TestAProgramThatKeepsItsFirstBoardsSymmetriesFails(t *testing.T) {
	// After the empty board it tries only a1, b1 and b2, and so misses other wins in one move.
	tried := game.CellAt(0, 0) | game.CellAt(0, 1) | game.CellAt(1, 1)
	program := fake{answer: func(boards []game.Board, i int) string {
		wins := boards[i].Position().Wins()
		return says("Lose", func(game.Board) bool { return boards[0].Marks() == 0 && wins != 0 && wins&tried == 0 })(boards, i)
	}}
	report := program.transcript(t, options{})
	kit.Contains(t, report, "13-empty-first wrong answer 146 ", "FAIL: 5 passed, 1 failed, 9 not run.", "Shrunk to 2 boards")
}

func TestAProgramThatStopsAtARepeatedBoardFails(t *testing.T) {
	program := fake{answer: func(boards []game.Board, i int) string {
		return says("", func(b game.Board) bool { return i > 0 && b == boards[i-1] })(boards, i)
	}}
	var out strings.Builder
	program.runFiles(t, options{}, &out, suiteBoards("empty-first"))
	kit.Contains(t, out.String(), "The input is 2 copies of this board.")
}

func TestAFaultInAnyOneRunFails(t *testing.T) {
	for name, faulty := range map[string]fake{
		"wrong answer":       {answer: func(b []game.Board, i int) string { return map[bool]string{true: "Win", false: "Draw"}[isDraw(b[i])] }},
		"runtime error":      {crashes: func(child.Job) bool { return true }},
		"memory limit":       {peak: func(int) child.Bytes { return 2 * child.MB }},
		"presentation error": {answer: func(b []game.Board, i int) string { return kit.Solve(b[i].Position()).String() + " " }},
	} {
		for k := 1; k <= 20; k++ {
			runs := 0
			report := transcriptOf(t, options{memory: child.MB}, func(job child.Job) (child.Result, error) {
				if runs++; runs == k {
					return faulty.start(job)
				}
				return fake{}.start(job)
			})
			kit.Contains(t, report, name, "FAIL: ", " 1 failed")
			kit.Equal(t, report, strings.Contains(report, "extra-run "+name), 5 <= k && k <= 16)
		}
	}
}

func TestOnlyTheSuiteIsFollowedByOtherLayouts(t *testing.T) {
	runs := 0
	fake{crashes: func(child.Job) bool { runs++; return false }}.runFiles(t, options{}, io.Discard, easyBoards)
	kit.Equal(t, "runs for a folder of one test", runs, 1)
}

func TestTheLookAtSpeedCountsAsATestIfItFails(t *testing.T) {
	// Its only wrong answer is to a board of the look.
	program := fake{answer: says("Draw", is(pick.HarderBoards(suite())[0]))}
	kit.Contains(t, program.transcript(t, options{}), "extra-run wrong answer", "FAIL: 4 passed, 1 failed, 11 not run.")

	var out strings.Builder
	program.cost = costs(0, 2*second, isOpening)
	program.runFiles(t, options{timeout: second}, &out, kit.Boards(kit.SampleBoards))
	kit.Contains(t, joined(out.String()), "0.in time limit", "extra-run wrong answer", "FAIL: 0 passed, 2 failed.")
}

func TestAKilledRunOfAllHasARowOfItsOwn(t *testing.T) {
	kit.SkipIfShort(t)
	var out strings.Builder
	s := newSession(kit.Solve, cli.NewConsole(nil, &out, &out), options{}, fake{cost: stuck(1, is(game.Board{}))}.start)
	s.runAllBoards()
	kit.Contains(t, joined(out.String()), "all-boards-35 ok 63,559 ", "its first run was killed at ", "all-boards ok 3,463,559 ")
	kit.Equal(t, "rows", strings.Count(out.String(), "all-boards"), 2)
}
