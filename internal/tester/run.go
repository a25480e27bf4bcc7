package tester

import (
	"bytes"
	"slices"
	"time"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/mistake"
)

// test is what a program is given in one run.
type test struct {
	name   string
	boards []game.Board
	file   *savedFile // nil if the boards are given in the strict format
}

// savedFile is an input that is given as it was written.
type savedFile struct {
	path    string
	content []byte
}

func (t test) content() []byte {
	if t.file != nil {
		return t.file.content
	}
	return game.Records(t.boards)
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
)

func (f fault) isWrongAnswer() bool { return wrongWord <= f && f <= blankFlood }

func (f fault) isLimit() bool { return f == overMemory || f == overTime }

// trial is one run of a program, judged.
type trial struct {
	test
	child.Result
	fault    fault
	tooLarge bool            // its peak was over -memory, whatever its fault is
	words    int             // how many it printed
	answers  []game.Verdict  // one for each board
	mismatch *check.Mismatch // the first
}

// hasAnswers reports whether it ended well, with one of the three words for each board.
func (t *trial) hasAnswers() bool {
	return t.Ending == child.Succeeded && t.words == len(t.boards) && !slices.Contains(t.answers, game.Unsolved)
}

// isUntidy reports whether right output is anything but one bare word a line.
func (t *trial) isUntidy() bool {
	out := bytes.ReplaceAll(t.Stdout, []byte("\r\n"), []byte("\n"))
	hasBlankLine := bytes.HasPrefix(out, []byte("\n")) || bytes.Contains(out, []byte("\n\n"))
	return hasBlankLine || bytes.ContainsAny(out, " \t\r") || bytes.HasPrefix(out, []byte("\uFEFF"))
}

func (t *trial) failsLike(other *trial) bool {
	return t.fault == other.fault && (t.fault != crash || t.Status == other.Status)
}

// starter runs one job to its end.
type starter func(child.Job) (child.Result, error)

// runner runs the program under test.
type runner struct {
	solve   game.Solver
	start   starter
	command []string
	memory  child.Bytes // zero for no limit
	way     child.Way
	limits  limits

	elapsed  time.Duration    // of all runs
	failedAt time.Duration    // what elapsed was when a test first failed
	kept     []mistake.Answer // for the diagnosis
	err      error            // after one, nothing is run, and no trial has a fault
}

func (r *runner) try(boards []game.Board, l limit) *trial { return r.run(test{boards: boards}, l) }

func (r *runner) run(t test, l limit) *trial {
	return r.runJob(t, child.Job{Input: t.content(), Way: r.way}, l)
}

func (r *runner) runJob(t test, job child.Job, l limit) *trial {
	job.Command, job.TimeLimit, job.MaxOutput = r.command, l.time, 1<<20+64*len(t.boards)
	if l.renewed {
		job.Renewals = len(t.boards)
	}
	result := &trial{test: t}
	if r.err == nil {
		result.Result, r.err = r.start(job)
	}
	if r.err != nil {
		return result
	}
	r.elapsed += result.Wall
	if result.Ending != child.TimedOut {
		r.limits.noteRun(result.Wall, len(t.boards))
	}
	r.mark(result)
	r.keep(result)
	return result
}

func (r *runner) mark(t *trial) {
	sheet := check.NewSheet(r.solve, bytes.NewReader(t.Stdout), check.Style{})
	t.answers = make([]game.Verdict, len(t.boards))
	for i, board := range t.boards {
		t.answers[i] = sheet.Mark(input.Case{Board: board, Number: i + 1})
	}
	t.mismatch, _ = sheet.Finish() // reading from memory cannot fail
	t.words = len(t.boards)
	if t.mismatch != nil {
		t.words = len(bytes.Fields(bytes.TrimPrefix(t.Stdout, []byte("\uFEFF"))))
	}
	t.tooLarge = r.memory > 0 && t.Peak > r.memory
	t.fault = faultOf(t)
}

// countAnswers leaves out other words, such as one that a time limit cut off.
func (r *runner) countAnswers(t *trial) (right, wrong int) {
	if t.fault == none {
		return len(t.boards), 0
	}
	for _, answer := range r.answersOf(t) {
		if !answer.IsWrong() {
			right++
		} else if answer.Given != game.Unsolved {
			wrong++
		}
	}
	return right, wrong
}

// faultOf does not judge the answers after a crash or a time limit, which lose
// buffered output.
func faultOf(t *trial) fault {
	m := t.mismatch
	switch {
	case t.Ending == child.TimedOut:
		return overTime
	case t.tooLarge && (m == nil || t.Ending == child.Failed):
		return overMemory
	case t.Ending == child.Flooded && (m == nil || m.Found == ""):
		return blankFlood
	case t.Ending == child.Failed:
		return crash
	case m == nil:
		return none
	case m.Found != "" && !m.Extra() && t.answers[m.Number-1] == game.Unsolved:
		return foreignWord
	case t.words < len(t.boards):
		return tooFew
	case t.words > len(t.boards) || m.Extra():
		return tooMany
	}
	return wrongWord
}
