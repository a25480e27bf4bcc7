package check

import (
	"fmt"
	"io"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

// File is an open file, and what to call it.
type File struct {
	Name    string
	Content io.Reader
}

// Test is an input and the jury's answers. With none, Answer is the zero value.
type Test struct {
	Input, Answer File
	Style         Style
}

// ctrlZ ends a file that "copy a+b" made.
const ctrlZ = "\x1A"

// JuryError is an answer file that disagrees with the solver.
type JuryError struct{ error }

// Read visits the cases, and holds the answer file to the solver. That file may
// have any encoding that an input may.
func (t Test) Read(solve game.Solver, remarks *input.Remarks, visit func(input.Case)) error {
	if t.Answer.Content == nil {
		return t.readCases(remarks, visit)
	}
	t.Style.MoreBlanks += ctrlZ
	jury := NewSheet(solve, &decode.Reader{Source: t.Answer.Content}, t.Style)
	err := t.readCases(remarks, func(c input.Case) {
		jury.Mark(c)
		visit(c)
	})
	if err != nil {
		return err
	}
	mismatch, err := jury.Finish()
	if mismatch == nil || err != nil {
		return err
	}
	fault := "disagrees with the solver"
	boards := jury.last.Number
	most := boards + 1_000_000
	if words := jury.CountWords(most); words != boards && words < most && !mismatch.IsBlankFlood() {
		fault = fmt.Sprintf("has %s for %s", text.Plural(words, "word"), text.Plural(boards, "board"))
	}
	return JuryError{fmt.Errorf("the answer file %s %s: %s", t.Answer.Name, fault, mismatch.withReason(solve))}
}

// readCases fails if the input has no case.
func (t Test) readCases(remarks *input.Remarks, visit func(input.Case)) error {
	found := false
	err := input.ReadCases(t.Input.Name, t.Input.Content, remarks, func(c input.Case) {
		found = true
		visit(c)
	})
	if err == nil && !found {
		return fmt.Errorf("%s: the input has no board", t.Input.Name)
	}
	return err
}
