package input

import (
	"fmt"

	"ttt4/internal/game"
)

// Remarks tells a person what is odd about their inputs. Only the first few of
// each topic are shown, so that one topic cannot crowd out another. Reading
// with a nil Remarks says nothing.
type Remarks struct {
	Say func(message string)
	// FirstSkipped is the first warning that skipped text may have been a board.
	FirstSkipped string
	counts       [len(topics)]int
}

type topic int

const (
	note topic = iota
	misleading
	skipped
	irregular
)

var topics = [...]struct{ level, plural string }{
	note:       {"note", "notes"},
	misleading: {"warning", "warnings about the layout"},
	skipped:    {"warning", "skipped texts that may have been boards"},
	irregular:  {"warning", "irregular boards"},
}

const mostShown = 5

// add counts a remark, and words it only if it is shown.
func (r *Remarks) add(t topic, name string, line int, message func() string) {
	if r == nil {
		return
	}
	r.counts[t]++
	if r.counts[t] > mostShown {
		return
	}
	remark := fmt.Sprintf("%s:%d: %s: %s", name, line, topics[t].level, message())
	if r.FirstSkipped == "" && t == skipped {
		r.FirstSkipped = remark
	}
	r.Say(remark)
}

// Irregular warns that an answer says nothing about the game.
func (r *Remarks) Irregular(name string, c Case, answer game.Verdict) {
	r.add(irregular, name, c.Line, func() string {
		return fmt.Sprintf("%s; %s is the judge's convention, not the game's result", c.Board.Oddity(), answer)
	})
}

// Total says how many remarks there were, where some were not shown.
func (r *Remarks) Total() {
	for t, count := range r.counts {
		if count > mostShown {
			const total = "%s: %d %s in all; the first %d are shown"
			r.Say(fmt.Sprintf(total, topics[t].level, count, topics[t].plural, mostShown))
		}
	}
}
