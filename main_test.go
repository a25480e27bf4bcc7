package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

const (
	emptyBoard    = "____\n____\n____\n____\n"
	sampleBoards  = emptyBoard + "X___\n____\n____\n____\n___X\nX___\n____\n_O_O\n"
	sampleAnswers = "Win\nLose\nDraw\n"
)

// result is all that a run of ttt4 shows.
type result struct {
	code           int
	stdout, stderr string
}

func ttt4(stdin string, args ...string) result { return ttt4From(strings.NewReader(stdin), args...) }

func ttt4From(stdin io.Reader, args ...string) result {
	var stdout, stderr strings.Builder
	code := run(args, stdin, &stdout, &stderr)
	return result{code, stdout.String(), stderr.String()}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("no %q in:\n%s", part, got)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// writeFile writes a file below dir and returns its path.
func writeFile(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return paths
}

func parseBoards(t testing.TB, input string) (boards []Board) {
	t.Helper()
	must(t, NewReader("test", strings.NewReader(input)).EachBatch(func(batch Batch) error {
		boards = append(boards, batch.Boards...)
		return nil
	}))
	return boards
}

func parseBoard(t testing.TB, input string) Board { return parseBoards(t, input)[0] }

func TestAnswerFiles(t *testing.T) {
	remarks := map[string]string{"irregular.in": "warning: ", "title.in": "note: ", "case-labels.in": "note: "}
	for _, path := range append(glob(t, "testdata/*.in"), glob(t, "testdata/accept/*.in")...) {
		t.Run(path, func(t *testing.T) {
			want := result{0, readFile(t, strings.TrimSuffix(path, ".in")+".ans"), ""}
			for _, got := range []result{ttt4("", path), ttt4(readFile(t, path))} {
				if remark, ok := remarks[filepath.Base(path)]; ok {
					contains(t, got.stderr, remark)
					got.stderr = ""
				}
				equal(t, "result", got, want)
			}
		})
	}
}

func TestFilesAndStdinAreReadInOrder(t *testing.T) {
	equal(t, "result", ttt4(emptyBoard, "testdata/sample.in", "-", "testdata/accept/dashes.in"),
		result{0, sampleAnswers + "Win\n" + sampleAnswers, ""})
}

func TestIrregularBoardsAreWarnedAboutAndTotalled(t *testing.T) {
	got := ttt4(strings.Repeat(emptyBoard, 200) + strings.Repeat("XXX_\nOO__\n____\n____\nO___\n____\n____\n____\n", 100))
	equal(t, "exit code", got.code, 0)
	equal(t, "answers", got.stdout, strings.Repeat("Win\n", 400))
	contains(t, got.stderr,
		"ttt4: <stdin>:801: warning: X has already won along a1-b1-c1; Win is the judge's convention, not the game's result\n",
		"ttt4: <stdin>:805: warning: the counts are impossible (0 X, 1 O); Win is",
		"ttt4: warning: 200 irregular boards in all")
	equal(t, "lines of warning", strings.Count(got.stderr, "\n"), 6)
}

func TestReadErrors(t *testing.T) {
	got := ttt4("", "testdata/sample.in", "missing\x1b.in", "testdata/sample.in")
	equal(t, "exit code", got.code, 1)
	equal(t, "answers", got.stdout, sampleAnswers)
	contains(t, got.stderr, `ttt4: missing\x1b.in: `)

	got = ttt4("", "testdata")
	equal(t, "exit code", got.code, 1)
	contains(t, got.stderr, "ttt4: testdata: ")

	for _, rest := range []string{"", "X__", "X___\n", "# comment", "Title"} {
		got = ttt4From(io.MultiReader(strings.NewReader(emptyBoard+rest), iotest.ErrReader(errors.New("bad disk"))))
		equal(t, "exit code", got.code, 1)
		equal(t, "answers", got.stdout, "Win\n")
		contains(t, got.stderr, "ttt4: bad disk\n")
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrors(t *testing.T) {
	for _, args := range [][]string{nil, {"-version"}, {"help"}} {
		var stderr strings.Builder
		equal(t, "exit code", run(args, &endless{text: emptyBoard}, fullDisk{}, &stderr), 1)
		equal(t, "message", stderr.String(), "ttt4: no space left\n")
	}
}

func TestAnswersArriveBeforeMoreInput(t *testing.T) {
	stdin, question := io.Pipe()
	answer, stdout := io.Pipe()
	done := make(chan int)
	go func() { done <- run(nil, stdin, stdout, io.Discard) }()
	answers := bufio.NewReader(answer)
	for _, board := range []string{
		emptyBoard, emptyBoard, "____\r____\r____\r____\r", "____ ____ ____ ____ ", "\n",
		"Case 1: ________________\n", strings.Repeat("_ _ _ _\n", 4), emptyBoard + "__",
	} {
		io.WriteString(question, board)
		if board != "\n" {
			line, _ := answers.ReadString('\n') // a held answer deadlocks here
			equal(t, "answer to "+board, line, "Win\n")
		}
	}
	question.Close()
	equal(t, "exit code", <-done, 1)
}

func TestNullDeviceIsNoTerminal(t *testing.T) {
	null, err := os.Open(os.DevNull)
	must(t, err)
	defer null.Close()
	equal(t, "result", ttt4From(null), result{})
}
