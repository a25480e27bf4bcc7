package tester

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/shrink"
	"ttt4/internal/text"
)

// The budget for shrinking one failure. Trying wrongly answered boards alone
// may take a part of it.
const (
	shrinkRuns = 500
	shrinkTime = 30 * time.Second
	loneRuns   = shrinkRuns / 5
	loneTime   = shrinkTime / 3
)

// finding is the smallest failure that could be found, and what it shows.
type finding struct {
	*trial
	conclusion string
}

// shrinker looks for a smaller input that fails in the way the original did.
type shrinker struct {
	shrink.Search[game.Board]
	program  program
	original *trial
	// quickLimit is the time limit while a hang is shrunk. The full one would
	// spend the budget in three runs.
	quickLimit time.Duration
	err        error
}

// shrinkFailure does its work once for each run.
func (j *session) shrinkFailure(original *trial) (finding, error) {
	if original.shrunk != nil {
		return *original.shrunk, nil
	}
	s := &shrinker{program: j.program, original: original}
	s.Search = shrink.Search[game.Board]{Fails: s.fails, MaxTries: shrinkRuns, Deadline: time.Now().Add(shrinkTime)}
	if original.status == timeLimit {
		s.quickLimit = min(time.Second+2*j.program.slowestPass, cmp.Or(j.program.timeout, basePatience))
	}
	j.ShowProgress(fmt.Sprintf("%s: %s; shrinking, for up to %v", original.name, original.status, shrinkTime))
	defer j.ShowProgress("")
	found := s.find(j.suspects)
	original.shrunk = &found
	return found, s.err
}

// run keeps the first error, and ends the search with it.
func (s *shrinker) run(p program, input testInput) *trial {
	if s.err == nil {
		var result *trial
		if result, s.err = p.run(input); s.err == nil {
			return result
		}
	}
	s.Spent = true
	return &trial{}
}

func (s *shrinker) fails(boards []game.Board) bool {
	quick := s.program
	quick.timeout = cmp.Or(s.quickLimit, quick.timeout)
	return s.run(quick, testInput{boards: boards}).status == s.original.status
}

// simplestFirst is the boards by their empty cells, fewest first.
func simplestFirst(boards []game.Board) []game.Board {
	sorted := make([]game.Board, 0, len(boards))
	for marks := game.CellCount; marks >= 0; marks-- {
		for _, board := range boards {
			if board.Marks() == marks {
				sorted = append(sorted, board)
			}
		}
	}
	return sorted
}

// loneFailure tries wrongly answered boards one at a time: the simplest, and
// then the emptiest, whose searches are deep enough to trip over a bad memo key.
func (s *shrinker) loneFailure(suspects []game.Board) []game.Board {
	seen := map[game.Board]bool{}
	suspects = slices.DeleteFunc(simplestFirst(suspects), func(board game.Board) (repeated bool) {
		repeated, seen[board] = seen[board], true
		return repeated
	})
	if len(suspects) > loneRuns {
		suspects = slices.Delete(suspects, loneRuns/2, len(suspects)-loneRuns/2)
	}
	for i, start := 0, time.Now(); i < len(suspects) && time.Since(start) < loneTime; i++ {
		if s.Try(suspects[i : i+1]) {
			return suspects[i : i+1]
		}
	}
	return nil
}

// smallest returns no boards if it cannot make the program fail again.
func (s *shrinker) smallest(suspects []game.Board) []game.Board {
	if s.original.status == wrongAnswer {
		if alone := s.loneFailure(suspects); alone != nil {
			return alone
		}
	}
	// Minimize favours early boards, but sorting may hide a fault that needs the order.
	for _, boards := range [...][]game.Board{simplestFirst(s.original.boards), s.original.boards} {
		if s.Try(boards) {
			return s.Minimize(boards)
		}
	}
	return nil
}

const (
	notDeterministic = "The failure did not repeat: the program is not deterministic. " +
		"Look for uninitialized memory, random numbers, threads or saved state."
	onlySlow = "The program is slow, not stuck: it finishes a part of this input in time. A longer -timeout may pass it."
)

func (s *shrinker) find(suspects []game.Board) finding {
	original, boards := s.original, s.smallest(suspects)
	if boards == nil {
		switch again := s.run(s.program, original.testInput); {
		case again.status != original.status:
			return finding{original, notDeterministic}
		case s.Spent:
			return finding{original, "The budget ran out before a smaller failure was found."}
		case original.path == "":
			return finding{original, notDeterministic}
		}
		return finding{original, "The same boards pass in the judge's format, so the program fails on how this file " +
			"is written. 'ttt4 validate' shows where it differs."}
	}

	result, repeats := s.confirm(boards)
	switch {
	case !repeats && result.status == passed && s.quickLimit > 0 && result.Took > s.quickLimit/2:
		return finding{original, onlySlow}
	case !repeats:
		return finding{original, notDeterministic}
	}
	shrunk := fmt.Sprintf("Shrunk to %s in %s, and confirmed.", text.Plural(len(result.boards), "board"), text.Plural(s.Tries, "run"))
	switch {
	case len(result.boards) == 1:
	case s.Spent:
		shrunk += fmt.Sprintf(" The budget of %d runs or %v ran out, so fewer boards may do.", shrinkRuns, shrinkTime)
	default:
		shrunk += " None of them can be dropped: the fault depends on earlier cases."
	}
	return finding{result, shrunk}
}

// confirm runs a failure again under the full time limit: once, and up to ten
// times where that is quick, since a coin may come up the same way twice.
func (s *shrinker) confirm(boards []game.Board) (again *trial, repeats bool) {
	for runs, start := 0, time.Now(); runs == 0 || runs < 10 && time.Since(start) < time.Second; runs++ {
		if again = s.run(s.program, testInput{boards: boards}); again.status != s.original.status {
			return again, false
		}
	}
	return again, true
}
