package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// process runs a program in dir. ttt4 test needs a process of its own to run in
// parallel, since it takes every new child for the solution's.
func process(t *testing.T, dir, stdin string, command ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func testSolution(t *testing.T, dir, name string, flags ...string) result {
	t.Helper()
	return process(t, dir, "", slices.Concat([]string{testBinary(t), "test"}, flags, []string{"--", testBinary(t), "-as", name})...)
}

func needsShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
}

func TestRightSolutionsPass(t *testing.T) {
	skipIfShort(t)
	for _, name := range []string{"right", "CRLF", "trailing spaces", "answers at end", "noisy"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := testSolution(t, "", name)
			equal(t, got.stdout, result{got.code, "", got.stderr}, result{})
			equal(t, "files that passed", strings.Count(got.stdout, " ok "), len(builtSuite()))
			contains(t, got.stdout, "\nPASS: right on ")
		})
	}
}

func TestWrongAnswersAreCaughtAndShrunk(t *testing.T) {
	skipIfShort(t)
	const anyMarks = -1
	for name, want := range map[string]struct{ boards, marks int }{
		"missing line":         {1, 15},
		"missing line for O":   {1, 15},
		"wrapped line":         {1, 15},
		"wrapped line for X":   {1, 14},
		"no draws":             {1, 16},
		"full board loses":     {1, 16},
		"no last-move win":     {1, 15},
		"X always moves":       {1, 15},
		"shallow search":       {1, anyMarks},
		"key drops the centre": {1, anyMarks},
		"key drops a corner":   {3, anyMarks},
		"cache drops a cell":   {2, anyMarks},
		"cache ignores colour": {2, anyMarks},
		"reads one case":       {2, anyMarks},
		"reads 10,000 cases":   {10_001, 16},
		"reads nothing":        {1, 16},
		"silent on draws":      {1, 16},
		"extra answer":         {1, anyMarks},
		"misspelt":             {1, 14},
		"lower case":           {1, 15},
		"never stops":          {1, anyMarks},
		"floods one word":      {1, 16},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			got := testSolution(t, dir, name, "-save", "small.in")
			equal(t, got.stdout, got.code, 1)
			contains(t, got.stdout, "Shrunk to "+plural(want.boards, "board"), "\nWrong answer: ", " < small.in\n")
			equal(t, "raw escapes", strings.Contains(got.stdout, "\x1b"), false)
			equal(t, "depends on earlier cases", strings.Contains(got.stdout, "depends on earlier cases"), want.boards > 1)
			boards := parseBoards(t, readFile(t, filepath.Join(dir, "small.in")))
			equal(t, "boards saved", len(boards), want.boards)
			if want.marks != anyMarks {
				equal(t, "marks", boards[0].Marks(), want.marks)
			}
			if name == "never stops" || name == "floods one word" {
				return
			}
			isRight := func(boards []Board) bool {
				input := string(records(boards))
				return process(t, "", input, testBinary(t), "-as", name).stdout == ttt4(input).stdout
			}
			equal(t, "right on the saved input", isRight(boards), false)
			if len(boards) > 1 {
				equal(t, "right with a board dropped", isRight(boards[1:]) && isRight(boards[:len(boards)-1]), true)
			}
		})
	}
}

