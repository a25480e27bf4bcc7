package tester

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
	"ttt4/testdata/kit"
	"ttt4/testdata/solutions"
)

// TestMain lets the test binary stand in for other programs: "BINARY -as NAME"
// is a solution, and under asTTT4 it is ttt4.
func TestMain(m *testing.M) {
	const asTTT4 = "TTT4_TEST_CHILD"
	if len(os.Args) == 3 && os.Args[1] == "-as" {
		solutions.Run(os.Args[2])
		return
	}
	if os.Getenv(asTTT4) != "" {
		if os.Getenv(impatient) != "" {
			basePatience = 3 * time.Second
		}
		os.Exit(int(ttt4Program.Run(cli.NewConsole(os.Stdin, os.Stdout, os.Stderr), os.Args[1:])))
	}
	os.Setenv(asTTT4, "yes")
	if err := os.Chdir("../.."); err != nil {
		panic(err)
	}
	m.Run()
}

// impatient is the variable that shortens the default time limit.
const impatient = "TTT4_TEST_IMPATIENT"

var ttt4Program = cli.Program{Commands: []cli.Command{Command(kit.Solve)}, Default: cli.Command{
	Run: func(console *cli.Console, _ *cli.Args) error {
		return input.ReadCases("", console.Stdin, nil, func(c input.Case) { console.Printf("%s\n", kit.Solve(c.Board.Position())) })
	},
}}

func ttt4(stdin string, args ...string) kit.Result {
	return kit.Run(ttt4Program, strings.NewReader(stdin), args...)
}

// process runs a program in dir. ttt4 test needs a process of its own to run in
// parallel, since it takes every new child for the solution's.
func process(t *testing.T, dir, stdin string, command ...string) kit.Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		kit.Must(t, err)
	}
	return kit.Shows(cmd.ProcessState.ExitCode(), stdout.String(), stderr.String())
}

func testSolution(t *testing.T, dir, name string, flags ...string) kit.Result {
	t.Helper()
	return process(t, dir, "", slices.Concat([]string{kit.Self(t), "test"}, flags, []string{"--", kit.Self(t), "-as", name})...)
}

func TestRightSolutionsPass(t *testing.T) {
	kit.SkipIfShort(t)
	for _, name := range []string{"right", "CRLF", "trailing spaces", "answers at end", "noisy"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := testSolution(t, "", name)
			kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
			kit.Equal(t, "files that passed", strings.Count(got.Stdout, " ok "), 12)
			kit.Contains(t, got.Stdout, "\nPASS: right on ")
		})
	}
}

func TestWrongAnswersAreCaughtAndShrunk(t *testing.T) {
	kit.SkipIfShort(t)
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
			kit.Equal(t, got.Stdout, got.Code, 1)
			kit.Contains(t, got.Stdout, "Shrunk to "+text.Plural(want.boards, "board"), "\nWrong answer: ", " < small.in\n")
			kit.Equal(t, "raw escapes", strings.Contains(got.Stdout, "\x1b"), false)
			kit.Equal(t, "depends on earlier cases", strings.Contains(got.Stdout, "depends on earlier cases"), want.boards > 1)
			boards := kit.Boards(kit.ReadFile(t, filepath.Join(dir, "small.in")))
			kit.Equal(t, "boards saved", len(boards), want.boards)
			if want.marks != anyMarks {
				kit.Equal(t, "marks", boards[0].Marks(), want.marks)
			}
			if name == "never stops" || name == "floods one word" {
				return
			}
			isRight := func(boards []game.Board) bool {
				input := string(game.Records(boards))
				return process(t, "", input, kit.Self(t), "-as", name).Stdout == ttt4(input).Stdout
			}
			kit.Equal(t, "right on the saved input", isRight(boards), false)
			if len(boards) > 1 {
				kit.Equal(t, "right with a board dropped", isRight(boards[1:]) && isRight(boards[:len(boards)-1]), true)
			}
		})
	}
}

func TestOtherFailuresAreToldApart(t *testing.T) {
	kit.SkipIfShort(t)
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
			kit.Equal(t, got.Stdout, got.Code, 1)
			kit.Contains(t, got.Stdout, want...)
			kit.Equal(t, "a wrong answer in:\n"+got.Stdout, strings.Contains(got.Stdout, "wrong answer"), name == "random" || name == "floods blank space")
			left, err := os.ReadDir(dir)
			kit.Must(t, err)
			kit.Equal(t, "files left", len(left), 0)
		})
	}
}

func TestTheDefaultLimitTellsSlowFromStuck(t *testing.T) {
	kit.SkipIfShort(t)
	kit.NeedsUnix(t)
	for name, want := range map[string]kit.Result{
		"slow":            kit.Shows(0, "PASS: right on 3 cases", "slow, not stuck"),
		"hangs at 1 mark": kit.Shows(1, "Time limit: no new answer and no exit for 3s\n", ""),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Dir(kit.WriteFile(t, t.TempDir(), "a.in", kit.SampleBoards))
			got := process(t, dir, "", "env", impatient+"=yes", kit.Self(t), "test", "-dir", ".", kit.Self(t), "--", "-as", name)
			kit.Equal(t, got.Stdout, got.Code, want.Code)
			kit.Contains(t, got.Stdout, want.Stdout)
			kit.Contains(t, got.Stderr, want.Stderr)
			kit.Equal(t, "a time limit in:\n"+got.Stdout, strings.Contains(got.Stdout, "time limit"), want.Code == 1)
		})
	}
}

