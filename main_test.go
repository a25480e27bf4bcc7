package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"ttt4/internal/cli"
	"ttt4/testdata/kit"
)

var program = newProgram(memo.Answer)

func ttt4(stdin string, args ...string) kit.Result {
	return ttt4From(strings.NewReader(stdin), args...)
}

func ttt4From(stdin io.Reader, args ...string) kit.Result {
	return kit.Run(program, stdin, args...)
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return int(program.Run(cli.NewConsole(stdin, stdout, stderr), args))
}

// A transcript has command lines after "$ ", each followed by its stdout, its
// stderr after "! ", and its exit code.
func TestTranscripts(t *testing.T) {
	for _, path := range kit.Glob(t, "testdata/transcripts/*.txt") {
		for _, example := range prompt.Split(kit.ReadFile(t, path), -1)[1:] {
			line, want, _ := strings.Cut(example, "\n")
			got := ttt4("", strings.Fields(line)[1:]...)
			stderr := regexp.MustCompile(`(?m)^.`).ReplaceAllString(got.Stderr, "! $0")
			kit.Equal(t, path+": "+line, fmt.Sprintf("%s%sexit %d", got.Stdout, stderr, got.Code), strings.TrimSuffix(want, "\n\n"))
		}
	}
}

func TestAnswerFiles(t *testing.T) {
	noted := strings.Fields("title case-labels csv-header markdown-table numbered-bracket numbered-dot separator-lines short-title " +
		"with-sample-output framed-titles index-column labelled-values word-titles")
	for _, path := range append(kit.Glob(t, "testdata/*.in"), kit.Glob(t, "testdata/accept/*.in")...) {
		t.Run(path, func(t *testing.T) {
			want := kit.Shows(0, kit.ReadFile(t, strings.TrimSuffix(path, ".in")+".ans"), "")
			for _, got := range []kit.Result{ttt4("", path), ttt4(kit.ReadFile(t, path))} {
				name := strings.TrimSuffix(filepath.Base(path), ".in")
				if name == "irregular" {
					kit.Contains(t, got.Stderr, "warning: ")
					got.Stderr = ""
				} else if slices.Contains(noted, name) {
					kit.Contains(t, got.Stderr, "note: ")
					kit.Lacks(t, got.Stderr, "warning")
					got.Stderr = ""
				}
				kit.Equal(t, "result", got, want)
			}
		})
	}
}

func TestFilesAndStdinAreReadInOrder(t *testing.T) {
	kit.Equal(t, "result", ttt4(kit.EmptyBoard, "testdata/sample.in", "-", "testdata/accept/dashes.in"),
		kit.Shows(0, kit.SampleAnswers+"Win\n"+kit.SampleAnswers, ""))
}

func TestIrregularBoardsAreWarnedAboutAndTotalled(t *testing.T) {
	got := ttt4(strings.Repeat(kit.EmptyBoard, 200) + strings.Repeat("XXX_\nOO__\n____\n____\nO___\n____\n____\n____\n", 100))
	kit.Equal(t, "exit code", got.Code, 0)
	kit.Equal(t, "answers", got.Stdout, strings.Repeat("Win\n", 400))
	kit.Contains(t, got.Stderr,
		"ttt4: <stdin>:801: warning: X has already won along a1-b1-c1; Win is the judge's convention, not the game's result\n",
		"ttt4: <stdin>:805: warning: the counts are impossible (0 X, 1 O); Win is",
		"ttt4: warning: 200 irregular boards in all")
	kit.Equal(t, "lines of warning", strings.Count(got.Stderr, "\n"), 6)
}

