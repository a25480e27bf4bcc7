package tester

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/tester/pick"
	"ttt4/testdata/kit"
)

// nearMiss is the first board of the suite's second test. It has 8 empty cells.
func nearMiss() game.Board { return suiteBoards("near-misses")[0] }

// nearMissOrLost matches the lost boards with so many empty cells too, but none that nearMiss leads to.
func nearMissOrLost(empties ...int) func(game.Board) bool {
	start := nearMiss()
	return func(b game.Board) bool {
		isLater := start.X&^b.X == 0 && start.O&^b.O == 0
		return b == start || !isLater && slices.Contains(empties, b.Empties()) && kit.Solve(b.Position()) == game.Lose
	}
}

// noteJobs adds each run's job to a list.
func noteJobs(jobs *[]child.Job, program starter) starter {
	return func(job child.Job) (child.Result, error) {
		*jobs = append(*jobs, job)
		return program(job)
	}
}

// isSample tells the sample of fuller boards from the other runs of a program that fails an early test.
func isSample(job child.Job) bool {
	boards := kit.Boards(string(job.Input))
	return len(boards) > 16 && !slices.ContainsFunc(boards, func(b game.Board) bool { return b.Empties() > 6 })
}

func TestAMoveThatIsNotUndoneIsShownOnAFullerBoard(t *testing.T) {
	start, path := inProcess("move not undone"), filepath.Join(t.TempDir(), "small")
	played := runContents(t, start, options{}, io.Discard, string(game.Records(suiteBoards("near-misses"))))
	kit.Equal(t, "empty cells after playing on", played.failure.boards[0].Empties(), 7)

	report := transcriptOf(t, options{save: path}, start)
	saved := kit.Board(kit.ReadFile(t, path))
	kit.Equal(t, "empty cells", saved.Empties(), 2)
	kit.Equal(t, "its fault alone", runnerOf(start).runBoards([]game.Board{saved}, limit{time: second}).fault, wrongWord)
	kit.Contains(t, report, "Shrunk to 1 board", "Lose in 2 plies")

	piped := child.Job{Command: []string{"fake"}, Input: game.Records([]game.Board{saved}), Way: child.FromPipe}
	kit.Contains(t, transcriptOf(t, options{}, start), child.ShellLine(piped, ""))
}

func TestTheFullestBoardThatFailsAloneIsPlayedOn(t *testing.T) {
	s := fake{answer: says("Draw", nearMissOrLost(6, 4))}.test(options{})
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
	kit.Equal(t, "empty cells", s.failure.boards[0].Empties(), 4)

	// Of the boards with 5 empty cells it is wrong only on those that the survey lacks.
	isSurveyed := map[game.Board]bool{}
	for _, board := range pick.Survey(suite(), kit.Solve) {
		isSurveyed[board] = true
	}
	isFirst, isLater := nearMissOrLost(6), func(b game.Board) bool { return b.Empties() == 5 && !isSurveyed[b] }
	s = fake{answer: says("Draw", func(b game.Board) bool { return isFirst(b) || isLater(b) })}.test(options{})
	kit.Equal(t, "empty cells after playing on", s.failure.boards[0].Empties(), 5)
}

func TestAWrongAnswerOfAnyRunLeadsToAFullerBoard(t *testing.T) {
	// With 7 empty cells, it is in no sample.
	survey := pick.Survey(suite(), kit.Solve)
	fuller := survey[slices.IndexFunc(survey, func(b game.Board) bool { return b.Empties() == 7 && !isDraw(b) })]
	program := fake{answer: says("Draw", func(b game.Board) bool { return b == lastCorner || b == fuller })}
	for name, runs := range map[string][][]game.Board{
		"an earlier run":              {{fuller}, {lastCorner}},
		"the failed run, once killed": {{lastCorner, fuller}},
	} {
		r := runnerOf(lingers(program.start, 2))
		var failed *trial
		for _, boards := range runs {
			failed = r.runBoards(boards, limit{time: second})
		}
		r.start = program.start
		found := finding{trial: r.runBoards([]game.Board{lastCorner}, limit{time: second}), cause: shrunk}
		kit.Equal(t, "the board from "+name, newInquiry(r).preferFuller(found, failed, suite()).boards[0], fuller)
	}
}

func TestAFullerBoardThatIsWrongOnlyAfterOthersIsNotShown(t *testing.T) {
	isWrongAfterOthers := nearMissOrLost(2, 3, 4, 5, 6)
	program := fake{answer: func(boards []game.Board, i int) string {
		return says("Draw", func(b game.Board) bool { return b == nearMiss() || i > 0 && isWrongAfterOthers(b) })(boards, i)
	}}
	var jobs []child.Job
	s := runSuite(noteJobs(&jobs, program.start), options{}, io.Discard)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
	kit.Equal(t, "the board", s.failure.boards[0], nearMiss())

	var tried []int
	for _, job := range jobs[slices.IndexFunc(jobs, isSample)+1:] {
		tried = append(tried, kit.Board(string(job.Input)).Empties())
	}
	kit.Equal(t, "empty cells of the boards tried alone", fmt.Sprint(tried), "[2 2 2 3 3 3 4 4 4 5 5 5 6 6 6]")
}

