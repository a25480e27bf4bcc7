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
	tests      []testPaths
	notes      []string        // on what is left out
	isDeadLink map[string]bool // by path
}

// testPaths is where a test is stored. answer may be empty.
type testPaths struct {
	name, input, answer string
	err                 error // for a file that seems meant as a test, but is none
}

// readFolder takes the program under test for no answer file, even if it is named a.out.
func readFolder(dir, program string) (f folder, err error) {
	f.isDeadLink = map[string]bool{}
	paths, err := f.listFiles(dir, nil, false)
	isProgram := func(path string) bool { return parseFileName(path).isAnswer() && files.IsOneOf(path, program) }
	f.pairUp(dir, slices.DeleteFunc(paths, isProgram))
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
		isHiddenLink := (isHidden || hasDot) && isLink(entry)
		switch info, err := os.Stat(path); {
		case err != nil && isHiddenLink: // left out
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
			f.isDeadLink[path] = true
			paths = append(paths, path)
		case err != nil:
			return nil, err // it may be a folder of tests
		case !info.IsDir() && hasDot: // left out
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

// isLink counts an irregular entry too: that is how Go on Windows sees a link made in WSL,
// which it cannot follow (golang/go issue 42184).
func isLink(entry fs.DirEntry) bool {
	return entry.Type() == fs.ModeSymlink || entry.Type() == fs.ModeIrregular
}

// pairUp gives each NAME.in its NAME.ans, or else its NAME.out.
func (f *folder) pairUp(dir string, paths []string) {
	answers, hasInput := map[string]string{}, map[string]bool{} // by test
	for _, path := range paths {
		switch name := parseFileName(path); {
		case name.role == inFile:
			hasInput[name.test] = true
		case name.hasTxt: // it is not used
		case f.isDeadLink[path]: // it is reported once, as a link
		case name.role == ansFile:
			answers[name.test] = path
		case name.role == outFile && answers[name.test] == "":
			answers[name.test] = path
		}
	}
	for _, path := range paths {
		name := parseFileName(path)
		lacksAnswers := hasInput[name.test] && answers[name.test] == ""
		switch {
		case f.isDeadLink[path]:
			f.addBadTest(dir, path, "is a link to nothing; mend or remove it")
		case name.hasTxt && (name.role == inFile || name.isAnswer() && lacksAnswers):
			f.addBadTest(dir, path, "is not used; rename it to "+filepath.Base(stem(path))+", or move it away")
		case name.hasTxt: // no test needs it
		case name.role == inFile:
			f.tests = append(f.tests, testPaths{name: nameBelow(dir, path), input: path, answer: answers[name.test]})
		case name.role == ansFile && !hasInput[name.test]:
			f.addBadTest(dir, path, "has no input; name that "+filepath.Base(name.test)+".in, or move this away")
		case name.role == outFile && !hasInput[name.test]: // a.out is common
			f.notes = append(f.notes, path+" has no .in file, so it is not used")
		}
	}
}

func (f *folder) addBadTest(dir, path, complaint string) {
	f.tests = append(f.tests, testPaths{name: nameBelow(dir, path), err: errors.New(path + " " + complaint)})
}

func nameBelow(dir, path string) string {
	name, _ := filepath.Rel(dir, path) // path was made by joining names to dir
	return name
}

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