func TestReadErrors(t *testing.T) {
	got := ttt4("", "testdata/sample.in", "missing\x1b.in", "testdata/sample.in")
	kit.Equal(t, "exit code", got.Code, 1)
	kit.Equal(t, "answers", got.Stdout, kit.SampleAnswers)
	kit.Contains(t, got.Stderr, `ttt4: missing\x1b.in: `)

	got = ttt4("", "testdata")
	kit.Equal(t, "exit code", got.Code, 1)
	kit.Contains(t, got.Stderr, "ttt4: testdata: ")

	for _, rest := range []string{"", "X__", "X___\n", "# comment", "Title"} {
		got = ttt4From(io.MultiReader(strings.NewReader(kit.EmptyBoard+rest), iotest.ErrReader(errors.New("bad disk"))))
		kit.Equal(t, "exit code", got.Code, 1)
		kit.Equal(t, "answers", got.Stdout, "Win\n")
		kit.Contains(t, got.Stderr, "ttt4: bad disk\n")
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrors(t *testing.T) {
	for _, args := range [][]string{nil, {"-version"}, {"help"}} {
		var stderr strings.Builder
		kit.Equal(t, "exit code", run(args, &kit.Endless{Text: kit.EmptyBoard}, fullDisk{}, &stderr), 1)
		kit.Equal(t, "message", stderr.String(), "ttt4: no space left\n")
	}
}

func TestAnswersArriveBeforeMoreInput(t *testing.T) {
	stdin, question := io.Pipe()
	answer, stdout := io.Pipe()
	done := make(chan int)
	go func() { done <- run(nil, stdin, stdout, io.Discard) }()
	answers := bufio.NewReader(answer)
	for _, board := range []string{
		kit.EmptyBoard, kit.EmptyBoard, "____\r____\r____\r____\r", "____ ____ ____ ____ ", "\n",
		"Case 1: ____/____/____/____\n", strings.Repeat("_ _ _ _\n", 4), kit.EmptyBoard + "__",
	} {
		io.WriteString(question, board)
		if board != "\n" {
			line, _ := answers.ReadString('\n') // a held answer deadlocks here
			kit.Equal(t, "answer to "+board, line, "Win\n")
		}
	}
	question.Close()
	kit.Equal(t, "exit code", <-done, 1)
}

func TestNullDeviceIsNoTerminal(t *testing.T) {
	null, err := os.Open(os.DevNull)
	kit.Must(t, err)
	defer null.Close()
	kit.Equal(t, "result", ttt4From(null), kit.Exit(0))
}

func TestHelp(t *testing.T) {
	overview := kit.Shows(0, ttt4("", "help").Stdout, "")
	kit.Contains(t, overview.Stdout, strings.Split(program.Default.Help, cli.CommandList)...)
	kit.Lacks(t, overview.Stdout, cli.CommandList)
	for _, line := range []string{"help", "-h", "-help", "--help", "help help", "help -h", "testdata/sample.in -h"} {
		kit.Equal(t, line, ttt4("", strings.Fields(line)...), overview)
	}
	for _, cmd := range program.Commands {
		kit.Contains(t, overview.Stdout, "\n  "+cmd.Name+" ")
		kit.Contains(t, cmd.Help, "usage: ttt4 "+cmd.Name, "Example:\n  ttt4 ")
		for _, args := range [][]string{{"help", cmd.Name}, {cmd.Name, "-h"}, {cmd.Name, "word", "--help"}} {
			kit.Equal(t, strings.Join(args, " "), ttt4("", args...), kit.Shows(0, cmd.Help, ""))
		}
	}
}

func TestVersion(t *testing.T) {
	for _, flag := range []string{"-version", "--version"} {
		kit.Equal(t, flag, ttt4("", flag), kit.Shows(0, "ttt4 "+version+"\n", ""))
	}
}

// Users keep seeds in place of files. These digests must never change.
func TestSeededOutputIsFixed(t *testing.T) {
	for args, want := range map[string]string{
		"1":                            "b26c54574531dca6c7d5f5f8ba816f9f2c78d9879f40e2e338243dfb0cd5ebfd",
		"18446744073709551615 -n 5000": "823c88886bf411351a74d29c863f096d0494fce8c6becefd0d6f9d728ef273f7",
		"-verdict draw -marks 4 0":     "c7fe792f3af37784f5e741f652f2f4712f47b3e3dab64bc8beb6767e44cb264f",
	} {
		kit.Equal(t, "gen "+args, kit.Digest(generate(t, args)), want)
	}
}

// Users keep the suite's files, and compare runs on them. These digests must never change.
func TestSuiteIsFixed(t *testing.T) {
	dir := t.TempDir()
	kit.Equal(t, "result", ttt4("", "gen", "-suite", dir), kit.Exit(0))
	var listing string
	for _, path := range kit.Glob(t, filepath.Join(dir, "*")) {
		listing += kit.Digest(kit.ReadFile(t, path)) + "  " + filepath.Base(path) + "\n"
	}
	kit.Equal(t, "digests", listing, kit.ReadFile(t, "testdata/suite.sha256"))
}

// generate runs gen, and holds what it prints to validate.
func generate(t *testing.T, args string) string {
	got := ttt4("", strings.Fields("gen "+args)...)
	kit.Equal(t, "gen "+args, kit.Shows(got.Code, "", got.Stderr), kit.Exit(0))
	kit.Equal(t, "validate", ttt4(got.Stdout, "validate"), kit.Exit(0))
	return got.Stdout
}

func TestGenAll(t *testing.T) {
	kit.SkipIfShort(t)
	kit.Equal(t, "digest", kit.Digest(generate(t, "-all")), kit.RegularDigest)
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	figures      = regexp.MustCompile(` +\d+(\.\d\ds| MB)`)
	localLink    = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
)

func manualPages(t *testing.T) []string { return append(kit.Glob(t, "docs/*.md"), "README.md") }

// shellInClone returns a function that runs a line in a folder like a fresh
// clone, where the program is both ttt4 on the PATH and ./solution.
func shellInClone(t *testing.T, program string) func(line string) (output string, err error) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "main.go", "board.go", "solver.go", "internal", "testdata"} {
		source, err := filepath.Abs(name)
		kit.Must(t, err)
		kit.Must(t, os.Symlink(source, filepath.Join(dir, name)))
	}
	for _, name := range []string{"ttt4", "solution"} {
		kit.Must(t, os.Symlink(program, filepath.Join(dir, name)))
	}
	return func(line string) (string, error) {
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(program)+":"+os.Getenv("PATH"))
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
}

