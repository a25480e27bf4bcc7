package tester

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ttt4/internal/decode"
	"ttt4/internal/files"
	"ttt4/internal/input/symbol"
)

// save replaces only a file that is empty or holds an input, and no test that has an answer file.
func save(path string, content []byte, f folder) error {
	for _, paths := range f.tests {
		if paths.answer != "" && files.IsOneOf(path, paths.input, paths.answer) {
			return fmt.Errorf("%s belongs to a test that has an answer file", path)
		}
	}
	if files.IsRegular(path) {
		target, _ := filepath.EvalSymlinks(path)
		if answer := cmp.Or(answerBeside(path), answerBeside(target)); answer != "" {
			const advice = "delete that if it is your own output, or save elsewhere"
			return fmt.Errorf("%s has the answer file %s; %s", path, answer, advice)
		}
		if old, err := files.ReadRegular(path); err != nil {
			return err
		} else if !holdsInput(path, old, f) {
			return fmt.Errorf("%s holds more than boards; name another file, or delete it first", path)
		}
	}
	return files.Replace(path, content)
}

// answerBeside is the NAME.ans or NAME.out of a NAME.in, in any letter case, or empty.
func answerBeside(input string) string {
	dir, name := filepath.Dir(input), stem(filepath.Base(input))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		isAnswer := strings.EqualFold(entry.Name(), name+".ans") || strings.EqualFold(entry.Name(), name+".out")
		if isAnswer && endsIn(input, ".in") {
			return filepath.Join(dir, entry.Name())
		}
	}
	return ""
}

// holdsInput reports whether a file is such as save writes: nothing but boards, or a copy of another
// test. That it can be read as boards is not enough, since a script may have a sample in it.
func holdsInput(path string, content []byte, f folder) bool {
	isText := func(char rune) bool { return !symbol.IsCell(char) && !symbol.IsGap(char) && !unicode.IsSpace(char) }
	isCopied := func(paths testPaths) bool {
		test, err := files.ReadRegular(paths.input)
		return err == nil && bytes.Equal(test, content) && !files.IsOneOf(path, paths.input)
	}
	return !bytes.ContainsFunc(decode.Bytes(content), isText) || slices.ContainsFunc(f.tests, isCopied)
}
