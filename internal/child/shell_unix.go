//go:build unix

package child

import (
	"fmt"
	"strings"
)

// ShellLineEnd is how the lines end that ShellLine spells out.
const ShellLineEnd = "\n"

// ShellPipe, after a ShellLine, keeps its output off the terminal.
const ShellPipe = " | cat"

// ShellLine is a line for a POSIX shell that runs the job. It takes the input
// from path, or with none spells it out, which needs it to be plain words.
func ShellLine(job Job, path string) string {
	run := Quote(job.Command...)
	feed := "printf '" + strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(string(job.Input)) + "'"
	switch job.Way {
	case FromPipe:
		return feed + " | " + run
	case FromFile:
		return run + " < " + quote(path)
	}
	// >| and -f are for a shell with noclobber, or with rm as an alias for rm -i.
	open := `f=$(mktemp); ` + feed + ` >| "$f"; exec < "$f"; rm -f "$f"`
	if path != "" {
		open = "exec < " + quote(path)
	}
	const asJudged = `(ulimit -s %d; %s; o=$(mktemp); %s >| "$o"; s=$?; cat "$o"; rm -f "$o"; exit $s)`
	return fmt.Sprintf(asJudged, stackLimit()/1024, open, run)
}

// CanQuote reports whether the shell can be given a word as it is.
func CanQuote(string) bool { return true }

func quote(word string) string {
	if isPlain(word, ",") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
