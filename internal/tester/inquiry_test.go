package tester

import (
	"fmt"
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