func TestOtherFailuresAreToldApart(t *testing.T) {
	skipIfShort(t)
	for name, want := range map[string][]string{
		"crashes at 13 marks": {"Shrunk to 1 board", "O to move: ", "Runtime error: exit status 7\nThe end of its stderr:\n  oops\\x1b\n"},
		"exits with 1":        {"0 passed, 12 failed", "Shrunk to 1 board", "Runtime error: exit status 1\n"},
		"hangs at 1 mark":     {"1 passed, 1 failed, 10 not run", "Shrunk to 1 board", "O to move: Lose", "Time limit: still running after 1s\n"},
		"floods stderr":       {"Time limit: still running after 1s\n", "  debug\n"},
		"floods blank space":  {"Shrunk to 1 board", "Wrong answer: over 1 MiB of blank space"},
		"random":              {"the program is not deterministic", `found "Huh"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, timeout := t.TempDir(), "1m"
			if strings.Contains(strings.Join(want, ""), "Time limit") {
				timeout = "1s"
			}
			got := testSolution(t, dir, name, "-timeout", timeout)
			equal(t, got.stdout, got.code, 1)
			contains(t, got.stdout, want...)
			equal(t, "a wrong answer in:\n"+got.stdout, strings.Contains(got.stdout, "wrong answer"), name == "random" || name == "floods blank space")
			left, err := os.ReadDir(dir)
			must(t, err)
			equal(t, "files left", len(left), 0)
		})
	}
}

func TestTheDefaultLimitTellsSlowFromStuck(t *testing.T) {
	skipIfShort(t)
	needsShell(t)
	for name, want := range map[string]result{
		"slow":            {0, "PASS: right on 3 cases", "slow, not stuck"},
		"hangs at 1 mark": {1, "Time limit: no new answer and no exit for 3s\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Dir(writeFile(t, t.TempDir(), "a.in", sampleBoards))
			got := process(t, dir, "", "env", impatient+"=yes", testBinary(t), "test", "-dir", ".", testBinary(t), "--", "-as", name)
			equal(t, got.stdout, got.code, want.code)
			contains(t, got.stdout, want.stdout)
			contains(t, got.stderr, want.stderr)
			equal(t, "a time limit in:\n"+got.stdout, strings.Contains(got.stdout, "time limit"), want.code == 1)
		})
	}
}

func TestFormatSlipsAreNamed(t *testing.T) {
	dir := filepath.Dir(writeFile(t, t.TempDir(), "a.in", sampleBoards))
	for name, want := range map[string]string{
		"lower case":    "found \"win\"\nThat is not one of the three words.",
		"reads nothing": "found the end of the output\nEach board needs one answer.",
		"no draws":      "found \"Lose\"\nTo reproduce it:",
	} {
		contains(t, testSolution(t, dir, name, "-dir", ".").stdout, want)
	}
}

func TestScriptsThatCannotStart(t *testing.T) {
	needsShell(t)
	for _, script := range []string{"#!/bin/sh\r\n", "print('Win')\n"} {
		path := writeFile(t, t.TempDir(), "script", script)
		must(t, os.Chmod(path, 0o755))
		got := ttt4("", "test", "-dir", "testdata", path)
		equal(t, got.stderr, got.code, 2)
		contains(t, got.stderr, "its #! line")
	}
}

func TestAllFindsASingleWrongBoard(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	got := testSolution(t, "", "one rare board", "-all")
	equal(t, got.stdout, got.code, 1)
	contains(t, got.stdout, "12 passed, 1 failed", strings.Join(parseBoard(t, rareBoard).rows(), `\n`))
}

func TestAllGivesEveryBoardOnce(t *testing.T) {
	skipIfShort(t)
	needsShell(t)
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "tests/empty.in", emptyBoard)
	got := process(t, dir, "", testBinary(t), "test", "-all", "-dir", "tests", "--", "sh", "-c", `tee -a seen | "$0"`, testBinary(t))
	equal(t, got.stdout, result{got.code, "", got.stderr}, result{})
	contains(t, got.stdout, "PASS: right on every regular board, in the order tried")
	boards := parseBoards(t, readFile(t, filepath.Join(dir, "seen")))[1:]
	equal(t, "fullest first", slices.IsSortedFunc(boards, func(a, b Board) int { return b.Marks() - a.Marks() }), true)
	slices.SortFunc(boards, func(a, b Board) int { return int(Position{a.X, a.O}.Key()) - int(Position{b.X, b.O}.Key()) })
	equal(t, "digest", digest(string(records(boards))), regularBoardsDigest)
}

func TestTheShownCommandReproduces(t *testing.T) {
	needsShell(t)
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "tests/a.in", sampleBoards+sampleBoards)
	for filter, want := range map[string]string{`sed 's/Draw/it'\''s $1/'`: "it's $1\n", "head -n 3": "Draw\nDraw\nDraw\n"} {
		got := process(t, dir, "", testBinary(t), "test", "-dir", "tests", "--", "sh", "-c", `"$0" | `+filter, testBinary(t))
		_, command, _ := strings.Cut(got.stdout, "To reproduce it:\n")
		equal(t, got.stdout, process(t, dir, "", "sh", "-c", command), result{0, want, ""})
	}
}

func TestDir(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "data/sample/1.in", sampleBoards)
	writeFile(t, dir, "data/sample/1.ans", sampleAnswers)
	writeFile(t, dir, "data/secret/deep/2.in", "____ ____ ____ ____\n")
	got := ttt4("", "test", "-dir", dir)
	equal(t, got.stdout, got.code, 0)
	contains(t, got.stdout, "1.in", "3 boards\n", "2.in", "1 board, no answer file\n", "ttt4 itself is right on 4 cases in 2 files")

	got = testSolution(t, dir, "needs a row on each line", "-dir", "data/secret")
	equal(t, got.stdout, got.code, 1)
	contains(t, got.stdout, "fails on how this file is written", "deep", "2.in")

	writeFile(t, dir, "data/secret/deep/2.out", "Lose\n")
	equal(t, "ttt4 against a wrong answer file", ttt4("", "test", "-dir", dir).code, 1)
	writeFile(t, dir, "data/broken.in", "XP__\n")
	got = testSolution(t, dir, "right", "-dir", ".")
	equal(t, got.stdout, got.code, 2)
	contains(t, got.stdout, "2.out disagrees with the solver: case 1", "broken.in:1:2: ", "FAIL: 1 passed, 0 failed, 2 bad tests")
	equal(t, "a failure beside bad tests", testSolution(t, dir, "no draws", "-dir", ".").code, 1)
}

func TestCouldNotTest(t *testing.T) {
	script := writeFile(t, t.TempDir(), "solution.sh", "echo Win\n")
	for message, args := range map[string][]string{
		"no test found":         {"-dir", t.TempDir()},
		"ttt4: missing":         {"-dir", "missing"},
		"no such program":       {"--", "./missing"},
		"there is no shell":     {"--", "python3 solution.py"},
		"it is a folder":        {"testdata"},
		"it is not executable":  {"--", "./README.md"},
		"no command follows --": {"--"},
		"overwrite the program": {"-save", script, "--", "sh", script},
		"want a path":           {"-save", "-all"},
		"with its unit":         {"-timeout", "5"},
		"above zero":            {"-timeout", "0s"},
	} {
		got := ttt4("", append([]string{"test"}, args...)...)
		equal(t, message, result{got.code, got.stdout, ""}, result{code: 2})
		contains(t, got.stderr, message)
	}
}
