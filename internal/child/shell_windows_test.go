package child

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

func init() {
	systemActions["names its arguments"] = func(args []string) { fmt.Printf("%q", args) }
	systemActions["names itself"] = func([]string) { fmt.Print(os.Args[0]) }
	systemActions["names its input"] = func([]string) {
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%q", input)
	}
}

// typed is the output of a line that is given to cmd.
func typed(t *testing.T, line string) string {
	cmd := exec.Command("cmd", "/q", "/c", kit.WriteFile(t, t.TempDir(), "typed.bat", line))
	cmd.Env = append(os.Environ(), "TEMP="+t.TempDir())
	output, err := cmd.Output()
	kit.Must(t, err)
	return string(output)
}

func TestQuotedWordsReachTheProgramWhole(t *testing.T) {
	words := []string{`C:\my dir\x`, `C:\my dir\`, "a&b|c", ""}
	line := Quote(as("names its arguments", words...)...)
	kit.Equal(t, line, typed(t, line), fmt.Sprintf("%q", words))
}

func TestOnlyTheFirstWordIsStartedWithBackslashes(t *testing.T) {
	self := as("")[0]
	for action, want := range map[string]string{"names itself": self, "names its arguments": `["a/b"]`} {
		command := as(action, "a/b")
		command[0] = filepath.ToSlash(self)
		kit.Equal(t, action, string(run(t, newJob(command)).Stdout), want)
	}
}

func TestTheLineFeedsExactlyItsInput(t *testing.T) {
	input := strings.ReplaceAll(kit.SampleBoards, "\n", ShellLineEnd)
	for _, way := range []Way{FromPipe, AsJudged} {
		for _, end := range []string{"", ShellPipe} {
			line := ShellLine(Job{Command: as("names its input"), Input: []byte(input), Way: way}, "") + end
			kit.Equal(t, line, strings.TrimSpace(typed(t, line)), fmt.Sprintf("%q", input))
		}
	}
}

func TestWordsThatCannotBeQuoted(t *testing.T) {
	for word, want := range map[string]bool{`C:\my dir\%x`: false, `a\"b`: false, `say "a b"`: false, "it's": true} {
		kit.Equal(t, word, CanQuote(word), want)
	}
}

func TestAStoredFileIsRedirected(t *testing.T) {
	job := Job{Command: []string{"./sol"}, Way: FromFile}
	kit.Equal(t, "the line", ShellLine(job, "t/1.in"), `.\sol < t\1.in`)
}
