//go:build unix

package child

import (
	"os/exec"
	"testing"

	"ttt4/testdata/kit"
)

func TestTheFileFormWorksInACautiousShell(t *testing.T) {
	dir := t.TempDir()
	setTemporaryFolder(t, dir)
	line := ShellLine(Job{Command: []string{"cat"}, Input: []byte(kit.EmptyBoard)}, "")
	for _, habit := range []string{"set -o noclobber", "alias rm='rm -i'"} {
		got, err := exec.Command("sh", "-c", habit+"\n"+line).CombinedOutput()
		kit.Must(t, err)
		kit.Equal(t, habit, string(got), kit.EmptyBoard)
		kit.Equal(t, "files left", kit.Listing(t, dir), "")
	}
}

func TestCRLFIsSpelledOut(t *testing.T) {
	line := ShellLine(Job{Command: []string{"cat"}, Input: []byte("X___\r\n"), Way: FromPipe}, "")
	kit.Equal(t, "the line", line, `printf 'X___\r\n' | cat`)
}
