// Package shrink cuts a list that makes something fail down to the part that
// matters.
package shrink

import (
	"slices"
	"sort"
	"time"
)

// Search tries lists within a budget. Once that is spent, no list fails.
type Search[Item comparable] struct {
	Fails    func([]Item) bool // never given an empty list
	MaxTries int
	Deadline time.Time

	Tries int
	Spent bool // a try was refused
}

// Try reports whether the list fails.
func (s *Search[Item]) Try(list []Item) bool {
	if len(list) == 0 {
		return false
	}
	if s.Spent = s.Spent || s.Tries >= s.MaxTries || time.Now().After(s.Deadline); s.Spent {
		return false
	}
	s.Tries++
	return s.Fails(list)
}

// Minimize takes a list that fails and returns one that was seen to fail, made
// of its earliest items. Unless the budget is spent, none of them can be dropped.
func (s *Search[Item]) Minimize(list []Item) []Item {
	list = s.shortestHead(list, nil)
	if last := list[len(list)-1:]; len(list) == 1 || s.Try(last) {
		return last
	}
	// Where only the length matters, proving each item needed would take a try each.
	copies := make([]Item, len(list))
	for i := range copies {
		copies[i] = list[0]
	}
	if s.Try(copies) {
		return s.shortestHead(copies, nil)
	}

	// The last item of the shortest head is needed. Keep it, and search before it.
	for kept := 1; kept < len(list) && !s.Spent; kept++ {
		head, tail := list[:len(list)-kept], list[len(list)-kept:]
		if s.Try(slices.Concat(head[:len(head)-1], tail)) {
			list = s.shortestHead(head[:len(head)-1], tail)
		}
	}
	// An item that was needed beside the dropped ones may not be needed now.
	for i := 0; i < len(list) && !s.Spent; i++ {
		if shorter := slices.Concat(list[:i], list[i+1:]); s.Try(shorter) {
			list, i = shorter, -1
		}
	}
	return list
}

// shortestHead cuts head short, given that head and then tail fails.
func (s *Search[Item]) shortestHead(head, tail []Item) []Item {
	length := sort.Search(len(head), func(length int) bool { return s.Try(slices.Concat(head[:length], tail)) })
	return slices.Concat(head[:length], tail)
}
