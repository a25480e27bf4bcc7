package child

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ttt4/testdata/kit"
)

// writeBatch makes a batch file in a folder of this name, and returns its path.
func writeBatch(t *testing.T, folder, name string, lines ...string) string {
	return kit.WriteFile(t, filepath.Join(t.TempDir(), folder), name, "@echo off\r\n"+strings.Join(lines, "\r\n")+"\r\n")
}

func TestABatchFileRunsInAnyFolder(t *testing.T) {
	for _, folder := range []string{"sol(1)", "C++,old", "a&b", "my sol", "plain"} {
		for _, name := range []string{"run.bat", "RUN.CMD"} {
			t.Run(folder+" "+name, func(t *testing.T) {
				path := writeBatch(t, folder, name, Quote(as("names its arguments")...)+" %1 %2", "exit /b 3")
				for _, program := range []string{filepath.ToSlash(path), strings.TrimSuffix(path, filepath.Ext(path))} {
					result := run(t, newJob([]string{program, "two words", "x"}))
					kit.Equal(t, program+": "+result.Stderr, string(result.Stdout), `["two words" "x"]`)
					kit.Equal(t, "its status", result.Status, "exit status 3")
				}
			})
		}
	}
}

// workIn makes a folder the current one for the rest of the test.
func workIn(t *testing.T, folder string) {
	before, err := os.Getwd()
	kit.Must(t, err)
	kit.Must(t, os.Chdir(folder))
	t.Cleanup(func() { kit.Must(t, os.Chdir(before)) })
}

func TestABatchFileIsGivenItsWholePath(t *testing.T) {
	path := writeBatch(t, "@sol", "run.bat", "echo %~0")
	workIn(t, filepath.Dir(filepath.Dir(path)))
	result := run(t, newJob([]string{"@sol/run.bat"}))
	kit.Equal(t, "its %0"+result.Stderr, strings.TrimSpace(string(result.Stdout)), path)
}

func TestABatchFileKeepsItsRelativePathIfTheWholeCannotBeQuoted(t *testing.T) {
	path := writeBatch(t, `100%\a&b`, "run.bat", "exit /b 3")
	workIn(t, filepath.Dir(filepath.Dir(path)))
	kit.Equal(t, "its status", run(t, newJob([]string{"a&b/run.bat"})).Status, "exit status 3")
}

func TestABatchFileIsFoundOnThePath(t *testing.T) {
	path := writeBatch(t, "a&b", "copies.bat", Quote(as("copies")...))
	t.Setenv("PATH", filepath.Dir(path)+";"+os.Getenv("PATH"))
	job := newJob([]string{"copies"})
	job.Input = []byte(kit.SampleBoards)
	kit.Equal(t, "its output", string(run(t, job).Stdout), kit.SampleBoards)
}

func TestABatchFileIsStoppedAtTheTimeLimit(t *testing.T) {
	job := newJob([]string{writeBatch(t, "a&b", "run.bat", Quote(as("hangs")...))})
	job.TimeLimit = time.Second
	kit.Equal(t, "its ending", run(t, job).Ending, TimedOut)
}
