package tester

import (
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/mistake"
)

// diagnosis is what a program's answers, taken together, show of a wrong word.
type diagnosis struct {
	fit          *mistake.Fit
	isRightAlone bool                  // the failing case of several
	byMover      map[game.Player]share // of the answers
}

type share struct{ wrong, all int }

// reply is the words of a run that gave one for each board.
type reply struct {
	boards  []game.Board
	answers []game.Verdict
}

// diagnose returns nil for a failure that is no matter of the game's rules.
func (r *runner) diagnose(found finding, suite func() []gen.Test) *diagnosis {
	if found.fault != wrongWord || found.cause == fileFormat || found.cause == unrepeated {
		return nil
	}
	if len(found.boards) > 1 && r.try([]game.Board{found.mismatch.Board}, r.limits.usual(1)).fault == none {
		return &diagnosis{isRightAlone: true} // no rule gives one board two answers
	}
	d := &diagnosis{byMover: map[game.Player]share{}}
	boards := gen.Survey(suite(), r.solve)
	survey := r.try(boards, r.limits.usual(len(boards)))
	answers := r.answersSeen()
	if survey.hasAnswers() {
		if fit, ok := mistake.Find(answers); ok {
			d.fit = &fit
		}
	}
	for _, answer := range answers {
		count := d.byMover[answer.Board.Mover()]
		count.all++
		if answer.IsWrong() {
			count.wrong++
		}
		d.byMover[answer.Board.Mover()] = count
	}
	return d
}

// answersSeen has each answer once, from whatever run.
func (r *runner) answersSeen() (answers []mistake.Answer) {
	seen := map[mistake.Answer]bool{}
	for _, reply := range r.replies {
		for i, board := range reply.boards {
			answer := mistake.Answer{Board: board, Given: reply.answers[i], Right: r.solve(board.Position())}
			if !seen[answer] {
				answers, seen[answer] = append(answers, answer), true
			}
		}
	}
	return answers
}
