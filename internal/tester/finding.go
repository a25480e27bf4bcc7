package tester

import (
	"bytes"
	"slices"

	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// cause is what the runs have shown of a failure.
type cause int

const (
	anyInput   cause = iota // easy boards fail alike
	stuckBoard              // one board runs over the time limit
	wholeTest               // it is over a limit, and no board is to blame
	shrunk                  // to one board, or as far as the budget allowed
	allNeeded               // to boards of which none can be dropped
	fileFormat              // the same boards do not fail so in the strict format
	unrepeated
)

// finding is the run to show, and what it and the others have shown.
type finding struct {
	*trial
	cause cause
	runs  int // that shrinking took
}

func (f *finding) finishesNothing() bool { return f.fault == overTime && f.cause == anyInput }

// investigate finds the input that says most about a failure.
func (r *runner) investigate(failed outcome, anyPassed bool) finding {
	r.failedAt = r.elapsed
	switch {
	case failed.stuck != nil && r.limits.quickest == 0: // no run has ended, those of easy boards included
		return finding{trial: failed.stuck, cause: anyInput}
	case failed.stuck != nil:
		return finding{trial: failed.stuck, cause: stuckBoard}
	case !anyPassed && failed.fault != overTime && failed.fault != wrongWord:
		if easy := r.tryEasy(failed.trial); easy.failsLike(failed.trial) {
			return finding{trial: easy, cause: anyInput}
		}
	}
	if failed.fault.isLimit() {
		// Shrinking would end where the limit is only just passed, and noise decides.
		return finding{trial: failed.trial, cause: wholeTest}
	}
	return r.shrink(failed.trial)
}

// easyBoards take next to no search. One is a Win, one a Lose and one a Draw.
var easyBoards = []game.Board{
	{X: 0x2186, O: 0x0838}, // _XXO/OO_X/X__O/_X__
	{X: 0x910D, O: 0x28B2}, // XOXX/OO_O/X__O/XO_X
	{X: 0xC3C3, O: 0x3C3C}, // XXOO/OOXX/XXOO/OOXX
}

// tryEasy runs the easy boards, until one does not fail like the original.
func (r *runner) tryEasy(original *trial) (easy *trial) {
	for i := range easyBoards {
		easy = r.try(easyBoards[i:i+1], r.limits.repeat(original.fault, 1))
		if !easy.failsLike(original) {
			break
		}
	}
	return easy
}

// worksAsTyped reports whether a failure comes every time as a judge runs the
// program, and never in a shell's way. The order of the runs is such that neither
// chance nor a fault in every other run can pass for that.
func (r *runner) worksAsTyped(failed *trial, typed child.Way) bool {
	const rounds = 4
	for range rounds {
		for _, way := range [...]child.Way{typed, child.AsJudged, child.AsJudged, typed} {
			again := r.rerun(failed, child.Job{Input: failed.content(), Way: way})
			// A wrong word as typed is another fault, which the tests will then show.
			works := again.fault == none || again.fault == wrongWord && failed.fault != wrongWord
			if way == typed && !works || way != typed && !again.failsLike(failed) {
				return false
			}
		}
	}
	return r.err == nil
}

// mostTyped is the most boards that a printed command spells out.
const mostTyped = 100

// commandToRepeat is a line for the shell, in the plainest form that was seen
// to fail alike. path, if not empty, is a file that holds the input.
func (r *runner) commandToRepeat(failed *trial, path string) (line string, ok bool) {
	job := child.Job{Command: r.command, Input: failed.content()}
	isUnsafe := func(word string) bool { return text.Escape(word) != word || !child.CanQuote(word) }
	if isUnsafe(path) || slices.ContainsFunc(r.command, isUnsafe) {
		return "", false
	} else if path == "" && (len(failed.boards) > mostTyped || len(failed.boards) > 1 && failed.fault.isLimit()) {
		return "", false
	} else if path == "" {
		job.Input = bytes.ReplaceAll(job.Input, []byte("\n"), []byte(child.ShellLineEnd))
	}
	var end string
	if failed.fault.isWrongAnswer() && (len(failed.boards) > 1 || failed.words != 1) {
		end = child.ShellPipe // a terminal flushes each line, which may hide a lost, doubled or overtaken answer
	}
	for _, job.Way = range [...]child.Way{child.FromPipe, child.FromFile, child.AsJudged} {
		again := r.rerun(failed, job)
		if again.failsLike(failed) && (!failed.fault.isWrongAnswer() || slices.Equal(again.answers, failed.answers)) {
			return child.ShellLine(job, path) + end, true
		}
	}
	return "", false
}

func (r *runner) rerun(failed *trial, job child.Job) *trial {
	return r.runJob(failed.test, job, r.limits.repeat(failed.fault, len(failed.boards)))
}
