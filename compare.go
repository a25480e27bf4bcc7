package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"ttt4/internal/text"
)

// Mismatch is a place where some output departs from the solver's.
type Mismatch struct {
	Case         // for a word too many, the last case
	Extra bool   // the output should have ended
	Found string // empty if the output did end
}

// expectation says what should have come, and what came.
func (m *Mismatch) expectation() string {
	switch {
	case m.Extra:
		return fmt.Sprintf("expected the end of the output after %s, found %s", plural(m.Number, "answer"), text.Quote(m.Found))
	case strings.HasPrefix(m.Found, "\xFF\xFE") || strings.HasPrefix(m.Found, "\xFE\xFF"):
		return fmt.Sprintf("expected %s, found UTF-16 text; write the answers as ASCII", solver.Answer(m.Board))
	case m.Found == "":
		return fmt.Sprintf("expected %s, found the end of the output", solver.Answer(m.Board))
	}
	return fmt.Sprintf("expected %s, found %s", solver.Answer(m.Board), text.Quote(m.Found))
}

// String is the mismatch on one line, with its place.
func (m *Mismatch) String() string {
	if m.Extra {
		return m.expectation()
	}
	return fmt.Sprintf("case %d (line %d), board %s: %s", m.Number, m.Line, m.Board, m.expectation())
}

// withReason adds why the expected answer is right.
func (m *Mismatch) withReason() string {
	if m.Extra {
		return m.String()
	}
	return m.String() + ": " + Analyst{}.reason(m.Board)
}

// answerSheet is output to be marked against the solver, word by word.
type answerSheet struct {
	words   *text.Words
	anyCase bool
	last    Case
	first   *Mismatch
}

func newAnswerSheet(output io.Reader, anyCase bool) *answerSheet {
	return &answerSheet{words: text.NewWords(output), anyCase: anyCase}
}

// mark reads the answer to the next case, and reports whether it is right.
func (s *answerSheet) mark(c Case) bool {
	s.last = c
	found, want := s.words.Next(), solver.Answer(c.Board).String()
	// The lengths keep Unicode's folding from taking ſ for s.
	if string(found) == want || s.anyCase && len(found) == len(want) && bytes.EqualFold(found, []byte(want)) {
		return true
	}
	if s.first == nil {
		s.first = &Mismatch{Case: c, Found: string(found)}
	}
	return false
}

// finish returns the first mismatch, if any, once every case is marked.
func (s *answerSheet) finish() (*Mismatch, error) {
	if s.first == nil {
		if extra := s.words.Next(); len(extra) > 0 {
			s.first = &Mismatch{s.last, true, string(extra)}
		}
	}
	return s.first, s.words.Err()
}

// readCases visits the cases of a test's input, and fails if there are none.
func (c *Console) readCases(path string, visit func(Case)) error {
	return c.withInput(path, func(name string, source io.Reader) error {
		reader := NewReader(name, source)
		if err := reader.EachCase(visit); err != nil || reader.total > 0 {
			return err
		}
		return fmt.Errorf("%s: the input has no board", name)
	})
}

// readTest is readCases, and also holds the answer file, if any, to the solver.
func (c *Console) readTest(inputPath, answerPath string, anyCase bool, visit func(Case)) error {
	if answerPath == "" {
		return c.readCases(inputPath, visit)
	}
	name, answers, err := c.open(answerPath)
	if err != nil {
		return err
	}
	defer answers.Close()
	jury := newAnswerSheet(answers, anyCase)
	if err := c.readCases(inputPath, func(c Case) { jury.mark(c); visit(c) }); err != nil {
		return err
	}
	mismatch, err := jury.finish()
	if mismatch != nil && err == nil {
		return &AnswerFileError{name, mismatch}
	}
	return err
}

// AnswerFileError is a jury's answer that is wrong.
type AnswerFileError struct {
	Name     string
	Mismatch *Mismatch
}

func (e *AnswerFileError) Error() string {
	return fmt.Sprintf("the answer file %s disagrees with the solver: %s", e.Name, e.Mismatch.withReason())
}