func TestFormatSlipsAreNamed(t *testing.T) {
	dir := filepath.Dir(kit.WriteFile(t, t.TempDir(), "a.in", kit.SampleBoards))
	for name, want := range map[string]string{
		"lower case":    "found \"win\"\nThat is not one of the three words.",
		"reads nothing": "found the end of the output\nEach board needs one answer.",
		"no draws":      "found \"Lose\"\nTo reproduce it:",
	} {
		kit.Contains(t, testSolution(t, dir, name, "-dir", ".").Stdout, want)
	}
}

func TestScriptsThatCannotStart(t *testing.T) {
	kit.NeedsUnix(t)
	for _, script := range []string{"#!/bin/sh\r\n", "print('Win')\n"} {
		path := kit.WriteFile(t, t.TempDir(), "script", script)
		kit.Must(t, os.Chmod(path, 0o755))
		got := ttt4("", "test", "-dir", "testdata", path)
		kit.Equal(t, got.Stderr, got.Code, 2)
		kit.Contains(t, got.Stderr, "its #! line")
	}
}

func TestAllFindsASingleWrongBoard(t *testing.T) {
	kit.SkipIfShort(t)
	t.Parallel()
	got := testSolution(t, "", "one rare board", "-all")
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, got.Stdout, "12 passed, 1 failed", strings.Join(kit.Rows(kit.Board(solutions.RareBoard)), `\n`))
}

func TestAllGivesEveryBoardOnce(t *testing.T) {
	kit.SkipIfShort(t)
	kit.NeedsUnix(t)
	t.Parallel()
	dir := t.TempDir()
	kit.WriteFile(t, dir, "tests/empty.in", kit.EmptyBoard)
	got := process(t, dir, "", kit.Self(t), "test", "-all", "-dir", "tests", "--", "sh", "-c", `tee -a seen | "$0"`, kit.Self(t))
	kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
	kit.Contains(t, got.Stdout, "PASS: right on every regular board, in the order tried")
	boards := kit.Boards(kit.ReadFile(t, filepath.Join(dir, "seen")))[1:]
	kit.Equal(t, "fullest first", slices.IsSortedFunc(boards, func(a, b game.Board) int { return b.Marks() - a.Marks() }), true)
	slices.SortFunc(boards, func(a, b game.Board) int { return kit.PlainIndex(kit.GridOf(a)) - kit.PlainIndex(kit.GridOf(b)) })
	kit.Equal(t, "digest", kit.Digest(string(game.Records(boards))), kit.RegularDigest)
}

func TestTheShownCommandReproduces(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	dir := t.TempDir()
	kit.WriteFile(t, dir, "tests/a.in", kit.SampleBoards+kit.SampleBoards)
	for filter, want := range map[string]string{`sed 's/Draw/it'\''s $1/'`: "it's $1\n", "head -n 3": "Draw\nDraw\nDraw\n"} {
		got := process(t, dir, "", kit.Self(t), "test", "-dir", "tests", "--", "sh", "-c", `"$0" | `+filter, kit.Self(t))
		_, command, _ := strings.Cut(got.Stdout, "To reproduce it:\n")
		kit.Equal(t, got.Stdout, process(t, dir, "", "sh", "-c", command), kit.Shows(0, want, ""))
	}
}

func TestDir(t *testing.T) {
	dir := t.TempDir()
	kit.WriteFile(t, dir, "data/sample/1.in", kit.SampleBoards)
	kit.WriteFile(t, dir, "data/sample/1.ans", kit.SampleAnswers)
	kit.WriteFile(t, dir, "data/secret/deep/2.in", "____ ____ ____ ____\n")
	got := ttt4("", "test", "-dir", dir)
	kit.Equal(t, got.Stdout, got.Code, 0)
	kit.Contains(t, got.Stdout, "1.in", "3 boards\n", "2.in", "1 board, no answer file\n", "ttt4 itself is right on 4 cases in 2 files")

	got = testSolution(t, dir, "needs a row on each line", "-dir", "data/secret")
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, got.Stdout, "fails on how this file is written", "deep", "2.in")

	kit.WriteFile(t, dir, "data/secret/deep/2.out", "Lose\n")
	kit.Equal(t, "ttt4 against a wrong answer file", ttt4("", "test", "-dir", dir).Code, 1)
	kit.WriteFile(t, dir, "data/broken.in", "XP__\n")
	got = testSolution(t, dir, "right", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, got.Stdout, "2.out disagrees with the solver: case 1", "broken.in:1:2: ", "FAIL: 1 passed, 0 failed, 2 bad tests")
	kit.Equal(t, "a failure beside bad tests", testSolution(t, dir, "no draws", "-dir", ".").Code, 1)
}

func TestCouldNotTest(t *testing.T) {
	script := kit.WriteFile(t, t.TempDir(), "solution.sh", "echo Win\n")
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
		kit.Equal(t, message, kit.Shows(got.Code, got.Stdout, ""), kit.Exit(2))
		kit.Contains(t, got.Stderr, message)
	}
}
