package tester

import (
	"math/rand"
	"slices"
	"testing"
)

// budget counts the tries, and refuses those over its budget.
type budget struct {
	fails           func([]int) bool
	MaxTries, Tries int
	Spent           bool
}

func newBudget(maxTries int, fails func([]int) bool) *budget {
	return &budget{fails: fails, MaxTries: maxTries}
}

func (s *budget) minimize(list []int) []int {
	try := func(list []int) bool {
		s.Spent = s.Tries == s.MaxTries
		if s.Spent {
			return false
		}
		s.Tries++
		return s.fails(list)
	}
	return minimize(list, try, func() bool { return s.Spent })
}

func upTo(count int) []int {
	list := make([]int, count)
	for i := range list {
		list[i] = i
	}
	return list
}

func holdsAll(needed ...int) func([]int) bool {
	return func(list []int) bool {
		return !slices.ContainsFunc(needed, func(item int) bool { return !slices.Contains(list, item) })
	}
}

func TestFindsTheNeededItemsInFewTries(t *testing.T) {
	for _, needed := range [][]int{{0}, {99_999}, {7, 8}, {0, 99_999}, {5, 4_000, 4_001, 70_000}} {
		search := newBudget(20*len(needed)+2, holdsAll(needed...))
		if got := search.minimize(upTo(100_000)); !slices.Equal(got, needed) || search.Spent {
			t.Errorf("got %d items after %d tries, want %v", len(got), search.Tries, needed)
		}
	}
}

func TestFindsTheLengthThatFails(t *testing.T) {
	search := newBudget(40, func(list []int) bool { return len(list) > 5_000 })
	if got := search.minimize(upTo(100_000)); !slices.Equal(got, make([]int, 5_001)) || search.Spent {
		t.Errorf("got %d items after %d tries", len(got), search.Tries)
	}
}

func TestNoItemCanBeDroppedWhateverFails(t *testing.T) {
	for seed := range int64(300) {
		whole := upTo(12)
		fails := func(list []int) bool {
			hash := seed
			for _, item := range list {
				hash = 31*hash + int64(item) + 1
			}
			return slices.Equal(list, whole) || rand.New(rand.NewSource(hash)).Intn(4) == 0
		}
		got := newBudget(1_000, fails).minimize(whole)
		if !fails(got) {
			t.Fatalf("seed %d: %v does not fail", seed, got)
		}
		for i := range got {
			if len(got) > 1 && fails(slices.Concat(got[:i], got[i+1:])) {
				t.Fatalf("seed %d: item %d of %v can be dropped", seed, i, got)
			}
		}
	}
}

func TestASpentBudgetStillGivesAFailure(t *testing.T) {
	fails := holdsAll(10, 500, 900)
	for tries := range 20 {
		search := newBudget(tries, fails)
		if got := search.minimize(upTo(1_000)); !fails(got) || !search.Spent || search.Tries != tries {
			t.Errorf("budget %d: %d items after %d tries", tries, len(got), search.Tries)
		}
	}
}
