//go:build unix

package child

import (
	"fmt"
	"strings"
)

// ShellLineEnd is how the lines end that ShellLine spells out.
const ShellLineEnd = "\n"

// ShellLine is a line for a POSIX shell that runs the job. It takes the input
// from path, or with none spells it out, which needs it to be plain words.
func ShellLine(job Job, path string) string {
	feed := "cat " + quote(path)
	if path == "" {
		feed = "printf '" + strings.ReplaceAll(string(job.Input), "\n", `\n`) + "'"
	}
	if job.AsTyped {
		return feed + " | " + Quote(job.Command...)
	}
	const asJudged = `(ulimit -s %d; f=$(mktemp); %s > "$f"; exec < "$f"; rm "$f"; %s)`
	return fmt.Sprintf(asJudged, stackLimit()/1024, feed, Quote(job.Command...))
}

func quote(word string) string {
	if isPlain(word, ",") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
