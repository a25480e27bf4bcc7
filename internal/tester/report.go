package tester

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// report prints what the runs have shown, and claims no more. This file has the
// table of tests, report_failure.go the failing input, report_diagnosis.go what
// is said of its cause, and report_slow.go what is said of time.
type report struct {
	console *cli.Console
	solve   game.Solver
}

const (
	lineWidth   = 80
	longestName = 24 // keeps a test's row within lineWidth
)

// showText wraps a paragraph, where its words allow. The margin is an indent, or a label for the first line.
func (r *report) showText(margin, paragraph string) {
	r.console.ShowProgress("")
	line := ""
	for _, word := range strings.Split(text.Escape(paragraph), " ") {
		if line != "" && len(margin+line+word) > lineWidth {
			r.console.Printf("%s%s\n", margin, strings.TrimSpace(line))
			margin, line = strings.Repeat(" ", len(margin)), ""
		}
		line += word + " "
	}
	r.console.Printf("%s%s\n", margin, strings.TrimSpace(line))
	r.console.Stdout.Flush()
}

func (r *report) showNote(note string) {
	r.console.ShowProgress("")
	r.console.Say("note: " + note)
}

func (r *report) showRow(name, verdict, boards, wall, cpu, memory string) {
	name = text.Escape(name)
	if strings.Contains(name, ":") { // only the summary may start with "PASS:"
		name = "./" + name
	}
	if len(name) > longestName {
		name = "..." + strings.ToValidUTF8(name[len(name)-longestName+len("..."):], "")
	}
	r.console.ShowProgress("")
	boardsWidth := len("runtime error 3,463,559") - len(verdict) - 1 // a longer verdict takes of its room
	row := fmt.Sprintf("%-*s  %s %*s %7s %7s %8s", longestName, name, verdict, boardsWidth, boards, wall, cpu, memory)
	r.console.Printf("%s\n", strings.TrimRight(row, " "))
	r.console.Stdout.Flush()
}

// showHeading tells the program from its arguments, for the sake of "-- subs/*".
func (r *report) showHeading(command []string) {
	heading := "Testing " + child.Quote(command[0])
	if len(command) > 1 {
		heading += fmt.Sprintf(" with %s: %s", text.Plural(len(command)-1, "argument"), child.Quote(command[1:]...))
	}
	r.console.PrintLine(heading)
	r.showRow("test", "verdict", "boards", "wall", "CPU", "memory")
}

func (r *report) showRunning(name string) { r.console.ShowProgress(name + " is running") }

func (r *report) showShrinking(t *trial) {
	r.console.ShowProgress(fmt.Sprintf("%s: %s; looking for the cause", t.name, t.fault))
}

func (r *report) showSuspect(board game.Board, l limit) {
	r.showText("    ", fmt.Sprintf("suspected board: %s; trying it alone for %s", board, seconds(l.time)))
}

func (r *report) showLayoutFault(l layout, f fault) {
	r.showNote(fmt.Sprintf("it fails (%s) on input with %s, which the judge's data may have", f, l.name))
}

func (r *report) showTest(t outcome) {
	r.showRow(t.name, t.fault.String(), text.Number(len(t.boards)), seconds(t.Wall), seconds(t.CPU), megabytes(t.Peak))
	switch {
	case t.stuck != nil:
		r.showText("    ", "it was stopped, and then "+t.stuck.boards[0].String()+" alone was over the limit")
	case t.fault == wrongWord || t.fault == foreignWord && !t.mismatch.IsUTF16():
		r.showText("    ", fmt.Sprintf("case %d, %s: %s", t.mismatch.Number, t.mismatch.Board, t.mismatch))
	case t.fault != none:
		r.showText("    ", evidence(t.trial))
	}
	if t.stalled != nil && t.fault != overTime {
		killed := "its first run was killed at " + seconds(t.stalled.Wall) + stderrRemark(t.stalled)
		r.showText("    ", killed+"; the row shows a later one")
	}
	if t.afterKill && (t.fault == crash || t.fault.isWrongAnswer()) {
		r.showText("    ", "an earlier run was killed, and may have left its files or locks behind")
	}
}

func (r *report) showBadTest(name string, err error) {
	r.showRow(name, "bad test", "", "", "", "")
	r.showText("    ", cli.Describe(err))
}

