package tester

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/explain"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// report prints what the runs have shown, and claims no more.
type report struct {
	*cli.Console
	nameWidth int

	passed, failed, stopped, bad, casesPassed int
	worst                                     child.Result // CPU and Peak
	stderrLine                                string       // from the first test that wrote one
}

// longestName keeps a test's line within 80 columns.
const longestName = 28

func (r *report) showText(indent, sentence string) {
	r.Printf("%s\n", text.Wrap(indent, text.Escape(sentence)))
}

func (r *report) showRow(name, verdict, boards, cpu, memory string) {
	name = text.Escape(name)
	if len(name) > longestName {
		name = "..." + strings.ToValidUTF8(name[len(name)-longestName+len("..."):], "")
	}
	r.ShowProgress("")
	row := fmt.Sprintf("%-*s  %-13s %9s %7s %8s", min(r.nameWidth, longestName), name, verdict, boards, cpu, memory)
	r.Printf("%s\n", strings.TrimRight(row, " "))
}

// showHeading tells the program from its arguments, for the sake of "-- subs/*".
func (r *report) showHeading(command []string) {
	heading := "Testing " + quoteAll(command[:1])
	if len(command) > 1 {
		heading += fmt.Sprintf(" with %s: %s", text.Plural(len(command)-1, "argument"), quoteAll(command[1:]))
	}
	r.PrintLine(heading)
	r.showRow("test", "verdict", "boards", "CPU", "memory")
	r.Stdout.Flush()
}

// showTest shows a test's run, and any failure that was seen in a part of it.
func (r *report) showTest(whole, part *trial) {
	r.showRun(whole.name, whole)
	switch {
	case part != nil:
		r.showRun("  smaller input", part)
		r.failed++
	case whole.fault == none:
		r.passed++
		r.casesPassed += len(whole.boards)
	case whole.fault == stopped:
		r.stopped++
	default:
		r.failed++
	}
	r.Stdout.Flush()
}

func (r *report) showRun(name string, t *trial) {
	r.showRow(name, t.fault.String(), text.Number(len(t.boards)), seconds(t.CPU), megabytes(t.Peak))
	if t.fault != none && t.fault != overMemory {
		line := "    " + t.evidence()
		if len(line) > 80 {
			line = strings.ToValidUTF8(line[:80-len("...")], "") + "..."
		}
		r.Printf("%s\n", line)
	}
	r.worst.CPU, r.worst.Peak = max(r.worst.CPU, t.CPU), max(r.worst.Peak, t.Peak)
	lines := stderrLines(t.Stderr)
	if len(lines) > 0 && !namesError(r.stderrLine) {
		at := slices.IndexFunc(lines, namesError)
		if at >= 0 || r.stderrLine == "" {
			r.stderrLine = lines[max(at, 0)]
		}
	}
}

func (r *report) showBadTest(name string, err error) {
	r.bad++
	r.showRow(name, "bad test", "", "", "")
	r.showText("    ", cli.Describe(err))
}

func (r *report) showSummary(tests int, o options) {
	r.Printf("At worst: %s of CPU time, %s of memory.\n", seconds(r.worst.CPU), megabytes(r.worst.Peak))
	if r.failed == 0 && r.stderrLine != "" {
		r.PrintLine("It wrote to stderr: " + r.stderrLine)
	}
	pass := "PASS:"
	if o.testsItself {
		pass = "PASS: with no COMMAND to test, ttt4 itself is"
	}
	switch {
	case r.failed > 0 || r.bad > 0:
		r.Printf("FAIL: %s.\n", r.score(tests))
	case o.all:
		r.Printf("%s right on every regular board, in the order tried: fullest first, %s to a run.\n", pass, text.Plural(boardsPerRun, "board"))
	default:
		r.Printf("%s right on %s in %s. -all tries every board.\n", pass, text.Plural(r.casesPassed, "case"), text.Plural(r.passed, "file"))
	}
	r.Stdout.Flush()
}

