package tester

import (
	"bytes"
	"time"

	"ttt4/internal/state"
)

// cause is what the runs have shown of a failure.
type cause int

const (
	anyInput   cause = iota // easy boards fail alike
	stuckBoard              // one board runs over the time limit
	wholeTest               // it is over a limit, and no board is to blame
	neverEnds               // it was wrong and then killed, and does not end after an easy board either
	shrunk                  // it was shrunk to one board, or as far as the budget allowed
	allNeeded               // it was shrunk to several boards, and none of them can be dropped
	fileFormat              // it fails on the user's file, but not alike on its boards in the strict format
	unrepeated              // it did not fail every time that the same input was run
)

// finding is the run to show, and what it and the others have shown.
type finding struct {
	*trial
	cause        cause
	state        state.Kind
	runs         int  // how many shrinking took
	isRightAlone bool // of several boards, the first wrong one is right in a run of its own

	// These two are for fileFormat.
	failsOtherwise bool // the file's boards have another fault in the strict format
	failsOnCRLF    bool // a run has shown that CRLF gives the file's fault
}

func (f *finding) finishesNothing() bool { return f.fault == overTime && f.cause == anyInput }

// fewBoards is the most that the report lists. A fault that needs more may come of the input's size.
const fewBoards = 10

func (f *finding) staysLong() bool {
	return len(f.boards) > fewBoards && (f.cause == shrunk || f.cause == allNeeded)
}

// inquiry is all that follows a program's first failure.
type inquiry struct {
	*runner
	failedAt time.Duration // the time that all runs had taken when the test failed
}

func newInquiry(r *runner) *inquiry { return &inquiry{runner: r, failedAt: r.elapsed} }

// inquiryTime is for all that follows a failure. It leaves room within a minute
// to fit a rule, and to try the printed command.
const inquiryTime = 50 * time.Second

func (q *inquiry) took() time.Duration { return q.elapsed - q.failedAt }

// investigate finds the input that says most about a failure.
func (q *inquiry) investigate(failed outcome, anyPassed bool) finding {
	switch {
	case failed.stuck != nil && !q.limits.anyEnded(): // it did not finish an easy board either
		return finding{trial: failed.stuck, cause: anyInput}
	case failed.stuck != nil:
		return finding{trial: failed.stuck, cause: stuckBoard}
	case failed.wasKilled() && !failed.fault.isLimit() && q.hangsAfterAnswering():
		return finding{trial: failed.trial, cause: neverEnds} // each further run would wait for its limit
	case !anyPassed && failed.fault != overTime && failed.fault != wrongWord:
		if easy := q.runEasyBoards(failed.trial); easy.failsLike(failed.trial) {
			return finding{trial: easy, cause: anyInput}
		}
	}
	if failed.fault.isLimit() {
		// Shrinking would end where the limit is only just passed, and noise decides.
		return finding{trial: failed.trial, cause: wholeTest}
	}
	return q.shrink(failed.trial)
}

// failsOnCRLFAlone is for a file whose boards do not fail so in the strict format. Its first run finds a CR
// on a row, even in a program with a second fault. Its second finds one on a blank line or a count.
func (q *inquiry) failsOnCRLFAlone(file *trial) bool {
	if !bytes.Contains(file.content(), []byte("\r\n")) {
		return false
	}
	usual := q.limits.usual(len(file.boards))
	return q.runOnce(testWithCRLF(file.boards), usual).failsLike(file) || q.runOnce(file.withLF(), usual).fault == none
}

func (q *inquiry) hangsAfterAnswering() bool {
	easy := q.runBoards(easyBoards[:1], q.limits.usual(1))
	return easy.wasKilled() && easy.answersPrinted() > 0
}
