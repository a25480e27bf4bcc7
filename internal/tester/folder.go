package tester

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/check"
	"ttt4/internal/game"
	"ttt4/internal/input"
)

// folder is the tests below the folder of -dir.
type folder struct {
	tests   []testPaths
	orphans []string // answer files with no input
	invalid []string // folders whose files Kattis wants to be wrong
}

// testPaths is where a test is stored. answer may be empty.
type testPaths struct{ name, input, answer string }

// readFolder takes extensions in any letter case, and leaves out what macOS
// adds to archives.
func readFolder(dir string) (f folder, err error) {
	var answerPaths []string
	root := filepath.Clean(dir) + string(filepath.Separator) // so that a symbolic link is entered
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		switch name, extension := entry.Name(), strings.ToLower(filepath.Ext(path)); {
		case entry.IsDir() && name == "__MACOSX":
			return fs.SkipDir
		case entry.IsDir() && slices.Contains([]string{"invalid_input", "invalid_answer", "invalid_output"}, name):
			f.invalid = append(f.invalid, path)
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(name, "._"):
		case extension == ".in":
			name, _ = filepath.Rel(dir, path)
			f.tests = append(f.tests, testPaths{name: name, input: path})
		case extension == ".ans" || extension == ".out":
			answerPaths = append(answerPaths, path)
		}
		return nil
	})
	if err == nil && len(f.tests) == 0 {
		err = fmt.Errorf("%s: no test found; a test is a file named NAME.in", dir)
	}
	f.pairUp(answerPaths)
	return f, err
}

// pairUp gives each test NAME.ans, or else NAME.out.
func (f *folder) pairUp(answerPaths []string) {
	answers, inputs := map[string]string{}, map[string]bool{} // by stem
	for _, path := range answerPaths {
		if strings.EqualFold(filepath.Ext(path), ".ans") || answers[stem(path)] == "" {
			answers[stem(path)] = path
		}
	}
	for i, paths := range f.tests {
		f.tests[i].answer, inputs[stem(paths.input)] = answers[stem(paths.input)], true
	}
	for _, path := range answerPaths {
		if !inputs[stem(path)] {
			f.orphans = append(f.orphans, path)
		}
	}
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// load reads a test, and holds its answer file to the solver.
func (p testPaths) load(solve game.Solver, remarks *input.Remarks) (test, error) {
	content, err := readRegular(p.input)
	if err != nil {
		return test{}, err
	}
	stored := check.Test{Input: check.File{Name: p.input, Content: bytes.NewReader(content)}}
	if p.answer != "" {
		answers, err := readRegular(p.answer)
		if err != nil {
			return test{}, err
		}
		stored.Answer = check.File{Name: p.answer, Content: bytes.NewReader(answers)}
	}
	var boards []game.Board
	err = stored.Read(solve, remarks, func(c input.Case) {
		boards = append(boards, c.Board)
		if !c.Board.Regular() {
			remarks.Irregular(p.input, c, solve(c.Board.Position()))
		}
	})
	return test{p.name, boards, &savedFile{p.input, content}}, err
}

// readRegular refuses a FIFO, which would wait for ever, and deaf to Ctrl-C.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	return os.ReadFile(path)
}
