package tester

import (
	"bytes"
	"time"

	"ttt4/internal/check"
	"ttt4/internal/child"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/mistake"
)

// starter runs one job to its end.
type starter func(child.Job) (child.Result, error)

// program is the program under test. It marks each run, and keeps what they have shown.
type program struct {
	solve   game.Solver
	start   starter
	command []string
	memory  child.Bytes // zero for no limit

	elapsed time.Duration    // of all runs
	killed  bool             // some run has been killed since the last test that finished
	kept    []mistake.Answer // for the diagnosis
	err     error            // after one, nothing is run, and no trial has a fault
}

func (p *program) mark(t *trial) {
	output := t.Stdout
	if t.wasKilled() {
		output = withoutCutWord(output)
	}
	sheet := check.NewSheet(p.solve, bytes.NewReader(output), check.Style{})
	t.answers = make([]game.Verdict, len(t.boards))
	for i, board := range t.boards {
		t.answers[i] = sheet.Mark(input.Case{Board: board, Number: i + 1})
	}
	t.mismatch, _ = sheet.Finish() // reading from memory cannot fail
	t.words = sheet.CountWords(len(output))
	if t.wasKilled() && t.mismatch != nil && t.mismatch.Found == "" {
		t.mismatch = nil // the other answers were yet to come
	}
	if t.mismatch == nil {
		t.untidy = firstUntidyLine(output, t.words)
	}
	t.tooLarge = p.memory > 0 && t.Peak > p.memory
	t.fault = faultOf(t)
}

// withoutCutWord drops a last word that has no line end after it, since a kill may have cut it short.
func withoutCutWord(output []byte) []byte {
	output = bytes.TrimRight(output, " \t\r")
	return output[:bytes.LastIndexAny(output, " \t\r\n")+1]
}

// mostKept is room for the answers to all of the suite but its largest test, and to the look at speed.
const mostKept = 50_000

// keep notes a marked run. Of its answers, the diagnosis gets the first that come,
// and then as many more that are wrong.
func (p *program) keep(t *trial) {
	p.elapsed += t.Wall
	p.killed = p.killed || t.wasKilled()
	if !t.hasAnswers() || t.mismatch == nil && len(p.kept) >= mostKept {
		return
	}
	for _, answer := range p.answersOf(t) {
		if len(p.kept) < mostKept || answer.IsWrong() && len(p.kept) < 2*mostKept {
			p.kept = append(p.kept, answer)
		}
	}
}

func (p *program) answersOf(t *trial) []mistake.Answer {
	answers := make([]mistake.Answer, len(t.answers))
	for i, given := range t.answers {
		answers[i] = mistake.Answer{Board: t.boards[i], Given: given, Right: p.solve(t.boards[i].Position())}
	}
	return answers
}
