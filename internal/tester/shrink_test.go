package tester

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/state"
	"ttt4/testdata/kit"
)

func TestAFailureThatDoesNotRepeatIsCalledSo(t *testing.T) {
	runs := 0
	s := fake{crashes: func(child.Job) bool { runs++; return runs == 2 }}.test(options{})
	kit.Equal(t, "the finding", gistOf(s), gist{crash, unrepeated, 128})
	kit.Contains(t, story(*s.failure), "did not repeat", "a clock")
}

func TestShrinkingKeepsTheFailure(t *testing.T) {
	// It is wrong on draws, and prints nothing for one draw alone.
	program := fake{answer: func(boards []game.Board, i int) string {
		if len(boards) == 1 {
			return says("", isDraw)(boards, i)
		}
		return says("Win", isDraw)(boards, i)
	}}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{wrongWord, allNeeded, 2})
}

func TestASlowStartStillFindsTheBoardThatFailsAlone(t *testing.T) {
	// As with a bad memo key: many boards are wrong after others, and only deep ones alone.
	program := fake{startUp: second / 4, answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return b.Marks() < 8 && i > 20 || b.Marks() == 2 })(boards, i)
	}}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{wrongWord, shrunk, 1})
}

func TestAFailureIsFollowedDownTheGame(t *testing.T) {
	// The fault shows on one line of play, which the suite holds only the start of.
	line := kit.Boards("X___/____/____/____ X__O/____/____/____ X__O/____/____/___X X__O/____/____/O__X")
	s := fake{answer: says("Oops", func(b game.Board) bool { return slices.Contains(line, b) })}.test(options{})
	kit.Equal(t, "the finding", gistOf(s), gist{foreignWord, shrunk, 1})
	kit.Equal(t, "the board", s.failure.boards[0], line[3])
}

func TestALateFailureIsCutAfterItsFirstWrongAnswer(t *testing.T) {
	// Two boards share a key. Sorted by their marks, they would come last of 135,659.
	many := suiteBoards("many")
	first := slices.IndexFunc(many, func(b game.Board) bool { return b.Marks() == 5 })
	later := 5_000 + slices.IndexFunc(many[5_000:], func(b game.Board) bool { return b.Marks() == 5 && !isDraw(b) })
	program := fake{cost: each(40 * time.Microsecond), answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return b == many[later] && slices.Contains(boards[:i], many[first]) })(boards, i)
	}}
	s := program.runFiles(t, options{}, io.Discard, many)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, allNeeded, 2})
}

func TestShrinkingKeepsToOneKindOfCrash(t *testing.T) {
	s := runSuite(func(job child.Job) (child.Result, error) {
		switch boards := kit.Boards(string(job.Input)); {
		case slices.Equal(boards, suiteBoards("one-board")):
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
	s := search{inquiry: newInquiry(r), original: r.runBoards(easyBoards, limit{time: second})}
	_, isConfirmed := s.confirm(s.original.test)
	kit.Equal(t, "a failure that comes only twice more is confirmed", isConfirmed, false)
}

func TestTryingBoardsAloneLeavesTimeToShrink(t *testing.T) {
	// Each board after the third is wrong, so over a hundred are right alone.
	program := fake{startUp: second / 2, answer: func(boards []game.Board, i int) string {
		return says("Draw", func(game.Board) bool { return i >= 3 })(boards, i)
	}}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{wrongWord, allNeeded, 4})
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

func TestAPairStaysMinimalWhereverTheBudgetEnds(t *testing.T) {
	// The first board can be played on for many moves, at a run for each.
	program := wrongAfter(func(a, b game.Board) bool { return b == lastCorner && a.Marks() < 12 })
	for program.startUp = second; program.startUp < 3*second; program.startUp += second / 10 {
		var out strings.Builder
		s := program.runFiles(t, options{}, &out, []game.Board{{}, lastCorner})
		kit.Equal(t, program.startUp.String(), gistOf(s), gist{wrongWord, allNeeded, 2})
		kit.Contains(t, joined(out.String()), "None of them can be dropped", "right alone")
	}
}

func TestAPairIsNotCalledMinimalIfItsLastBoardWasNotRightAlone(t *testing.T) {
	// The budget ends in the run that finds the next board wrong, before that is tried alone.
	first, last := kit.Board("OX__/____/____/____"), kit.Board("XO__/____/____/____")
	next := state.OneMoveOn(last)[0]
	program := fake{answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return b == next || b == last && boards[0] == first })(boards, i)
	}}
	r := runnerOf(func(job child.Job) (child.Result, error) {
		result, err := program.start(job)
		if len(kit.Boards(string(job.Input))) > 2 {
			result.Wall = shrinkTime
		}
		return result, err
	})
	original := r.runBoards([]game.Board{first, last}, limit{time: forever})
	found := newInquiry(r).shrink(original)
	kit.Equal(t, "the boards", fmt.Sprint(found.boards), fmt.Sprint([]game.Board{first, next}))
	kit.Equal(t, "the cause", found.cause, shrunk)
}

func TestBoardsThatWereAllNeededStaySoWhenPlayingDownUsesUpTheBudget(t *testing.T) {
	boards := kit.Boards("XO__/____/____/____ OX__/____/____/____ X___/O___/____/____")
	program := fake{startUp: second, answer: func(given []game.Board, i int) string {
		return says("Draw", func(game.Board) bool { return slices.Equal(given[:i+1], boards) })(given, i)
	}}
	s := program.runFiles(t, options{}, io.Discard, boards)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, allNeeded, 3})
	kit.AtLeast(t, "seconds of runs", int(s.inquiry.took().Seconds()), 30)
}

func TestTheEndOfTheBudgetKillsNoRun(t *testing.T) {
	program := wrongAfter(func(a, _ game.Board) bool { return a.Mover() == game.O })
	program.startUp = 4 * second
	kit.Equal(t, "the first kill", firstKill(program, 0), 0)
}

func TestOnlyAFinishedSearchOrAPairShowsThatAllBoardsAreNeeded(t *testing.T) {
	for _, c := range []struct {
		boards, wrongCase      int
		isWrongAlone, isUnsure bool
		want                   cause
	}{
		{1, 1, true, false, shrunk},
		{2, 1, false, false, allNeeded},
		{3, 2, false, false, allNeeded},
		{2, 2, false, true, allNeeded},
		{2, 2, true, true, shrunk},
		{2, 1, false, true, shrunk},
		{3, 2, false, true, shrunk},
		{3, 3, false, true, shrunk},
	} {
		wrongBoard := easyBoards[c.wrongCase-1]
		r := runnerOf(fake{answer: func(boards []game.Board, i int) string {
			if boards[i] == wrongBoard && (len(boards) > 1 || c.isWrongAlone) {
				return game.Verdicts[c.wrongCase%3].String()
			}
			return kit.Solve(boards[i].Position()).String()
		}}.start)
		s := search{inquiry: newInquiry(r), unsure: c.isUnsure}
		found := s.conclude(r.runBoards(easyBoards[:c.boards], limit{time: second}), state.Unnamed)
		kit.Equal(t, fmt.Sprintf("%+v", c), gist{found.fault, found.cause, c.boards}, gist{wrongWord, c.want, c.boards})
	}
}
