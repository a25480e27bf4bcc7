package tester

import (
	"io"
	"math/rand"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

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
	kit.Contains(t, report, "PASS: right on 159,638 cases", "pipes for its input and output", "a judge may give it a file")
	kit.Equal(t, "notes", strings.Count(report, "note: "), 1)

	report = fake{crashes: func(job child.Job) bool { return job.Way != child.FromFile }}.transcript(t, options{})
	kit.Contains(t, report, "PASS: right on 159,638 cases", "with a pipe for its output and the usual stack")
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
	kit.Equal(t, "tests passed by a program that hangs on files", s.score.passed, 13)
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

func TestThePrintedCommandGivesTheAnswersThatWereShown(t *testing.T) {
	// From a pipe it is wrong too, but with another word.
	r := runnerOf(func(job child.Job) (child.Result, error) {
		if job.Way == child.FromPipe {
			return fake{answer: says("Lose", isAny)}.start(job)
		}
		return fake{answer: says("Draw", isAny)}.start(job)
	})
	failed := r.try(easyBoards[:1], limit{time: second})
	line, _ := newInquiry(r).commandToRepeat(failed, "a.in")
	kit.Equal(t, "the command", line, child.ShellLine(child.Job{Command: r.command, Way: child.FromFile}, "a.in"))
}