func TestAFullerBoardThatFailsOnlyOnceIsNotShown(t *testing.T) {
	seen := map[game.Board]int{}
	isFuller := nearMissOrLost(4)
	program := fake{answer: says("Draw", func(b game.Board) bool {
		seen[b]++ // in the sample, and then alone
		return b == nearMiss() || isFuller(b) && seen[b] <= 2
	})}
	s := program.test(options{})
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
	kit.Equal(t, "the board", s.failure.boards[0], nearMiss())
}

func TestAKilledSampleCostsTwoSecondsAndItsAnswersCount(t *testing.T) {
	for _, c := range []struct {
		flushes        bool
		timeout, limit time.Duration
		empties        int
	}{
		{false, 0, 2202 * time.Millisecond, 8},
		{true, 0, 2202 * time.Millisecond, 4},
		{false, second, second, 8},
	} {
		hangsOnMany := func(number int, _ game.Board) time.Duration { return forever * time.Duration(number/490) }
		program := fake{startUp: second / 10, cost: hangsOnMany, answer: says("Draw", nearMissOrLost(4)), flushes: c.flushes}
		var jobs []child.Job
		s := runSuite(noteJobs(&jobs, program.start), options{timeout: c.timeout}, io.Discard)
		sample := jobs[slices.IndexFunc(jobs, isSample)]
		kit.Equal(t, "the sample's boards", len(kit.Boards(string(sample.Input))), 500)
		kit.Equal(t, "its limit", sample.TimeLimit, c.limit)
		kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
		kit.Equal(t, fmt.Sprintf("empty cells for %+v", c), s.failure.boards[0].Empties(), c.empties)
	}
}

func TestNoFullerBoardIsLookedFor(t *testing.T) {
	for name, c := range map[string]struct {
		program fake
		dir     bool
		empties int
	}{
		"with -dir":                {fake{answer: says("Draw", nearMissOrLost(4))}, true, 8},
		"for one empty cell":       {fake{answer: says("Lose", isAny)}, false, 1},
		"for another word":         {fake{answer: says("Tie", nearMissOrLost(4))}, false, 8},
		"once the budget is spent": {fake{startUp: 4 * second, answer: says("Draw", nearMissOrLost(4))}, false, 8},
	} {
		t.Run(name, func(t *testing.T) {
			var jobs []child.Job
			var s *session
			if start := noteJobs(&jobs, c.program.start); c.dir {
				s = runContents(t, start, options{}, io.Discard, string(game.Records([]game.Board{nearMiss()})))
			} else {
				s = runSuite(start, options{}, io.Discard)
			}
			kit.Equal(t, "empty cells", s.failure.boards[0].Empties(), c.empties)
			kit.Equal(t, "whether a sample was run", slices.ContainsFunc(jobs, isSample), false)
		})
	}
}

func TestOnlyAFailureThatWasShrunkToOneBoardGivesWay(t *testing.T) {
	one, two := []game.Board{nearMiss()}, []game.Board{nearMiss(), lastCorner}
	for name, c := range map[string]struct {
		boards   []game.Board
		cause    cause
		givesWay bool
	}{
		"one board":                     {one, shrunk, true},
		"one that does not always fail": {one, unrepeated, false},
		"one after which it never ends": {one, neverEnds, false},
		"a fault of state":              {two, allNeeded, false},
		"two, of which one may do":      {two, shrunk, false},
	} {
		r := runnerOf(fake{answer: says("Draw", nearMissOrLost(4))}.start)
		failed := r.runBoards(c.boards, limit{time: second})
		found := newInquiry(r).preferFuller(finding{trial: failed, cause: c.cause}, failed, suite())
		kit.Equal(t, name, !slices.Equal(found.boards, c.boards), c.givesWay)
	}
}

func TestABoardWithTwoEmptyCellsStands(t *testing.T) {
	for empties, want := range map[int]int{2: 2, 3: 0} {
		isOfSize := func(b game.Board) bool { return b.Empties() == empties && kit.Solve(b.Position()) == game.Lose }
		survey := pick.Survey(suite(), kit.Solve)
		board := survey[slices.IndexFunc(survey, isOfSize)]
		r := runnerOf(fake{answer: says("Win", func(b game.Board) bool { return b == board || b.Empties() == 0 })}.start)
		failed := r.runBoards([]game.Board{board}, limit{time: second})
		found := newInquiry(r).preferFuller(finding{trial: failed, cause: shrunk}, failed, suite())
		kit.Equal(t, fmt.Sprint("empty cells in place of ", empties), found.boards[0].Empties(), want)
	}
}

func TestTheSampleHasOnlyNewAndFullerBoards(t *testing.T) {
	r := runnerOf(fake{}.start)
	r.runBoards(suiteBoards("last-moves"), limit{time: second})
	for empties, want := range map[int]string{2: "[]", 5: "[2 3 4]", 15: "[2 3 4 5 6]"} {
		var sizes []int
		for _, board := range fullerSample(pick.Survey(suite(), kit.Solve), r.kept, empties) {
			sizes = append(sizes, board.Empties())
		}
		slices.Sort(sizes)
		kit.Equal(t, fmt.Sprint("empty cells below ", empties), fmt.Sprint(slices.Compact(sizes)), want)
	}
}
