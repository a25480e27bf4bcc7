package tester

import (
	"fmt"
	"io"
	"math/rand"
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

const (
	second  = time.Second
	forever = 1000 * time.Hour
)

// fake is a program whose runs take no real time. It prints its answers at the
// end, unless it flushes.
type fake struct {
	startUp time.Duration
	cost    func(number int, board game.Board) time.Duration
	answer  func(boards []game.Board, i int) string
	crashes func(job child.Job) bool
	peak    func(boards int) child.Bytes
	flushes bool
	memo    bool // a board costs nothing when it comes again in a run
	waits   bool // it uses no CPU time
}

func (f fake) start(job child.Job) (result child.Result, err error) {
	defer func() {
		if !f.waits {
			result.CPU = result.Wall
		}
	}()
	boards := kit.Boards(string(job.Input))
	result, deadline := child.Result{Wall: time.Millisecond + f.startUp}, job.TimeLimit
	if f.peak != nil {
		result.Peak = f.peak(len(boards))
	}
	if f.crashes != nil && f.crashes(job) {
		result.Ending, result.Status = child.Failed, "exit status 1"
		return result, nil
	}
	var out []byte
	for i, board := range boards {
		if f.cost != nil && !(f.memo && slices.Index(boards, board) < i) {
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

// runSuite returns the session once its tests are over.
func runSuite(start starter, o options, out io.Writer) *session {
	if o.command == nil {
		o.command = []string{"fake"}
	}
	s := newSession(kit.Solve, cli.NewConsole(nil, out, out), o, start)
	s.suite = suite
	s.runSuite()
	return s
}

func runnerOf(start starter) *runner {
	return &runner{program: &program{solve: kit.Solve, command: []string{"fake"}, start: start}}
}

func (f fake) test(o options) *session { return runSuite(f.start, o, io.Discard) }

func (f fake) transcript(t *testing.T, o options) string { return transcriptOf(t, o, f.start) }

// transcriptOf is all that is printed, with its lines joined.
func transcriptOf(t *testing.T, o options, start starter) string {
	var out strings.Builder
	s := runSuite(start, o, &out)
	s.report.showSummary(s.score, s.options)
	if s.failure != nil {
		kit.Must(t, s.handOver(*s.failure, folder{}))
	}
	kit.Must(t, s.report.console.Stdout.Flush())
	return joined(out.String())
}

// gist is what a test asserts of a finding. The zero value is a pass.
type gist struct {
	fault  fault
	cause  cause
	boards int
}

func gistOf(s *session) gist {
	if s.failure == nil {
		return gist{}
	}
	return gist{s.failure.fault, s.failure.cause, len(s.failure.boards)}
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

// stuck hangs on the first few boards that match, in whatever runs they are.
func stuck(times int, match func(game.Board) bool) func(int, game.Board) time.Duration {
	return costs(0, forever, func(board game.Board) bool {
		if match(board) {
			times--
		}
		return match(board) && times >= 0
	})
}

func is(board game.Board) func(game.Board) bool { return func(b game.Board) bool { return b == board } }

var lastCorner = game.Board{X: game.CellAt(3, 3)}

func isAny(game.Board) bool       { return true }
func isOpening(b game.Board) bool { return b.Marks() < 2 }
func isDraw(b game.Board) bool    { return kit.Solve(b.Position()) == game.Draw }

// says gives one word for the boards that match, and the right one for the rest.
func says(word string, match func(game.Board) bool) func([]game.Board, int) string {
	return func(boards []game.Board, i int) string {
		if match(boards[i]) {
			return word
		}
		return kit.Solve(boards[i].Position()).String()
	}
}

func TestEasyBoardsHaveEachVerdict(t *testing.T) {
	for i, board := range easyBoards {
		kit.Equal(t, board.String(), fmt.Sprint(kit.Solve(board.Position()), board.Oddity()), game.Verdicts[i].String())
	}
}

func TestCheapTestsRunFirstAndThenTheLookAtSpeed(t *testing.T) {
	var sizes []int
	runSuite(func(job child.Job) (child.Result, error) {
		sizes = append(sizes, len(kit.Boards(string(job.Input))))
		return fake{}.start(job)
	}, options{}, io.Discard)
	const cheap, look, hard = "1 128 144 542 ", "1 3 17 97 543 2 2 2 2 2 2 2 ", "17 331 340 1322 7003 7003 7003 135659 "
	kit.Equal(t, "boards in each run", fmt.Sprint(sizes), "["+cheap+look+hard+"9 9]")
}

func TestSlowProgramsPass(t *testing.T) {
	rare := suite()[11].Boards[100_000]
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
			kit.Equal(t, "tests that passed", s.score.passed, 12)
		})
	}
}

func TestALargeFirstTestGetsItsTime(t *testing.T) {
	for _, program := range []fake{{startUp: 15 * second}, {cost: each(1500 * time.Microsecond)}} {
		s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, program.start)
		kit.Equal(t, "the fault", s.judge(test{boards: suite()[11].Boards}).fault, none)
	}
}

func TestTimeLimitsClaimOnlyWhatWasShown(t *testing.T) {
	rare := suite()[11].Boards[100_000]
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
			kit.Equal(t, "tests that failed", s.score.failed, 1)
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
	s.runner.runTest(test{boards: suite()[1].Boards}, func(board game.Board, _ limit) {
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
		s.judge(test{boards: easyBoards})
		kit.Equal(t, "the finding", gistOf(s), gist{overTime, stuckBoard, 1})
		kit.Equal(t, "the board", s.failure.boards[0], board)
	}
}

// runFiles runs a folder with one test for each list of boards.
func (f fake) runFiles(t *testing.T, o options, out io.Writer, files ...[]game.Board) *session {
	o.command, o.dir = []string{"fake"}, t.TempDir()
	for i, boards := range files {
		kit.WriteFile(t, o.dir, fmt.Sprint(i, ".in"), string(game.Records(boards)))
	}
	s := newSession(kit.Solve, cli.NewConsole(nil, out, out), o, f.start)
	s.suite = suite
	_, err := s.verify()
	kit.Must(t, err)
	kit.Must(t, s.report.console.Stdout.Flush())
	return s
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

func TestASlowProgramGetsMoreForOneBoard(t *testing.T) {
	firstMoves, empty := suite()[1].Boards[1:5], []game.Board{{}}
	for pace, most := range map[time.Duration]time.Duration{
		second:     (25 + 30 + 2*4) * second,
		4 * second: (25 + 75 + 2*16) * second,
	} {
		for cost, failed := range map[time.Duration]int{most - second: 0, most + second: 1} {
			program := fake{cost: func(_ int, b game.Board) time.Duration {
				return map[int]time.Duration{0: cost, 1: pace}[b.Marks()]
			}}
			s := program.runFiles(t, options{}, io.Discard, easyBoards, firstMoves, empty)
			kit.Equal(t, cost.String(), s.score.failed, failed)
		}
	}
}

func TestALargeTestLeavesRoomForALongStart(t *testing.T) {
	many := suite()[11].Boards
	s := fake{startUp: 40 * second}.runFiles(t, options{}, io.Discard, slices.Concat(many, many, many))
	kit.Equal(t, "the finding", gistOf(s), gist{})
}

func TestASlowStartIsSparedTheSearchForAStuckBoard(t *testing.T) {
	program := fake{startUp: 5 * second, cost: costs(0, forever, is(lastCorner))}
	kit.Equal(t, "the finding", gistOf(program.test(options{})), gist{overTime, wholeTest, 17})
}

func TestMemoryLimits(t *testing.T) {
	grows := func(boards int) child.Bytes { return child.Bytes(boards) * child.MB }
	kit.Equal(t, "a memo that grows", gistOf(fake{peak: grows}.test(options{memory: 200 * child.MB})), gist{overMemory, wholeTest, 542})
	kit.Equal(t, "a large table", gistOf(fake{peak: grows}.test(options{memory: 1})), gist{overMemory, anyInput, 1})
	both := fake{peak: grows, startUp: forever}.transcript(t, options{memory: 1, timeout: second})
	kit.Contains(t, both, "Time limit: stopped at 1.00s", "over the memory limit too: its peak was 1 MB")
}

func TestAFailureOnlyAsJudgedGoesOnAsTyped(t *testing.T) {
	isJudged := func(job child.Job) bool { return job.Way == child.AsJudged }
	report := fake{crashes: isJudged}.transcript(t, options{})
	kit.Contains(t, report, "PASS: right on 159,493 cases", "pipes for its input and output", "a judge may give it a file")
	kit.Equal(t, "notes", strings.Count(report, "note: "), 1)

	report = fake{crashes: func(job child.Job) bool { return job.Way != child.FromFile }}.transcript(t, options{})
	kit.Contains(t, report, "PASS: right on 159,493 cases", "with a pipe for its output and the usual stack")
	kit.Lacks(t, report, "a judge may give it a file")

	for _, wrong := range []func(game.Board) bool{isDraw, isAny} {
		s := fake{crashes: isJudged, answer: says("Lose", wrong)}.test(options{})
		kit.Equal(t, "the fault", s.failure.fault, wrongWord)
	}

	program := fake{}
	s := runSuite(func(job child.Job) (child.Result, error) {
		program.startUp = map[child.Way]time.Duration{child.AsJudged: forever, child.FromPipe: second / 2}[job.Way]
		return program.start(job)
	}, options{}, io.Discard)
	kit.Equal(t, "tests passed by a program that hangs on files", s.score.passed, 12)
}

func TestAFaultThatComesAndGoesNeverPassesAsTyped(t *testing.T) {
	failsInRuns := []func(run int) bool{
		func(run int) bool { return run == 0 },
		func(run int) bool { return run%2 == 0 },
		func(run int) bool { return run%3 != 2 },
	}
	for firstGood := range 30 {
		failsInRuns = append(failsInRuns, func(run int) bool { return run <= firstGood })
	}
	for seed := range int64(300) {
		random := rand.New(rand.NewSource(seed))
		failsInRuns = append(failsInRuns, func(run int) bool { return run == 0 || random.Int63n(10) < seed%10 })
	}
	for i, fails := range failsInRuns {
		run := -1
		s := fake{crashes: func(child.Job) bool { run++; return fails(run) }}.test(options{})
		if s.failure == nil || s.runner.way != child.AsJudged {
			t.Fatalf("program %d: %+v", i, s.score)
		}
	}
}

func TestAFailureThatDoesNotRepeatIsCalledSo(t *testing.T) {
	runs := 0
	s := fake{crashes: func(child.Job) bool { runs++; return runs == 2 }}.test(options{})
	kit.Equal(t, "the finding", gistOf(s), gist{crash, unrepeated, 128})
}

func TestAPassSaysWhatItDidNotCover(t *testing.T) {
	for input, note := range map[string]string{"\r": "CRLF line ends", "\n\n": "a blank line between boards"} {
		report := fake{crashes: func(job child.Job) bool { return strings.Contains(string(job.Input), input) }}.transcript(t, options{})
		kit.Contains(t, report, "note: it fails (runtime error) on input with "+note, "PASS: right on 159,493 cases")
		kit.Equal(t, "notes", strings.Count(report, "note: "), 1)
	}
	kit.Lacks(t, fake{}.transcript(t, options{}), "note: ")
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

func TestTheWordingOfADiagnosis(t *testing.T) {
	named := fake{answer: says("Win", isDraw)}.transcript(t, options{})
	kit.Contains(t, named, "Diagnosis: it prints Win in place of Draw. A solver with just that mistake answers 2,")
	kit.Lacks(t, named, "suspects")

	full := fake{answer: says("Win", func(b game.Board) bool { return b.Marks() == game.CellCount })}.transcript(t, options{})
	kit.Contains(t, full, "No rule was found that gives its answers.", "a move that is not undone")
	kit.Lacks(t, full, "Diagnosis:", "one move on")

	one := fake{answer: says("Draw", is(lastCorner))}.transcript(t, options{})
	kit.Contains(t, one, "the boards one move on from this one are answered rightly.", "a variable that recursive calls share")

	// The survey alone would fit the rule. An answer from another run does not.
	mostly := fake{answer: func(boards []game.Board, i int) string {
		return says("Win", func(b game.Board) bool { return isDraw(b) && (len(boards) != 542 || i != 3) })(boards, i)
	}}
	kit.Lacks(t, mostly.transcript(t, options{}), "Diagnosis:")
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
	kit.Contains(t, transcript(game.Board{}, locked), "exit status 1 "+note)
	kit.Contains(t, transcript(lastCorner, locked), "exit status 1 "+note) // killed in the look at speed
	kit.Contains(t, transcript(game.Board{}, fake{answer: says("Draw", isAny)}), `found "Draw" `+note)

	passesFirst := transcript(game.Board{}, fake{answer: says("Win", isDraw)})
	kit.Contains(t, passesFirst, "FAIL: 5 passed")
	kit.Lacks(t, passesFirst, note)
	kit.Lacks(t, locked.transcript(t, options{}), note)
	kit.Lacks(t, transcript(game.Board{}, fake{startUp: forever}), note)
}
