package tester

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"ttt4/internal/check"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/input"
)

// folder is the tests below the folder of -dir.
type folder struct {
	tests     []testPaths
	notes     []string // on what is left out
	deadLinks []string
}

// testPaths is where a test is stored. answer may be empty.
type testPaths struct {
	name, input, answer string
	err                 error // for a file that seems meant as a test, but is none
}

func readFolder(dir string) (f folder, err error) {
	paths, err := f.listFiles(dir, nil, false)
	f.pairUp(dir, paths)
	if err == nil && len(f.tests) == 0 {
		err = fmt.Errorf("%s: no test found; a test is a file named NAME.in", dir)
	}
	return f, err
}

var errLoop = errors.New("the links make a loop, since this folder is also above itself")

// listFiles follows links. It leaves out hidden files, such as an editor's locks, what macOS
// adds to archives, and a hidden link that leads nowhere, such as .venv/bin/python.
func (f *folder) listFiles(dir string, parents []string, isHidden bool) (paths []string, err error) {
	if files.IsOneOf(dir, parents...) {
		return nil, fmt.Errorf("%s: %w", dir, errLoop)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		hasDot := strings.HasPrefix(name, ".")
		isHiddenLink := (isHidden || hasDot) && entry.Type() == fs.ModeSymlink
		switch info, err := os.Stat(path); {
		case err != nil && isHiddenLink, err == nil && !info.IsDir() && hasDot: // left out
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
			paths, f.deadLinks = append(paths, path), append(f.deadLinks, path)
		case err != nil:
			return nil, err // it may be a folder of tests
		case !info.IsDir():
			paths = append(paths, path)
		case slices.Contains([]string{"invalid_input", "invalid_answer", "invalid_output"}, name):
			f.notes = append(f.notes, path+" is left out, since a Kattis package keeps wrong files there")
		case name != "__MACOSX":
			below, err := f.listFiles(path, append(parents, dir), isHidden || hasDot)
			if err != nil && !(isHiddenLink && errors.Is(err, errLoop)) {
				return nil, err
			}
			paths = append(paths, below...)
		}
	}
	return paths, nil
}

// pairUp gives each NAME.in its NAME.ans, or else its NAME.out.
func (f *folder) pairUp(dir string, paths []string) {
	answers, hasInput := map[string]string{}, map[string]bool{} // by stem
	for _, path := range paths {
		switch {
		case endsIn(path, ".in"):
			hasInput[stem(path)] = true
		case endsIn(path, ".in.txt"):
			hasInput[stem(stem(path))] = true
		case slices.Contains(f.deadLinks, path): // it is reported once, as a link
		case endsIn(path, ".ans"), endsIn(path, ".out") && answers[stem(path)] == "":
			answers[stem(path)] = path
		}
	}
	for _, path := range paths {
		var t testPaths
		lacksAnswers := hasInput[stem(stem(path))] && answers[stem(stem(path))] == ""
		switch {
		case slices.Contains(f.deadLinks, path):
			t.err = fmt.Errorf("%s is a link to nothing; mend or remove it", path)
		case endsIn(path, ".in"):
			t.input, t.answer = path, answers[stem(path)]
		case endsIn(path, ".in.txt"), lacksAnswers && (endsIn(path, ".ans.txt") || endsIn(path, ".out.txt")):
			t.err = fmt.Errorf("%s is not used; rename it to %s, or move it away", path, filepath.Base(stem(path)))
		case endsIn(path, ".ans") && !hasInput[stem(path)]:
			t.err = fmt.Errorf("%s has no input; name that %s.in, or move this away", path, filepath.Base(stem(path)))
		case endsIn(path, ".out") && !hasInput[stem(path)]: // a.out is common
			f.notes = append(f.notes, path+" has no .in file, so it is not used")
		}
		if t != (testPaths{}) {
			t.name, _ = filepath.Rel(dir, path)
			f.tests = append(f.tests, t)
		}
	}
}

// endsIn takes an extension in any letter case.
func endsIn(path, extension string) bool { return strings.HasSuffix(strings.ToLower(path), extension) }

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// load reads a test, and holds its answer file to the solver.
func (p testPaths) load(solve game.Solver, remarks *input.Remarks) (test, error) {
	if p.err != nil {
		return test{}, p.err
	}
	content, err := files.ReadRegular(p.input)
	if err != nil {
		return test{}, err
	}
	stored := check.Test{Input: check.File{Name: p.input, Content: bytes.NewReader(content)}}
	if p.answer != "" {
		answers, err := files.ReadRegular(p.answer)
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
	return test{p.name, boards, content, p.input}, err
}
