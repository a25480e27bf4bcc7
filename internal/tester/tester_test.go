package tester

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/testdata/kit"
	"ttt4/testdata/solutions"
)

// TestMain lets the test binary stand in for other programs: "BINARY -as NAME"
// is a solution, and under asTTT4 it is ttt4.
func TestMain(m *testing.M) {
	child.ServeLauncher()
	const asTTT4 = "TTT4_TEST_CHILD"
	if len(os.Args) == 3 && os.Args[1] == "-as" {
		solutions.Run(os.Args[2], os.Stdin, os.Stdout)
		return
	}
	if os.Getenv(asTTT4) != "" {
		os.Exit(int(ttt4Program.Run(cli.NewConsole(os.Stdin, os.Stdout, os.Stderr), os.Args[1:])))
	}
	os.Setenv(asTTT4, "yes")
	kit.RunAtTopLevel(m)
}

var ttt4Program = cli.Program{Commands: []cli.Command{Command(kit.Solve)}, Default: cli.Command{
	Run: func(console *cli.Console, _ *cli.Args) error {
		return input.ReadCases("", console.Stdin, nil, func(c input.Case) { console.Printf("%s\n", kit.Solve(c.Board.Position())) })
	},
}}

func ttt4(stdin string, args ...string) kit.Result {
	return kit.Run(ttt4Program, strings.NewReader(stdin), args...)
}

// process runs a program in dir.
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

// runSolution runs the suite on a real process, but from this one, which has the suite made.
func runSolution(name string, self string, out io.Writer) *session {
	start := func(job child.Job) (child.Result, error) { return child.Run(context.Background(), job) }
	return runSuite(start, options{command: []string{self, "-as", name}}, out)
}

func TestRightSolutionsPass(t *testing.T) {
	kit.SkipIfShort(t)
	t.Parallel()
	got := testSolution(t, "", "right")
	kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
	kit.Equal(t, "files that passed", strings.Count(got.Stdout, " ok "), 15)
	kit.Contains(t, got.Stdout, " wall ", "\nPASS: right on 173,071 cases")
}

func TestHabitsThatAreNoFaults(t *testing.T) {
	for _, name := range []string{"CRLF", "answers at end", "noisy", "needs a file"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := testSolution(t, sampleDir(t), name, "-dir", ".")
			kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
		})
	}
}

func TestAProgramThatNeedsPipesFailsAndItsCommandShowsIt(t *testing.T) {
	t.Parallel()
	dir := sampleDir(t)
	got := testSolution(t, dir, "needs pipes", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, got.Stdout, "To reproduce it")
	kit.Equal(t, got.Stdout, paste(t, dir, got.Stdout).Stdout, "")
}

func TestAProgramThatOpensStdoutAnewPassesOnlyThroughAPipe(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux opens the file anew")
	}
	t.Parallel()
	const script = `"$0" | while read -r word; do echo "$word" > /dev/stdout; done`
	dir := sampleDir(t)
	got := process(t, dir, "", kit.Self(t), "test", "-dir", ".", "--", "sh", "-c", script, kit.Self(t))
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, joined(got.Stdout), "/dev/stdout that is opened anew")
	kit.Equal(t, "answers to two boards", strings.Count(paste(t, dir, got.Stdout).Stdout, "\n"), 1)
	got = process(t, dir, "", kit.Self(t), "test", "-dir", ".", "--", "sh", "-c", script+" | cat", kit.Self(t))
	kit.Equal(t, got.Stdout, got.Code, 0)
}

// inProcess runs a solution that needs no process of its own.
func inProcess(name string) starter {
	return func(job child.Job) (child.Result, error) {
		var out bytes.Buffer
		solutions.Run(name, bytes.NewReader(job.Input), &out)
		return child.Result{Stdout: out.Bytes(), Wall: time.Millisecond}, nil
	}
}

func TestWrongPruningBySymmetryFailsOnlyTheTestForIt(t *testing.T) {
	kit.SkipIfShort(t)
	t.Parallel()
	start := inProcess("skips mirror images")
	kit.Contains(t, transcriptOf(t, options{}, start),
		"15-symmetric wrong answer 2,296 ", `__X_/_X__/O___/____: expected Win, found "Lose"`, "Shrunk to 1 board")
	for _, file := range suite() {
		run := runnerOf(start).runBoards(file.Boards, limit{time: forever})
		kit.Equal(t, "whether it fails "+file.Name, run.fault != none, file.Name == "15-symmetric")
	}
}

