package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	seconds      = regexp.MustCompile(` +\d+\.\d\ds `)
	localLink    = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
)

func manualPages(t *testing.T) []string { return append(glob(t, "docs/*.md"), "README.md") }

// shellInClone returns a function that runs a line in a folder like a fresh
// clone, where the program is both ttt4 on the PATH and ./solution.
func shellInClone(t *testing.T, program string) func(line string) (output string, err error) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "testdata"} {
		source, err := filepath.Abs(name)
		must(t, err)
		must(t, os.Symlink(source, filepath.Join(dir, name)))
	}
	must(t, os.Symlink(program, filepath.Join(dir, "solution")))
	return func(line string) (string, error) {
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(program)+":"+os.Getenv("PATH"))
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
}

// matchesTranscript ignores times, and lets a line of "..." stand for any lines.
func matchesTranscript(output, transcript string) bool {
	pattern := regexp.QuoteMeta(seconds.ReplaceAllString(transcript, " "))
	pattern = strings.ReplaceAll(pattern, regexp.QuoteMeta("...\n"), `(.*\n)+`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(seconds.ReplaceAllString(output, " "))
}

func TestDocumentedExamples(t *testing.T) {
	skipIfShort(t)
	needsShell(t)
	t.Parallel()
	program := buildProgram(t, ".", "ttt4")
	for _, page := range manualPages(t) {
		for _, block := range consoleBlock.FindAllStringSubmatch(readFile(t, page), -1) {
			shell := shellInClone(t, program)
			for _, example := range prompt.Split(block[1], -1)[1:] {
				line, want, _ := strings.Cut(example, "\n")
				// A command may fail only where the page shows what it then says.
				if got, err := shell(line); !matchesTranscript(got, want) || err != nil && strings.Trim(want, ".\n") == "" {
					t.Errorf("%s: $ %s\ngot (%v):\n%swant:\n%s", page, line, err, got, want)
				}
			}
		}
	}
	for _, cmd := range append([]command{solveCommand}, commands...) {
		_, line, found := strings.Cut(cmd.help, "Example:\n")
		if got, err := shellInClone(t, program)(line); !found || err != nil {
			t.Errorf("ttt4 help %s: %s%v\n%s", cmd.name, line, err, got)
		}
	}
}

func TestDocumentedSuite(t *testing.T) {
	page := readFile(t, "docs/testing.md")
	for _, file := range builtSuite() {
		count, _, _ := strings.Cut(plural(len(file.boards), "board"), " ")
		contains(t, page, "| `"+file.name+"` | "+count+" |")
	}
}

func TestDocumentedLinks(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(readFile(t, page), -1) {
			target := readFile(t, filepath.Join(filepath.Dir(page), link[1]))
			contains(t, strings.ReplaceAll(strings.ToLower(target), " ", "-"), "#-"+link[2])
		}
	}
}
