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
// program is the path of the program under test, which is no answer file even if it is named a.out.
func save(path string, content []byte, f folder, program string) error {
	if err := reasonToSpare(path, f, program); err != nil {
		return err
	}
	return files.Replace(path, content)
}

func reasonToSpare(path string, f folder, program string) error {
	for _, paths := range f.tests {
		if paths.answer != "" && files.IsOneOf(path, paths.input, paths.answer) {
			return fmt.Errorf("%s belongs to a test that has an answer file", path)
		}
	}
	if !files.IsRegular(path) {
		return nil
	}
	target, _ := filepath.EvalSymlinks(path)
	if answer := cmp.Or(answerBeside(path, program), answerBeside(target, program)); answer != "" {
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
func answerBeside(path, program string) string {
	dir, input := filepath.Dir(path), parseFileName(filepath.Base(path))
	if input.role != inFile {
		return ""
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, beside := parseFileName(entry.Name()), filepath.Join(dir, entry.Name())
		if name.isAnswer() && strings.EqualFold(name.test, input.test) && !files.IsOneOf(beside, program) {
			return beside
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
