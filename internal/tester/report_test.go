package tester

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestAFailureAfterAKillIsSaidToFollowIt(t *testing.T) {
	const note = "an earlier run was killed, and may have left its files or locks behind"
	// It takes 9 s for one board, and is broken once it has been killed.
	transcript := func(slowBoard game.Board, broken fake) string {
		program := fake{cost: costs(0, 9*second, is(slowBoard))}
		return transcriptOf(t, options{}, func(job child.Job) (child.Result, error) {
			result, err := program.start(job)
			if result.Ending == child.TimedOut {
				program = broken
			}
			return result, err
		})
	}
	locked := fake{crashes: func(child.Job) bool { return true }}
	kit.Contains(t, transcript(game.Board{}, locked), "shows a later one "+note)
	kit.Contains(t, transcript(lastCorner, locked), "exit status 1 "+note) // killed in the look at speed
	kit.Contains(t, transcript(game.Board{}, fake{answer: says("Draw", isAny)}), "wrong answer", note)

	passesFirst := transcript(game.Board{}, fake{answer: says("Win", isDraw)})
	kit.Contains(t, passesFirst, "FAIL: 6 passed")
	kit.Lacks(t, passesFirst, note)
	kit.Lacks(t, locked.transcript(t, options{}), note)
	kit.Lacks(t, transcript(game.Board{}, fake{startUp: forever}), note)
}

func TestOnlyOneBareWordALinePasses(t *testing.T) {
	winAndDraw := []game.Board{easyBoards[0], easyBoards[2]}
	for out, want := range map[string]int{
		"Win\nDraw\n": 0, "Win\r\nDraw\r\n": 0, "Win\nDraw": 0, "Win\nDraw\n\n\n": 0, "Win\r\nDraw\r\n\r\n": 0,
		"Win \nDraw\n": 1, "Win Draw\n": 1, "\tWin\nDraw\n": 1, "\nWin\nDraw\n": 1, "Win\n\nDraw\n": 2,
		"Win\nDraw\n\n \n": 4, "Win\rDraw\r": 1, "\uFEFFWin\nDraw\n": 1, "Win\nDraw\r": 2, "Win\r\r\nDraw\n": 1,
	} {
		r := runnerOf(func(child.Job) (child.Result, error) { return child.Result{Stdout: []byte(out)}, nil })
		got := r.runBoards(winAndDraw, limit{time: second})
		kit.Contains(t, cmp.Or(got.untidy, "line 0 is"), fmt.Sprint("line ", want, " is"))
		kit.Equal(t, "the fault of "+out, got.fault, map[bool]fault{true: presentation}[want > 0])
	}
}

func TestAnUntidyLineIsShownWithItsEscapes(t *testing.T) {
	startsLine := func(number int, start string) fake {
		return fake{answer: func(boards []game.Board, i int) string {
			word := kit.Solve(boards[i].Position()).String()
			if i+1 == number {
				return start + word
			}
			return word
		}}
	}
	report := startsLine(1, "\uFEFF").transcript(t, options{})
	kit.Contains(t, report, "01-one-board presentation error", "FAIL: 0 passed", `line 1 is "\ufeffWin\n"`)
	kit.Lacks(t, report, "Diagnosis", "rule")
	kit.Contains(t, startsLine(26, "\r").transcript(t, options{}), `line 26 is "\rLose\n"`, "Shrunk to 26 boards")

	s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, startsLine(99_999, " ").start)
	s.runAllBoards()
	kit.Equal(t, "the fault under -all", s.failure.fault, presentation)
}

func TestTheWordingOfADiagnosis(t *testing.T) {
	named := fake{answer: says("Win", isDraw)}.transcript(t, options{})
	kit.Contains(t, named, "Diagnosis: it prints Win in place of Draw. A solver with just that mistake answers 2,")
	kit.Lacks(t, named, "Look for one of these")

	full := fake{answer: says("Win", func(b game.Board) bool { return b.Marks() == game.CellCount })}.transcript(t, options{})
	kit.Contains(t, full, "No rule was found that gives its answers.")
	kit.Lacks(t, full, "Diagnosis:")

	// The survey alone would fit the rule. An answer from another run does not.
	mostly := fake{answer: func(boards []game.Board, i int) string {
		return says("Win", func(b game.Board) bool { return isDraw(b) && (len(boards) != 542 || i != 3) })(boards, i)
	}}
	kit.Lacks(t, mostly.transcript(t, options{}), "Diagnosis:")
}

