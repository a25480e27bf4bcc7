package child

import (
	"path/filepath"
	"strings"
)

// ShellLineEnd is how the lines end that ShellLine spells out.
const ShellLineEnd = "\r\n"

// ShellPipe, after a ShellLine, keeps its output off the terminal.
const ShellPipe = " | more"

// ShellLine is a line for cmd that runs the job. It takes the input from path,
// or with none spells it out, which needs it to be plain words.
func ShellLine(job Job, path string) string {
	run := Quote(append([]string{job.program()}, job.Command[1:]...)...)
	// cmd keeps the spaces that follow the closing quote. They go to rem, and not to the last row.
	feed := `cmd /d /c "echo ` + strings.Join(strings.Fields(string(job.Input)), "&echo ") + `&rem"`
	const input, output = `"%TEMP%\ttt4-case.txt"`, `"%TEMP%\ttt4-out.txt"`
	line := run + " < " + quote(filepath.FromSlash(path))
	switch {
	case job.Way == FromPipe:
		return feed + " | " + run
	case job.Way == FromFile:
		return line
	case path == "":
		line = feed + " > " + input + " && " + run + " < " + input
	}
	return line + " > " + output + " & type " + output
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
