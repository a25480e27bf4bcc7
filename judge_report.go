package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// investigate shrinks the first failure and reports it.
func (j *judge) investigate(savePath string) error {
	j.showProgress(fmt.Sprintf("shrinking, for up to %d runs or %v", shrinkRuns, shrinkTime))
	found, err := shrinkFailure(j.program, j.failure, j.suspects)
	if j.showProgress(""); err != nil {
		return err
	}
	j.printf("\n%s\n\n", found.conclusion)
	j.showBoards(found.trial)
	j.printLine(capitalize(string(found.status)) + ": " + found.brief())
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
