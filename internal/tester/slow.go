package tester

import (
	"cmp"
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/gen"
)

// slowness is where a program's time was seen to go. A figure is zero if it is
// small, or in doubt.
type slowness struct {
	start     time.Duration
	eachBoard time.Duration // however easy the board is
	search    repetition    // of one hard board
}

func (s *slowness) hasCause() bool { return s.start > 0 || s.eachBoard > 0 || s.search.once > 0 }

// repetition is what some boards cost once, and four times over in one run.
// The start and eachBoard are taken off.
type repetition struct {
	boards     []game.Board
	once, four time.Duration
}

// Other ratios come of a JIT's warm-up or a machine's noise, and show nothing.
func (r repetition) isPaidEachTime() bool { return r.hasRatio(2.8, 7) }
func (r repetition) isPaidOnce() bool     { return r.hasRatio(0.5, 1.6) }

func (r repetition) hasRatio(least, most float64) bool {
	ratio := r.four.Seconds() / r.once.Seconds()
	return r.once > 0 && least <= ratio && ratio <= most
}

// slowTest is how long a test may take before it calls for a look.
const slowTest = time.Second

// meter times a program on inputs that each bring out one cause.
type meter struct {
	runner    *runner
	waits     bool          // the program hardly uses the CPU, so only wall time shows anything
	start     time.Duration // with one easy board
	eachBoard time.Duration
	gaveUp    bool // a run failed, or took too long
}

// measure looks into a slow run. Its own runs are outside the time rule: they
// have their own limits, and change no other.
func (r *runner) measure(slow *trial, suite []gen.Test) (found slowness) {
	const longestStart = 10 * time.Second
	before := r.limits
	if before.quickest == 0 && before.full(1).time >= longestStart {
		return found // an easy board has had that long already
	}
	defer func() { r.limits = before }()
	long := min(slowTest, cmp.Or(before.timeout, slowTest)) / 2

	m := meter{runner: r, waits: slow.CPU < slow.Wall/10}
	m.start = m.cost(nil, longestStart)
	m.start = min(m.start, r.limits.quickest) // which that run may have set
	if m.start < slowStart {
		m.eachBoard = m.timeEasyBoards(gen.EasiestBoards(suite))
	}
	if m.start < slowTest {
		found.search = m.timeSearch(gen.HarderBoards(suite), long)
	}
	if m.start-m.eachBoard >= long {
		found.start = m.start - m.eachBoard
	}
	found.eachBoard = m.eachBoard
	return found
}

// timeEasyBoards takes more and more of them, until their time can be measured.
func (m *meter) timeEasyBoards(easy []game.Board) (eachBoard time.Duration) {
	for _, count := range [...]int{2, 16, 96, len(easy)} {
		if r := m.repeat(easy[:count]); r.isPaidEachTime() {
			return (r.four - r.once) / time.Duration(3*count)
		} else if r.once >= slowTest/2 {
			break
		}
	}
	return 0
}

// timeSearch climbs to a board that is searched each time it comes, or that
// takes long the first time.
func (m *meter) timeSearch(harder []game.Board, long time.Duration) repetition {
	for i := range harder {
		if r := m.repeat(harder[i : i+1]); r.isPaidEachTime() || r.isPaidOnce() && r.once >= long {
			return r
		} else if r.once >= long {
			break
		}
	}
	return repetition{}
}

// repeat gives the zero value for boards that are too quick to measure.
func (m *meter) repeat(boards []game.Board) repetition {
	const patience = 4 * time.Second
	once := m.cost(boards, patience)
	if once < m.noise() {
		return repetition{}
	}
	four := m.cost(slices.Concat(boards, boards, boards, boards), 5*patience)
	if m.gaveUp {
		return repetition{}
	}
	return repetition{boards, once, four}
}

// noise is the least cost that counts. The CPU time of a program that starts at
// once is steadier than any other.
func (m *meter) noise() time.Duration {
	const least, usual = 30 * time.Millisecond, 100 * time.Millisecond
	if !m.waits && max(m.start, m.eachBoard) < least/2 {
		return least
	}
	return max(usual, m.start/4, m.eachBoard)
}

// cost is what boards add to a run. Where only wall time can be had, a second
// run must bear the first out.
func (m *meter) cost(boards []game.Board, patience time.Duration) time.Duration {
	cost := m.time(boards, patience)
	if m.waits && m.noise() <= cost && cost < slowStart {
		return min(cost, m.time(boards, patience))
	}
	return cost
}

// time puts an easy board first, which pays for whatever is set up on first use.
// CPU time leaves out the waits on a busy machine, and wall time a runtime's
// other threads, so the lesser counts.
func (m *meter) time(boards []game.Board, patience time.Duration) time.Duration {
	if m.gaveUp {
		return 0
	}
	t := m.runner.try(slices.Concat(easyBoards[:1], boards), limit{time: patience + 2*m.runner.limits.quickest})
	known := m.start + time.Duration(len(boards))*m.eachBoard
	switch m.gaveUp = !t.hasAnswers(); {
	case m.gaveUp:
		return 0
	case m.waits:
		return t.Wall - known
	}
	return min(t.Wall, t.CPU) - known
}
