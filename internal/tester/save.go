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
	if err := reasonToSpare(path, f); err != nil {
		return err
	}
	return files.Replace(path, content)
}

func reasonToSpare(path string, f folder) error {
	for _, paths := range f.tests {
		if paths.answer != "" && files.IsOneOf(path, paths.input, paths.answer) {
			return fmt.Errorf("%s belongs to a test that has an answer file", path)
		}
	}
	if !files.IsRegular(path) {
		return nil
	}
	target, _ := filepath.EvalSymlinks(path)
	if answer := cmp.Or(answerBeside(path), answerBeside(target)); answer != "" {
		return fmt.Errorf("%s has the answer file %s; delete that if it is your own output, or save elsewhere",
			path, answer)
	}
	old, err := files.ReadRegular(path)
	if err != nil {
		return err
	}
	if !holdsInput(path, old, f) {
		return fmt.Errorf("%s holds more than boards; name another file, or delete it first", path)
	}
	return nil
}

// answerBeside is the NAME.ans or NAME.out of a NAME.in, or empty. Each may be in any letter case,
// and end in .txt.
func answerBeside(path string) string {
	dir, input := filepath.Dir(path), parseFileName(filepath.Base(path))
	if input.role != inFile {
		return ""
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := parseFileName(entry.Name())
		if name.isAnswer() && strings.EqualFold(name.test, input.test) {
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
