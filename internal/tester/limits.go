package tester

import "time"

// limit is the time that one run may take.
type limit struct {
	time    time.Duration
	renewed bool // it starts again at each answer
}

// limits holds the time rules. A -timeout replaces the first three.
type limits struct {
	timeout     time.Duration
	slowestPass time.Duration // of the tests
	startUp     time.Duration // the time for one easy board
	pace        time.Duration // the most seen for a board, beyond startUp
}

const (
	firstTime    = 8 * time.Second // with patience and the search, a hang takes under 25 s
	patience     = 10 * time.Second
	longPatience = 10 * patience
	briefTime    = 2 * time.Second
)

// first is for a test. A program that buffers its answers looks stuck while it
// works, so running over it is only a reason to look closer. A large test gets
// more, unless the program has been quick so far.
func (l limits) first(boards int) limit {
	extra := time.Duration(boards) * 100 * time.Microsecond
	if l.slowestPass > 0 {
		extra = min(extra, 10*l.slowestPass)
	}
	return l.wait(firstTime + extra)
}

// alone is for a board that seems to hold the program up.
func (l limits) alone() limit { return l.wait(min(patience+30*l.pace, longPatience)) }

// second is for a test in which no board was found to hold the program up.
func (l limits) second(boards int) limit {
	return l.wait(longPatience + time.Duration(boards)*time.Millisecond)
}

func (l limits) wait(base time.Duration) limit {
	if l.timeout > 0 {
		return limit{time: l.timeout}
	}
	return limit{base + 2*l.slowestPass, true}
}

// brief is for a test that comes after a time limit.
func (l limits) brief() limit { return limit{time: min(briefTime+l.startUp, l.first(1).time)} }

// quick is for the many runs that look for such a board. It fails no program,
// and is far enough below the others to tell stuck from slow.
func (l limits) quick() limit {
	return limit{time: min(250*time.Millisecond+2*l.startUp, l.first(1).time/4)}
}
