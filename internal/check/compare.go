package check

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"ttt4/internal/analysis"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

// Mismatch is a place where some output departs from the solver's.
type Mismatch struct {
	input.Case              // for a word too many, the last case
	Want       game.Verdict // Unsolved if the output should have ended
	Found      string       // empty if the output did end
}

// Extra reports whether the output went on after the last answer.
func (m *Mismatch) Extra() bool { return m.Want == game.Unsolved }

// IsUTF16 reports whether the output is in that encoding, and so has no word
// that could be right.
func (m *Mismatch) IsUTF16() bool {
	for _, start := range [...]string{"\xFF\xFE", "\xFE\xFF", "W\x00", "L\x00", "D\x00", "\x00W", "\x00L", "\x00D"} {
		if strings.HasPrefix(m.Found, start) && m.Number == 1 {
			return true
		}
	}
	return false
}

// IsBlankFlood reports whether blank space came in place of a word, and did not stop.
func (m *Mismatch) IsBlankFlood() bool { return m.Found == BlankFlood }

// String says what should have come, and what came.
func (m *Mismatch) String() string {
	switch {
	case m.IsBlankFlood():
		return "found " + BlankFlood + " in a row"
	case m.Extra():
		answers := text.Plural(m.Number, "answer")
		return fmt.Sprintf("expected the end of the output after %s, found %s", answers, text.Quote(m.Found))
	case m.IsUTF16():
		return "the output is UTF-16 text; write the answers as ASCII"
	case m.Found == "":
		return fmt.Sprintf("expected %s, found the end of the output", m.Want)
	}
	return fmt.Sprintf("expected %s, found %s", m.Want, text.Quote(m.Found))
}

// withReason adds the place, and why the expected answer is right.
func (m *Mismatch) withReason(solve game.Solver) string {
	if m.Extra() || m.IsUTF16() || m.IsBlankFlood() {
		return m.String()
	}
	reason := analysis.New(solve).Reason(m.Board)
	return fmt.Sprintf("case %d (line %d), board %s: %s: %s", m.Number, m.Line, m.Board, m, reason)
}

// Style is how strictly output is read. The zero value is testlib's way.
type Style struct {
	AnyCase    bool
	KeepsMark  bool   // a byte order mark at the start is part of the first word
	MoreBlanks string // control characters that part words too
}

// Sheet is output to be marked against the solver, word by word.
type Sheet struct {
	solve game.Solver
	words *wordReader
	style Style
	last  input.Case
	first *Mismatch

	wrong, missing int // answers
}

// NewSheet starts at the first word of output.
func NewSheet(solve game.Solver, output io.Reader, style Style) *Sheet {
	return &Sheet{solve: solve, words: newWordReader(output, style), style: style}
}

// Mark reads the answer to the next case. Any other word is Unsolved.
func (s *Sheet) Mark(c input.Case) game.Verdict {
	s.last = c
	want, found := s.solve(c.Board.Position()), s.words.next()
	if s.spells(found, want) {
		return want
	}
	if s.first == nil {
		s.first = &Mismatch{c, want, string(found)}
	}
	if len(found) > 0 {
		s.wrong++
	} else {
		s.missing++
	}
	for _, verdict := range game.Verdicts {
		if s.spells(found, verdict) {
			return verdict
		}
	}
	return game.Unsolved
}

func (s *Sheet) spells(word []byte, verdict game.Verdict) bool {
	want := verdict.String()
	// The lengths keep Unicode's folding from taking ſ for s.
	return string(word) == want || s.style.AnyCase && len(word) == len(want) && bytes.EqualFold(word, []byte(want))
}

// tally ends a message about the first mismatch.
func (s *Sheet) tally() string {
	answers := text.Plural(s.last.Number, "answer")
	switch {
	case s.first.Extra() || s.first.IsUTF16():
		return ""
	case s.missing > 0:
		return fmt.Sprintf("; %s of %s wrong or missing", text.Number(s.wrong+s.missing), answers)
	}
	return fmt.Sprintf("; %s of %s wrong", text.Number(s.wrong), answers)
}

// Finish returns the first mismatch, if any, once every case is marked.
func (s *Sheet) Finish() (*Mismatch, error) {
	if s.first == nil {
		extra := s.words.next()
		if len(extra) > 0 {
			s.first = &Mismatch{Case: s.last, Found: string(extra)}
		}
	}
	return s.first, s.words.failure()
}

// CountWords reads on after Finish. It counts no more than most words, since the stream may be endless.
func (s *Sheet) CountWords(most int) int {
	for s.words.count < most {
		if len(s.words.next()) == 0 {
			break
		}
	}
	return s.words.count
}
