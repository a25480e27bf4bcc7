package tester

import (
	"cmp"
	"time"
)

// limit is the time that one run may take.
type limit struct {
	time    time.Duration
	renewed bool // it starts again at each answer
}

// limits is the time rule, and what the program has shown of its speed.
type limits struct {
	timeout           time.Duration // zero without -timeout
	quickest, slowest time.Duration // of the runs that ended by themselves
	slowestPace       time.Duration // of those runs: the time for each board, beyond quickest
	mostBoards        int           // in a test that passed,
	pace              time.Duration // and its time for each, beyond quickest
}

const (
	patience     = 8 * time.Second // the least that a run gets before it is taken to be stuck
	boardTime    = 25 * time.Second
	testTime     = 100 * time.Second
	timePerBoard = time.Millisecond
)

// full is the time rule. No other limit fails a program. Without -timeout, a slow
// program gets twice its longest run on top, and for a board alone also 30 times
// its slowest time per board, though that adds no more than 75 s.
func (l *limits) full(boards int) limit {
	switch {
	case l.timeout > 0:
		return limit{time: l.timeout}
	case boards == 1: // the hardest board may take many times as long as any before it
		return limit{min(boardTime+30*l.slowestPace, testTime) + 2*l.slowest, true}
	}
	return limit{testTime + time.Duration(boards)*timePerBoard + 2*l.slowest, true}
}

// usual is for a run that should end soon. A program that buffers its answers
// looks stuck while it works, so running over it is only a reason to look closer.
func (l *limits) usual(boards int) limit {
	usual := l.full(boards)
	if l.timeout == 0 {
		// A large test gets 1 s for each 8,000 boards, even before any has shown the program's pace.
		work := max(2*l.work(boards), time.Duration(boards)*timePerBoard/8)
		usual.time = min(usual.time, patience+2*l.slowest+work)
	}
	return usual
}

// quick is for the many runs that are expected to stall.
func (l *limits) quick(boards int) limit {
	const least = 250 * time.Millisecond
	startUp := cmp.Or(l.quickest, 500*time.Millisecond) // a guess, until a run has ended
	return limit{time: min(l.usual(boards).time, least+2*startUp+2*l.work(boards))}
}

// brief is for a run that the report waits for, and can do without.
func (l *limits) brief() limit {
	brief := 2*time.Second + 2*l.quickest
	return limit{time: min(brief, cmp.Or(l.timeout, brief))}
}

// repeat is for a failure that is tried again. It is short for a stall,
// which has had the full limit already.
func (l *limits) repeat(f fault, boards int) limit {
	if f == overTime {
		return l.quick(boards)
	}
	return l.usual(boards)
}

// work is a guess at what boards take, once the program has started.
func (l *limits) work(boards int) time.Duration {
	const leastPace = 20 * time.Microsecond // small tests cannot measure less
	return time.Duration(boards) * max(l.pace, leastPace)
}

// anyEnded reports whether some run has ended by itself.
func (l *limits) anyEnded() bool { return l.quickest > 0 }

func (l *limits) noteRun(wall time.Duration, boards int) {
	if !l.anyEnded() || wall < l.quickest {
		l.quickest = wall
	}
	l.slowest = max(l.slowest, wall)
	l.slowestPace = max(l.slowestPace, (wall-l.quickest)/time.Duration(max(boards, 1)))
}

func (l *limits) notePass(wall time.Duration, boards int) {
	if boards > l.mostBoards {
		l.mostBoards, l.pace = boards, (wall-l.quickest)/time.Duration(boards)
	}
}
