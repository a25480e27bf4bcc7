package tester

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ttt4/internal/check"
	"ttt4/internal/cli"
	"ttt4/internal/explain"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

func (s *session) record(result *trial) {
	line := fmt.Sprintf("%-*s  %-13s %6.2fs  %s", s.nameWidth, result.name, result.status, result.Took.Seconds(), text.Plural(len(result.boards), "board"))
	if result.path != "" && result.answerPath == "" {
		line += ", no answer file"
	}
	if result.status == passed {
		s.passed++
		s.casesPassed += len(result.boards)
	} else {
		line += "; " + result.brief()
		s.failed++
		s.suspects = append(s.suspects, result.wrong...)
		if s.failure == nil {
			s.failure = result
		}
	}
	s.PrintLine(line)
	s.Stdout.Flush()
}

func (s *session) recordBadTest(name string, err error) {
	s.badTests++
	if _, ok := err.(check.JuryError); ok {
		s.wrongAnswerFiles++
	}
	s.PrintLine(fmt.Sprintf("%-*s  bad test: %s", s.nameWidth, name, cli.Describe(err)))
}

// summarize claims no more than was shown.
func (s *session) summarize(notRun int, all bool) {
	score := fmt.Sprintf("%d passed, %d failed", s.passed, s.failed)
	if s.badTests > 0 {
		score += ", " + text.Plural(s.badTests, "bad test")
	}
	if notRun > 0 {
		score += fmt.Sprintf(", %d not run", notRun)
	}
	pass := "PASS:"
	if s.testsItself {
		pass = "PASS: with no COMMAND to test, ttt4 itself is"
	}
	switch {
	case s.failed > 0 || s.badTests > 0:
		s.Printf("FAIL: %s.\n", score)
	case all:
		s.Printf("%s right on every regular board, in the order tried: fullest first, %s to a run.\n", pass, text.Plural(boardsPerRun, "board"))
	default:
		s.Printf("%s right on %s in %s. -all tries every board.\n", pass, text.Plural(s.casesPassed, "case"), text.Plural(s.passed, "file"))
	}
}

// investigate shrinks the first failure and reports it.
func (s *session) investigate(savePath string) error {
	found, err := s.shrinkFailure(s.failure)
	if err != nil {
		return err
	}
	s.Printf("\n%s\n\n", found.conclusion)
	s.showBoards(found.trial)
	s.PrintLine(text.Capitalize(string(found.status)) + ": " + found.brief())
	s.showFormatHint(found.mismatch)
	s.showStderr(string(found.StderrEnd))

	stored := found.path
	if savePath != "" {
		if err := save(savePath, found.testInput); err != nil {
			s.Say("the input was not saved: " + cli.Describe(err)) // the verdict still stands
		} else {
			s.PrintLine("Saved as " + savePath)
			stored = savePath
		}
	}
	s.showCommand(found.boards, stored)
	return nil
}

// showBoards lists a sequence, and draws the board at fault if that is known.
func (s *session) showBoards(t *trial) {
	const mostListed = 10
	culprit, known := t.caseAt(len(t.boards)-1), t.name == "" || len(t.boards) == 1
	if t.mismatch != nil {
		culprit, known = t.mismatch.Case, true
	}
	switch {
	case len(t.boards) == 1:
	case allSame(t.boards):
		s.Printf("The input is %s of this board.\n", text.Plural(len(t.boards), "copy"))
	case len(t.boards) <= mostListed:
		for i, board := range t.boards {
			s.Printf("  case %d: %s  %s\n", i+1, board, s.program.solve(board.Position()))
		}
		s.Printf("\n")
	}
	if known {
		origin := ""
		if len(t.boards) > 1 {
			origin = strings.TrimSuffix(fmt.Sprintf("case %d, line %d of %s", culprit.Number, culprit.Line, t.name), " of ")
		}
		explain.NewPainter(s.program.solve, s.Console).Explain(culprit.Board, origin)
		s.Printf("\n")
	}
}

func allSame(boards []game.Board) bool {
	return !slices.ContainsFunc(boards, func(b game.Board) bool { return b != boards[0] })
}

// showFormatHint keeps a slip in the I/O from being taken for one in the search.
func (s *session) showFormatHint(m *check.Mismatch) {
	switch {
	case m == nil:
	case m.Found != "" && game.ParseVerdict(m.Found).String() != m.Found:
		s.Printf("That is not one of the three words. Print only Win, Lose or Draw, one to a line.\n")
	case m.Found == "" || m.Extra():
		s.Printf("Each board needs one answer. The input has no count: boards come until its end.\n")
	}
}

func (s *session) showStderr(end string) {
	const mostLines = 10
	if end = strings.TrimSpace(end); end == "" {
		return
	}
	s.Printf("The end of its stderr:\n")
	lines := strings.Split(end, "\n")
	for _, line := range lines[max(0, len(lines)-mostLines):] {
		s.PrintLine("  " + strings.TrimSuffix(line, "\r"))
	}
}

// showCommand prints a line for a POSIX shell that runs the failure again.
func (s *session) showCommand(boards []game.Board, storedAt string) {
	const mostInline = 100
	words := make([]string, len(s.program.command))
	for i, word := range s.program.command {
		words[i] = shellQuote(word)
	}
	command := strings.Join(words, " ")
	format := func(boards []game.Board) string { return strings.ReplaceAll(string(game.Records(boards)), "\n", `\n`) }
	switch {
	case storedAt != "":
		command += " < " + shellQuote(storedAt)
	case len(boards) > 2 && allSame(boards):
		command = fmt.Sprintf("printf '%s%%.0s' $(seq %d) | %s", format(boards[:1]), len(boards), command)
	case len(boards) <= mostInline:
		command = fmt.Sprintf("printf '%s' | %s", format(boards), command)
	default:
		s.Printf("The input has %s. To keep it, test again with -save FILE.\n", text.Plural(len(boards), "board"))
		return
	}
	// The words are the user's own, and escaping them would change the command.
	s.Printf("To reproduce it:\n  %s\n", command)
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// save reads all before it writes, since path may be the input's own file.
func save(path string, test testInput) error {
	source, err := test.open()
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
