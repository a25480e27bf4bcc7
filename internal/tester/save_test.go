package tester

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

func TestSaveReplacesOnlyInputsWithNoAnswerFile(t *testing.T) {
	dir, elsewhere := sampleDir(t), t.TempDir()
	write := func(name, content string) string { return kit.WriteFile(t, elsewhere, name, content) }
	kit.WriteFile(t, dir, "a.ans", kit.SampleAnswers)
	titled := kit.WriteFile(t, dir, "b.in", "Case 1:\n"+kit.EmptyBoard)
	tests, err := readFolder(dir, "")
	kit.Must(t, err)
	for _, c := range []struct {
		path     string
		isSpared bool
	}{
		{write("sol.cpp", "int main() {}"), true},
		{write("main", "\x7FELF"), true},
		{write("b.py", "'''\n"+kit.EmptyBoard+"'''\n"), true},
		{write("notes.txt", "Case 2:\n"+kit.EmptyBoard), true},
		{filepath.Join(dir, "a.in"), true},
		{filepath.Join(dir, "a.ans"), true},
		{write("empty", ""), false},
		{write("last", kit.SampleBoards), false},
		{write("windows", kit.UTF16(strings.ReplaceAll(kit.SampleBoards, "\n", "\r\n"))), false},
		{write("copy", kit.ReadFile(t, titled)), false},
		{titled, true},
	} {
		before := kit.ReadFile(t, c.path)
		err := save(c.path, []byte(kit.EmptyBoard), tests, "")
		kit.Equal(t, c.path+" is refused", err != nil, c.isSpared)
		kit.Equal(t, c.path, kit.ReadFile(t, c.path), map[bool]string{true: before, false: kit.EmptyBoard}[c.isSpared])
	}
}

func TestSaveSparesATestThatIsNotRun(t *testing.T) {
	for _, c := range []struct {
		input, beside string
		isSpared      bool
	}{
		{"08-draws.in", "08-draws.ans", true},
		{"fail.in", "fail.out", true},
		{"1.IN", "1.Ans", true},
		{"1.in", "1.ans.txt", true},
		{"1.in", "1.OUT.TXT", true},
		{"1.in.txt", "1.ans", true},
		{"1.in", "1.txt", false},
		{"1.in", "11.ans", false},
		{"1.txt", "1.out", false},
	} {
		dir := t.TempDir()
		path, beside := kit.WriteFile(t, dir, c.input, kit.SampleBoards), kit.WriteFile(t, dir, c.beside, kit.SampleAnswers)
		err := save(path, []byte(kit.EmptyBoard), folder{}, "")
		kit.Equal(t, c.input, kit.ReadFile(t, path) == kit.SampleBoards, c.isSpared)
		if c.isSpared {
			kit.Contains(t, fmt.Sprint(err), beside+"; delete that if it is your own output, or save elsewhere")
		}
	}
}

func TestSaveLooksBesideALinkAndItsTarget(t *testing.T) {
	kit.NeedsUnix(t)
	for _, answer := range []string{"link.ans", "tests/1.ans"} {
		dir := t.TempDir()
		target, link := kit.WriteFile(t, dir, "tests/1.in", kit.SampleBoards), filepath.Join(dir, "link.in")
		kit.WriteFile(t, dir, answer, kit.SampleAnswers)
		kit.Must(t, os.Symlink(target, link))
		kit.Contains(t, fmt.Sprint(save(link, []byte(kit.EmptyBoard), folder{}, "")), answer+"; delete that")
		kit.Equal(t, "the test", kit.ReadFile(t, target), kit.SampleBoards)
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	dir := sampleDir(t)
	for _, name := range []string{"a.ans", "b.in", "huge"} {
		kit.Must(t, os.Truncate(kit.WriteFile(t, dir, name, ""), 256<<20+1))
	}
	kit.WriteFile(t, dir, "c.in", kit.SampleBoards)
	got := testSolution(t, dir, "ties", "-dir", ".", "-save", "huge")
	const refusal = ": the file is over the limit of 256 MB"
	kit.Contains(t, got.Stdout, "a.ans"+refusal, "b.in"+refusal)
	kit.Contains(t, got.Stderr, "the input was not saved: huge"+refusal)
}

func TestSaveChangesNoExitCode(t *testing.T) {
	t.Parallel()
	dir := sampleDir(t)
	kit.WriteFile(t, dir, "a.ans", kit.SampleAnswers)
	for _, path := range []string{"fail.in", "fail.in", "a.in"} {
		got := testSolution(t, dir, "misspelt", "-dir", ".", "-save", path)
		kit.Equal(t, got.Stdout, got.Code, 1)
		kit.Equal(t, "refused", strings.Contains(got.Stderr, "the input was not saved"), path == "a.in")
		got = testSolution(t, dir, "right", "-dir", ".", "-save", path)
		kit.Equal(t, got.Stdout, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
	}
	kit.Equal(t, "files", kit.Listing(t, dir), "a.ans a.in fail.in")
}

func TestSaveSparesATestWhoseAnswerFileIsToBeRenamed(t *testing.T) {
	t.Parallel()
	dir := sampleDir(t)
	kit.WriteFile(t, dir, "a.ans.txt", kit.SampleAnswers)
	got := testSolution(t, dir, "ties", "-dir", ".", "-save", "a.in")
	kit.Contains(t, joined(got.Stdout), "rename it to a.ans")
	kit.Contains(t, got.Stderr, "the input was not saved: a.in has the answer file a.ans.txt")
	kit.Equal(t, "the test", kit.ReadFile(t, filepath.Join(dir, "a.in")), kit.SampleBoards)
}

func TestTheProgramUnderTestIsNoAnswerFile(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	for _, c := range []struct{ args, alsoBeside, says string }{
		{"-dir t -- ./a.out", "", "Saved as a.in"},
		{"-dir . -- ./a.out", "", "Saved as a.in"},
		{"-dir t -- ./a.out", "a.ans", "a.in has the answer file a.ans"},
		{"-dir t -- ./a.out", "a.out.txt", "a.in has the answer file a.out.txt"},
		{"-dir t -- cat ./a.out", "", "a.in has the answer file a.out"},
	} {
		dir := sampleDir(t)
		kit.WriteFile(t, dir, "t/1.in", kit.EmptyBoard)
		kit.Must(t, os.Chmod(kit.WriteFile(t, dir, "a.out", "#!/bin/sh\necho Tie\n"), 0o755))
		if c.alsoBeside != "" {
			kit.WriteFile(t, dir, c.alsoBeside, kit.SampleAnswers)
		}
		got := process(t, dir, "", append([]string{kit.Self(t), "test", "-save", "a.in"}, strings.Fields(c.args)...)...)
		kit.Contains(t, got.Stdout+got.Stderr, c.says)
		isReplaced := kit.ReadFile(t, filepath.Join(dir, "a.in")) != kit.SampleBoards
		kit.Equal(t, "whether it is replaced by "+c.args, isReplaced, c.says == "Saved as a.in")
	}
}
