package tester

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// test is what a program is given in one run.
type test struct {
	name     string
	boards   []game.Board
	verbatim []byte // the input as it was written, or nil for the strict format
	path     string // of a test of -dir
}

func (t test) content() []byte {
	if t.verbatim != nil {
		return t.verbatim
	}
	return game.Records(t.boards)
}

func (t test) isStrict() bool { return slices.Equal(t.content(), game.Records(t.boards)) }

// differsOnlyByCRLF reports whether the input would be in the strict format, but for its CRLF.
// The first row stands for the file, since the last may have been added or saved otherwise.
func (t test) differsOnlyByCRLF() bool {
	firstRow, _, _ := bytes.Cut(t.content(), []byte("\n"))
	return bytes.HasSuffix(firstRow, []byte("\r")) && t.withLF().isStrict()
}

// withLF is the same input, with LF for each CRLF.
func (t test) withLF() test {
	return test{boards: t.boards, verbatim: bytes.ReplaceAll(t.content(), []byte("\r\n"), []byte("\n"))}
}

func testWithCRLF(boards []game.Board) test {
	return test{boards: boards, verbatim: bytes.ReplaceAll(game.Records(boards), []byte("\n"), []byte("\r\n"))}
}

func (t test) hasOneDistinctBoard() bool {
	return !slices.ContainsFunc(t.boards, func(b game.Board) bool { return b != t.boards[0] })
}

// fault is the way in which a run went wrong. Shrinking keeps it.
type fault int

const (
	none        fault = iota
	wrongWord         // one of the three words, but not the right one
	foreignWord       // any other word
	tooFew
	tooMany
	presentation // the right words, but not one bare word a line
	crash
	overMemory
	overTime
)

func (f fault) isWrongAnswer() bool { return wrongWord <= f && f <= tooMany }

func (f fault) isLimit() bool { return f == overMemory || f == overTime }

// trial is one run of a program, judged.
type trial struct {
	test
	child.Result
	fault     fault
	tooLarge  bool            // its peak was over -memory, whatever its fault is
	afterKill bool            // an earlier run was killed, which may be to blame
	words     int             // how many it printed
	answers   []game.Verdict  // one for each board
	mismatch  *check.Mismatch // the first
	untidy    string          // if no word is wrong, the first line that is not one bare word
}

func (t *trial) wasKilled() bool { return t.Ending == child.TimedOut }

// hasAnswers reports whether it ended well, with one of the three words for each board.
func (t *trial) hasAnswers() bool {
	return t.Ending == child.Succeeded && t.words == len(t.boards) && !slices.Contains(t.answers, game.Unsolved)
}

// answersPrinted counts the words that are Win, Lose or Draw, in any letter case. A prompt is none.
func (t *trial) answersPrinted() (count int) {
	for _, word := range strings.Fields(strings.TrimPrefix(string(t.Stdout), "\uFEFF")) {
		if game.ParseVerdict(word) != game.Unsolved {
			count++
		}
	}
	return count
}

// firstUntidyLine is as in `line 2 is "Win \n"`, or empty. Empty lines may follow the last word.
func firstUntidyLine(output []byte, words int) string {
	for number, rest := 1, string(output); rest != ""; number++ {
		line := rest[:cmp.Or(strings.IndexByte(rest, '\n')+1, len(rest))]
		word := strings.TrimSuffix(strings.TrimSuffix(line, "\r\n"), "\n")
		if game.ParseVerdict(word) == game.Unsolved && (word != "" || number <= words) {
			return fmt.Sprintf("line %d is %s", number, text.Quote(line))
		}
		rest = rest[len(line):]
	}
	return ""
}

func (t *trial) failsLike(other *trial) bool {
	return t.fault == other.fault && (t.fault != crash || t.Status == other.Status)
}

// faultOf does not judge the answers after a crash. Any other fault that a killed
// run has shown comes before its time limit, which a second run may clear.
func faultOf(t *trial) fault {
	m := t.mismatch
	switch {
	case t.tooLarge && (m == nil || t.Ending == child.Failed):
		return overMemory
	case t.Ending == child.Failed:
		return crash
	case t.untidy != "":
		return presentation
	case m == nil && t.wasKilled():
		return overTime
	case m == nil:
		return none
	case m.Found != "" && !m.Extra() && t.answers[m.Number-1] == game.Unsolved:
		return foreignWord
	case t.words < len(t.boards) && !t.wasKilled():
		return tooFew
	case t.words > len(t.boards) || m.Extra():
		return tooMany
	}
	return wrongWord
}
