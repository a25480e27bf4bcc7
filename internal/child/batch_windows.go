package child

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func isBatchFile(path string) bool {
	return slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(path)))
}

// quoteIfBatchFile starts a batch file by a line for cmd. Go quotes a word only for its
// spaces, and cmd would split one such as a&b\run.bat (golang/go issues 17149 and 27199).
func quoteIfBatchFile(cmd *exec.Cmd) {
	path, err := exec.LookPath(cmd.Path)
	shell, words := os.Getenv("ComSpec"), append([]string{wholePath(path)}, cmd.Args[1:]...)
	cannotQuote := func(word string) bool { return !CanQuote(word) }
	if err != nil || !isBatchFile(path) || shell == "" || slices.ContainsFunc(words, cannotQuote) {
		return
	}
	cmd.Path, cmd.SysProcAttr.CmdLine = shell, `cmd /d /s /c "`+Quote(words...)+`"`
}

// wholePath is the absolute path, if that can be quoted. Given a quoted relative one,
// cmd works out %~dp0 anew after each cd (npm/cmd-shim issue 10).
func wholePath(path string) string {
	if whole, err := filepath.Abs(path); err == nil && CanQuote(whole) {
		return whole
	}
	return path
}
