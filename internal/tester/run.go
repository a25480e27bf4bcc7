package tester

import (
	"bytes"
	"fmt"
	"time"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

// test is what a program is given in one run.
type test struct {
	name   string
	boards []game.Board
	// A test from a file is given as it was saved, and any other as records.
	path  string
	saved []byte
	lines []int
}

func (t test) content() []byte {
	if t.path != "" {
		return t.saved
	}
	return game.Records(t.boards)
}

func (t test) caseAt(i int) input.Case {
	line := game.Side*i + 1
	if t.path != "" {
		line = t.lines[i]
	}
	return input.Case{Board: t.boards[i], Number: i + 1, Line: line}
}

// fault is the way in which a run went wrong. Shrinking keeps it.
type fault int

const (
	none        fault = iota
	wrongWord         // one of the three words, but not the right one
	foreignWord       // any other word
	tooFew
	tooMany
	blankFlood
	crash
	overMemory
	overTime
	stopped // cut short, which is no verdict
)

var faultNames = [...]string{
	none: "ok", crash: "runtime error", overMemory: "memory limit", overTime: "time limit", stopped: "stopped",
}

func (f fault) isWrongAnswer() bool { return wrongWord <= f && f <= blankFlood }

// isProof reports whether the program is wrong whatever limits it is given.
func (f fault) isProof() bool { return f.isWrongAnswer() || f == crash }

// String is the verdict.
func (f fault) String() string {
	if f.isWrongAnswer() {
		return "wrong answer"
	}
	return faultNames[f]
}

// trial is one run of a program, judged.
type trial struct {
	test
	child.Result
	fault    fault
	answers  int             // the words that it printed
	mismatch *check.Mismatch // the first
	wrong    []game.Board    // all that got a wrong word
}

func (t *trial) failsLike(other *trial) bool {
	return t.fault == other.fault && (t.fault != crash || t.Status == other.Status)
}

// evidence says what was seen of the fault.
func (t *trial) evidence() string {
	switch {
	case t.fault == crash:
		return t.Status
	case t.fault == overMemory:
		return "its peak was " + megabytes(t.Peak)
	case t.fault == overTime || t.fault == stopped:
		return fmt.Sprintf("stopped at %s, with %s of CPU time and %s so far", seconds(t.Wall), seconds(t.CPU), text.Plural(t.answers, "answer"))
	case t.fault == blankFlood:
		return "over 1 MiB of blank space in the output"
	case t.fault == tooFew && t.mismatch.Found != "", t.fault == tooMany && !t.mismatch.Extra():
		// The answers may be out of step, so the first wrong one says little.
		return text.Plural(t.answers, "answer") + " for " + text.Plural(len(t.boards), "board")
	case t.mismatch.Extra() || len(t.boards) == 1:
		return t.mismatch.String()
	}
	return fmt.Sprintf("case %d: %s", t.mismatch.Number, t.mismatch)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2fs", d.Seconds()) }

// megabytes rounds up, so that a peak over a limit also reads so.
func megabytes(b child.Bytes) string { return fmt.Sprintf("%d MB", (b+child.MB-1)/child.MB) }

// runner runs the program under test.
type runner struct {
	solve   game.Solver
	start   func(child.Job) (child.Result, error)
	command []string
	memory  child.Bytes // zero for no limit
	limits  limits

	elapsed time.Duration // of all runs
	err     error         // after one, every run is stopped at once
}

func (r *runner) try(boards []game.Board, l limit) *trial { return r.run(test{boards: boards}, l) }

func (r *runner) run(t test, l limit) *trial { return r.runJob(t, child.Job{Input: t.content()}, l) }

func (r *runner) runJob(t test, job child.Job, l limit) *trial {
	job.Command, job.TimeLimit, job.MaxOutput = r.command, l.time, 1<<20+64*len(t.boards)
	if l.renewed {
		job.Renewals = len(t.boards)
	}
	result := &trial{test: t, fault: stopped}
	if r.err == nil {
		result.Result, r.err = r.start(job)
		r.elapsed += result.Wall
	}
	if r.err == nil {
		r.mark(result)
		result.fault = r.faultOf(result)
	}
	return result
}

func (r *runner) mark(t *trial) {
	sheet := check.NewSheet(r.solve, bytes.NewReader(t.Stdout), check.Style{})
	for i, board := range t.boards {
		if !sheet.Mark(t.caseAt(i)) {
			t.wrong = append(t.wrong, board)
		}
	}
	t.mismatch, _ = sheet.Finish() // reading from memory cannot fail
	t.answers = len(t.boards)
	if t.mismatch != nil {
		t.answers = len(bytes.Fields(t.Stdout))
	}
}

func (r *runner) faultOf(t *trial) fault {
	m, overLimit := t.mismatch, r.memory > 0 && t.Peak > r.memory
	// A crash or a time limit loses buffered output, so the answers are not judged.
	switch {
	case overLimit && (m == nil || t.Ending == child.Failed || t.Ending == child.TimedOut):
		return overMemory
	case t.Ending == child.TimedOut:
		return overTime
	case t.Ending == child.Flooded && (m == nil || m.Found == ""):
		return blankFlood
	case t.Ending == child.Failed:
		return crash
	case m == nil:
		return none
	case m.Found != "" && !m.Extra() && game.ParseVerdict(m.Found).String() != m.Found:
		return foreignWord
	case t.answers < len(t.boards):
		return tooFew
	case t.answers > len(t.boards) || m.Extra():
		return tooMany
	}
	return wrongWord
}
