//go:build unix

package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shellJob(script string, read func(io.Reader, func())) Job {
	return Job{
		Command: []string{"sh", "-c", script}, Stdin: strings.NewReader(strings.Repeat("input\n", 1<<18)),
		TimeLimit: time.Hour, MaxOutput: 1 << 22, Read: read,
	}
}

func TestEndings(t *testing.T) {
	for script, want := range map[string]Ending{
		"true": Succeeded, "cat": Succeeded, "sort": Succeeded, "cat >&2": Succeeded,
		"exit 3": Failed, "kill -SEGV $$": Failed, "yes": Flooded,
		"sleep 1000": TimedOut, "exec >&- 2>&-; sleep 1000": TimedOut, "yes >&2": TimedOut,
	} {
		job := shellJob(script, func(io.Reader, func()) {})
		if want == TimedOut {
			job.TimeLimit = 100 * time.Millisecond
		}
		if got, err := Run(context.Background(), job); err != nil || got.Ending != want || len(got.StderrEnd) > 2<<10 {
			t.Errorf("%s: ending %d, %d bytes of stderr, %v", script, got.Ending, len(got.StderrEnd), err)
		}
	}
}

func TestRestartingTheClockKeepsAProgramAlive(t *testing.T) {
	job := shellJob("for i in 1 2 3 4 5 6 7 8 9 10 11 12; do sleep 0.1; echo; done", func(stdout io.Reader, restartClock func()) {
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			restartClock()
		}
	})
	job.TimeLimit = time.Second
	if got, err := Run(context.Background(), job); err != nil || got.Ending != Succeeded {
		t.Errorf("%+v, %v", got, err)
	}
}

// Each script prints the id of a process that it leaves behind.
func TestNothingIsLeftRunning(t *testing.T) {
	strays := []string{"sleep 1000 & echo $!"}
	if runtime.GOOS == "linux" {
		strays = append(strays, `setsid sh -c 'sleep 1000 & echo $!'`)
	}
	for _, stray := range strays {
		for _, interrupt := range []bool{false, true} {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			var pid int
			script := stray
			if interrupt {
				script += "; sleep 1000"
			}
			_, err := Run(ctx, shellJob(script, func(stdout io.Reader, _ func()) {
				if fmt.Fscan(stdout, &pid); interrupt {
					cancel()
				}
			}))
			if errors.Is(err, context.Canceled) != interrupt || pid == 0 {
				t.Fatalf("%s: process %d, %v", script, pid, err)
			}
			if alive(pid) {
				t.Errorf("%s: process %d is still running", script, pid)
			}
		}
	}
}

// alive allows for systems where a killed orphan is reaped a little later.
func alive(pid int) bool {
	for range 50 {
		if syscall.Kill(pid, 0) != nil {
			return false
		}
		time.Sleep(100 * time.Millisecond)
	}
	return true
}
