package tester

import (
	"cmp"
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/mistake"
	"ttt4/internal/tester/pick"
)

// diagnosis is what a program's answers, taken together, show of a wrong word.
type diagnosis struct {
	isOutOfOrder bool
	mishap       *trial // a run of the survey that gave no full set of answers
	isSurveyed   bool   // there were enough answers to look for a rule
	fit          *mistake.Fit
}

// diagnose returns nil for a failure that is no matter of the game's rules or of state.
func (q *inquiry) diagnose(found finding, suite func() []gen.Test) *diagnosis {
	switch {
	case found.fault != wrongWord || slices.Contains([]cause{neverEnds, fileFormat, unrepeated}, found.cause):
		return nil
	case q.isOutOfOrder(found.trial):
		return &diagnosis{isOutOfOrder: true}
	case found.isRightAlone:
		return &diagnosis{} // no rule gives one board two answers
	}
	surveyed, mishap := q.survey(pick.Survey(suite(), q.solve))
	answers := distinct(slices.Concat(q.kept, surveyed))
	d := &diagnosis{mishap: mishap, isSurveyed: len(surveyed) > 0 && len(answers) >= mistake.FewestAnswers}
	if !d.isSurveyed {
		return d
	}
	if fit, ok := mistake.Find(answers); ok {
		d.fit = &fit
	}
	return d
}

// isOutOfOrder reports whether a run printed each word as often as it should.
func (q *inquiry) isOutOfOrder(t *trial) bool {
	var surplus [game.Win + 1]int
	for _, answer := range q.answersOf(t) {
		surplus[answer.Given]++
		surplus[answer.Right]--
	}
	return surplus == [game.Win + 1]int{}
}

// survey gets the answers that a rule is fitted to. A run has under 500 boards,
// since a program may read them into a small array, but a program that is slow to
// start gets them all at once. If -timeout is too short for that, runs have 100.
func (q *inquiry) survey(boards []game.Board) (answers []mistake.Answer, mishap *trial) {
	runs := len(boards)/500 + 1
	if q.limits.quickest > longStart {
		runs = 1
	}
	answers, mishap = q.askInRuns(boards, runs)
	if len(answers) == 0 && mishap.wasKilled() && q.limits.timeout > 0 {
		return q.askInRuns(boards, len(boards)/100+1)
	}
	return answers, mishap
}

// askInRuns deals the boards out, and ends at a run that gives no full set of answers.
func (q *inquiry) askInRuns(boards []game.Board, runs int) (answers []mistake.Answer, mishap *trial) {
	parts := make([][]game.Board, runs)
	for i, board := range boards {
		parts[i%len(parts)] = append(parts[i%len(parts)], board)
	}
	for _, part := range parts {
		if q.took() > inquiryTime && len(answers) >= mistake.FewestAnswers {
			break
		}
		left := max(inquiryTime-q.took(), time.Second+3*q.limits.quickest)
		t := q.runBoards(part, limit{time: min(left, cmp.Or(q.limits.timeout, left))})
		if !t.hasAnswers() {
			return answers, t
		}
		answers = append(answers, q.answersOf(t)...)
	}
	return answers, nil
}

func distinct(answers []mistake.Answer) []mistake.Answer {
	seen := map[mistake.Answer]bool{}
	return slices.DeleteFunc(answers, func(answer mistake.Answer) bool {
		isRepeated := seen[answer]
		seen[answer] = true
		return isRepeated
	})
}
