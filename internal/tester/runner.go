package tester

import (
	"time"

	"ttt4/internal/child"
	"ttt4/internal/game"
)

// runner runs a program under the time rule, and learns its speed from each run.
// Copy one to make runs, such as the look at speed, that change no test's limit.
type runner struct {
	*program
	limits limits
}

// withoutTimeout is a copy for runs that must be seen to end.
func (r runner) withoutTimeout() *runner {
	r.limits.timeout = 0
	return &r
}

// runBoards makes one run on boards in the strict format.
func (r *runner) runBoards(boards []game.Board, l limit) *trial {
	return r.runOnce(test{boards: boards}, l)
}

// runOnce makes one run as a judge does.
func (r *runner) runOnce(t test, l limit) *trial {
	return r.runOnceAs(t, child.Job{Input: t.content()}, l)
}

// runOnceAs lets the caller choose job's Input and Way, such as a pipe, to try a command before it is printed.
func (r *runner) runOnceAs(t test, job child.Job, l limit) *trial {
	job.Command, job.TimeLimit, job.MaxOutput = r.command, l.time, 1<<20+64*len(t.boards)
	if l.renewed {
		job.Renewals = len(t.boards)
	}
	result := &trial{test: t, afterKill: r.killed}
	if r.err == nil {
		result.Result, r.err = r.start(job)
	}
	if r.err != nil {
		return result
	}
	if !result.wasKilled() {
		r.limits.noteRun(result.Wall, len(t.boards))
	}
	r.mark(result)
	r.keep(result)
	return result
}

// A program that takes this long to start gets fewer runs.
const (
	longStart     = time.Second     // we do not time its search, and survey it in one run
	veryLongStart = 4 * time.Second // we also do not time easy boards, or look for a stuck one
)

// outcome is what became of a test under the time rule.
type outcome struct {
	*trial         // the run that decides it
	stuck   *trial // a board that ran over its limit alone, if one did
	stalled *trial // its first run, if that ran out of time
}

// runUnderTimeRule fails a program for its time only if it stalls twice. onSuspect
// hears of a board before the long run that may confirm it.
func (r *runner) runUnderTimeRule(t test, onSuspect func(game.Board, limit)) outcome {
	first := r.runOnce(t, r.limits.usual(len(t.boards)))
	if first.fault != overTime {
		return outcome{trial: first}
	}
	easy := r.runEasyBoardsAfterStall(first)
	if faulty := r.rerunIfInDoubt(t, easy); faulty != nil {
		return decidedBy(faulty, first)
	}
	// Bisecting takes up to 17 runs, so after a very long start it is quicker to run the test again.
	if easy.fault == none && easy.Wall <= veryLongStart {
		suspect := r.findStuck(first, onSuspect)
		if suspect.fault == overTime { // it counts in any case, since an easy board has passed in the same format
			return decidedBy(suspect, first)
		}
		if faulty := r.rerunIfInDoubt(t, suspect); faulty != nil {
			return decidedBy(faulty, first)
		}
	}
	again := r.runOnce(t, r.limits.full(len(t.boards)))
	return outcome{trial: again, stalled: first}
}

// rerunIfInDoubt may start a second run, to tell whether the fault of an added run counts against its test.
// Added runs leave out what the test has beyond the strict format, and the program may need that: a count,
// say, or CRLF. Only CRLF can be put back. It returns the run that counts, or nil.
func (r *runner) rerunIfInDoubt(t test, run *trial) *trial {
	switch {
	case run.fault == none:
		return nil
	case t.isStrict():
		return run
	case !t.differsOnlyByCRLF():
		return nil
	case run.differsOnlyByCRLF():
		return run
	}
	again := r.runOnce(testWithCRLF(run.boards), r.limits.repeat(run.fault, len(run.boards)))
	if again.fault == none || again.fault == overTime { // only the full limit fails a program
		return nil
	}
	return again
}

// decidedBy is the outcome of a test that stalled, where a run on other boards or fewer then failed.
func decidedBy(failed, stalled *trial) outcome {
	if failed.fault == overTime {
		return outcome{trial: stalled, stuck: failed, stalled: stalled}
	}
	failed.name = stalled.name
	return outcome{trial: failed, stalled: stalled}
}

// runEasyBoardsAfterStall tries them with a short limit. If all stall, one gets the full limit.
func (r *runner) runEasyBoardsAfterStall(stalled *trial) *trial {
	if hurried := r.runEasyBoards(stalled); hurried.fault != overTime {
		return hurried
	}
	// The long run comes first with the test's CRLF, since a short one would take a slow start for a
	// hang. One with LF is then needed only before the search for a stuck board.
	if stalled.differsOnlyByCRLF() {
		easy := r.runOnce(testWithCRLF(easyBoards[:1]), r.limits.full(1))
		if easy.fault != none || easy.Wall > veryLongStart {
			return easy
		}
	}
	return r.runBoards(easyBoards[:1], r.limits.full(1))
}

// findStuck keeps the half that stalls, down to one board, and returns its last run: that
// board's, or the first with another fault. The simplest boards go first, so a program that
// is only slow is held to one that it can finish.
func (r *runner) findStuck(stalled *trial, onSuspect func(game.Board, limit)) *trial {
	answered := max(0, stalled.words-1) // it may hang after its last answer
	boards := simplestFirst(stalled.boards[answered:])
	for len(boards) > 1 {
		half := len(boards) / 2
		switch part := r.runBoards(boards[:half], r.limits.quick(half)); part.fault {
		case overTime:
			boards = boards[:half]
		case none:
			boards = boards[half:]
		default:
			return part
		}
	}
	if alone := r.runBoards(boards, r.limits.quick(1)); alone.fault != overTime {
		return alone
	}
	onSuspect(boards[0], r.limits.full(1))
	return r.runBoards(boards, r.limits.full(1))
}

// easyBoards take next to no search. One is a Win, one a Lose and one a Draw.
var easyBoards = []game.Board{
	{X: 0x2186, O: 0x0838}, // _XXO/OO_X/X__O/_X__
	{X: 0x910D, O: 0x28B2}, // XOXX/OO_O/X__O/XO_X
	{X: 0xC3C3, O: 0x3C3C}, // XXOO/OOXX/XXOO/OOXX
}

// runEasyBoards runs the easy boards, until one does not fail like the original.
func (r *runner) runEasyBoards(original *trial) (easy *trial) {
	for i := range easyBoards {
		easy = r.runBoards(easyBoards[i:i+1], r.limits.repeat(original.fault, 1))
		if !easy.failsLike(original) {
			break
		}
	}
	return easy
}
