package tester

import (
	"fmt"
	"time"

	"ttt4/internal/gen"
	"ttt4/internal/text"
)

// showSlowness has a paragraph for each cause.
func (r *report) showSlowness(s slowness, largest gen.Test) {
	if s.start > 0 {
		r.showText("", fmt.Sprintf("Slow: it takes %s to start. Look for work that it does before the first board.",
			roughly(s.start)))
	}
	if s.eachBoard > 0 {
		r.showText("", fmt.Sprintf("Slow: it spends %s on each board, even a nearly full one; look for work that "+
			"is repeated for every case, such as clearing a table. The suite's %s would take about %s.",
			roughly(s.eachBoard), largest.Name, roughly(s.eachBoard*time.Duration(len(largest.Boards)))))
	}
	switch hard := s.search; {
	case hard.isPaidEachTime():
		r.showText("", fmt.Sprintf("Slow: it remembers nothing of %s between cases: that takes %s once, and %s "+
			"four times over. Look for a memo that is missing or cleared, and for a result that is not stored, "+
			"or is taken for unset.",
			hard.boards[0], inSeconds(hard.once), inSeconds(hard.four)))
	case hard.isPaidOnce():
		r.showText("", fmt.Sprintf("Slow: the first search of %s takes %s, and a repeat is quick. Look for a search "+
			"that goes on after a winning move, a key that is slow to make, and a result that is not stored, or is "+
			"taken for unset.", hard.boards[0], roughly(hard.once)))
	}
}

// roughly gives a time to about two digits, in a unit that suits it.
func roughly(d time.Duration) string {
	switch {
	case d >= 99*time.Second:
		return text.Plural(int(d.Round(time.Minute).Minutes()), "minute")
	case d >= 30*time.Millisecond:
		return inSeconds(d)
	}
	return fmt.Sprintf("%.2g ms", 1000*d.Seconds())
}

// inSeconds is for times that are to be compared, and so need one unit.
func inSeconds(d time.Duration) string {
	if d >= 10*time.Second { // %.2g would write 120 with an exponent
		return fmt.Sprintf("%.0f s", d.Seconds())
	}
	return fmt.Sprintf("%.2g s", d.Seconds())
}

// showAnswersSeen tells a program that is only slow or large from one that is wrong too.
func (r *report) showAnswersSeen(s score) {
	switch {
	case s.wrong > 0:
		r.showText("", fmt.Sprintf("Its answers were right on %s, and wrong on %s.",
			text.Plural(s.right, "board"), text.Number(s.wrong)))
	case s.right > 0:
		r.showText("", fmt.Sprintf("Its answers were right on %s, and none was seen to be wrong.",
			text.Plural(s.right, "board")))
	}
}

func (r *report) showMoreTime() {
	r.showText("", "If it only needs longer, give it more time with -timeout.")
}
