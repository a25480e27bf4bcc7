package tester

import (
	"fmt"
	"io"
	"math/rand"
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

// searchOf costs three times as much for each mark less, up to hardest for one mark.
func searchOf(hardest time.Duration) func(int, game.Board) time.Duration {
	return func(_ int, board game.Board) time.Duration {
		cost := hardest
		for range board.Marks() - 1 {
			cost /= 3
		}
		return cost
	}
}

func warmUp(number int, _ game.Board) time.Duration { return second / 20 / time.Duration(number) }

// causes names what was found.
func causes(s *slowness) string {
	var names []string
	for _, cause := range []struct {
		name    string
		isFound bool
	}{
		{"start", s.start > 0}, {"each board", s.eachBoard > 0},
		{"no memo", s.search.isPaidEachTime()}, {"search", s.search.isPaidOnce()},
	} {
		if cause.isFound {
			names = append(names, cause.name)
		}
	}
	return strings.Join(names, ", ")
}

func TestEachCauseOfSlownessIsNamed(t *testing.T) {
	const wipe = 2 * time.Millisecond
	for name, c := range map[string]struct {
		program fake
		timeout time.Duration
		causes  string
		says    string
	}{
		"a table":                {fake{startUp: 2300 * time.Millisecond}, 0, "start", "Slow: it takes 2.3 s to start."},
		"a table, over -timeout": {fake{startUp: 3 * second}, second, "start", "It does not finish even one easy board"},
		"a long sleep":           {fake{startUp: 15 * second, waits: true}, 0, "start", "15 s to start"},
		"a memset":               {fake{cost: each(wipe)}, 0, "each board", "Slow: it spends 2 ms on each board, even a nearly full one; look for work that is repeated"},
		"a memset, -timeout":     {fake{cost: each(wipe)}, second, "each board", "12-many would take about 5 minutes."},
		"a table and a memset":   {fake{startUp: 2 * second, cost: each(wipe)}, 0, "start, each board", "2 s to start"},
		"a warm-up and a memset": {
			fake{startUp: second / 10, cost: func(n int, b game.Board) time.Duration { return wipe + warmUp(n, b)/3 }},
			0, "each board", "on each board",
		},
		"a very slow memset": {fake{cost: each(second * 6 / 10)}, second, "each board", "0.6 s on each board"},
		"no memo": {
			fake{cost: searchOf(9 * second)}, second, "no memo",
			"Slow: it remembers nothing of " + pick.HarderBoards(suite())[1].String() + " between cases: that takes 0.038 s once, and 0.15 s four",
		},
		"no memo, and a sleep": {fake{cost: searchOf(9 * second), waits: true}, second, "no memo", "0.11 s once"},
		"no cut-off":           {fake{cost: searchOf(3 * second), memo: true}, second, "search", "takes 1 s, and a repeat is quick. Look for"},
		"a brisk search":       {fake{cost: searchOf(second / 4), memo: true}, second, "", "Time limit"},
		"a warm-up":            {fake{startUp: second / 10, cost: warmUp}, second / 2, "", "Time limit"},
		"a script":             {fake{cost: each(80 * time.Microsecond)}, 0, "", "PASS"},
		"a hang":               {fake{cost: costs(0, forever, is(lastCorner))}, 0, "", "give it more time"},
	} {
		t.Run(name, func(t *testing.T) {
			o := options{timeout: c.timeout}
			kit.Equal(t, "the causes", causes(c.program.test(o).speed), c.causes)
			report := c.program.transcript(t, o)
			kit.Contains(t, report, c.says)
			kit.Equal(t, "paragraphs", strings.Count(report, "Slow: "), strings.Count(c.causes, ",")+min(len(c.causes), 1))
			kit.Lacks(t, report, " 0 answers")
			if c.timeout > 0 || c.causes != "" {
				kit.Lacks(t, report, "-timeout")
			}
		})
	}
}

// repeats costs once for a board of the look, and then so much that four copies take ratio times as long.
func repeats(marks int, once time.Duration, ratio float64) func(int, game.Board) time.Duration {
	return func(number int, board game.Board) time.Duration {
		switch {
		case board != pick.HarderBoards(suite())[7-marks]:
			return 0
		case number == 2: // an easy board comes first
			return once
		}
		return time.Duration(float64(once) * (ratio - 1) / 3)
	}
}

func causesOf(start starter) string {
	r := runnerOf(start)
	r.runBoards(easyBoards, limit{time: forever})
	found, _ := measure(*r, suite())
	return causes(&found)
}

func TestOnlyAClearRatioNamesACause(t *testing.T) {
	for ratio, want := range map[float64]string{
		0.4: "", 0.6: "search", 1.5: "search", 1.7: "", 1.9: "", 2.1: "no memo", 6.9: "no memo", 7.1: "",
	} {
		kit.Equal(t, fmt.Sprint("at ", ratio), causesOf(fake{cost: repeats(4, second, ratio)}.start), want)
	}
}

func TestAProgramThatStoresOnlyLossesIsNotToldTheOpposite(t *testing.T) {
	lost := repeats(1, second, 1)
	for want, won := range map[string]func(int, game.Board) time.Duration{
		"no memo": repeats(4, 25*time.Millisecond, 2.7),
		"":        repeats(4, 80*time.Millisecond, 1.8),
		"search":  repeats(4, 80*time.Millisecond, 1.1),
	} {
		program := fake{cost: func(number int, b game.Board) time.Duration { return won(number, b) + lost(number, b) }}
		kit.Equal(t, "the causes", causesOf(program.start), want)
	}
}

func TestTimesWithinTheNoiseAreNoCause(t *testing.T) {
	kit.Equal(t, "the causes", causesOf(fake{cost: repeats(4, 20*time.Millisecond, 2.5)}.start), "")
}

func TestTheNoiseGrowsWithTheStart(t *testing.T) {
	for startUp, want := range map[time.Duration]string{second / 50: "no memo", second / 25: "", second / 5: ""} {
		kit.Equal(t, startUp.String(), causesOf(fake{startUp: startUp, cost: repeats(4, 35*time.Millisecond, 4)}.start), want)
	}
}

func TestAShortWaitHidesNoCause(t *testing.T) {
	kit.Equal(t, "the causes", causesOf(func(job child.Job) (child.Result, error) {
		result, err := fake{cost: repeats(4, 25*time.Millisecond, 4)}.start(job)
		result.Wall += 20 * time.Millisecond // for a turn on a busy machine
		return result, err
	}), "no memo")
}

func TestOneLongWaitIsNoCause(t *testing.T) {
	for stalled := 2; stalled < 15; stalled++ {
		runs := 0
		kit.Equal(t, fmt.Sprint("in run ", stalled), causesOf(func(job child.Job) (child.Result, error) {
			program := fake{waits: true, cost: searchOf(second / 5), memo: true}
			if runs++; runs == stalled {
				program.startUp = second * 6 / 10
			}
			return program.start(job)
		}), "")
	}
}

func TestTheWorkOfOtherThreadsIsNoCause(t *testing.T) {
	kit.Equal(t, "the causes", causesOf(func(job child.Job) (child.Result, error) {
		result, err := fake{startUp: second / 10}.start(job)
		result.CPU += time.Duration(len(job.Input)/game.RecordSize) * time.Millisecond // as a JIT's
		return result, err
	}), "")
}

// clock notes the time of the runs so far, when a text is first printed.
type clock struct {
	text         string
	now, shownAt time.Duration
}

func (c *clock) Write(line []byte) (int, error) {
	if c.shownAt == 0 && strings.Contains(string(line), c.text) {
		c.shownAt = c.now
	}
	return len(line), nil
}

func TestTheCauseComesBeforeTheWait(t *testing.T) {
	for _, flushes := range []bool{false, true} {
		program, out := fake{cost: searchOf(7 * second), flushes: flushes}, &clock{text: "Slow: "}
		runSuite(func(job child.Job) (child.Result, error) {
			result, err := program.start(job)
			out.now += result.Wall
			return result, err
		}, options{}, out)
		if out.shownAt == 0 || out.shownAt > 5*second {
			t.Errorf("it was shown at %v", out.shownAt)
		}
	}
}

func TestABusyMachineIsNoCause(t *testing.T) {
	program := fake{startUp: second / 20, cost: searchOf(second / 5), memo: true}
	for seed := range int64(200) {
		random := rand.New(rand.NewSource(seed))
		kit.Equal(t, "the causes", causesOf(func(job child.Job) (child.Result, error) {
			result, err := program.start(job)
			result.Wall *= time.Duration(1 + random.Intn(9))
			return result, err
		}), "")
	}
}

func TestALookChangesNoLimit(t *testing.T) {
	r := runnerOf(fake{cost: searchOf(9 * second)}.start)
	r.runBoards(easyBoards, limit{time: second})
	s := &session{runner: r, suite: suite, report: report{console: cli.NewConsole(nil, io.Discard, io.Discard)}}
	before := r.limits
	s.explainSpeed()
	kit.Equal(t, "the causes", causes(s.speed), "no memo")
	kit.Equal(t, "the limits", s.runner.limits, before)
}

func TestDirLooksOnlyAfterATimeLimit(t *testing.T) {
	program := fake{startUp: 3 * second}
	kit.Equal(t, "after a pass", program.runFiles(t, options{}, io.Discard, easyBoards).speed, nil)
	kit.Equal(t, "after a limit", causes(program.runFiles(t, options{timeout: second}, io.Discard, easyBoards).speed), "start")
}

func TestALimitTellsRightFromFast(t *testing.T) {
	const waited = "it waited, or the machine was busy"
	slow := fake{cost: costs(0, second/5, isOpening)}
	report := slow.transcript(t, options{timeout: second})
	kit.Contains(t, report, "right on 815 boards, and none was seen to be wrong", "17 boards, test again with -save")
	kit.Lacks(t, report, "printf", "so far", waited)

	slow.waits, slow.flushes = true, true
	kit.Contains(t, slow.transcript(t, options{timeout: second}), "right on 819 boards", "4 answers so far; "+waited)

	// The time limit comes first, and then the look at speed meets a wrong answer.
	both := fake{cost: each(second / 50), answer: says("Draw", is(lastCorner))}
	kit.Contains(t, both.transcript(t, options{timeout: second}), "extra-run wrong answer", "Time limit: ", "and wrong on 1.")

	large := fake{peak: func(int) child.Bytes { return 38 * child.MB }}.transcript(t, options{memory: 32 * child.MB})
	kit.Contains(t, large, "Look for a table that is filled at the start", "a runtime that needs that much", "right on 1 board,")
}

// firstKill is how long the first run that was killed had lasted, or zero if none was.
func firstKill(program fake, timeout time.Duration) (lasted time.Duration) {
	runSuite(func(job child.Job) (child.Result, error) {
		result, err := program.start(job)
		if result.Ending == child.TimedOut && lasted == 0 {
			lasted = result.Wall
		}
		return result, err
	}, options{timeout: timeout}, io.Discard)
	return lasted
}

func TestNoRunOfARightProgramIsKilledBefore8Seconds(t *testing.T) {
	const almost = 7900 * time.Millisecond
	for name, program := range map[string]fake{
		"a slow start":        {startUp: almost},
		"one slow board":      {cost: costs(0, almost, is(game.Board{}))},
		"a board of the look": {cost: costs(0, almost, is(lastCorner))},
		"slow openings":       {cost: costs(0, almost, isOpening), flushes: true},
		"a slow search":       {cost: searchOf(almost), flushes: true},
	} {
		kit.Equal(t, name+": the first kill", firstKill(program, 0), 0)
	}
	// Only the search for a stuck board has shorter limits, and it follows such a stop.
	for _, program := range []fake{{startUp: 9 * second}, {cost: searchOf(second)}, {cost: searchOf(9 * second)}} {
		kit.AtLeast(t, "seconds before the first kill", int(firstKill(program, 0).Seconds()), 8)
	}
	kit.Equal(t, "under a long -timeout", firstKill(fake{cost: costs(0, 20*second, is(lastCorner))}, 30*second), 0)
}

func TestTimesThatAreComparedHaveOneUnit(t *testing.T) {
	for once, want := range map[time.Duration]string{
		24 * time.Millisecond: "0.024 s once, and 0.096 s four times over",
		30 * second:           "30 s once, and 120 s four times over",
	} {
		var out strings.Builder
		r := report{console: cli.NewConsole(nil, &out, &out)}
		r.showSlowness(slowness{search: repetition{easyBoards, once, 4 * once}}, gen.Test{})
		kit.Contains(t, joined(out.String()), want)
	}
}
