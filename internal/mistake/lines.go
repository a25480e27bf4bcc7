package mistake

import (
	"slices"

	"ttt4/internal/game"
)

// A program that counts three cells as a line says Win wherever the mover can
// complete them. So the answers show its lines with no search at all.

// evidence counts the boards on which the mover can complete a set of cells.
type evidence struct {
	surprises int // it said Win, wrongly, and no added line explains it
	denials   int // it did not say Win
}

// mostAdded is more than a slip in a table of lines gives.
const mostAdded = 16

// fitLines tries the lines that wrap round an edge, which come in large sets.
// Then it starts from none, and adds the likeliest false line until the rules fit.
func (f *fitter) fitLines(owners []game.Player) (Fit, bool) {
	for _, wrapped := range [...][]game.Cells{game.WrappedInArray(), game.WrappedOnTorus()} {
		if fit, ok := f.fitSome(rules{owners: owners, added: wrapped}); ok {
			return fit, true
		}
	}
	for r := (rules{owners: owners}); len(r.added) <= mostAdded; {
		if fit, ok := f.fitSome(r); ok {
			return fit, true
		}
		line := likeliest(f.weigh(r))
		if line == 0 {
			break
		}
		r.added = append(r.added, line)
		slices.Sort(r.added)
	}
	return Fit{}, false
}

// fitSome keeps the lines, true or added, that no answer denies. Each that is
// dropped brings back the boards that hold it, and they may deny others.
func (f *fitter) fitSome(r rules) (Fit, bool) {
	seen := f.weigh(r)
	isDenied := func(line game.Cells) bool { return seen[line].denials > 0 }
	if denied := those(r.added, isDenied); len(denied) > 0 {
		r.added = without(r.added, denied)
		return f.fitSome(r)
	}
	r.missed = those(game.Lines, isDenied)
	// Where few boards are left, a line may be undenied by luck.
	for _, line := range r.added {
		lean := r
		lean.added = without(r.added, []game.Cells{line})
		if _, ok := f.fit(lean); ok {
			r = lean
		}
	}
	r.name = nameLines(r)
	return f.fit(r)
}

// weigh has the evidence for each set of three cells, by the set.
func (f *fitter) weigh(r rules) []evidence {
	seen := make([]evidence, 1<<game.CellCount)
	const sample = 5_000 // the fit is checked on them all
	for i := 0; i < len(f.answers); i += 1 + len(f.answers)/sample {
		answer := f.answers[i]
		saidWin, isOwner := answer.Given == game.Win, slices.Contains(r.owners, answer.Board.Mover())
		if saidWin && !answer.IsWrong() || !isOwner || r.holdsLine(answer.Board) {
			continue
		}
		sets := completions(answer.Board.Position())
		isExplained := slices.ContainsFunc(r.added, func(line game.Cells) bool { return slices.Contains(sets, line) })
		for _, set := range sets {
			if !saidWin {
				seen[set].denials++
			} else if !isExplained {
				seen[set].surprises++
			}
		}
	}
	return seen
}

// completions is every set of two of the mover's cells and an empty one.
func completions(p game.Position) (sets []game.Cells) {
	for first := p.Mover; first != 0; first = first.Rest() {
		for second := first.Rest(); second != 0; second = second.Rest() {
			for third := p.Empty(); third != 0; third = third.Rest() {
				sets = append(sets, first.First()|second.First()|third.First())
			}
		}
	}
	return sets
}

// likeliest allows for denials, which boards with a false line not yet known may give.
func likeliest(seen []evidence) (best game.Cells) {
	for set, e := range seen {
		if e.surprises*(seen[best].denials+1) > seen[best].surprises*(e.denials+1) {
			best = game.Cells(set)
		}
	}
	return best
}
