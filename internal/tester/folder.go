package tester

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/check"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

// folder is the tests below the folder of -dir.
type folder struct {
	tests   []check.Test
	paths   []string // every input and answer file
	orphans []string // answer files with no input
}

// readFolder takes extensions in any letter case, and leaves out what macOS
// adds to archives.
func readFolder(dir string) (f folder, err error) {
	inputs, answers := map[string]bool{}, map[string]string{} // by stem
	// The separator makes the walk enter dir when it is a symbolic link.
	err = filepath.WalkDir(filepath.Clean(dir)+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		extension := strings.ToLower(filepath.Ext(path))
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "__MACOSX":
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "._") || !slices.Contains([]string{".in", ".ans", ".out"}, extension):
			return nil
		case extension == ".in":
			inputs[stem(path)] = true
		case extension == ".ans" || answers[stem(path)] == "":
			answers[stem(path)] = path
		}
		f.paths = append(f.paths, path)
		return nil
	})
	for _, path := range f.paths {
		if strings.EqualFold(filepath.Ext(path), ".in") {
			f.tests = append(f.tests, check.Test{Input: path, Answer: answers[stem(path)]})
		} else if !inputs[stem(path)] {
			f.orphans = append(f.orphans, path)
		}
	}
	if err == nil && len(f.tests) == 0 {
		err = fmt.Errorf("%s: no test found; a test is a file named NAME.in", dir)
	}
	return f, err
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// load reads a test, and holds its answer file to the solver.
func load(files check.Test, solve game.Solver, console *cli.Console, remarks *input.Remarks) (t test, err error) {
	for _, path := range [...]string{files.Input, files.Answer} {
		// Opening a FIFO would wait for ever, and deaf to Ctrl-C.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return t, fmt.Errorf("%s: not a regular file", path)
		}
	}
	t.path = files.Input
	t.saved, err = os.ReadFile(t.path)
	return t, cmp.Or(err, files.Read(solve, console, remarks, func(c input.Case) {
		t.boards, t.lines = append(t.boards, c.Board), append(t.lines, c.Line)
		if !c.Board.Regular() {
			remarks.Irregular(t.path, c, solve(c.Board.Position()))
		}
	}))
}

// runFolder reports whether an answer file disagrees with the solver.
func (s *session) runFolder(f folder, o options) (juryWrong bool) {
	remarks := &input.Remarks{Say: s.Say}
	defer remarks.Total()
	names, unanswered := make([]string, len(f.tests)), 0
	for i, paths := range f.tests {
		names[i], _ = filepath.Rel(o.dir, paths.Input)
		s.nameWidth = max(s.nameWidth, len(names[i]))
	}
	for _, path := range f.orphans {
		s.Say("note: " + path + " has no .in file, so it is not used")
	}
	s.showHeading(o.command)
	for i := 0; i < len(f.tests) && s.err == nil; i++ {
		t, err := load(f.tests[i], s.solve, s.Console, remarks)
		t.name = names[i]
		if err != nil {
			juryWrong = juryWrong || errors.As(err, new(check.JuryError))
			s.showBadTest(t.name, err)
			continue
		}
		s.runTest(t)
		if f.tests[i].Answer == "" {
			unanswered++
		}
	}
	if unanswered > 0 && s.err == nil {
		s.Printf("The solver gave the answers for %s with no answer file.\n", text.Plural(unanswered, "test"))
	}
	return juryWrong
}
