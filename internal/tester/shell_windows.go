package tester

import (
	"bytes"
	"path/filepath"
	"strings"

	"ttt4/internal/child"
	"ttt4/internal/game"
)

// plainJob runs a test as the plain form of shellLine does.
func plainJob(t test, file string) child.Job {
	if file != "" {
		return child.Job{Input: t.content()}
	}
	return child.Job{Input: bytes.ReplaceAll(t.content(), []byte("\n"), []byte("\r\n"))}
}

// shellLine is a line for cmd that runs the command on the boards, or on a file
// that holds them. The plain form writes them with echo, which ends rows in CRLF.
func shellLine(command []string, t *trial, file string, plainFails bool) (line string, ok bool) {
	run := quoteAll(append([]string{filepath.FromSlash(command[0])}, command[1:]...))
	if file != "" {
		return run + " < " + quote(filepath.FromSlash(file)), true
	}
	const scratch = `"%TEMP%\ttt4-case.txt"`
	echoes := strings.Join(strings.Fields(string(game.Records(t.boards))), "&echo ")
	return `cmd /d /c "echo ` + echoes + `" > ` + scratch + " && " + run + " < " + scratch, plainFails && len(t.boards) <= mostTyped
}

func quote(word string) string {
	if isPlain(word, `\`) {
		return word
	}
	// cmd expands % even in quotes, and a backslash would escape the closing one.
	inner := strings.TrimRight(word, `\`)
	return `"` + strings.NewReplacer(`"`, `""`, "%", `"^%"`).Replace(inner) + `"` + word[len(inner):]
}