func TestWrongAnswersAreCaughtShrunkAndNamed(t *testing.T) {
	kit.SkipIfShort(t)
	for name, want := range map[string]struct {
		mostBoards int
		rule       string
	}{
		"missing line":         {1, "does not count d2-c3-b4 as a line"},
		"wrapped line for X":   {1, "counts d1-a3-b4 as a line, for X only"},
		"no draws":             {1, "prints Lose in place of Draw"},
		"shallow search":       {1, "looks only 4 plies ahead, and calls the rest a draw"},
		"only near a mark":     {1, ""},
		"key drops the centre": {4, ""},
		"key drops a corner":   {4, ""},
		"cache drops a cell":   {2, ""},
		"cache ignores colour": {2, ""},
		"move not undone":      {1, ""},
		"cached bounds":        {4, ""},
		"reads one case":       {2, ""},
		"reads 1,000 cases":    {1_001, ""},
		"silent on draws":      {1, ""},
		"misspelt":             {1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := runSuite(inProcess(name), options{}, io.Discard)
			if s.failure == nil || !s.failure.fault.isWrongAnswer() || len(s.failure.boards) > want.mostBoards {
				t.Fatalf("%+v", gistOf(s))
			}
			var rule string
			if d := s.inquiry.diagnose(*s.failure, suite); d != nil && d.fit != nil {
				rule = d.fit.Rule
			}
			kit.Equal(t, "the rule", rule, want.rule)

			boards := s.failure.boards
			kit.Equal(t, "the claim that all are needed", s.failure.cause == allNeeded, len(boards) > 1)
			isRight := func(boards []game.Board) bool {
				return s.runner.runBoards(boards, limit{time: time.Hour}).fault == none
			}
			kit.Equal(t, "right on the input", isRight(boards), false)
			kit.Equal(t, "right with a board dropped", isRight(boards[1:]) && isRight(boards[:len(boards)-1]), true)
		})
	}
}

func TestOtherFailuresAreToldApart(t *testing.T) {
	kit.SkipIfShort(t)
	for name, want := range map[string]gist{
		"crashes at 15 marks": {crash, shrunk, 1},
		"exits with 1":        {crash, anyInput, 1},
		"floods blank space":  {tooMany, anyInput, 1},
		"never stops":         {tooMany, anyInput, 1},
		"floods one word":     {foreignWord, anyInput, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			s := runSolution(name, kit.Self(t), &out)
			kit.Equal(t, "the finding", gistOf(s), want)
			kit.Must(t, s.handOver(*s.failure, folder{}))
			kit.Must(t, s.report.console.Stdout.Flush())
			kit.Lacks(t, out.String(), "\x1b")
			isSaidToBeCut := strings.Contains(out.String(), "Its output was cut off at 1,048,640 bytes")
			kit.Equal(t, out.String(), isSaidToBeCut, want.fault != crash)
		})
	}
}

// sampleDir is a folder with one small test.
func sampleDir(t *testing.T) string {
	return filepath.Dir(kit.WriteFile(t, t.TempDir(), "a.in", kit.SampleBoards))
}

// joined undoes the wrapping of sentences.
func joined(report string) string { return strings.Join(strings.Fields(report), " ") }

func TestSetUpFaultsBlameNoBoard(t *testing.T) {
	for name, want := range map[string]string{
		"reads nothing":          "It printed nothing: look for a freopen, a missing flush, answers sent to stderr, a last board",
		"only a byte order mark": "It printed nothing",
		"extra answer":           "line ends that are read as cells, or a loop that goes on after the end of the input",
		"prompts":                "Print only Win, Lose or Draw",
		"exits with 1":           "Runtime error: exit status 1",
		"cause first":            "Its stderr: NoSuchElement at search",
		"cause last":             "at search KeyboardInterrupt If no error message explains it, look at how it starts",
		"UTF-16":                 "Wrong answer: the output is UTF-16 text; write the answers as ASCII Saved as",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := sampleDir(t)
			got := testSolution(t, dir, name, "-dir", ".", "-save", "small")
			kit.Equal(t, got.Stdout, got.Code, 1)
			kit.Contains(t, joined(got.Stdout), "no board is to blame", want, "Saved as small")
			_, command, _ := strings.Cut(got.Stdout, "To reproduce it")
			kit.Contains(t, command, " small")
			kit.Lacks(t, got.Stdout, "Shrunk", "a    b    c    d")
			kit.Equal(t, "boards saved", len(kit.Boards(kit.ReadFile(t, filepath.Join(dir, "small")))), 1)
		})
	}
}

