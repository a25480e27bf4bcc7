package tester

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"ttt4/internal/files"
)

// findProgram checks that a command can be run, and if not says what would help.
func findProgram(name string) error {
	if isRunnable(name) {
		return nil
	}
	here := "." + string(filepath.Separator) + name
	info, err := os.Stat(name)
	cause := "it is not executable; compile it, or put its interpreter first"
	switch {
	case isRunnable(here):
		cause = "it is not on the PATH; write " + here
	case err != nil && strings.Contains(name, " "):
		cause = "no such program; there is no shell, so give each argument as a word of its own"
	case err != nil:
		cause = "no such program"
	case info.IsDir():
		cause = "it is a folder; for a folder of tests, use -dir"
	}
	return fmt.Errorf("cannot run %s: %s", name, cause)
}

func isRunnable(name string) bool {
	path, err := exec.LookPath(name)
	if runtime.GOOS == "windows" { // where LookPath takes any file with an extension
		return err == nil && slices.Contains([]string{".exe", ".com", ".bat", ".cmd"}, strings.ToLower(filepath.Ext(path)))
	}
	return err == nil
}

// isProgram reports whether a file is one that a word of the command stands
// for, or else starts as programs and scripts do: a shell may run any of them.
func isProgram(path string, command []string) bool {
	if !files.IsRegular(path) {
		return false
	}
	found, _ := exec.LookPath(command[0])
	words := strings.FieldsFunc(strings.Join(command, " "), func(char rune) bool { return strings.ContainsRune(` "'<>|;&()`, char) })
	content, _ := os.ReadFile(path)
	starts := []string{"\x7FELF", "MZ", "\xCF\xFA\xED\xFE", "\xCA\xFE\xBA\xBE", "#!"} // Linux, Windows, macOS, Java, scripts
	return files.IsOneOf(path, slices.Concat(command, words, []string{found})...) ||
		slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(content, []byte(start)) })
}

// startError explains why a program that findProgram has seen did not start.
func startError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOEXEC) {
		return fmt.Errorf("cannot run %s: if it is a script, its #! line is missing, wrong or ends in CR; put its interpreter first", name)
	}
	return fmt.Errorf("cannot run %s: %w", name, err)
}

// mostTyped is the most boards that a printed command spells out.
const mostTyped = 100

// commandToRepeat is a line that shows the failure again. It is the plain form
// only if a run in that form fails alike.
func (r *runner) commandToRepeat(t *trial, file string) (line string, ok bool) {
	plain := r.runJob(t.test, plainJob(t.test, file), r.limitToRepeat(t))
	alike := plain.failsLike(t) && (!t.fault.isWrongAnswer() || plain.evidence() == t.evidence())
	return shellLine(r.command, t, file, alike)
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// isPlain reports whether a word needs no quotes, given what else the shell allows.
func isPlain(word, allowed string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"
	return word != "" && strings.Trim(word, plain+allowed) == ""
}
