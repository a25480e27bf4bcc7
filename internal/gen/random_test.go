package gen

import (
	"slices"
	"testing"
)

func TestSourceIsSplitMix64(t *testing.T) {
	var source randomSource
	for _, want := range []uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F} {
		if got := source.next(); got != want {
			t.Fatalf("got %#x, want %#x", got, want)
		}
	}
}

func TestShuffleReachesEveryOrderEvenly(t *testing.T) {
	source, seen := randomSource(1), map[[3]int]int{}
	for range 6_000 {
		seen[[3]int(shuffle(&source, []int{1, 2, 3}, 5))]++
	}
	for order, count := range seen {
		sorted := order
		if slices.Sort(sorted[:]); sorted != [3]int{1, 2, 3} || count < 900 || count > 1_100 {
			t.Errorf("%v came %d times in 6,000", order, count)
		}
	}
}