func TestTheUsualSuspectsAreListedByRulesSearchAndMemo(t *testing.T) {
	var out strings.Builder
	fake{answer: says("Lose", is(easyBoards[0]))}.runFiles(t, options{}, &out, easyBoards)
	kit.Contains(t, out.String(), `
No rule was found that gives its answers. Look for one of these, or two at once:
  Rules:  how a line is found (its bounds, directions and count), who is to
          move, when a win is looked for, how the board is read (the input has
          no blank lines)
  Search: whose side a score is for, a move not undone, a variable shared in
          recursion, an early stop, moves left out, a wrong alpha-beta window
  Memo:   a bad key, a value in it at the start, a wrong stored value,
          alpha-beta bounds stored as exact
To reproduce it`)
}

func TestOneWordForEveryBoardPointsAtTheReadingTheLinesAndTheMemo(t *testing.T) {
	for _, word := range []string{"Win", "Lose", "Draw"} {
		report := fake{answer: says(word, isAny)}.transcript(t, options{})
		kit.Contains(t, report, "Diagnosis: it prints "+word+" for every board tried. "+
			`Look at how it reads X, O and _, at how it finds a line, and for a memo that does not start as "not solved".`)
	}
}

func TestSeeingOnlyAWinInOneMovePointsAtTheBestScore(t *testing.T) {
	report := fake{answer: says("Draw", func(b game.Board) bool { return b.Position().Wins() == 0 })}.transcript(t, options{})
	kit.Contains(t, report, "calls the rest a draw. Look for a best score that starts at a draw, or a search that goes no deeper.")
}

func TestTheWordingOfAFaultOfState(t *testing.T) {
	names := []string{"second time", "unrelated", "confuses", "in the search of", "usual suspects"}
	advice := map[string]string{
		names[0]: "a sign, an offset, a bool or an alpha-beta bound",
		names[1]: "not reset, or for reading too much or too little after a board. The input has no blank lines.",
		names[2]: "The boards differ only in d3 and d4. Look for a memo key that they, or positions just after them, share.",
		names[3]: "something kept from the first board",
		names[4]: "a stored score for the root's side",
	}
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
		kit.Equal(t, "whether cells are named", strings.Contains(report, "differ only in"), name == names[2])
		kit.Contains(t, report, advice[name])
	}
}

func TestAProgramThatRepeatsItsFirstAnswerIsToldOfKeysAndRows(t *testing.T) {
	program := fake{answer: func(boards []game.Board, _ int) string { return kit.Solve(boards[0].Position()).String() }}
	report := program.transcript(t, options{})
	kit.Contains(t, report, "it confuses these two boards", "a key that holds no cells, and for rows that are kept from case 1.")
	kit.Lacks(t, report, "unrelated", "differ only in")
}

func TestAFaultThatNeedsManyBoardsIsToldOfBuffers(t *testing.T) {
	const noCount, memo, buffer = "no count", "memo key", "an array or buffer that is too small, or for input that is read in pieces"
	after := func(count int, word string) fake {
		return fake{answer: func(boards []game.Board, i int) string {
			return says(word, func(game.Board) bool { return i >= count })(boards, i)
		}}
	}
	afterDistinct := fake{answer: func(boards []game.Board, i int) string {
		return says("Draw", func(game.Board) bool { return i == 10 && boards[0] != boards[1] })(boards, i)
	}}
	for _, c := range []struct {
		program     fake
		says, lacks []string
	}{
		{after(9, ""), []string{"10 copies", noCount}, []string{buffer, "bytes"}},
		{after(10, ""), []string{"11 copies", "The input has 220 bytes.", buffer}, []string{noCount}},
		{after(9, "Draw"), []string{"10 copies", memo}, []string{buffer}},
		{after(10, "Draw"), []string{"11 copies", buffer, "That case is right alone."}, []string{memo}},
		{afterDistinct, []string{"Shrunk to 11 boards", buffer, memo}, []string{"copies"}},
		{fake{cost: each(second / 50)}, []string{"ran out of time twice"}, []string{buffer}},
	} {
		report := c.program.transcript(t, options{timeout: second})
		kit.Contains(t, report, c.says...)
		kit.Lacks(t, report, c.lacks...)
	}
}

