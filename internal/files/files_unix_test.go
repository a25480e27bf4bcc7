//go:build unix

package files

import (
	"errors"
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

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	dir, err := os.MkdirTemp("", "ttt4-test-")
	kit.Must(t, err)
	defer os.RemoveAll(dir)
	self, path := kit.WriteFile(t, dir, "self", kit.ReadFile(t, kit.Self(t))), kit.WriteFile(t, dir, "kept", "old")
	kit.Must(t, errors.Join(os.Chmod(dir, 0o777), os.Chmod(self, 0o755), os.Chmod(path, 0o444)))
	cmd := exec.Command(self, "-replace", path)
	if os.Geteuid() == 0 { // root may write any file
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	out, err := cmd.Output()
	kit.Must(t, err)
	kit.Contains(t, string(out), "kept: permission denied")
	kit.Equal(t, "content", kit.ReadFile(t, path), "old")
}
