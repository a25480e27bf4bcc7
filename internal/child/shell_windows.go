package child

import (
	"path/filepath"
	"strings"
)

// ShellLineEnd is how the lines end that ShellLine spells out.
const ShellLineEnd = "\r\n"

// ShellPipe, after a ShellLine, keeps its output off the terminal.
const ShellPipe = " | more"

// ShellWays is the ways to run a job, plainest ShellLine first. A stored file goes
// through a pipe only as a last resort, since type converts UTF-16.
func ShellWays(path string) []Way {
	if path != "" {
		return []Way{FromFile, AsJudged, FromPipe}
	}
	return []Way{FromPipe, FromFile, AsJudged}
}

// ShellLine is a line for cmd that runs the job. It takes the input from path,
// or with none spells it out, which needs it to be plain words.
func ShellLine(job Job, path string) string {
	run := Quote(append([]string{filepath.FromSlash(job.Command[0])}, job.Command[1:]...)...)
	var keepOutput string
	if job.Way == AsJudged {
		keepOutput = ` > "%TEMP%\ttt4-out.txt" & type "%TEMP%\ttt4-out.txt"`
	}
	if path != "" && job.Way != FromPipe {
		return run + " < " + quote(filepath.FromSlash(path)) + keepOutput
	}
	feed := "type " + quote(filepath.FromSlash(path))
	if path == "" {
		feed = `cmd /d /c "echo ` + strings.Join(strings.Fields(string(job.Input)), "&echo ") + `"`
	}
	if job.Way == FromPipe {
		return feed + " | " + run
	}
	const scratch = `"%TEMP%\ttt4-case.txt"`
	return feed + " > " + scratch + " && " + run + " < " + scratch + keepOutput
}

// CanQuote reports whether the shell can be given a word as it is. cmd expands %
// even in quotes, and programs differ on what a quote inside quotes means.
func CanQuote(word string) bool { return !strings.ContainsAny(word, "%\"\n") }

func quote(word string) string {
	if isPlain(word, `\`) {
		return word
	}
	inner := strings.TrimRight(word, `\`) // a backslash would escape the closing quote
	return `"` + inner + `"` + word[len(inner):]
}
