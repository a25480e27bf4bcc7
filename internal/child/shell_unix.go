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

// ShellWays is the ways to run a job, plainest ShellLine first.
func ShellWays(path string) []Way { return []Way{FromPipe, FromFile, AsJudged} }

// ShellLine is a line for a POSIX shell that runs the job. It takes the input
// from path, or with none spells it out, which needs it to be plain words.
func ShellLine(job Job, path string) string {
	if strings.HasPrefix(path, "-") { // cat would take it for a flag
		path = "./" + path
	}
	feed := "cat " + quote(path)
	if path == "" {
		feed = "printf '" + strings.ReplaceAll(string(job.Input), "\n", `\n`) + "'"
	}
	if job.Way == FromPipe {
		return feed + " | " + Quote(job.Command...)
	}
	// >| and -f are for a shell with noclobber, or with rm as an alias for rm -i.
	line := fmt.Sprintf(`f=$(mktemp); %s >| "$f"; exec < "$f"; rm -f "$f"; %s`, feed, Quote(job.Command...))
	if job.Way == AsJudged {
		const asJudged = `ulimit -s %d; o=$(mktemp); %s >| "$o"; s=$?; cat "$o"; rm -f "$o"; exit $s`
		line = fmt.Sprintf(asJudged, stackLimit()/1024, line)
	}
	return "(" + line + ")"
}

// CanQuote reports whether the shell can be given a word as it is.
func CanQuote(string) bool { return true }

func quote(word string) string {
	if isPlain(word, ",") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
