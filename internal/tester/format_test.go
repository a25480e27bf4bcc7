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
	"ttt4/internal/game"
	"ttt4/internal/tester/pick"
	"ttt4/testdata/kit"
)

// These tests are of files that are not in the strict format, which the added runs have.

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

func TestAFileIsBlamedOnlyIfItsBoardsPassInTheStrictFormat(t *testing.T) {
	const blame, twoFaults = "fails on how this file is written", "In the judge's format the same boards fail in " +
		"another way, so the program may have two faults. 'ttt4 validate' shows how this file differs."
	counted := "3\n" + kit.SampleBoards
	reportOn := func(withCount, withoutCount fake) string {
		var out strings.Builder
		runContents(t, func(job child.Job) (child.Result, error) {
			if isNotStrict(job) {
				return withCount.start(job)
			}
			return withoutCount.start(job)
		}, options{}, &out, counted)
		return joined(out.String())
	}
	right, wrong, silent := fake{}, fake{answer: says("Win", isAny)}, fake{answer: says("", isAny)}

	needsACountAndIsWrong := reportOn(wrong, silent)
	kit.Contains(t, needsACountAndIsWrong, twoFaults, `expected Lose, found "Win"`)
	kit.Lacks(t, needsACountAndIsWrong, blame)

	tripsOnACount := reportOn(silent, right)
	kit.Contains(t, tripsOnACount, blame)
	kit.Lacks(t, tripsOnACount, twoFaults, "no count") // the usual advice would be false of this file
}

func TestCRLFIsNamedOnlyWhereItAloneGivesTheFault(t *testing.T) {
	crashesOn := func(part string) starter {
		return fake{crashes: func(job child.Job) bool { return strings.Contains(string(job.Input), part) }}.start
	}
	alsoWrong := fake{crashes: hasCR, answer: says("Draw", isAny)}.start
	crashesOnACountAndMisreadsCR := func(job child.Job) (child.Result, error) {
		if hasCR(job) && job.Input[0] != '3' {
			return fake{answer: says("Draw", isAny)}.start(job)
		}
		return crashesOn("3")(job)
	}
	crashesOnAnEmptyLine := fake{crashes: func(job child.Job) bool {
		return strings.Contains(strings.ReplaceAll(string(job.Input), "\r", ""), "\n\n")
	}}.start
	isWrongAndCrashesOnMixedEnds := fake{answer: says("Draw", isAny), crashes: func(job child.Job) bool {
		return hasCR(job) && strings.Count(string(job.Input), "\r") < strings.Count(string(job.Input), "\n")
	}}.start
	const mark = "\uFEFF"
	mixed := strings.Replace(kit.SampleBoards, "\n", "\r\n", 4)
	crlf, counted := withCRLF(kit.SampleBoards), withCRLF("3\n"+kit.SampleBoards)
	for name, c := range map[string]struct {
		program starter
		content string
		cause   cause
		isNamed bool
	}{
		"plain CRLF":                   {crashesOn("\r"), crlf, fileFormat, true},
		"CR, beside a count":           {crashesOn("\r"), counted, fileFormat, true},
		"CR, beside a byte order mark": {crashesOn("\r"), mark + crlf, fileFormat, true},
		"CR, and wrong too":            {alsoWrong, crlf, fileFormat, true},
		"CR, wrong too, and a count":   {alsoWrong, counted, fileFormat, true},
		"CR on an empty line":          {crashesOn("\n\r\n"), crlf + "\r\n", fileFormat, true},
		"CR on a count":                {crashesOn("3\r"), counted, fileFormat, true},
		"a count, beside CRLF":         {crashesOn("3"), counted, fileFormat, false},
		"a byte order mark":            {crashesOn(mark), mark + crlf, fileFormat, false},
		"an empty last line":           {crashesOnAnEmptyLine, crlf + "\r\n", fileFormat, false},
		"mixed ends, and wrong too":    {isWrongAndCrashesOnMixedEnds, mixed, fileFormat, false},
		"another fault on CR":          {crashesOnACountAndMisreadsCR, counted, fileFormat, false},
		"no CRLF in the file":          {fake{crashes: isNotStrict}.start, "3\n" + kit.SampleBoards, fileFormat, false},
		"wrong on LF too":              {fake{answer: says("Draw", isAny)}.start, crlf, shrunk, false},
		"never ends":                   {lingers(fake{}.start, 1), crlf, anyInput, false},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			s := runContents(t, c.program, options{}, &out, c.content)
			kit.Equal(t, "the cause", s.failure.cause, c.cause)
			kit.Equal(t, out.String(), strings.Contains(out.String(), "The file has CRLF"), c.isNamed)
		})
	}
}

func isNotStrict(job child.Job) bool {
	return !slices.Equal(job.Input, game.Records(kit.Boards(string(job.Input))))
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
