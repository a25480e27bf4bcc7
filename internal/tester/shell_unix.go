//go:build unix

package tester

import (
	"fmt"
	"strings"

	"ttt4/internal/child"
	"ttt4/internal/game"
)

// plainJob runs a test as the plain form of shellLine does.
func plainJob(t test, _ string) child.Job { return child.Job{Input: t.content(), AsTyped: true} }

// shellLine is a line for a POSIX shell that runs the command on the boards, or
// on a file that holds them. The plain form uses a pipe and the usual stack.
func shellLine(command []string, t *trial, file string, plainFails bool) (line string, ok bool) {
	run, feed, boards := quoteAll(command), "", t.boards
	escaped := func(boards []game.Board) string { return strings.ReplaceAll(string(game.Records(boards)), "\n", `\n`) }
	switch {
	case file != "":
		run += " < " + quote(file)
	case len(boards) > 2 && allSame(boards):
		feed = fmt.Sprintf("printf '%s%%.0s' $(seq %d)", escaped(boards[:1]), len(boards))
	case len(boards) <= mostTyped:
		feed = fmt.Sprintf("printf '%s'", escaped(boards))
	default:
		return "", false
	}
	if feed != "" && (plainFails || t.Piped) {
		run = feed + " | " + run
	} else if feed != "" {
		run = fmt.Sprintf(`f=$(mktemp); %s > "$f"; exec < "$f"; rm "$f"; %s`, feed, run)
	}
	if !plainFails {
		run = fmt.Sprintf("(ulimit -s %d; %s)", child.StackLimit()/1024, run)
	}
	return run, true
}

func quote(word string) string {
	if isPlain(word, ",") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