func TestACrashIsFollowedDownAndDrawnPlainly(t *testing.T) {
	t.Parallel()
	dir := sampleDir(t)
	got := testSolution(t, dir, "crashes at 7 empty cells", "-dir", ".", "-save", "small")
	kit.Contains(t, joined(got.Stdout), "Shrunk to 1 board", "a b c d")
	kit.Lacks(t, got.Stdout, "Best line", "to move")
	kit.Equal(t, "marks", kit.Board(kit.ReadFile(t, filepath.Join(dir, "small"))).Marks(), 9)
}

func TestMemory(t *testing.T) {
	t.Parallel()
	for limit, want := range map[string]int{"1GB": 0, "64MB": 1} {
		got := testSolution(t, sampleDir(t), "takes 100 MB", "-dir", ".", "-memory", limit)
		kit.Equal(t, got.Stdout, got.Code, want)
		row := regexp.MustCompile(`(?m)^a.in +(ok|memory limit) +3(?: +\d+\.\d\ds){2} +(1\d\d MB)$`).FindStringSubmatch(got.Stdout)
		kit.Equal(t, "parts of the line in:\n"+got.Stdout, len(row), 3)
		kit.Equal(t, limit, row[1], []string{"ok", "memory limit"}[want])
		kit.Contains(t, got.Stdout, []string{"of CPU time, " + row[2] + " of memory.\n", "Memory limit: its peak was 1"}[want])
	}
}

func TestSizes(t *testing.T) {
	for word, want := range map[string]child.Bytes{"64MB": 64 << 20, "0.5g": 512 << 20, "65536 KiB": 64 << 20} {
		var o options
		kit.Must(t, o.setMemory(word))
		kit.Equal(t, word, o.memory, want)
	}
}

func TestAPassShowsTheCommandAndItsStderr(t *testing.T) {
	dir := t.TempDir()
	kit.WriteFile(t, dir, strings.Repeat("long-name-", 9)+"测试测试测试.in", kit.SampleBoards)
	got := testSolution(t, dir, "warns", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 0)
	kit.Contains(t, got.Stdout, " with 2 arguments: -as warns\n", "\nIts stderr:\n  debug\n  a.c:1: runtime error: overflow\nPASS: ")
	for _, line := range strings.Split(got.Stdout, "\n")[1:] {
		kit.AtLeast(t, "columns to spare in "+line, 80-len(strings.ReplaceAll(line, "测试", "wide")), 0)
	}
}

func TestWithNoTemporaryFolderItCannotTest(t *testing.T) {
	dir := sampleDir(t)
	t.Setenv("TMPDIR", filepath.Join(dir, "missing"))
	t.Setenv("TMP", filepath.Join(dir, "missing"))
	got := testSolution(t, dir, "right", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, got.Stderr, "cannot test: the temporary folder ", "missing cannot hold")
}

func TestNoRoomForTheOutputIsNotTheProgramsFault(t *testing.T) {
	kit.NeedsUnix(t)
	// The limit on a file's size stands in for a disk that holds the input, and little more.
	got := process(t, sampleDir(t), "", "sh", "-c", `ulimit -f 8; exec "$0" test -dir . -- false`, kit.Self(t))
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, got.Stderr, "cannot test: the temporary folder ")
	kit.Lacks(t, got.Stdout, "runtime error")
}

