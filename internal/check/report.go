package check

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/cli"
	"ttt4/internal/decode"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/input/between"
	"ttt4/internal/text"
)

// outcomes holds testlib's words for each exit code: on stderr, and in XML.
var outcomes = [...]struct{ prefix, xml string }{
	cli.Success:        {"ok ", "accepted"},
	testlibWrongAnswer: {"wrong answer ", "wrong-answer"},
	testlibWrongFormat: {"wrong output format ", "presentation-error"},
	testlibFail:        {"FAIL ", "fail"},
}

// guardReport refuses a report that would replace a file that matters, as the
// fourth one of "check *" would.
func (j job) guardReport(stdin io.Reader) error {
	inUse := []string{j.input, j.output, j.answer}
	stdinFile, _ := stdin.(*os.File)
	switch info, err := os.Stat(j.report); {
	case err != nil || files.IsSpecial(info):
		return nil
	case files.IsOneOf(j.report, inUse...) || slices.Contains(inUse, "-") && files.IsOpenAs(j.report, stdinFile):
		return fmt.Errorf("the report would overwrite %s, which check reads", j.report)
	case j.kattis || !files.IsRegular(j.report): // a stream is appended to
		return nil
	case strings.EqualFold(filepath.Ext(j.report), ".in") || !mayBeReport(j.report):
		const message = "the report would overwrite %s, which is no earlier report; check takes one test at a time"
		return fmt.Errorf(message, j.report)
	}
	return nil
}

// mayBeReport reports whether a file is one line at most, with no answer or board, even a mistyped one.
func mayBeReport(path string) bool {
	const longest = 64 << 10
	file, _ := os.Open(path) // reading it fails too
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, longest))
	line := strings.TrimSuffix(strings.TrimSuffix(string(decode.Bytes(start)), "\n"), "\r")
	if err != nil || len(start) == longest || strings.ContainsAny(line, "\r\n") {
		return false
	} else if strings.Contains(line, ", found ") { // our own message, which shows a board
		return true
	}
	firstWord := newWordReader(strings.NewReader(line), Style{}).next()
	holdsTest := game.ParseVerdict(string(firstWord)) != game.Unsolved || between.MostlyCells(line)
	input.ReadCases(path, strings.NewReader(line), nil, func(input.Case) { holdsTest = true })
	return !holdsTest
}

func (j job) writeReport(code cli.ExitCode, message string) error {
	content := text.Escape(message) // which leaves no character that XML forbids
	if j.xml {
		content = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(content)
		const document = `<?xml version="1.0" encoding="utf-8"?><result outcome = "%s">%s</result>`
		content = fmt.Sprintf(document, outcomes[code].xml, content)
	}
	return files.Write(j.report, []byte(content+"\n"))
}

// tellJudge writes the line that judges read on stderr.
func (j job) tellJudge(console *cli.Console, code cli.ExitCode, message string) error {
	fmt.Fprintf(console.Stderr, "%s%s\n", outcomes[code].prefix, text.Escape(message))
	switch {
	case j.kattis && code == cli.Success:
		code = kattisAccept
	case j.kattis && code == testlibWrongAnswer:
		code = kattisReject
	}
	return cli.Exit{Code: code}
}
