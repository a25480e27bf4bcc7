// A failure is shrunk in these steps. Those with a * are in package state, and are
// only for a wrong word.
//
//  1. Cut the input after its first wrong answer.
//  2. * Halve the boards before that one. If two boards are left, go to step 5.
//  3. Try wrongly answered boards alone. If one fails, go to step 5.
//  4. Drop boards until none can go: simplest first if that order fails too.
//  5. * Try the last board after nearly full ones; else play moves on the boards
//     for as long as the last stays wrong. Name the fault if two are left.
//  6. Play on from a lone board, for as long as a next board fails alone.
//  7. Confirm the failure, and try its wrong case alone.
//  8. For a wrong word on a lone board, and without -dir, look for a fuller board that
//     fails alone (fuller.go). Take that through steps 6 and 7.

package tester

import (
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/state"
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
	inquiry  *inquiry
	original *trial
	examiner *state.Examiner

	runs       int
	everFailed bool
	unsure     bool // a try was refused, or ran out of time
}

func (q *inquiry) shrink(original *trial) finding {
	s := &search{inquiry: q, original: original}
	s.examiner = state.NewExaminer(s.answers, q.solve)
	small := state.Finding{Boards: s.smallest()}
	if original.fault == wrongWord {
		small = s.examine(small.Boards)
	}
	if len(small.Boards) == 1 {
		small.Boards = []game.Board{s.followDown(small.Boards[0])}
	}
	inStrictFormat, isConfirmed := s.confirm(test{boards: small.Boards})
	if isConfirmed {
		return s.conclude(inStrictFormat, small.Kind)
	}
	if !original.isStrict() && !s.everFailed {
		if _, repeats := s.confirm(original.test); repeats {
			return finding{
				trial: original, cause: fileFormat,
				failsOtherwise: inStrictFormat.fault != none, failsOnCRLF: q.failsOnCRLFAlone(original),
			}
		}
	}
	return finding{trial: original, cause: unrepeated}
}

// examine looks for a fault of state. Running out of time there does not undo what shrinking
// has shown: if three boards were each needed, and it finds no simpler ones, they still are.
func (s *search) examine(boards []game.Board) state.Finding {
	wasUnsure := s.unsure
	found := s.examiner.Examine(boards)
	if slices.Equal(found.Boards, boards) {
		s.unsure = wasUnsure
	}
	return found
}

// conclude says whether every board that is left is needed. That is so if shrinking finished.
// A pair can also show it by itself: if B is wrong after A and right alone, neither can go.
func (s *search) conclude(confirmed *trial, kind state.Kind) finding {
	f := finding{trial: confirmed, cause: shrunk, state: kind, runs: s.runs}
	if q := s.inquiry; f.fault == wrongWord && len(f.boards) > 1 {
		alone := q.runBoards([]game.Board{f.mismatch.Board}, q.limits.usual(1))
		f.isRightAlone = alone.hasAnswers() && alone.mismatch == nil
	}
	if len(f.boards) > 1 && !s.unsure || len(f.boards) == 2 && f.isRightAlone && f.mismatch.Number == 2 {
		f.cause = allNeeded
	}
	return f
}

func (s *search) spent() bool {
	over := s.runs >= shrinkRuns || s.inquiry.took() >= shrinkTime || s.inquiry.err != nil
	s.unsure = s.unsure || over
	return over
}

// runWithinBudget makes no run once the budget is spent. Its trial then has no fault and no answers.
func (s *search) runWithinBudget(boards []game.Board, l limit) *trial {
	if s.spent() {
		return &trial{test: test{boards: boards}}
	}
	s.runs++
	t := s.inquiry.runBoards(boards, l)
	s.unsure = s.unsure || t.fault == overTime
	s.everFailed = s.everFailed || t.failsLike(s.original)
	return t
}

func (s *search) fails(boards []game.Board) bool {
	return s.runWithinBudget(boards, s.inquiry.limits.usual(len(boards))).failsLike(s.original)
}

// answers is for the examiner. It asks about up to 16 new boards at once, which
// for a slow program may take far longer than the budget.
func (s *search) answers(boards []game.Board) []game.Verdict {
	left := max(shrinkTime-s.inquiry.took(), patience)
	usual := s.inquiry.limits.usual(len(boards)).time
	if t := s.runWithinBudget(boards, limit{time: min(left, usual)}); t.hasAnswers() {
		return t.answers
	}
	return nil
}

// simplestFirst is the boards by their empty cells, fewest first.
func simplestFirst(boards []game.Board) []game.Board {
	var byEmpties [game.CellCount + 1][]game.Board
	for _, board := range boards {
		class := &byEmpties[board.Empties()]
		*class = append(*class, board)
	}
	return slices.Concat(byEmpties[:]...)
}

// smallest gives the whole input back if no run of it fails again.
func (s *search) smallest() []game.Board {
	boards := s.original.boards
	if m := s.original.mismatch; s.original.fault.isWrongAnswer() && s.fails(boards[:m.Number]) {
		boards = boards[:m.Number]
		if s.original.fault == wrongWord {
			if boards = s.examiner.Halve(boards); len(boards) == 2 {
				return boards
			}
		}
	}
	if alone := s.loneFailure(); alone != nil {
		return alone
	}
	// minimize favours early boards, but sorting may hide a fault that needs the order.
	for _, boards := range [...][]game.Board{simplestFirst(boards), boards} {
		if s.fails(boards) {
			return minimize(boards, s.fails, s.spent)
		}
	}
	s.unsure = true
	return boards
}

// loneFailure tries wrongly answered boards one at a time. It takes turns between
// the simplest and the emptiest, whose searches are deep enough to trip over a bad memo key.
func (s *search) loneFailure() []game.Board {
	var suspects []game.Board
	for _, answer := range s.inquiry.answersOf(s.original) {
		if s.original.fault.isWrongAnswer() && answer.IsWrong() {
			suspects = append(suspects, answer.Board)
		}
	}
	suspects = simplestFirst(suspects)
	for len(suspects) > 0 && s.runs < loneRuns && s.inquiry.took() < loneTime {
		if alone := []game.Board{suspects[0]}; s.fails(alone) {
			return alone
		}
		suspects = suspects[1:]
		slices.Reverse(suspects)
	}
	return nil
}

// followDown plays on from a failing board for as long as one of the next
// boards fails too. It gives each a run of its own, so it serves for any fault.
func (s *search) followDown(board game.Board) game.Board {
	for _, next := range state.OneMoveOn(board) {
		if s.fails([]game.Board{next}) {
			return s.followDown(next)
		}
	}
	return board
}

// confirm runs a failure again: once, and up to ten times where that is quick,
// since a coin may come up the same way twice. It stops at a run that does not fail alike.
func (s *search) confirm(t test) (last *trial, allFailAlike bool) {
	q := s.inquiry
	for runs, end := 0, q.elapsed+time.Second/2; runs < 10 && q.elapsed < end; runs++ {
		last = q.runOnce(t, q.limits.full(len(t.boards)))
		if !last.failsLike(s.original) {
			return last, false
		}
	}
	return last, true
}
