package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ttt4/internal/terminal"
	"ttt4/internal/text"
)

// showProgress rewrites the last line of a terminal.
func (j *judge) showProgress(line string) {
	if file, ok := j.stderr.(*os.File); ok && terminal.Is(file) {
		fmt.Fprintf(file, "\r%-70.70s\r", text.Escape(line))
	}
}

func (j *judge) record(result *trial) {
	line := fmt.Sprintf("%-*s  %-13s %6.2fs  %s", j.nameWidth, result.name, result.status, result.Took.Seconds(), plural(len(result.boards), "board"))
	if result.path != "" && result.answerPath == "" {
		line += ", no answer file"
	}
	if result.status == passed {
		j.passed++
		j.casesPassed += len(result.boards)
	} else {
		line += "; " + result.brief()
		j.failed++
		j.suspects = append(j.suspects, result.wrong...)
		if j.failure == nil {
			j.failure = result
		}
	}
	j.printLine(line)
	j.stdout.Flush()
}

func (j *judge) recordBadTest(name string, err error) {
	j.badTests++
	if _, ok := err.(*AnswerFileError); ok {
		j.wrongAnswerFiles++
	}
	j.printLine(fmt.Sprintf("%-*s  bad test: %s", j.nameWidth, name, describe(err)))
}

// summarize claims no more than was shown.
func (j *judge) summarize(notRun int, all bool) {
	score := fmt.Sprintf("%d passed, %d failed", j.passed, j.failed)
	if j.badTests > 0 {
		score += ", " + plural(j.badTests, "bad test")
	}
	if notRun > 0 {
		score += fmt.Sprintf(", %d not run", notRun)
	}
	pass := "PASS:"
	if j.testsItself {
		pass = "PASS: with no COMMAND to test, ttt4 itself is"
	}
	switch {
	case j.failed > 0 || j.badTests > 0:
		j.printf("FAIL: %s.\n", score)
	case all:
		j.printf("%s right on every regular board, in the order tried: fullest first, %s to a run.\n", pass, plural(boardsPerRun, "board"))
	default:
		j.printf("%s right on %s in %s. -all tries every board.\n", pass, plural(j.casesPassed, "case"), plural(j.passed, "file"))
	}
}

// investigate shrinks the first failure and reports it.
func (j *judge) investigate(savePath string) error {
	found, err := j.shrinkFailure(j.failure)
	if err != nil {
		return err
	}
	j.printf("\n%s\n\n", found.conclusion)
	j.showBoards(found.trial)
	j.printLine(capitalize(string(found.status)) + ": " + found.brief())
	j.showFormatHint(found.mismatch)
	j.showStderr(string(found.StderrEnd))

	stored := found.path
	if savePath != "" {
		if err := save(savePath, found.testInput); err != nil {
			j.say("the input was not saved: %s", describe(err)) // the verdict still stands
		} else {
			j.printLine("Saved as " + savePath)
			stored = savePath
		}
	}
	j.showCommand(found.boards, stored)
	return nil
}

// showBoards lists a sequence, and draws the board at fault if that is known.
func (j *judge) showBoards(t *trial) {
	const mostListed = 10
	culprit, known := t.caseAt(len(t.boards)-1), t.name == "" || len(t.boards) == 1
	if t.mismatch != nil {
		culprit, known = t.mismatch.Case, true
	}
	switch {
	case len(t.boards) == 1:
	case allSame(t.boards):
		j.printf("The input is %s of this board.\n", plural(len(t.boards), "copy"))
	case len(t.boards) <= mostListed:
		for i, board := range t.boards {
			j.printf("  case %d: %s  %s\n", i+1, board, solver.Answer(board))
		}
		j.printf("\n")
	}
	if known {
		origin := ""
		if len(t.boards) > 1 {
			origin = strings.TrimSuffix(fmt.Sprintf("case %d, line %d of %s", culprit.Number, culprit.Line, t.name), " of ")
		}
		newExplainer(j.Console).explain(culprit.Board, origin)
		j.printf("\n")
	}
}

func allSame(boards []Board) bool {
	return !slices.ContainsFunc(boards, func(b Board) bool { return b != boards[0] })
}

// showFormatHint keeps a slip in the I/O from being taken for one in the search.
func (j *judge) showFormatHint(m *Mismatch) {
	switch {
	case m == nil:
	case m.Found != "" && !slices.Contains(verdictWords[:], m.Found):
		j.printf("That is not one of the three words. Print only Win, Lose or Draw, one to a line.\n")
	case m.Found == "" || m.Extra:
		j.printf("Each board needs one answer. The input has no count: boards come until its end.\n")
	}
}

func (j *judge) showStderr(end string) {
	const mostLines = 10
	if end = strings.TrimSpace(end); end == "" {
		return
	}
	j.printf("The end of its stderr:\n")
	lines := strings.Split(end, "\n")
	for _, line := range lines[max(0, len(lines)-mostLines):] {
		j.printLine("  " + strings.TrimSuffix(line, "\r"))
	}
}

// showCommand prints a line for a POSIX shell that runs the failure again.
func (j *judge) showCommand(boards []Board, storedAt string) {
	const mostInline = 100
	words := make([]string, len(j.program.command))
	for i, word := range j.program.command {
		words[i] = shellQuote(word)
	}
	command := strings.Join(words, " ")
	format := func(boards []Board) string { return strings.ReplaceAll(string(records(boards)), "\n", `\n`) }
	switch {
	case storedAt != "":
		command += " < " + shellQuote(storedAt)
	case len(boards) > 2 && allSame(boards):
		command = fmt.Sprintf("printf '%s%%.0s' $(seq %d) | %s", format(boards[:1]), len(boards), command)
	case len(boards) <= mostInline:
		command = fmt.Sprintf("printf '%s' | %s", format(boards), command)
	default:
		j.printf("The input has %s. To keep it, test again with -save FILE.\n", plural(len(boards), "board"))
		return
	}
	// The words are the user's own, and escaping them would change the command.
	j.printf("To reproduce it:\n  %s\n", command)
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// save reads all before it writes, since path may be the input's own file.
func save(path string, input testInput) error {
	source, err := input.open()
	if err != nil {
		return err
	}
	defer source.Close()
	data, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
