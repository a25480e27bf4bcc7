package tester

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/explain"
	"ttt4/internal/text"
)

func (r *report) showFinding(f finding) {
	r.console.Printf("\n")
	r.showText("", story(f))
	r.console.Printf("\n")
	if f.cause != anyInput && f.cause != wholeTest {
		r.showBoards(f.trial)
	}
	r.showText("", text.Capitalize(f.fault.String())+": "+evidence(f.trial))
	if f.tooLarge && f.fault != overMemory {
		r.showText("", "It is over the memory limit too: its peak was "+megabytes(f.Peak))
	}
	if f.wasKilled() && f.fault != overTime {
		r.showText("", "It ran out of time too: "+whenStopped(f.trial))
	}
	if f.Ending == child.Flooded {
		r.showText("", "Its output was cut off at "+text.Plural(len(f.Stdout), "byte")+": it may print without end.")
	}
	r.showStderr(f.Stderr) // before any guess, since it may hold the true cause
	if advice := advice(f); advice != "" {
		r.showText("", advice)
	}
	if f.staysLong() {
		r.showText("", fmt.Sprintf("The input has %s. For a fault that needs so many boards, look for an array or "+
			"buffer that is too small, or for input that is read in pieces.", text.Plural(len(f.content()), "byte")))
	}
}

// story says how the input was come by, and what that shows.
func story(f finding) string {
	switch f.cause {
	case anyInput:
		if f.fault == overTime {
			return "It does not finish even one easy board, so no board is to blame."
		}
		return "It fails alike on every input tried, easy boards too, so no board is to blame."
	case stuckBoard:
		return "This board alone is over the limit."
	case wholeTest:
		if f.fault == overTime {
			return "The test ran out of time twice. No board was found to do so alone."
		}
		return "The test takes more memory than the limit allows."
	case neverEnds:
		return "The program does not end: it answered one easy board too, and again had to be stopped. " +
			"Look first for a loop that misses the end of the input."
	case fileFormat:
		if f.failsOtherwise {
			return "In the judge's format the same boards fail in another way, so the program may have two faults. " +
				"'ttt4 validate' shows how this file differs."
		}
		return "The same boards do not fail so in the judge's format, so the program fails on how this file " +
			"is written. 'ttt4 validate' shows where it differs."
	case unrepeated:
		return "The failure did not repeat in every run: the program is not deterministic. " +
			"Look for uninitialized memory, random numbers, a clock, threads or saved state."
	}
	boards, runs := text.Plural(len(f.boards), "board"), text.Plural(f.runs, "run")
	size := fmt.Sprintf("Shrunk to %s in %s, and confirmed.", boards, runs)
	switch {
	case f.cause == allNeeded && f.fault.isWrongAnswer() && f.mismatch.Number == 1:
		return size + " None of them can be dropped."
	case f.cause == allNeeded:
		return size + " None of them can be dropped: the fault depends on earlier cases."
	case len(f.boards) > 1:
		return size + " Fewer boards may do: not every try could be finished."
	}
	return size
}

// usualAdvice keeps a slip in the I/O from being taken for one in the search.
var usualAdvice = map[fault]string{
	foreignWord: "That is not one of the three words. Print only Win, Lose or Draw, one to a line.",
	tooFew: "Each board needs one answer. The input has no count and no blank lines: boards come until its end. " +
		"Look also for " + reopenedStdout + ".",
	tooMany: "Each board needs one answer, and nothing may follow the last. " +
		"Look for line ends that are read as cells.",
	presentation: "The words are right, but most judges want each one alone on its line, with nothing beside it.",
	overMemory:   "Look for a table that is larger than it need be, or a memo that only grows.",
}

const reopenedStdout = "a /dev/stdout that is opened anew, which empties a file"

