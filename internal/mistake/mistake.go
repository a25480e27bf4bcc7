// Package mistake names what a wrong program does. Most of them play perfectly
// by slightly different rules, so it looks for rules that give their answers.
package mistake

import (
	"cmp"
	"slices"

	"ttt4/internal/game"
)

// Answer is what a program said of a board, and what it should have said.
type Answer struct {
	Board        game.Board
	Given, Right game.Verdict
}

// IsWrong reports whether the two differ.
func (a Answer) IsWrong() bool { return a.Given != a.Right }

// Fit is a rule that gives every answer, on the boards that hold no line by it.
// Programs differ on the others, by when they look for a line.
type Fit struct {
	Rule                   string // completes "it ..."
	Advice                 string // a sentence on what to look for, or empty
	Answers, Wrong, Others int
	rules                  rules
}

// FewestAnswers is what a fit must rest on, once the others are left out.
const FewestAnswers = 500

// Find returns the first rule that fits. A board may have several answers.
func Find(answers []Answer) (Fit, bool) {
	// Wrong answers refute most rules, and the fullest boards do it soonest.
	answers = slices.Clone(answers)
	slices.SortFunc(answers, func(a, b Answer) int { return cmp.Compare(cost(a), cost(b)) })
	f := fitter{answers: answers, steps: mostSteps}
	for _, rules := range variants() {
		if fit, ok := f.fit(rules); ok {
			return fit, true
		}
	}
	for _, owners := range [...][]game.Player{{game.X, game.O}, {game.X}, {game.O}} {
		if fit, ok := f.fitLines(owners); ok {
			return fit, true
		}
	}
	return Fit{}, false
}

func cost(a Answer) int {
	empties := a.Board.Empties()
	if a.IsWrong() {
		return empties
	}
	return empties + 2
}

// mostSteps bounds the time of Find. A rule that it cannot check does not fit.
const mostSteps = 1_000_000

type fitter struct {
	answers []Answer
	steps   int // that are left
}

// fit drops the rules at their first disagreement.
func (f *fitter) fit(r rules) (Fit, bool) {
	fit, s := Fit{Rule: r.name, Advice: r.advice, rules: r}, newSearch(r, &f.steps)
	// With enough false lines, a player wins every board. So they are believed only
	// if the program said Lose at least once for a player who has them.
	isFarFetched := len(r.added) > 0
	for _, answer := range f.answers {
		if r.holdsLine(answer.Board) {
			fit.Others++
			continue
		}
		if s.answer(answer.Board) != answer.Given || f.steps <= 0 {
			return Fit{}, false
		}
		if answer.Given == game.Lose && slices.Contains(r.owners, answer.Board.Mover()) {
			isFarFetched = false
		}
		fit.Answers++
		if answer.IsWrong() {
			fit.Wrong++
		}
	}
	return fit, fit.Answers >= FewestAnswers && fit.Wrong > 0 && !isFarFetched
}
