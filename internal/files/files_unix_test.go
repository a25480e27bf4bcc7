//go:build unix

package files

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"ttt4/testdata/kit"
)

// Node.js gives its children sockets for their streams.
func TestOurOwnStreamMayBeASocket(t *testing.T) {
	for _, path := range []string{"/dev/stdout", "/dev/fd/1"} {
		ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
		kit.Must(t, err)
		ours, theirs := os.NewFile(uintptr(ends[0]), "ours"), os.NewFile(uintptr(ends[1]), "theirs")
		cmd := exec.Command(kit.Self(t), "-replace", path)
		cmd.Stdout = theirs
		kit.Must(t, cmd.Start())
		theirs.Close()
		got, err := io.ReadAll(ours)
		kit.Must(t, err)
		kit.Must(t, cmd.Wait())
		ours.Close()
		kit.Equal(t, "bytes", len(got), 1<<20+len("<nil>"))
	}
}
