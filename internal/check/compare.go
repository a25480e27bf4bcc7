package check

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"ttt4/internal/analysis"
	"ttt4/internal/cli"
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

// String says what should have come, and what came.
func (m *Mismatch) String() string {
	switch {
	case m.Extra():
		return fmt.Sprintf("expected the end of the output after %s, found %s", text.Plural(m.Number, "answer"), text.Quote(m.Found))
	case strings.HasPrefix(m.Found, "\xFF\xFE") || strings.HasPrefix(m.Found, "\xFE\xFF"):
		return fmt.Sprintf("expected %s, found UTF-16 text; write the answers as ASCII", m.Want)
	case m.Found == "":
		return fmt.Sprintf("expected %s, found the end of the output", m.Want)
	}
	return fmt.Sprintf("expected %s, found %s", m.Want, text.Quote(m.Found))
}

// withReason adds the place, and why the expected answer is right.
func (m *Mismatch) withReason(solve game.Solver) string {
	if m.Extra() {
		return m.String()
	}
	reason := analysis.New(solve).Reason(m.Board)
	return fmt.Sprintf("case %d (line %d), board %s: %s: %s", m.Number, m.Line, m.Board, m, reason)
}

// Style is how strictly output is read. The zero value is testlib's way.
type Style struct {
	AnyCase    bool
	MoreBlanks bool // form feeds and vertical tabs part words too
}

// Sheet is output to be marked against the solver, word by word.
type Sheet struct {
	solve game.Solver
	words *wordReader
	style Style
	last  input.Case
	first *Mismatch
}

// NewSheet starts at the first word of output.
func NewSheet(solve game.Solver, output io.Reader, style Style) *Sheet {
	return &Sheet{solve: solve, words: newWordReader(output, style.MoreBlanks), style: style}
}

// Mark reads the answer to the next case, and reports whether it is right.
func (s *Sheet) Mark(c input.Case) bool {
	s.last = c
	verdict := s.solve(c.Board.Position())
	found, want := s.words.next(), verdict.String()
	// The lengths keep Unicode's folding from taking ſ for s.
	if string(found) == want || s.style.AnyCase && len(found) == len(want) && bytes.EqualFold(found, []byte(want)) {
		return true
	}
	if s.first == nil {
		s.first = &Mismatch{c, verdict, string(found)}
	}
	return false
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

// Test is the paths of an input and of the jury's answers, if there are any.
type Test struct {
	Input, Answer string
	Style         Style
}

// JuryError is an answer file that disagrees with the solver.
type JuryError struct{ error }

// Read visits the cases, and holds the answer file to the solver.
func (t Test) Read(solve game.Solver, console *cli.Console, remarks *input.Remarks, visit func(input.Case)) error {
	if t.Answer == "" {
		return t.readCases(console, remarks, visit)
	}
	name, answers, err := console.Open(t.Answer)
	if err != nil {
		return err
	}
	defer answers.Close()
	jury := NewSheet(solve, answers, t.Style)
	err = t.readCases(console, remarks, func(c input.Case) {
		jury.Mark(c)
		visit(c)
	})
	if err != nil {
		return err
	}
	mismatch, err := jury.Finish()
	if mismatch != nil && err == nil {
		return JuryError{fmt.Errorf("the answer file %s disagrees with the solver: %s", name, mismatch.withReason(solve))}
	}
	return err
}

// readCases fails if the input has no case.
func (t Test) readCases(console *cli.Console, remarks *input.Remarks, visit func(input.Case)) error {
	return console.WithInput(t.Input, func(name string, source io.Reader) error {
		found := false
		err := input.ReadCases(name, source, remarks, func(c input.Case) {
			found = true
			visit(c)
		})
		if err == nil && !found {
			return fmt.Errorf("%s: the input has no board", name)
		}
		return err
	})
}
