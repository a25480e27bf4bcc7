package files

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

// TestMain lets the test binary write a large file under a limit on file sizes.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "-replace" {
		fmt.Print(Replace(os.Args[2], make([]byte, 1<<20)))
		return
	}
	m.Run()
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	kit.NeedsUnix(t)
	dir := t.TempDir()
	path := kit.WriteFile(t, dir, "kept", "old")
	out, err := exec.Command("sh", "-c", `ulimit -f 8; "$0" -replace "$1"`, kit.Self(t), path).Output()
	kit.Must(t, err)
	kit.Contains(t, string(out), "kept: file too large; nothing was written")
	kit.Equal(t, "content", kit.ReadFile(t, path), "old")
	kit.Equal(t, "files", kit.Listing(t, dir), "kept")
}

func TestReplace(t *testing.T) {
	dir := t.TempDir()
	for _, content := range []string{"first", "2nd"} {
		kit.Must(t, Replace(filepath.Join(dir, "a"), []byte(content)))
		kit.Equal(t, "content", kit.ReadFile(t, filepath.Join(dir, "a")), content)
	}
	kit.Equal(t, "files", kit.Listing(t, dir), "a")
}

func TestReplaceKeepsLinksModesAndDevices(t *testing.T) {
	kit.NeedsUnix(t)
	dir := t.TempDir()
	target, link := kit.WriteFile(t, dir, "target", "old"), filepath.Join(dir, "link")
	kit.Must(t, os.Chmod(target, 0o662))
	kit.Must(t, os.Symlink(target, link))
	kit.Must(t, Replace(link, []byte("new")))
	kit.Equal(t, "content", kit.ReadFile(t, target), "new")
	info, err := os.Stat(target)
	kit.Must(t, err)
	kit.Equal(t, "mode", info.Mode(), 0o662)

	kit.Must(t, os.Remove(target))
	kit.Must(t, Replace(link, []byte("made")))
	kit.Equal(t, "the file that a link named", kit.ReadFile(t, target), "made")

	pipe := filepath.Join(dir, "pipe")
	kit.Must(t, exec.Command("mkfifo", pipe).Run())
	go Replace(pipe, []byte("through"))
	kit.Equal(t, "what a FIFO gives", kit.ReadFile(t, pipe), "through")
}

func TestCreateWritesAllOrNone(t *testing.T) {
	// The first cannot be written, and the second cannot be given its name.
	for _, bad := range []string{"missing/b", strings.Repeat("b", 300)} {
		dir := t.TempDir()
		good := File{filepath.Join(dir, "a"), []byte("a")}
		kit.Contains(t, fmt.Sprint(Create(dir, good, File{filepath.Join(dir, bad), nil})), "nothing was written")
		kit.Equal(t, "files", kit.Listing(t, dir), "")
		kit.Must(t, Create(dir, good))
		kit.Equal(t, "files after a retry", kit.Listing(t, dir), "a")
	}
}

func TestTheNameOfAStreamIsNoRegularFile(t *testing.T) {
	kit.NeedsUnix(t)
	file, err := os.Open(kit.WriteFile(t, t.TempDir(), "a", "text"))
	kit.Must(t, err)
	defer file.Close()
	kit.Equal(t, "by its path", IsRegular(file.Name()), true)
	kit.Equal(t, "by its descriptor", IsRegular(fmt.Sprint("/dev/fd/", file.Fd())), false)
}

type madeUpInfo struct {
	fs.FileInfo
	mode fs.FileMode
}

func (info madeUpInfo) Mode() fs.FileMode { return info.mode }

func TestAFileWithAReparsePointIsNotSpecial(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0: false, fs.ModeIrregular: false,
		fs.ModeDir: true, fs.ModeDir | fs.ModeIrregular: true, fs.ModeNamedPipe: true, fs.ModeSocket: true,
		fs.ModeDevice: true, fs.ModeDevice | fs.ModeCharDevice: true,
	} {
		kit.Equal(t, mode.String(), IsSpecial(madeUpInfo{mode: mode | 0o666}), want)
	}
}

type zeros struct{}

func (zeros) Read(buffer []byte) (int, error) {
	clear(buffer)
	return len(buffer), nil
}

func TestAStreamIsReadUpTo256MB(t *testing.T) {
	kit.SkipIfShort(t)
	content, err := ReadAll("<stdin>", io.LimitReader(zeros{}, 256<<20))
	kit.Must(t, err)
	kit.Equal(t, "bytes read", len(content), 256<<20)

	longer := &io.LimitedReader{R: zeros{}, N: 257 << 20}
	_, err = ReadAll("<stdin>", longer)
	kit.Equal(t, "the error", fmt.Sprint(err), "<stdin>: the file is over the limit of 256 MB")
	kit.Equal(t, "bytes left unread", longer.N, 1<<20-1)
}
