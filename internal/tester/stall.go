package tester

import (
	"fmt"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// stallSearchTime is the budget for finding what holds a program up.
const stallSearchTime = 20 * time.Second

// explainStall finds out why a run was stopped. If a smaller run fails in some
// other way, the finding has just that run.
func (r *runner) explainStall(stalled *trial) finding {
	easy := r.tryEasy()
	if easy.fault == overTime {
		return finding{easy, setUp, "It does not finish even one easy board, so no board is to blame."}
	} else if easy.fault != none {
		return finding{trial: easy}
	}
	r.limits.startUp = easy.Wall

	done := max(0, min(stalled.answers, len(stalled.boards))-1) // its last word may be cut off
	if m := stalled.mismatch; m != nil && m.Number <= stalled.answers && m.Number < len(stalled.boards) {
		head := r.try(stalled.boards[:m.Number], r.limits.first(m.Number))
		if head.fault.isProof() {
			return finding{trial: head}
		}
	}
	var followed string
	parts := r.inParts(stalled.boards[done:], stallSearchTime, func(alone *trial) *trial {
		alone, followed = r.confirmStall(alone)
		return alone
	})
	switch {
	case parts.failed != nil && parts.failed.fault == overTime:
		story := fmt.Sprintf("This board stalls alone, while an easy one takes %s.", seconds(easy.Wall))
		return finding{parts.failed, thisInput, story + followed}
	case parts.failed != nil:
		return finding{trial: parts.failed}
	case parts.left > 0:
		const story = "No board was found to stall alone, but there was no time to try %s of them."
		return finding{stalled, unknown, fmt.Sprintf(story, text.Number(parts.left))}
	case parts.took < r.limits.first(1).time/4: // too little to account for the stall
		found := r.shrink(stalled, nil)
		if found.blame == thisInput || found.blame == fileFormat {
			return found
		}
	}
	return finding{stalled, unknown, "Each board finishes when the test is run in parts; the whole did not."}
}

// tryEasy returns a run of an easy board that does not stall, if there is one.
func (r *runner) tryEasy() *trial {
	for i := range easyBoards {
		if t := r.try(easyBoards[i:i+1], r.limits.quick()); t.fault != overTime {
			return t
		}
	}
	return r.try(easyBoards[:1], r.limits.alone())
}

// confirmStall gives a board that ran over the quick limit the full one.
func (r *runner) confirmStall(t *trial) (result *trial, story string) {
	// In a program that is quick on other boards, look first for a simpler stall.
	if r.limits.startUp+r.limits.pace < r.limits.quick().time/2 {
		last, story := r.newSearch(t).followDown(t.boards[0])
		result = r.try(last, r.limits.alone())
		if result.fault != none || last[0] == t.boards[0] {
			return result, story
		}
	}
	return r.try(t.boards, r.limits.alone()), ""
}

// partsResult is what came of running a test in parts.
type partsResult struct {
	failed *trial
	left   int           // boards that were not reached
	took   time.Duration // of the parts that passed
}

// inParts runs the boards, simplest first, in parts that fit the quick limit. A
// single board that does not fit is handed to retry. It stops at a failure.
func (r *runner) inParts(boards []game.Board, budget time.Duration, retry func(*trial) *trial) (result partsResult) {
	boards = simplestFirst(boards)
	size, suspects := 1, 0 // so many of the next boards did not fit together
	for end := r.elapsed + budget; len(boards) > 0 && r.elapsed < end; {
		part, quick := boards[:min(size, len(boards))], r.limits.quick()
		t := r.try(part, quick)
		if t.fault == overTime && len(part) > 1 {
			size, suspects = len(part)/2, len(part)
			continue
		} else if t.fault == overTime {
			t = retry(t)
		}
		if t.fault != none {
			result.failed = t
			break
		}
		r.limits.pace = max(r.limits.pace, (t.Wall-r.limits.startUp)/time.Duration(len(part)))
		boards, suspects, result.took = boards[len(part):], suspects-len(part), result.took+t.Wall
		if suspects > 0 {
			size = min(size, (suspects+1)/2)
		} else if t.Wall-r.limits.startUp < (quick.time-r.limits.startUp)/2 {
			size = 2 * len(part)
		}
	}
	result.left = len(boards)
	return result
}
