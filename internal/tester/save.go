package tester

import (
	"bytes"
	"fmt"
	"slices"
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
		if old, err := files.ReadRegular(path); err != nil {
			return err
		} else if !holdsInput(old, f) {
			return fmt.Errorf("%s holds more than boards; name another file, or delete it first", path)
		}
	}
	return files.Replace(path, content)
}

// holdsInput reports whether a file is such as save writes: nothing but boards, or a
// copy of a test. That it can be read as boards is not enough, since a script may
// have a sample in it.
func holdsInput(content []byte, f folder) bool {
	isText := func(char rune) bool { return !symbol.IsCell(char) && !symbol.IsGap(char) && !unicode.IsSpace(char) }
	isCopied := func(paths testPaths) bool {
		test, err := files.ReadRegular(paths.input)
		return err == nil && bytes.Equal(test, content)
	}
	return !bytes.ContainsFunc(decode.Bytes(content), isText) || slices.ContainsFunc(f.tests, isCopied)
}
