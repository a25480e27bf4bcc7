package tester

import (
	"fmt"
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// The budget for shrinking one failure. Trying wrongly answered boards alone
// may take a part of it.
const (
	shrinkRuns = 500
	shrinkTime = 30 * time.Second
	loneRuns   = shrinkRuns / 5
	loneTime   = shrinkTime / 3
)

// search looks for a smaller input that fails in the way the original did.
type search struct {
	*runner
	original *trial
	limit    limit
	began    time.Duration

	runs, passes int
	unsure       bool // a try was refused, or ran out of time
}

func (r *runner) newSearch(original *trial) *search {
	return &search{runner: r, original: original, limit: r.limitToRepeat(original), began: r.elapsed}
}

// limitToRepeat is short for a hang, which would spend the budget in three runs.
func (r *runner) limitToRepeat(t *trial) limit {
	if t.fault == overTime {
		return r.limits.quick()
	}
	return r.limits.first(len(t.boards))
}

func (s *search) spent() bool {
	over := s.runs >= shrinkRuns || s.elapsed-s.began >= shrinkTime || s.err != nil
	s.unsure = s.unsure || over
	return over
}

func (s *search) fails(boards []game.Board) bool {
	if s.spent() {
		return false
	}
	s.runs++
	t := s.try(boards, s.limit)
	if t.fault == none {
		s.passes++
	}
	s.unsure = s.unsure || t.fault == overTime && s.original.fault != overTime
	return t.failsLike(s.original)
}

// simplestFirst is the boards by their empty cells, fewest first.
func simplestFirst(boards []game.Board) []game.Board {
	var byEmpties [game.CellCount + 1][]game.Board
	for _, board := range boards {
		class := &byEmpties[game.CellCount-board.Marks()]
		*class = append(*class, board)
	}
	return slices.Concat(byEmpties[:]...)
}

// loneFailure tries wrongly answered boards one at a time. It takes turns between
// the simplest and the emptiest, whose searches are deep enough to trip over a bad memo key.
func (s *search) loneFailure(suspects []game.Board) []game.Board {
	seen := map[game.Board]bool{}
	suspects = slices.DeleteFunc(simplestFirst(suspects), func(board game.Board) (repeated bool) {
		repeated, seen[board] = seen[board], true
		return repeated
	})
	for len(suspects) > 0 && s.runs < loneRuns && s.elapsed-s.began < loneTime {
		if s.fails(suspects[:1]) {
			return suspects[:1]
		}
		suspects = suspects[1:]
		slices.Reverse(suspects)
	}
	return nil
}

// smallest returns no boards if it cannot make the program fail again.
func (s *search) smallest(suspects []game.Board) []game.Board {
	if alone := s.loneFailure(suspects); alone != nil {
		return alone
	}
	// Minimize favours early boards, but sorting may hide a fault that needs the order.
	for _, boards := range [...][]game.Board{simplestFirst(s.original.boards), s.original.boards} {
		if s.fails(boards) {
			return minimize(boards, s.fails, s.spent)
		}
	}
	return nil
}

// followDown plays on from a failing board for as long as one of the next boards
// fails too. If all the last one's pass, it returns a sentence that says so.
func (s *search) followDown(board game.Board) (last []game.Board, story string) {
	tried, passesBefore := 0, s.passes
	for moves := board.Position().Empty(); moves != 0; moves = moves.Rest() {
		next := board.Play(moves.First())
		if !next.Regular() {
			continue
		}
		tried++
		if s.fails([]game.Board{next}) {
			return s.followDown(next)
		}
	}
	if s.passes-passesBefore == tried {
		story = " No regular board one move later fails alone, so look at how the program treats this very position."
	}
	return []game.Board{board}, story
}

// confirm runs a failure again under the full time limit: once, and up to ten
// times where that is quick, since a coin may come up the same way twice.
func (s *search) confirm(t test) *trial {
	start, full := s.elapsed, s.limits.first(len(t.boards))
	full.time = max(full.time, s.limits.alone().time)
	again := s.run(t, full)
	for runs := 1; runs < 10 && s.elapsed-start < time.Second && again.failsLike(s.original); runs++ {
		again = s.run(t, full)
	}
	return again
}

const notDeterministic = "The same input did not always end the same way: the program is not deterministic. " +
	"Look for uninitialized memory, random numbers, threads or saved state."

func (r *runner) shrink(original *trial, suspects []game.Board) finding {
	s := r.newSearch(original)
	small, story := test{boards: s.smallest(suspects)}, ""
	if small.boards == nil {
		return s.explainUnshrunk()
	}
	if len(small.boards) == 1 && original.fault != overMemory {
		small.boards, story = s.followDown(small.boards[0])
	}
	again := s.confirm(small)
	switch {
	case !again.failsLike(original):
		return s.explainUnrepeated(again)
	case len(small.boards) == 1:
	case s.unsure:
		story = " Fewer boards may do: there was no time to finish every try."
	case again.fault.isWrongAnswer() && again.mismatch != nil && again.mismatch.Number == 1:
		story = " None of them can be dropped: the fault needs more than one case."
	default:
		story = " None of them can be dropped: the fault depends on earlier cases."
	}
	size := fmt.Sprintf("Shrunk to %s in %s, and confirmed.", text.Plural(len(small.boards), "board"), text.Plural(s.runs, "run"))
	return finding{again, thisInput, size + story}
}

// explainUnshrunk is for a failure that its own boards did not bring back.
func (s *search) explainUnshrunk() finding {
	again := s.confirm(s.original.test)
	switch {
	case !again.failsLike(s.original):
		return s.explainUnrepeated(again)
	case s.unsure:
		return finding{again, unknown, "No smaller failure was found, but there was no time to finish every try."}
	case again.path != "" && !slices.Equal(again.saved, game.Records(again.boards)):
		return finding{again, fileFormat, "The same boards do not fail so in the judge's format, so the program " +
			"fails on how this file is written. 'ttt4 validate' shows where it differs."}
	}
	return s.explainUnrepeated(again)
}

func (s *search) explainUnrepeated(again *trial) finding {
	// Time and memory vary from run to run in any program.
	if !s.original.fault.isProof() || again.fault == overTime || again.fault == overMemory {
		const story = "The failure did not repeat in every run. The last ended in %q, after %s and with a peak of %s."
		return finding{s.original, unknown, fmt.Sprintf(story, again.fault, seconds(again.Wall), megabytes(again.Peak))}
	}
	return finding{s.original, unknown, notDeterministic}
}
