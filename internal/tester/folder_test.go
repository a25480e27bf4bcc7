package tester

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

func TestDir(t *testing.T) {
	dir := t.TempDir()
	kit.WriteFile(t, dir, "data/sample/1.in", kit.SampleBoards)
	kit.WriteFile(t, dir, "data/sample/1.ans", kit.SampleAnswers)
	kit.WriteFile(t, dir, "data/secret/deep/2.in", "____ ____ ____ ____\n")
	got := ttt4("", "test", "-dir", dir)
	kit.Equal(t, got.Stdout, got.Code, 0)
	kit.Contains(t, joined(got.Stdout), "1.in ok 3 ", "2.in ok 1 ", "answers for 1 test with no answer file", "ttt4 itself is right on 4 cases in 2 files")

	got = testSolution(t, dir, "needs a row on each line", "-dir", "data/secret")
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, joined(got.Stdout), "fails on how this file is written", "deep", "2.in")

	kit.WriteFile(t, dir, "data/secret/deep/2.out", "Lose\n")
	kit.Equal(t, "ttt4 against a wrong answer file", ttt4("", "test", "-dir", dir).Code, 1)
	kit.WriteFile(t, dir, "data/broken.in", "XP__\n")
	got = testSolution(t, dir, "right", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, joined(got.Stdout), "2.out disagrees with the solver: case 1", "broken.in:1:2: ", "FAIL: 1 passed, 0 failed, 2 bad tests")
	kit.Equal(t, "a failure beside bad tests", testSolution(t, dir, "ties", "-dir", ".").Code, 1)
}

func TestAnsWinsOverOut(t *testing.T) {
	for _, paths := range [][]string{{"a.ans", "a.out"}, {"a.out", "a.ans"}} {
		var f folder
		f.pairUp(".", append(paths, "a.in"))
		kit.Equal(t, "the answer file", f.tests[0].answer, "a.ans")
	}
}

func TestDirTakesFoldersAsPeopleHaveThem(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"1.in": kit.SampleBoards, "2.IN": kit.EmptyBoard, "2.ANS": "Win\n", "a.out": "\x7FELF", ".#1.in": "lock", "won.in": "XXX_ OO__ ____ ____\n",
		"wide.in": kit.UTF16(kit.EmptyBoard), "wide.ans": kit.UTF16("Win\r\n"),
		"invalid_answer/1.in": kit.EmptyBoard, "invalid_answer/1.ans": "Lose",
		"invalid_input/1.in": "XP", "invalid_output/1.in": kit.EmptyBoard, "invalid_output/1.out": "Lose",
		"._1.in": "\x00\x05", "__MACOSX/1.in": "\x00\x05", "ruled.in": "____ ____ ____ ____\n" + kit.EmptyBoard,
	} {
		kit.WriteFile(t, dir, name, content)
	}
	got := process(t, dir, "", kit.Self(t), "test", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 0)
	kit.Contains(t, joined(got.Stdout), "2.IN ok 1 ", "for 3 tests with no answer file", "right on 8 cases in 5 files")
	kit.Contains(t, got.Stderr, "note: invalid_input is left out", "note: invalid_answer is left out", "note: invalid_output is left out")
	kit.Contains(t, got.Stderr, "note: a.out has no .in file", "won.in:1: warning: X has already won", "the judge's convention", "ruled.in:1: warning: ")
}

func TestDirTakesTheProgramUnderTestForNoAnswerFile(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	for _, c := range []struct {
		command, answers string // of a.ans, if there is one
		code             int
		says             string
	}{
		{"./a.out", "", 0, "The solver gave the answers for 1 test with no answer file."},
		{"./a.out", kit.SampleAnswers, 0, "PASS: right on 3 cases in 1 file."},
		{"./a.out", "Win\nWin\nWin\n", 2, "a.ans disagrees with the solver"},
		{"cat ./a.out", "", 2, "a.out disagrees with the solver"},
	} {
		dir := sampleDir(t)
		kit.WriteFile(t, dir, "a.cpp", "int main() {}")
		kit.Must(t, os.Symlink(kit.Self(t), filepath.Join(dir, "solver")))
		kit.Must(t, os.Chmod(kit.WriteFile(t, dir, "a.out", "#!/bin/sh\nexec ./solver\n"), 0o755))
		if c.answers != "" {
			kit.WriteFile(t, dir, "a.ans", c.answers)
		}
		got := process(t, dir, "", append([]string{kit.Self(t), "test", "-dir", ".", "--"}, strings.Fields(c.command)...)...)
		kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(c.code))
		kit.Contains(t, joined(got.Stdout), c.says)
	}
}

func TestAFIFOIsABadTest(t *testing.T) {
	kit.NeedsUnix(t)
	dir := sampleDir(t)
	kit.Equal(t, "mkfifo", process(t, dir, "", "mkfifo", "a.ans", "b.in"), kit.Exit(0))
	got := testSolution(t, dir, "right", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, got.Stdout, "a.ans: not a regular file", "b.in: not a regular file")
}

