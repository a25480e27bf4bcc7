package tester

import (
	"cmp"
	"slices"
	"time"

	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/tester/pick"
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

// Four copies take about 4 times as long as one with no memo, 3 times if only some
// results are stored, and as long if all are. Ratios outside these ranges come of a
// JIT's warm-up or a machine's noise, and show nothing.
func (r repetition) isPaidEachTime() bool { return r.hasRatio(2, 7) }
func (r repetition) isPaidOnce() bool     { return r.hasRatio(0.5, 1.6) }

func (r repetition) hasRatio(least, most float64) bool {
	ratio := r.four.Seconds() / r.once.Seconds()
	return r.once > 0 && least <= ratio && ratio <= most
}

// longTime is the shortest start or search that is called slow, unless half of
// -timeout is shorter.
const longTime = time.Second / 2

// meter times a program on inputs that each bring out one cause.
type meter struct {
	runner    *runner       // a copy, without -timeout: a slow run must be seen to end
	timeout   time.Duration // no run gets less
	waits     bool          // a run hardly used the CPU, so only wall time shows anything
	start     time.Duration // with one easy board
	eachBoard time.Duration
	gaveUp    bool   // a run failed, or took too long
	faulty    *trial // the first run with a fault other than a time limit
}

// measure is the look at speed. Its runs change no limit of the tests, but one may be faulty.
func measure(r runner, suite []gen.Test) (found slowness, faulty *trial) {
	m := meter{runner: r.withoutTimeout(), timeout: r.limits.timeout}
	if !r.limits.anyEnded() && r.limits.full(1).time >= m.limit(1).time {
		return found, nil // one easy board was not finished in as much time as it would get here
	}
	long := min(longTime, cmp.Or(m.timeout/2, longTime))

	m.start = m.cost(nil, 0)
	m.start = min(m.start, m.runner.limits.quickest) // a start takes no longer than any whole run
	if m.start < veryLongStart {
		m.eachBoard = m.timeEasyBoards(pick.EasiestBoards(suite))
	}
	if m.start < longStart {
		found.search = m.timeSearch(pick.HarderBoards(suite), long)
	}
	if m.start-m.eachBoard >= long {
		found.start = m.start - m.eachBoard
	}
	found.eachBoard = m.eachBoard
	return found, m.faulty
}

// limit is what a test of that size has without -timeout, or -timeout if that is more.
func (m *meter) limit(boards int) limit {
	l := m.runner.limits.usual(boards)
	l.time = max(l.time, m.timeout)
	return l
}

// timeEasyBoards takes more and more of them, until their time can be measured.
func (m *meter) timeEasyBoards(easy []game.Board) (eachBoard time.Duration) {
	const least = 100 * time.Microsecond // a script may take that long just to read a board
	for _, count := range [...]int{2, 16, 96, len(easy)} {
		r := m.repeat(easy[:count])
		if eachBoard = (r.four - r.once) / time.Duration(3*count); r.isPaidEachTime() && eachBoard >= least {
			return eachBoard
		} else if r.once >= longTime {
			break
		}
	}
	return 0
}

// timeSearch climbs to a board that is searched each time it comes, or that takes
// long the first time. After a board in doubt, a quick repeat proves nothing: the
// program may store only some of its results.
func (m *meter) timeSearch(harder []game.Board, long time.Duration) repetition {
	inDoubt := false
	for i := range harder {
		r := m.repeat(harder[i : i+1])
		inDoubt = inDoubt || r.once > 0 && !r.isPaidOnce()
		if r.isPaidEachTime() || r.once >= long && !inDoubt {
			return r
		} else if r.once >= long {
			break
		}
	}
	return repetition{}
}

// repeat gives the zero value for boards that are too quick to measure.
func (m *meter) repeat(boards []game.Board) repetition {
	once := m.cost(boards, 0)
	if once < m.noise()/2 {
		return repetition{}
	}
	four := m.cost(slices.Concat(boards, boards, boards, boards), 4*once)
	if m.gaveUp || max(once, four) < 2*m.noise() {
		return repetition{}
	}
	return repetition{boards, once, four}
}

const leastNoise, usualNoise = 30 * time.Millisecond, 100 * time.Millisecond

// noise is how much two runs on the same input can differ. A program that starts
// quickly and never waits is timed more exactly than others.
func (m *meter) noise() time.Duration {
	if !m.waits && m.start < usualNoise/2 {
		return max(leastNoise, 2*m.start)
	}
	return max(usualNoise, m.start/4, m.eachBoard)
}

// cost is what boards add to a run, which gets the expected time on top of its
// limit. Where only wall time can be had, a second run must bear the first out.
func (m *meter) cost(boards []game.Board, expected time.Duration) time.Duration {
	cost := m.time(boards, expected)
	if m.waits && m.noise() <= cost && cost < veryLongStart {
		return min(cost, m.time(boards, expected))
	}
	return cost
}

// time puts an easy board first, which pays for whatever is set up on first use.
// CPU time leaves out the waits on a busy machine, and wall time a runtime's
// other threads, so the lesser counts.
func (m *meter) time(boards []game.Board, expected time.Duration) time.Duration {
	if m.gaveUp {
		return 0
	}
	l := m.limit(1 + len(boards))
	l.time += expected
	t := m.runner.runBoards(slices.Concat(easyBoards[:1], boards), l)
	if m.faulty == nil && t.fault != none && t.fault != overTime {
		m.faulty = t
	}
	m.waits = m.waits || t.Wall >= usualNoise && t.CPU < t.Wall/10
	known := m.start + time.Duration(len(boards))*m.eachBoard
	switch m.gaveUp = !t.hasAnswers(); {
	case m.gaveUp:
		return 0
	case m.waits:
		return t.Wall - known
	}
	return min(t.Wall, t.CPU) - known
}
