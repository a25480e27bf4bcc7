package tester

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestMemoryLimits(t *testing.T) {
	grows := func(boards int) child.Bytes { return child.Bytes(boards) * child.MB }
	kit.Equal(t, "a memo that grows", gistOf(fake{peak: grows}.test(options{memory: 200 * child.MB})), gist{overMemory, wholeTest, 542})
	kit.Equal(t, "a large table", gistOf(fake{peak: grows}.test(options{memory: 1})), gist{overMemory, anyInput, 1})
	both := fake{peak: grows, startUp: forever}.transcript(t, options{memory: 1, timeout: second})
	kit.Contains(t, both, "Memory limit: its peak was 1 MB", "It ran out of time too: stopped at 1.00s")
}

func TestAFailureOnlyAsJudgedIsAFailure(t *testing.T) {
	report := fake{crashes: func(job child.Job) bool { return job.Way == child.AsJudged }}.transcript(t, options{})
	kit.Contains(t, report, "FAIL: 0 passed", "threads that each take the large stack", "To reproduce it")
}

func TestThePrintedCommandGivesTheAnswersThatWereShown(t *testing.T) {
	// As typed it is wrong too, but with another word.
	r := runnerOf(func(job child.Job) (child.Result, error) {
		if job.Way == child.FromFile {
			return fake{answer: says("Lose", isAny)}.start(job)
		}
		return fake{answer: says("Draw", isAny)}.start(job)
	})
	failed := r.runBoards(easyBoards[:1], limit{time: second})
	line, _ := newInquiry(r).commandToRepeat(failed, "a.in")
	kit.Equal(t, "the command", line, child.ShellLine(child.Job{Command: r.command}, "a.in"))
}

func TestOnlyAShrunkInputOfOverTenBoardsStaysLong(t *testing.T) {
	for c := anyInput; c <= unrepeated; c++ {
		for _, boards := range []int{10, 11} {
			f := finding{trial: &trial{test: test{boards: make([]game.Board, boards)}}, cause: c}
			kit.Equal(t, fmt.Sprint("cause ", c, ", boards ", boards), f.staysLong(), boards == 11 && (c == shrunk || c == allNeeded))
		}
	}
}

// lingers prints what the program does, but does not end after so many boards or more.
func lingers(program starter, boards int) starter {
	return func(job child.Job) (child.Result, error) {
		result, err := program(job)
		if len(kit.Boards(string(job.Input))) >= boards {
			result.Wall, result.Ending = job.TimeLimit, child.TimedOut
		}
		return result, err
	}
}

func TestAWrongProgramThatNeverEndsIsReportedAsItIs(t *testing.T) {
	for word, want := range map[string]fault{"Lose": wrongWord, "Tie": foreignWord, "Draw ": presentation} {
		var out strings.Builder
		s := runContents(t, lingers(fake{answer: says(word, isDraw)}.start, 1), options{}, &out, kit.SampleBoards)
		kit.Equal(t, "the finding", gistOf(s), gist{want, neverEnds, 3})
		kit.Equal(t, "the seconds that the runs would take", int(s.runner.elapsed.Seconds()), 24)
		kit.Contains(t, joined(out.String()), "The program does not end", "a loop that misses the end of the input", "To reproduce it")
		kit.Lacks(t, out.String(), "Shrunk", "Diagnosis", "rule")
	}
}

func TestAWrongProgramThatEndsAfterAnEasyBoardIsShrunk(t *testing.T) {
	s := runContents(t, lingers(fake{answer: says("Lose", isDraw)}.start, 3), options{}, io.Discard, kit.SampleBoards)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
}

func TestAnEasyBoardThatIsNotAnsweredShowsNoMissingEnd(t *testing.T) {
	program := fake{answer: says("Lose", isDraw), cost: costs(0, forever, is(easyBoards[0]))}
	s := runContents(t, lingers(program.start, 3), options{}, io.Discard, kit.SampleBoards)
	kit.Equal(t, "the finding", gistOf(s), gist{wrongWord, shrunk, 1})
}

// prompts prints a line before all that the program does.
func prompts(line string, program starter) starter {
	return func(job child.Job) (child.Result, error) {
		result, err := program(job)
		result.Stdout = append([]byte(line+"\n"), result.Stdout...)
		return result, err
	}
}

func TestAPromptIsNoAnswer(t *testing.T) {
	report := transcriptOf(t, options{}, prompts("precomputing", fake{startUp: 10 * second}.start))
	kit.Contains(t, report, `found "precomputing"`, "It ran out of time too", "Print only Win, Lose or Draw")
	kit.Lacks(t, report, "does not end", "it answered", "so far")
}

func TestAnAnswerAnywhereInTheOutputShowsAMissingEnd(t *testing.T) {
	for name, program := range map[string]starter{
		"after a prompt":          prompts("Enter board:", fake{}.start),
		"in capitals":             fake{answer: says("WIN", isAny)}.start,
		"after a byte order mark": fake{answer: says("\uFEFFWin", isAny)}.start,
	} {
		report := transcriptOf(t, options{}, lingers(program, 1))
		kit.Contains(t, name+": "+report, "The program does not end", "and 1 answer so far")
	}
}

func TestAReaderThatStoresRowsForEverIsToldOfItsLoop(t *testing.T) {
	program := fake{startUp: forever, peak: func(int) child.Bytes { return 900 * child.MB }}
	report := program.transcript(t, options{memory: 64 * child.MB, timeout: 2 * second})
	kit.Contains(t, report, "Memory limit", "a loop that misses the end of the input and stores rows for ever")
}

func TestAProgramThatIsOverALimitAndNeverEndsIsToldOfTheLimit(t *testing.T) {
	large := fake{peak: func(int) child.Bytes { return 2 * child.MB }}
	s := runSuite(lingers(large.start, 1), options{memory: child.MB}, io.Discard)
	kit.Equal(t, "the finding", gistOf(s), gist{overMemory, anyInput, 1})
}
