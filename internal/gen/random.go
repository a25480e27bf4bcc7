package gen

import "math/bits"

// randomSource is a SplitMix64 generator, whose value is its seed. It gives the same
// numbers on every platform and Go version. Seeded output is promised to users,
// so nothing in this file may change.
type randomSource uint64

func (s *randomSource) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// below returns a number from 0 to limit-1.
func (s *randomSource) below(limit int) int {
	scaled, _ := bits.Mul64(s.next(), uint64(limit))
	return int(scaled)
}

// draw removes a random item and returns it. The item moves to just past the
// new end of the slice, so growing the slice again puts it back.
func draw[Item any](s *randomSource, deck *[]Item) Item {
	items, last := *deck, len(*deck)-1
	at := s.below(len(items))
	items[at], items[last] = items[last], items[at]
	*deck = items[:last]
	return items[last]
}

// shuffle puts count random items, or all if there are fewer, at the end of
// items in random order, and returns that part.
func shuffle[Item any](s *randomSource, items []Item, count int) []Item {
	deck := items
	for range min(count, len(items)) {
		draw(s, &deck)
	}
	return items[len(deck):]
}