func TestFormatSlipsAreNamed(t *testing.T) {
	dir := sampleDir(t)
	for name, want := range map[string]string{
		"lower case":      "found \"win\"\nThat is not one of the three words.",
		"silent on draws": "found the end of the output\nEach board needs one answer.",
		"one line":        `Presentation error: line 1 is "Draw "`,
		"trailing spaces": `Presentation error: line 1 is "Draw  \n"`,
		"no draws":        "found \"Lose\"\nDiagnosis: it prints Lose in place of Draw.\n",
	} {
		got := testSolution(t, dir, name, "-dir", ".")
		kit.Equal(t, got.Stdout, got.Code, 1)
		kit.Contains(t, got.Stdout, want)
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

// paste runs the command that a report ends with, in the system's shell.
func paste(t *testing.T, dir, report string) kit.Result {
	_, line, _ := strings.Cut(report, "To reproduce it:\n")
	if runtime.GOOS == "windows" {
		_, line, _ = strings.Cut(report, "To reproduce it in cmd (not PowerShell):\n")
		return process(t, dir, "", "cmd", "/q", "/c", kit.WriteFile(t, dir, "paste.bat", line))
	}
	return process(t, dir, "", "sh", "-c", line)
}

func TestTheShownCommandReproduces(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ties", "needs a file, ties"} {
		for _, flags := range [][]string{{"-dir", "."}, {"-dir", ".", "-save", "it's small"}} {
			dir := sampleDir(t)
			report := testSolution(t, dir, name, flags...).Stdout
			kit.Equal(t, report, paste(t, dir, report), kit.Shows(0, "Tie\n", ""))
		}
	}
}

func TestTheShownCommandKeepsQuotesAndTheStack(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	dir := t.TempDir()
	kit.WriteFile(t, dir, "tests/a.in", kit.SampleBoards+kit.SampleBoards)
	filters := map[string]string{`sed 's/Draw/it'\''s $1/'`: "it's $1\n", "head -n 3": "Draw\nDraw\nDraw\n"}
	limits := strings.Fields(process(t, dir, "", "sh", "-c", "ulimit -Ss; ulimit -Hs").Stdout)
	if usual := limits[0]; usual != limits[1] { // or no other stack can be had
		filters[`([ $(ulimit -s) != `+usual+` ] && sed s/Draw/Tie/)`] = "Tie\n"
	}
	for filter, want := range filters {
		got := process(t, dir, "", kit.Self(t), "test", "-dir", "tests", "--", "sh", "-c", `"$0" | `+filter, kit.Self(t))
		kit.Equal(t, got.Stdout, paste(t, dir, got.Stdout), kit.Shows(0, want, ""))
	}
}

func TestTheShownCommandIsSafeForAnyName(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	for name, isShown := range map[string]bool{"-1.in": true, "a\x1b[2J.in": false} {
		dir := t.TempDir()
		kit.WriteFile(t, dir, name, strings.ReplaceAll(kit.EmptyBoard, "\n", "\r\n"))
		report := process(t, dir, "", kit.Self(t), "test", "-dir", ".", "--", "sh", "-c", `grep -q '^.....$' || echo Win`).Stdout
		kit.Lacks(t, report, "\x1b")
		kit.Equal(t, report, strings.Contains(report, "To reproduce it"), isShown)
		kit.Equal(t, "what the command says", paste(t, dir, report).Stderr, "")
	}
}

func TestCouldNotTest(t *testing.T) {
	for message, args := range map[string][]string{
		"no test found":         {"-dir", t.TempDir()},
		"ttt4: missing":         {"-dir", "missing"},
		"no such program":       {"--", "./missing"},
		"there is no shell":     {"--", "python3 solution.py"},
		"it is a folder":        {"testdata"},
		"it is not executable":  {"--", "./README.md"},
		"no command follows --": {"--"},
		"want a size":           {"-memory", "64ɐ"},
		"want a path":           {"-save", "-all"},
		"given twice; name a folder above both, or run test for each": {"-dir", "testdata/accept", "-dir", "testdata"},
		"given twice; name one file":                                  {"-save", "a", "-save", "b"},
		"with its unit":                                               {"-timeout", "5"},
		"as in 64MB":                                                  {"-memory", "64"},
		"a size above zero":                                           {"-memory", "-1MB"},
		"above zero":                                                  {"-timeout", "0s"},
	} {
		got := ttt4("", append([]string{"test"}, args...)...)
		kit.Equal(t, message, kit.Shows(got.Code, got.Stdout, ""), kit.Exit(2))
		kit.Contains(t, got.Stderr, message)
	}
}

// installed copies the test binary into a folder of its own, as sol or sol.exe.
func installed(t *testing.T) (path string) {
	path = kit.WriteFile(t, t.TempDir(), "sol"+map[string]string{"windows": ".exe"}[runtime.GOOS], kit.ReadFile(t, kit.Self(t)))
	kit.Must(t, os.Chmod(path, 0o755))
	return path
}

func TestHintsForAProgramInThisFolder(t *testing.T) {
	dir := filepath.Dir(installed(t))
	kit.WriteFile(t, dir, "sol.py", "print('Win')\n")
	for name, hint := range map[string]string{
		"sol": "it is not on the PATH; write ." + string(filepath.Separator) + "sol\n", "sol.py": "put its interpreter first",
	} {
		kit.Contains(t, process(t, dir, "", kit.Self(t), "test", "--", name).Stderr, hint)
	}
}

func TestAnInterruptBlamesNoSolution(t *testing.T) {
	kit.NeedsUnix(t)
	got := process(t, sampleDir(t), "", "sh", "-c", `exec "$0" test -dir . -- sh -c "kill -INT $$; sleep 1000"`, kit.Self(t))
	kit.Equal(t, "result", kit.Shows(got.Code, "", got.Stderr), kit.Shows(130, "", "ttt4: interrupted\n"))
	kit.Lacks(t, got.Stdout, "a.in", "FAIL")
}
