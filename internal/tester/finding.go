package tester

import (
	"bytes"
	"cmp"
	"slices"

	"ttt4/internal/child"
	"ttt4/internal/game"
)

// cause is what the runs have shown of a failure.
type cause int

const (
	anyInput    cause = iota // easy boards fail alike
	stuckBoard               // one board runs over the time limit
	wholeTest                // it is over a limit, and no board is to blame
	shrunk                   // to an input of which no more is known
	lastFailure              // to a board after which every move gives one that passes
	allNeeded                // to boards of which none can be dropped
	fileFormat               // the same boards do not fail so in the strict format
	unrepeated
)

// finding is the run to show, and what it and the others have shown.
type finding struct {
	*trial
	cause     cause
	runs      int // that shrinking took
	diagnosis *diagnosis
}

// investigate finds the input that says most about a failure.
func (r *runner) investigate(failed outcome, anyPassed bool) finding {
	original := cmp.Or(failed.stuck, failed.trial)
	if !anyPassed && original.fault != wrongWord { // a wrong word always has to do with its board
		if easy := r.tryEasy(original); easy.failsLike(original) {
			return finding{trial: cmp.Or(failed.stuck, easy), cause: anyInput}
		}
	}
	switch {
	case failed.stuck != nil:
		return finding{trial: original, cause: stuckBoard}
	case original.fault == overTime || original.fault == overMemory:
		// Shrinking would end where the limit is only just passed, and noise decides.
		return finding{trial: original, cause: wholeTest}
	}
	return r.shrink(original)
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
// program, and never as a shell does. The order of the runs is such that neither
// chance nor a fault in every other run can pass for that.
func (r *runner) worksAsTyped(failed *trial) bool {
	const rounds = 4
	if r.asTyped {
		return false
	}
	for range rounds {
		for _, asTyped := range [...]bool{true, false, false, true} {
			again := r.rerun(failed, child.Job{Input: failed.content(), AsTyped: asTyped})
			// A wrong word as typed is another fault, which the tests will then show.
			works := again.fault == none || again.fault == wrongWord && failed.fault != wrongWord
			if asTyped && !works || !asTyped && !again.failsLike(failed) {
				return false
			}
		}
	}
	return true
}

// mostTyped is the most boards that a printed command spells out.
const mostTyped = 100

// commandToRepeat is a line for the shell, in the plainest form that was seen
// to fail alike. path, if not empty, is a file that holds the input.
func (r *runner) commandToRepeat(failed *trial, path string) (line string, ok bool) {
	job := child.Job{Command: r.command, Input: failed.content()}
	if path == "" && len(failed.boards) > mostTyped {
		return "", false
	} else if path == "" {
		job.Input = bytes.ReplaceAll(job.Input, []byte("\n"), []byte(child.ShellLineEnd))
	}
	for _, job.AsTyped = range [...]bool{true, false} {
		again := r.rerun(failed, job)
		if again.failsLike(failed) && (!failed.fault.isWrongAnswer() || slices.Equal(again.answers, failed.answers)) {
			return child.ShellLine(job, path), true
		}
	}
	return "", false
}

func (r *runner) rerun(failed *trial, job child.Job) *trial {
	return r.runJob(failed.test, job, r.limits.repeat(failed.fault, len(failed.boards)))
}
