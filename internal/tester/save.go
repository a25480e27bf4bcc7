package tester

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/files"
	"ttt4/internal/input"
)

// save replaces any file but the program under test, and a test of the folder
// that has an answer file.
func save(path string, content []byte, command []string, f folder) error {
	for _, paths := range f.tests {
		if paths.answer != "" && files.IsOneOf(path, paths.input, paths.answer) {
			return fmt.Errorf("%s belongs to a test that has an answer file", path)
		}
	}
	if isProgram(path, command) {
		return fmt.Errorf("%s is part of the program under test", path)
	}
	return files.Replace(path, content)
}

// isProgram reports whether the command names a file, perhaps in a line for a
// shell. One that is empty or holds boards is only the program's data.
func isProgram(path string, command []string) bool {
	isShellSyntax := func(char rune) bool { return strings.ContainsRune(` "'<>|;&()`, char) }
	isNamed, mayBeNamed := false, false
	for _, word := range slices.Concat(command, strings.FieldsFunc(strings.Join(command, " "), isShellSyntax)) {
		found, _ := exec.LookPath(word)
		isNamed = isNamed || files.IsOneOf(path, word, found)
		names := []string{filepath.Base(word), word + ".class", word + ".py"} // a shell may change its folder
		mayBeNamed = mayBeNamed || slices.Contains(names, filepath.Base(path))
	}
	if !isNamed && !mayBeNamed || !files.IsRegular(path) {
		return false
	}
	content, err := os.ReadFile(path)
	if err != nil || len(content) == 0 {
		return err != nil
	} else if isNamed { // a script may have a board in it, so only the strict format will do
		return input.Validate(path, bytes.NewReader(content)) != nil
	}
	hasBoards := false
	err = input.ReadCases(path, bytes.NewReader(content), nil, func(input.Case) { hasBoards = true })
	return err != nil || !hasBoards
}
