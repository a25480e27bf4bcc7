package tester

import (
	"fmt"
	"strings"

	"ttt4/internal/game"
	"ttt4/internal/mistake"
	"ttt4/internal/state"
	"ttt4/internal/text"
)

func (r *report) showDiagnosis(d *diagnosis, found finding) {
	switch {
	case d.isOutOfOrder:
		r.showText("", "Those are the right words in the wrong order. That happens when it prints through two "+
			"buffers, such as printf and an unsynchronized cout, or from several threads.")
	case found.isRightAlone:
		r.showText("", faultOfState(found))
	case d.fit != nil:
		r.showText("", strings.TrimSpace("Diagnosis: it "+d.fit.Rule+". "+d.fit.Advice))
		r.showFalseLine(d.fit, found.trial)
		proof := fmt.Sprintf("A solver with just that mistake answers %s exactly as it did, %s of them wrongly.",
			text.Plural(d.fit.Answers, "board"), text.Number(d.fit.Wrong))
		if d.fit.Others > 0 {
			proof += fmt.Sprintf(" Left out: %s already won by that rule, or irregular.",
				text.Plural(d.fit.Others, "board"))
		}
		r.showText("", proof)
	case d.isSurveyed:
		r.showUsualSuspects()
	default:
		r.showText("", "No rule was looked for, since that takes more answers.")
	}
	// A survey that got enough answers may run out of its time. That is no fault of the program.
	if t := d.mishap; t != nil && (!t.wasKilled() || !d.isSurveyed) {
		seen := evidence(t)
		if t.wasKilled() {
			seen = whenStopped(t)
		}
		boards := text.Plural(len(t.boards), "board")
		r.showText("", fmt.Sprintf("A run on %s more did not end well: %s.", boards, seen))
		r.showStderr(t.Stderr)
		if t.fault == tooMany {
			r.showText("", usualAdvice[tooMany])
		}
	}
}

// showFalseLine points to a line that explains the wrong answer. Of several boards, none is "the board above".
func (r *report) showFalseLine(fit *mistake.Fit, t *trial) {
	if len(t.boards) > 1 {
		return
	}
	switch found, ok := fit.FalseLine(t.boards[0], t.answers[0]); {
	case ok && found.Move != 0:
		r.showText("", fmt.Sprintf("On the board above, %s's move %s makes %s.", found.Winner, found.Move, found.Line))
	case ok:
		r.showText("", fmt.Sprintf("On the board above, %s has %s.", found.Winner, found.Line))
	}
}

// showUsualSuspects lists them in the order that one checks them.
func (r *report) showUsualSuspects() {
	r.showText("", "No rule was found that gives its answers. Look for one of these, or two at once:")
	r.showText("  Rules:  ", "how a line is found (its bounds, directions and count), who is to move, "+
		"when a win is looked for, how the board is read (the input has no blank lines)")
	r.showText("  Search: ", "whose side a score is for, a move not undone, a variable shared in recursion, "+
		"an early stop, moves left out, a wrong alpha-beta window")
	r.showText("  Memo:   ", "a bad key, a value in it at the start, a wrong stored value, alpha-beta bounds stored "+
		"as exact")
}

// faultOfState says what the runs showed of a case that is right alone, and what to look for.
func faultOfState(found finding) string {
	switch found.state {
	case state.SecondTime:
		return "Diagnosis: it answers this board differently the second time. Compare what is stored with what is " +
			"returned or read back: look for a sign, an offset, a bool or an alpha-beta bound."
	case state.Unrelated:
		return "Diagnosis: case 2 is right alone, and wrong after unrelated boards, such as case 1. Look for a " +
			"count, flag or best score that is not reset, or for reading too much or too little after a board. " +
			"The input has no blank lines."
	case state.Confused:
		return "Diagnosis: it confuses these two boards: in either order, the second gets the first one's answer. " +
			keyAdvice(found.boards[0], found.boards[1])
	case state.InSearch:
		return "Diagnosis: case 2 can come up in the search of case 1. It is right alone, and wrong after that. " +
			"Look for what a search stores on its way: an alpha-beta bound, a score for the root's side, or a key " +
			"that has changed or leaves out a cell. Look also for something kept from the first board, such as " +
			"its symmetries."
	}
	if found.staysLong() && found.hasOneDistinctBoard() {
		return "That case is right alone."
	}
	return "That case is right alone. The usual suspects are a memo key that two boards share, a wrong stored " +
		"value, a stored score for the root's side, cached alpha-beta bounds, and a variable that is not reset."
}

// keyAdvice names the cells in which two confused boards differ, if they are few.
func keyAdvice(a, b game.Board) string {
	const mostNamed = 4
	const advice = "Look for a memo key that they, or positions just after them, share."
	cells := (a.X ^ b.X) | (a.O ^ b.O)
	if cells.Count() > mostNamed {
		return advice + " Look also for a key that holds no cells, and for rows that are kept from case 1."
	}
	return "The boards differ only in " + text.List(cells.Names()) + ". " + advice
}