// matchesTranscript ignores times and sizes, and lets a line of "..." stand for any lines.
func matchesTranscript(output, transcript string) bool {
	pattern := regexp.QuoteMeta(figures.ReplaceAllString(transcript, " "))
	pattern = strings.ReplaceAll(pattern, regexp.QuoteMeta("...\n"), `(.*\n)+`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(figures.ReplaceAllString(output, " "))
}

// skipIfItsShellIsMissing is for bash, which a POSIX system need not have.
func skipIfItsShellIsMissing(t *testing.T, line string) {
	if _, err := exec.LookPath("bash"); err != nil && slices.Contains(strings.Fields(line), "bash") {
		t.Skip("bash is not on the PATH, so this example is not run: " + line)
	}
}

func TestDocumentedExamples(t *testing.T) {
	kit.SkipIfShort(t)
	kit.NeedsUnix(t)
	t.Parallel()
	binary := kit.Build(t, ".", "ttt4")
	for _, page := range manualPages(t) {
		for _, block := range consoleBlock.FindAllStringSubmatch(kit.ReadFile(t, page), -1) {
			shell := shellInClone(t, binary)
			for _, example := range prompt.Split(block[1], -1)[1:] {
				line, want, _ := strings.Cut(example, "\n")
				t.Run(page, func(t *testing.T) {
					skipIfItsShellIsMissing(t, line)
					// A command may fail only where the page shows what it then says.
					if got, err := shell(line); !matchesTranscript(got, want) || err != nil && strings.Trim(want, ".\n") == "" {
						t.Errorf("$ %s\ngot (%v):\n%swant:\n%s", line, err, got, want)
					}
				})
			}
		}
	}
	if got, err := shellInClone(t, binary)("ttt4 test -dir testdata"); err != nil {
		t.Errorf("the samples: %v\n%s", err, got)
	}
	for _, cmd := range append([]cli.Command{program.Default}, program.Commands...) {
		_, line, found := strings.Cut(cmd.Help, "Example:\n")
		if got, err := shellInClone(t, binary)(line); !found || err != nil {
			t.Errorf("ttt4 help %s: %s%v\n%s", cmd.Name, line, err, got)
		}
	}
}

func TestAContestantsMistakeIsNamed(t *testing.T) {
	kit.SkipIfShort(t)
	t.Parallel()
	report, _ := exec.Command(kit.Build(t, ".", "ttt4"), "test", "--", kit.Build(t, "./testdata/wrong", "wrong")).Output()
	kit.Contains(t, string(report), "Diagnosis: it does not count c1-b2-a3 and c2-b3-a4 as lines.")
}

func TestAStreamIsAppendedTo(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	shell := shellInClone(t, kit.Build(t, ".", "ttt4"))
	const (
		save  = "ttt4 test -dir t -save %s -- sh -c 'ttt4 | sed s/Draw/Tie/'"
		check = "ttt4 check t/sample.in t/sample.ans t/sample.ans %s"
		saved = "OXOX\nXXOX\nOOXO\nXOXO\n"
	)
	for line, want := range map[string][]string{
		"echo Win > log; " + fmt.Sprintf(save, "/dev/stdout >> log"):   {"Win\nTesting", "FAIL:", saved + "Saved as"},
		fmt.Sprintf(save, "/dev/stdout > log"):                         {"Testing", "FAIL:", saved + "Saved as"},
		"echo Win > log; " + fmt.Sprintf(save, "/dev/fd/3 3>> log"):    {"Win\n" + saved},
		"echo Win > log; " + fmt.Sprintf(check, "/dev/stderr 2>> log"): {"Win\n3 answers\nok 3 answers\n"},
		fmt.Sprintf(check, "/dev/stderr 2> log"):                       {"3 answers\nok 3 answers\n"},
	} {
		log, err := shell("mkdir -p t; cp testdata/sample.* t; { " + line + "; } > /dev/null; cat log")
		kit.Must(t, err)
		kit.Contains(t, log, want...)
	}
}

func TestDocumentedLinks(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(kit.ReadFile(t, page), -1) {
			target := kit.ReadFile(t, filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))))
			kit.Contains(t, strings.ReplaceAll(strings.ToLower(target), " ", "-"), "#-"+link[2])
		}
	}
}

func TestAReportToAStdoutThatCannotBeWrittenFails(t *testing.T) {
	kit.NeedsUnix(t)
	t.Parallel()
	shell := shellInClone(t, kit.Build(t, ".", "ttt4"))
	got, err := shell("cd testdata; ttt4 check sample.in sample.ans sample.ans /dev/stdout 2>&1 1< /dev/null; echo $?")
	kit.Must(t, err)
	kit.Equal(t, "the result", got, "FAIL /dev/stdout: bad file descriptor\n3\n")
}