// anyInputAdvice lists the likely causes of a failure on every input.
var anyInputAdvice = map[fault]string{
	tooFew: "It printed nothing: look for a freopen, a missing flush, answers sent to stderr, a last board that is " +
		"dropped, or " + reopenedStdout + ". The input has no count and no blank lines to wait for.",
	tooMany: "Look for debugging output, line ends that are read as cells, " +
		"or a loop that goes on after the end of the input.",
	crash: "If no error message explains it, look at how it starts, reads and ends: the command, threads that each " +
		"take the large stack, a count or a blank line that the input does not have, an exit status that is not 0.",
	overMemory: "Look for a table that is filled at the start, a loop that misses the end of the input and " +
		"stores rows for ever, or a runtime that needs that much by itself.",
	overTime: "Look for work that it does before the first board, or a loop that misses the end of the input.",
}

func advice(f finding) string {
	switch {
	case f.failsOnCRLF:
		return `The file has CRLF line ends. Look for a CR that stays on a row, as after a split at \n.`
	case f.fault.isWrongAnswer() && (f.mismatch.IsUTF16() || f.mismatch.IsBlankFlood()), f.cause == fileFormat:
		return ""
	case f.fault == tooFew && f.staysLong():
		return "Look for " + reopenedStdout + "."
	case f.cause == anyInput:
		return cmp.Or(anyInputAdvice[f.fault], usualAdvice[f.fault])
	}
	return usualAdvice[f.fault]
}

// showBoards lists a sequence, and draws the board that shows the fault. Only
// a wrong word calls for the value of each move.
func (r *report) showBoards(t *trial) {
	if t.fault == wrongWord && len(t.boards) == 2 && t.hasAnswers() {
		r.showPair(t)
		return
	}
	switch {
	case len(t.boards) == 1:
	case t.hasOneDistinctBoard():
		r.console.Printf("The input is %s of this board.\n", text.Plural(len(t.boards), "copy"))
	case len(t.boards) <= fewBoards:
		for i, board := range t.boards {
			r.console.Printf("  case %d: %s  %s\n", i+1, board, r.solve(board.Position()))
		}
		r.console.Printf("\n")
	}
	painter := explain.NewPainter(r.solve, r.console)
	switch {
	case t.fault == wrongWord && len(t.boards) > 1:
		painter.Explain(t.mismatch.Board, fmt.Sprint("case ", t.mismatch.Number))
	case t.fault == wrongWord:
		painter.Explain(t.boards[0], "")
	case t.hasOneDistinctBoard():
		painter.Draw(t.boards[0], "")
	default:
		return
	}
	r.console.Printf("\n")
}

// showPair draws two boards side by side.
func (r *report) showPair(t *trial) {
	var columns [2][]string
	for i, board := range t.boards {
		lines := []string{fmt.Sprintf("case %d: %s to move", i+1, board.Mover()), "    a b c d"}
		for row, cells := range strings.Split(board.String(), "/") {
			lines = append(lines, fmt.Sprintf(" %d  %s", row+1, strings.Join(strings.Split(cells, ""), " ")))
		}
		columns[i] = append(lines, fmt.Sprintf("expected %s, found %s", r.solve(board.Position()), t.answers[i]))
	}
	for line := range columns[0] {
		r.console.Printf("  %-30s%s\n", columns[0][line], columns[1][line])
	}
	r.console.Printf("\n")
}

func (r *report) showSaved(path string, err error) {
	if err != nil {
		r.console.Say("the input was not saved: " + cli.Describe(err))
	} else {
		r.console.PrintLine("Saved as " + path)
	}
}

func (r *report) showCommand(line string) {
	heading := "To reproduce it:"
	if runtime.GOOS == "windows" {
		heading = "To reproduce it in cmd (not PowerShell):"
	}
	r.console.Printf("%s\n  %s\n", heading, line) // the words are the user's, and escapes would change them
}

func (r *report) showHowToKeep(t test) {
	r.console.Printf("To keep its input of %s, test again with -save FILE.\n", text.Plural(len(t.boards), "board"))
}
