package child

import (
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
)

// Find checks that a command can be run, and if not says what would help.
func Find(name string) error {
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
		extension := strings.ToLower(filepath.Ext(path))
		return err == nil && slices.Contains([]string{".exe", ".com", ".bat", ".cmd"}, extension)
	}
	return err == nil
}

// startError explains why a program that Find has seen did not start.
func startError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOEXEC) {
		const cause = "if it is a script, its #! line is missing, wrong or ends in CR; put its interpreter first"
		return fmt.Errorf("cannot run %s: %s", name, cause)
	}
	return fmt.Errorf("cannot run %s: %w", name, err)
}