func TestFilesThatSeemMeantAsTestsAreBadTests(t *testing.T) {
	dir := sampleDir(t)
	for _, name := range []string{"2.in.txt", "2.ans", "3.ANS", ".hidden/4.IN.TXT", ".5.ans"} {
		kit.WriteFile(t, dir, name, "")
	}
	got := testSolution(t, dir, "right", "-dir", ".")
	kit.Equal(t, got.Stdout, got.Code, 2)
	kit.Contains(t, joined(got.Stdout), "2.in.txt is not used; rename it to 2.in, or move it away", "rename it to 4.IN,",
		"3.ANS has no input; name that 3.in, or move this away", "FAIL: 1 passed, 0 failed, 3 bad tests.")
}

func TestAnAnswerFileEndingInTxtIsABadTestIfThereIsNoOther(t *testing.T) {
	for names, want := range map[string]string{
		"a.ans.txt":       "a.ans.txt is not used; rename it to a.ans, or move it away",
		"a.OUT.txt":       "rename it to a.OUT,",
		"a.ans.txt a.out": "PASS: ",
		"a.out.txt a.ans": "PASS: ",
		"b.ans.txt a.txt": "PASS: ",
	} {
		dir := sampleDir(t)
		for _, name := range strings.Fields(names) {
			kit.WriteFile(t, dir, name, kit.SampleAnswers)
		}
		got := testSolution(t, dir, "right", "-dir", ".")
		kit.Contains(t, joined(got.Stdout), want)
		kit.Equal(t, names, got.Code, map[bool]int{true: 0, false: 2}[want == "PASS: "])
	}
}

func TestDirFollowsLinks(t *testing.T) {
	kit.NeedsUnix(t)
	for _, c := range []struct {
		link, target string
		code         int
		says         string
	}{
		{"more", sampleDir(t), 0, "6 cases in 2 files"},
		{".more", sampleDir(t), 0, "6 cases in 2 files"},
		{".cache/more", sampleDir(t), 0, "6 cases in 2 files"},
		{"secret", "../gone", 2, "secret is a link to nothing; mend or remove it"},
		{"deep/readme", "../a.in/x", 2, "readme is a link to nothing"},
		{".#a.in", "user@host.1", 0, "3 cases in 1 file"},
		{".venv/bin/python", "/gone/python", 0, "3 cases in 1 file"},
		{".venv/loop", "..", 0, "3 cases in 1 file"},
		{".up", "..", 0, "3 cases in 1 file"},
		{".self", ".self", 0, "3 cases in 1 file"},
		{"b.in", "missing", 2, "1 bad test"},
		{"a.ans", "missing", 2, "1 bad test"},
		{"loop", ".", 2, "loop: the links make a loop"},
		{"self", "self", 2, "self: "},
	} {
		dir := t.TempDir()
		kit.WriteFile(t, dir, ".tests/a.in", kit.SampleBoards) // that DIR itself is hidden excuses no link
		kit.WriteFile(t, dir, "outside.in", kit.EmptyBoard)    // a link that loops is left out whole
		link := filepath.Join(dir, ".tests", c.link)
		kit.Must(t, os.MkdirAll(filepath.Dir(link), 0o777))
		kit.Must(t, os.Symlink(c.target, link))
		got := testSolution(t, dir, "right", "-dir", ".tests")
		kit.Equal(t, c.link, got.Code, c.code)
		kit.Contains(t, got.Stdout+got.Stderr, c.says)
	}
}

func TestAnErrorBelowAHiddenLinkLosesNoTest(t *testing.T) {
	kit.NeedsUnix(t)
	// A path that is too long fails for root too. It is grown from above, since it cannot be named.
	scratch := t.TempDir()
	deep, above := filepath.Join(scratch, "deep"), filepath.Join(scratch, "above")
	kit.WriteFile(t, deep, "b.in", kit.EmptyBoard)
	for range 25 {
		kit.Must(t, os.Mkdir(above, 0o777))
		kit.Must(t, os.Rename(deep, filepath.Join(above, strings.Repeat("d", 200))))
		kit.Must(t, os.Rename(above, deep))
	}
	dir := sampleDir(t)
	kit.Must(t, os.Symlink(deep, filepath.Join(dir, ".more")))
	_, err := readFolder(dir, "")
	kit.Contains(t, fmt.Sprint(err), "file name too long")
}

func TestATestsNameForgesNoLine(t *testing.T) {
	kit.NeedsUnix(t)
	dir := t.TempDir()
	for name, content := range map[string]string{
		"a\nPASS: .in": kit.SampleBoards, "b\nPASS: .in": "XP", "c\nPASS: .out": "", "d\nPASS: .ans": "",
		"e\nPASS: .in": "XXX_ OO__ ____ ____", "PASS: .in": kit.EmptyBoard,
	} {
		kit.WriteFile(t, dir, name, content)
	}
	got := testSolution(t, dir, "ties", "-dir", ".", "-save", "f\nPASS: ")
	kit.Equal(t, got.Stdout, got.Code, 1)
	kit.Contains(t, got.Stdout, `a\nPASS: .in`)
	kit.Lacks(t, got.Stdout+got.Stderr, "\nPASS:")
}
