package tester

import (
	"slices"
	"sort"
)

// minimize takes a list that fails and returns one that was seen to fail, made
// of its earliest items, of which none can be dropped. try is never given an
// empty list. Once spent reports true, try must report false.
func minimize[Item comparable](list []Item, try func([]Item) bool, spent func() bool) []Item {
	fails := func(head, tail []Item) bool { return len(head)+len(tail) > 0 && try(slices.Concat(head, tail)) }
	// shortest cuts head short, given that head and then tail fails.
	shortest := func(head, tail []Item) []Item {
		length := sort.Search(len(head), func(length int) bool { return fails(head[:length], tail) })
		return slices.Concat(head[:length], tail)
	}

	list = shortest(list, nil)
	last := list[len(list)-1:]
	if len(list) == 1 || try(last) {
		return last
	}
	// Where only the length matters, proving each item needed would take a try each.
	copies := make([]Item, len(list))
	for i := range copies {
		copies[i] = list[0]
	}
	if try(copies) {
		return shortest(copies, nil)
	}

	// The last item of the shortest head is needed. Keep it, and search before it.
	for kept := 1; kept < len(list) && !spent(); kept++ {
		head, tail := list[:len(list)-kept-1], list[len(list)-kept:]
		if fails(head, tail) {
			list = shortest(head, tail)
		}
	}
	// An item that was needed beside the dropped ones may not be needed now.
	for i := 0; i < len(list) && !spent(); i++ {
		if fails(list[:i], list[i+1:]) {
			list, i = slices.Concat(list[:i], list[i+1:]), -1
		}
	}
	return list
}
