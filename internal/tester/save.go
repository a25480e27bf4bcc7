package tester

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ttt4/internal/decode"
	"ttt4/internal/files"
	"ttt4/internal/input/symbol"
)

// save replaces any file but the program under test, and a test of the folder
// that has an answer file.
func save(path string, content []byte, command []string, f folder) error {
	for _, paths := range f.tests {
		if paths.answer != "" && files.IsOneOf(path, paths.input, paths.answer) {
			return fmt.Errorf("%s belongs to a test that has an answer file", path)
		}
	}
	if isNamedBy(command, path) && files.IsRegular(path) && !holdsInput(path, f) {
		return fmt.Errorf("%s is part of the program under test", path)
	}
	return files.Replace(path, content)
}

// isNamedBy reports whether a command may name a file, perhaps in a line for a shell.
func isNamedBy(command []string, path string) bool {
	isShellSyntax := func(char rune) bool { return strings.ContainsRune(` "'<>|;&()`, char) }
	words := slices.Concat(command, strings.FieldsFunc(strings.Join(command, " "), isShellSyntax))
	return slices.ContainsFunc(words, func(word string) bool {
		found, _ := exec.LookPath(word)
		module := word[strings.LastIndex(word, ".")+1:] // the sol of "python3 -m contest.sol"
		// A shell may change its folder, so the file's name is enough.
		names := []string{filepath.Base(word), module + ".class", module + ".py"}
		return files.IsOneOf(path, word, found) || slices.Contains(names, filepath.Base(path))
	})
}

// holdsInput reports whether a file is such as save writes: nothing but boards, or a
// copy of a test. That it can be read as boards is not enough, since a script may
// have a sample in it.
func holdsInput(path string, f folder) bool {
	content, err := os.ReadFile(path)
	isText := func(char rune) bool { return !symbol.IsCell(char) && !symbol.IsGap(char) && !unicode.IsSpace(char) }
	isCopied := func(paths testPaths) bool {
		test, err := readRegular(paths.input)
		return err == nil && bytes.Equal(test, content)
	}
	return err == nil && (!bytes.ContainsFunc(decode.Bytes(content), isText) || slices.ContainsFunc(f.tests, isCopied))
}