func TestTheReportOfAPairThatDiffersInAnO(t *testing.T) {
	pair := kit.Boards("X___/____/____/____ X___/____/___O/____")
	program := wrongAfter(func(a, b game.Board) bool { return a != b && slices.Contains(pair, a) && slices.Contains(pair, b) })
	var out strings.Builder
	program.runFiles(t, options{}, &out, pair)
	_, got, _ := strings.Cut(out.String(), "earlier cases.\n")
	got, _, _ = strings.Cut(got, "To reproduce it")
	kit.Equal(t, "the report", got, `
  case 1: O to move             case 2: X to move
      a b c d                       a b c d
   1  X _ _ _                    1  X _ _ _
   2  _ _ _ _                    2  _ _ _ _
   3  _ _ _ _                    3  _ _ _ O
   4  _ _ _ _                    4  _ _ _ _
  expected Lose, found Lose     expected Win, found Lose

Wrong answer: case 2: expected Win, found "Lose"
Diagnosis: it confuses these two boards: in either order, the second gets the
first one's answer. The boards differ only in d3. Look for a memo key that they,
or positions just after them, share.
`)
}

func TestUpToFourCellsThatDifferAreNamed(t *testing.T) {
	kit.Contains(t, keyAdvice(game.Board{}, kit.Board("XOXO/____/____/____")), "differ only in a1, b1, c1 and d1.")
	kit.Lacks(t, keyAdvice(game.Board{}, kit.Board("XOXO/X___/____/____")), "differ only in")
}

func TestAKillIsForgottenOnceATestHasFinished(t *testing.T) {
	var out strings.Builder
	program := fake{cost: stuck(1, isAny), answer: says("Draw", is(lastCorner))}
	program.runFiles(t, options{}, &out, easyBoards, []game.Board{lastCorner})
	kit.Contains(t, out.String(), "its first run was killed", "FAIL: 1 passed, 1 failed.")
	kit.Lacks(t, out.String(), "an earlier run was killed")
}

func TestAKilledRunThatWroteMuchToStderrIsToldSo(t *testing.T) {
	transcript := func(program fake, o options, size child.Bytes) string {
		return transcriptOf(t, o, func(job child.Job) (child.Result, error) {
			result, err := program.start(job)
			result.StderrSize = size
			return result, err
		})
	}
	const remark = "; it wrote 32 MB to stderr, which may take time"
	slow, limited := fake{cost: costs(0, second/5, isOpening)}, options{timeout: second}
	kit.Contains(t, transcript(slow, limited, 32*child.MB), "Time limit: stopped at 1.00s, with 1.00s of CPU time"+remark)
	kit.Contains(t, transcript(slow, limited, child.MB), "it wrote 1 MB to stderr")
	kit.Lacks(t, transcript(slow, limited, child.MB-1), "stderr")

	hangs := fake{cost: costs(0, forever, is(lastCorner))}
	kit.Contains(t, transcript(hangs, limited, 32*child.MB), "This board alone", remark)
	recovers := fake{cost: stuck(1, is(game.Board{}))}
	kit.Contains(t, transcript(recovers, options{}, 32*child.MB), "killed at 8.00s"+remark, "PASS: ")

	neverKilled := fake{answer: says("Win", isDraw)}
	kit.Lacks(t, transcript(neverKilled, options{}, 32*child.MB), "stderr")
}
