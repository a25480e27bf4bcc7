package tester

import (
	"slices"

	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/mistake"
	"ttt4/internal/tester/pick"
)

// Playing on from the board that failed often gets stuck while many cells are
// empty, though the program is also wrong on some other board that is nearly full.

const (
	fewEmpties    = 2 // such a board stands, since it is small enough to trace
	sampleEmpties = 6 // at most, so that even a search with no memo is quick
	sampleBoards  = 500
	triesPerSize  = 3 // or boards that are wrong only after others would use up the budget
)

// preferFuller swaps a board that gets a wrong word for a fuller one that does too, and so
// is easier to trace by hand. It has what shrinking the original failure left of the budget.
func (q *inquiry) preferFuller(found finding, original *trial, suite []gen.Test) finding {
	if found.fault != wrongWord || found.cause != shrunk || len(found.boards) > 1 {
		return found
	}
	empties := found.boards[0].Empties()
	if empties <= fewEmpties {
		return found
	}
	s := &search{inquiry: q, original: original, runs: found.runs}
	answers := slices.Concat(q.kept, q.answersOf(original)) // of a killed run, none are kept
	if sample := fullerSample(pick.Survey(suite, q.solve), q.kept, empties); len(sample) > 0 {
		answers = append(answers, q.answersOf(s.runWithinBudget(sample, q.limits.brief()))...)
	}
	for _, board := range fullerSuspects(answers, empties) {
		if !s.fails([]game.Board{board}) {
			continue
		}
		if again, isConfirmed := s.confirm(test{boards: []game.Board{s.followDown(board)}}); isConfirmed {
			found.trial = again
		}
		break
	}
	found.runs = s.runs
	return found
}

// fullerSample is spread evenly over the survey's boards below so many empty cells. It leaves
// out those with a known answer, since the suite's last moves alone would take half of its room.
func fullerSample(survey []game.Board, known []mistake.Answer, empties int) []game.Board {
	isKnown := map[game.Board]bool{}
	for _, answer := range known {
		isKnown[answer.Board] = true
	}
	fuller := slices.DeleteFunc(survey, func(b game.Board) bool {
		return b.Empties() > sampleEmpties || b.Empties() >= empties || isKnown[b]
	})
	sample := make([]game.Board, min(len(fuller), sampleBoards))
	for i := range sample {
		sample[i] = fuller[i*len(fuller)/len(sample)]
	}
	return sample
}

// fullerSuspects is a few wrongly answered boards of each size below so many empty cells, fullest first.
func fullerSuspects(answers []mistake.Answer, empties int) []game.Board {
	var byEmpties [game.CellCount + 1][]game.Board
	for _, answer := range answers {
		size := &byEmpties[answer.Board.Empties()]
		isSuspect := answer.IsWrong() && answer.Given != game.Unsolved
		if isSuspect && len(*size) < triesPerSize && !slices.Contains(*size, answer.Board) {
			*size = append(*size, answer.Board)
		}
	}
	return slices.Concat(byEmpties[:empties]...)
}
