// Package state looks into a wrong answer that may come of what a program keeps
// from one board to the next: a memo, or a variable that is not reset. It starts
// no program and prints nothing.
//
// It works on witnesses. A witness is an input whose last board is answered wrongly,
// and no other. The boards before that one are its head.
package state

import (
	"slices"

	"ttt4/internal/game"
)

// Program gives the answers of one run, or nil if no full set could be had.
type Program func([]game.Board) []game.Verdict

// Examiner asks one program about one failure.
type Examiner struct {
	program Program
	solve   game.Solver
	heard   map[string][]game.Verdict // by input

	isIncomplete bool // some run gave no full set of answers
}

// NewExaminer holds a program's answers to those of solve.
func NewExaminer(program Program, solve game.Solver) *Examiner {
	return &Examiner{program: program, solve: solve, heard: map[string][]game.Verdict{}}
}

// Finding is an input that the program gets wrong, and what the runs have shown of it.
type Finding struct {
	Boards []game.Board
	Kind   Kind
}

// Examine takes an input that the program gets wrong, and plays it down to one or
// two boards. If more are needed, it gives the input back unchanged.
func (e *Examiner) Examine(boards []game.Board) Finding {
	if len(boards) > 1 && !e.isWitness(boards) { // as when answers overtake each other
		return Finding{Boards: boards}
	}
	// Try the strangers first, since playing down can hide a variable that is not
	// reset: a stale best score of Win does no harm to a board that is won anyway.
	found := e.tryStrangers(boards)
	if found.Kind == Unnamed {
		switch played := e.playDown(boards); len(played) {
		case 1:
			found.Boards = played
		case 2:
			found = e.namePair(played)
		}
	}
	if e.isIncomplete || found.Kind != Unnamed && !e.repeats(found.Boards) {
		found.Kind = Unnamed
	}
	return found
}

// repeats makes the runs that name a pair once more, and compares their answers.
func (e *Examiner) repeats(pair []game.Board) bool {
	again := NewExaminer(e.program, e.solve)
	again.namePair(pair)
	for input, answers := range again.heard {
		if !slices.Equal(answers, e.heard[input]) {
			return false
		}
	}
	return !again.isIncomplete
}

// ask runs no input twice.
func (e *Examiner) ask(boards ...game.Board) []game.Verdict {
	input := string(game.Records(boards))
	if e.heard[input] == nil {
		e.heard[input] = e.program(boards)
	}
	e.isIncomplete = e.isIncomplete || e.heard[input] == nil
	return e.heard[input]
}

// firstWrong is the index of the first wrong answer of one run, or -1.
func (e *Examiner) firstWrong(boards ...game.Board) int {
	for i, answer := range e.ask(boards...) {
		if answer != e.solve(boards[i].Position()) {
			return i
		}
	}
	return -1
}

// isWitness runs the parts as one input.
func (e *Examiner) isWitness(parts ...[]game.Board) bool {
	boards := slices.Concat(parts...)
	return e.firstWrong(boards...) == len(boards)-1
}

func split(witness []game.Board) (head, last []game.Board) {
	return witness[:len(witness)-1], witness[len(witness)-1:]
}
