// Package kit holds what the tests of several packages share.
package kit

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"ttt4/internal/cli"
)

// Result is all that a run of ttt4 shows.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// Exit is the result of a run that prints nothing.
func Exit(code int) Result { return Result{Code: code} }

// Shows is a result with its output.
func Shows(code int, stdout, stderr string) Result { return Result{code, stdout, stderr} }

// Run runs a command line in this process.
func Run(program cli.Program, stdin io.Reader, args ...string) Result {
	var stdout, stderr strings.Builder
	code := program.Run(cli.NewConsole(stdin, &stdout, &stderr), args)
	return Result{int(code), stdout.String(), stderr.String()}
}

// Equal ends the test unless got is want.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// AtLeast ends the test if got is below least.
func AtLeast(t testing.TB, what string, got, least int) {
	t.Helper()
	if got < least {
		t.Fatalf("%s: got %d, want %d or more", what, got, least)
	}
}

// Contains ends the test unless got holds every part.
func Contains(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("no %q in:\n%s", part, got)
		}
	}
}

// Lacks ends the test if got holds any of the parts.
func Lacks(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Fatalf("%q in:\n%s", part, got)
		}
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// SkipIfShort is for the tests that take seconds.
func SkipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
}

// NeedsUnix is for the tests that use a POSIX shell or special files.
func NeedsUnix(t testing.TB) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX system")
	}
}

// Digest is the SHA-256 of s.
func Digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// UTF16 is ASCII text as the > of Windows PowerShell writes it.
func UTF16(s string) string {
	wide := make([]byte, 2*len(s))
	for i := range len(s) {
		wide[2*i] = s[i]
	}
	return "\xFF\xFE" + string(wide)
}

// ToUTF16 takes any text, and adds no byte order mark.
func ToUTF16(s string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// ReadFile is the content of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// WriteFile writes a file below dir and returns its path.
func WriteFile(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// Glob ends the test if nothing matches.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return paths
}

// Listing is the names in a folder, with spaces between.
func Listing(t testing.TB, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	Must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

// Self is the path of the test binary.
func Self(t testing.TB) string {
	self, err := os.Executable()
	Must(t, err)
	return self
}

// Build compiles a package and returns the path of the binary.
func Build(t testing.TB, pkg, name string) string {
	path := filepath.Join(t.TempDir(), name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	out, err := exec.Command("go", "build", "-o", path, pkg).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// Endless repeats its text for ever, and counts the bytes that were read.
type Endless struct {
	Text  string
	Count int
}

func (e *Endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = e.Text[(e.Count+i)%len(e.Text)]
	}
	e.Count += len(buffer)
	return len(buffer), nil
}

// RunAtTopLevel runs an internal package's tests where testdata is. A package
// that fuzzes cannot use it: its workers would start there and move again.
func RunAtTopLevel(m *testing.M) {
	if err := os.Chdir("../.."); err != nil {
		panic(err)
	}
	m.Run()
}