func (r *report) showSummary(s score, o options) {
	if s.unanswered > 0 {
		r.console.Printf("The solver gave the answers for %s with no answer file.\n", text.Plural(s.unanswered, "test"))
	}
	if s.failed > 0 || s.bad > 0 {
		r.showText("", "FAIL: "+tally(s)+".")
		return
	}
	r.console.Printf("At worst: %s of wall time, %s of CPU time, %s of memory.\n",
		seconds(s.worst.Wall), seconds(s.worst.CPU), megabytes(s.worst.Peak))
	r.showStderr(s.worst.Stderr)
	pass := "PASS:"
	if o.testsItself {
		pass = "PASS: with no COMMAND to test, ttt4 itself is"
	}
	if o.all {
		r.console.Printf("%s right on every regular board, in the order tried: fullest first, %s to a run.\n",
			pass, text.Plural(boardsPerRun, "board"))
	} else {
		r.console.Printf("%s right on %s in %s. -all tries every board.\n",
			pass, text.Plural(s.cases, "case"), text.Plural(s.passed, "file"))
	}
}

func tally(s score) string {
	tally := fmt.Sprintf("%d passed, %d failed", s.passed, s.failed)
	if s.bad > 0 {
		tally += ", " + text.Plural(s.bad, "bad test")
	}
	if rest := s.tests - s.passed - s.failed - s.bad; rest > 0 {
		tally += fmt.Sprintf(", %d not run", rest)
	}
	return tally
}

// showStderr shows both ends, since Java puts the cause first and Python last.
func (r *report) showStderr(stderr string) {
	const eachEnd = 6
	var lines []string
	for _, line := range strings.Split(stderr, "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, fmt.Sprintf("%.200s", strings.TrimRight(line, "\r")))
		}
	}
	if len(lines) > 2*eachEnd+1 {
		lines = slices.Replace(lines, eachEnd, len(lines)-eachEnd, "...")
	}
	if len(lines) > 0 {
		r.console.PrintLine("Its stderr:")
	}
	for _, line := range lines {
		r.console.PrintLine("  " + line)
	}
}

// String is the verdict.
func (f fault) String() string {
	if f.isWrongAnswer() {
		return "wrong answer"
	}
	return [...]string{
		none: "ok", presentation: "presentation error", crash: "runtime error",
		overMemory: "memory limit", overTime: "time limit",
	}[f]
}

// evidence says what was seen of a fault.
func evidence(t *trial) string {
	answers := text.Plural(t.words, "answer")
	switch {
	case t.fault == crash:
		return t.Status
	case t.fault == overMemory:
		return "its peak was " + megabytes(t.Peak)
	case t.fault == overTime:
		return whenStopped(t)
	case t.fault == presentation:
		return t.untidy
	case t.fault == tooFew && t.mismatch.Found != "", t.fault == tooMany && !t.mismatch.Extra():
		// The answers may be out of step, so the first wrong one says little.
		return answers + " for " + text.Plural(len(t.boards), "board")
	case t.mismatch.Extra() || t.mismatch.IsUTF16() || len(t.boards) == 1:
		return t.mismatch.String()
	}
	return fmt.Sprintf("case %d: %s", t.mismatch.Number, t.mismatch)
}

// whenStopped counts no answers where none came, since they may be in a buffer.
func whenStopped(t *trial) string {
	seen := fmt.Sprintf("stopped at %s, with %s of CPU time", seconds(t.Wall), seconds(t.CPU))
	if answers := t.answersPrinted(); answers > 0 {
		seen += " and " + text.Plural(answers, "answer") + " so far"
	}
	if t.CPU < t.Wall/2 {
		seen += "; it waited, or the machine was busy"
	}
	return seen + stderrRemark(t)
}

// stderrRemark is for a killed run, since a line of debugging in a search may cost more than the search.
func stderrRemark(t *trial) string {
	if t.StderrSize < child.MB {
		return ""
	}
	return fmt.Sprintf("; it wrote %s MB to stderr, which may take time", text.Number(int(t.StderrSize/child.MB)))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2fs", d.Seconds()) }

// megabytes rounds up, so that a peak over a limit also reads so.
func megabytes(b child.Bytes) string { return fmt.Sprintf("%d MB", (b+child.MB-1)/child.MB) }