func (r *report) score(tests int) string {
	score := fmt.Sprintf("%d passed, %d failed", r.passed, r.failed)
	if r.bad > 0 {
		score += ", " + text.Plural(r.bad, "bad test")
	}
	if rest := tests - r.passed - r.failed - r.bad; rest > 0 {
		score += fmt.Sprintf(", %d not run", rest)
	}
	if r.stopped > 0 {
		score += " to the end"
	}
	return score
}

// hints keep a slip in the I/O from being taken for one in the search.
var hints = [stopped + 1]string{
	foreignWord: "That is not one of the three words. Print only Win, Lose or Draw, one to a line.",
	tooFew:      "Each board needs one answer. The input has no count: boards come until its end.",
	tooMany:     "Each board needs one answer, and nothing may follow the last.",
	overTime:    "If it only needs longer, give it more time with -timeout.",
}

// cures are the likely causes of a failure on every input.
var cures = [stopped + 1]string{
	tooFew:     "It printed nothing: look for a freopen, a missing flush, or a count that it waits for.",
	tooMany:    "Look for debugging output, or a loop that goes on after the end of the input.",
	crash:      "Look at how it starts, reads and ends: the command, a count that is not there, an exit status that is not 0.",
	overMemory: "Look for a table that is larger than it need be.",
	overTime:   "If it is slow to start, try -timeout. If not, look for a loop that misses the end of the input.",
}

func (r *report) showFinding(f finding, solve game.Solver) {
	r.ShowProgress("")
	r.Printf("\n")
	r.showText("", f.story)
	r.Printf("\n")
	hint := hints[f.fault]
	if f.blame == setUp {
		hint = cmp.Or(cures[f.fault], hint)
	} else if f.blame == thisInput || f.fault == wrongWord {
		r.showBoards(f.trial, solve)
	}
	r.showText("", text.Capitalize(f.fault.String())+": "+f.evidence())
	if hint != "" {
		r.showText("", hint)
	}
	r.showStderr(stderrLines(f.Result.Stderr))
}

// showBoards lists a sequence, and draws the board that shows the fault. Only
// a wrong word calls for the value of each move.
func (r *report) showBoards(t *trial, solve game.Solver) {
	const mostListed = 10
	switch {
	case len(t.boards) == 1:
	case allSame(t.boards):
		r.Printf("The input is %s of this board.\n", text.Plural(len(t.boards), "copy"))
	case len(t.boards) <= mostListed:
		for i, board := range t.boards {
			r.Printf("  case %d: %s  %s\n", i+1, board, solve(board.Position()))
		}
		r.Printf("\n")
	}
	painter := explain.NewPainter(solve, r.Console)
	switch {
	case t.fault == wrongWord && len(t.boards) > 1:
		painter.Explain(t.mismatch.Board, fmt.Sprintf("case %d, line %d", t.mismatch.Number, t.mismatch.Line))
	case t.fault == wrongWord:
		painter.Explain(t.boards[0], "")
	case allSame(t.boards):
		painter.Draw(t.boards[0], "")
	default:
		return
	}
	r.Printf("\n")
}

func allSame(boards []game.Board) bool {
	return !slices.ContainsFunc(boards, func(b game.Board) bool { return b != boards[0] })
}

func stderrLines(stderr string) (lines []string) {
	for _, line := range strings.Split(stderr, "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, fmt.Sprintf("%.200s", strings.TrimRight(line, "\r")))
		}
	}
	return lines
}

func namesError(line string) bool {
	line = strings.ToLower(line)
	return strings.Contains(line, "error") || strings.Contains(line, "exception")
}

// showStderr shows both ends, since Java puts the cause first and Python last,
// and the first line between them that names an error.
func (r *report) showStderr(lines []string) {
	const eachEnd = 8
	if len(lines) > 2*eachEnd {
		hidden, middle := lines[eachEnd:len(lines)-eachEnd], []string{"..."}
		if at := slices.IndexFunc(hidden, namesError); at >= 0 {
			middle = []string{"...", hidden[at], "..."}
		}
		lines = slices.Concat(lines[:eachEnd], middle, lines[len(lines)-eachEnd:])
	}
	if len(lines) > 0 {
		r.PrintLine("Its stderr:\n  " + strings.Join(lines, "\n  "))
	}
}
