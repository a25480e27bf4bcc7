package child

import (
	"fmt"
	"os/exec"
	"testing"

	"ttt4/testdata/kit"
)

func init() {
	systemActions["names its arguments"] = func(args []string) { fmt.Printf("%q", args) }
}

func TestQuotedWordsReachTheProgramWhole(t *testing.T) {
	words := []string{`C:\my dir\x`, `C:\my dir\`, "a&b|c", ""}
	line := Quote(as("names its arguments", words...)...)
	got, err := exec.Command("cmd", "/q", "/c", kit.WriteFile(t, t.TempDir(), "typed.bat", line)).Output()
	kit.Must(t, err)
	kit.Equal(t, line, string(got), fmt.Sprintf("%q", words))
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
