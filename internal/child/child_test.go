package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/testdata/kit"
)

// TestMain lets the test binary stand in for the programs below.
func TestMain(m *testing.M) {
	ServeLauncher()
	if len(os.Args) > 2 && os.Args[1] == "-as" {
		act(os.Args[2], os.Args[3:])
		return
	}
	m.Run()
}

func as(name string, args ...string) []string {
	self, _ := os.Executable()
	return append([]string{self, "-as", name}, args...)
}

func flood(out io.Writer) {
	for {
		fmt.Fprint(out, strings.Repeat("y\n", 1000))
	}
}

// systemActions holds the programs that only one system's tests need.
var systemActions = map[string]func(args []string){}

func act(name string, args []string) {
	switch name {
	case "copies":
		io.Copy(os.Stdout, os.Stdin)
	case "copies to stderr":
		fmt.Fprintln(os.Stderr, "first")
		io.Copy(os.Stderr, os.Stdin)
		fmt.Fprintln(os.Stderr, "last")
	case "fails":
		os.Exit(3)
	case "is killed":
		self, _ := os.FindProcess(os.Getpid())
		self.Kill()
	case "floods":
		flood(os.Stdout)
	case "floods stderr":
		flood(os.Stderr)
	case "closes and hangs":
		os.Stdout.Close()
		os.Stderr.Close()
		fallthrough
	case "hangs":
		time.Sleep(time.Hour)
	case "names its streams":
		in, _ := os.Stdin.Stat()
		out, _ := os.Stdout.Stat()
		fmt.Print("?")
		os.Stdout.Seek(0, io.SeekStart)
		fmt.Print(in.Mode().IsRegular(), out.Mode().IsRegular())
	case "takes 100 MB":
		fmt.Print(bytes.Count(bytes.Repeat([]byte{1}, int(100*MB)), []byte{1}))
		time.Sleep(100 * time.Millisecond) // Wine knows the peak only of a live process
	case "beats": // for as long as it lives, the file grows
		file, _ := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE, 0o666)
		for range 6_000 {
			file.WriteString(".")
			time.Sleep(10 * time.Millisecond)
		}
	case "leaves a stray":
		stray := append(args[2:], as("beats", args[0])...)
		if err := exec.Command(stray[0], stray[1:]...).Start(); err != nil {
			log.Fatal(err)
		}
		awaitFile(args[0])
		act(args[1], nil)
	case "supervises":
		Run(context.Background(), newJob(as("leaves a stray", args[0], "hangs")))
	default:
		if action, ok := systemActions[name]; ok {
			action(args)
		}
	}
}

func awaitFile(path string) {
	for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
		time.Sleep(10 * time.Millisecond)
	}
}

var largeInput = bytes.Repeat([]byte("input\n"), 1<<18)

func newJob(command []string) Job {
	return Job{Command: command, Input: largeInput, TimeLimit: time.Hour, MaxOutput: 1 << 22}
}

func run(t *testing.T, job Job) Result {
	t.Helper()
	result, err := Run(context.Background(), job)
	kit.Must(t, err)
	return result
}

func TestEndings(t *testing.T) {
	for name, want := range map[string]Ending{
		"ignores its input": Succeeded, "copies": Succeeded, "copies to stderr": Succeeded,
		"fails": Failed, "is killed": Failed, "floods": Flooded,
		"hangs": TimedOut, "closes and hangs": TimedOut, "floods stderr": TimedOut,
	} {
		for _, way := range []Way{AsJudged, FromPipe} {
			job := newJob(as(name))
			job.Way = way
			if want == TimedOut {
				job.TimeLimit = 100 * time.Millisecond
			}
			got := run(t, job)
			kit.Equal(t, name, got.Ending, want)
			kit.AtLeast(t, "room left for stderr", 65<<10-len(got.Stderr), 0)
			kit.AtLeast(t, "room left for stdout", job.MaxOutput-len(got.Stdout), 0)
			if name == "copies" {
				kit.Equal(t, "the copy", kit.Digest(string(got.Stdout)), kit.Digest(string(largeInput)))
			} else if name == "copies to stderr" {
				kit.Contains(t, got.Stderr, "first\ninput\n", "input\nlast\n")
				kit.Equal(t, "the size of stderr", got.StderrSize, Bytes(len("first\n")+len(largeInput)+len("last\n")))
			}
		}
	}
}

func TestEachWordRenewsTheLimitUpToACount(t *testing.T) {
	renewals := make(chan renewal, 1)
	out := &output{job: Job{Renewals: 3, MaxOutput: 100}, renewals: renewals}
	for _, step := range []struct {
		chunk string
		want  int
	}{{"Wi", 0}, {"n\n", 1}, {" \n", 0}, {"Win Lose\n", 1}, {"Draw\n", 0}} {
		out.Write([]byte(step.chunk))
		kit.Equal(t, "renewals after "+step.chunk, len(renewals), step.want)
		for len(renewals) > 0 {
			<-renewals
		}
	}
}

func TestARenewalStartsTheLimitAgain(t *testing.T) {
	for _, runsOut := range []bool{false, true} {
		timers, renewals, ended, result := make(chan chan time.Time), make(chan renewal), make(chan struct{}), make(chan bool)
		timer := func() <-chan time.Time { return <-timers }
		go func() { result <- outlasts(timer, renewals, ended) }()
		first, second := make(chan time.Time, 1), make(chan time.Time, 1)
		timers <- first
		renewals <- renewal{}
		first <- time.Time{}
		timers <- second
		if runsOut {
			second <- time.Time{}
		} else {
			close(ended)
		}
		kit.Equal(t, "whether its time ran out", <-result, runsOut)
	}
}

func setTemporaryFolder(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestStreamsAreFilesThatLeaveNoTrace(t *testing.T) {
	dir := t.TempDir()
	setTemporaryFolder(t, dir)
	kit.Equal(t, "regular files", string(run(t, newJob(as("names its streams"))).Stdout), "true true")
	kit.Equal(t, "files left", kit.Listing(t, dir), "")

	setTemporaryFolder(t, filepath.Join(dir, "missing"))
	_, err := Run(context.Background(), newJob(as("names its streams")))
	kit.Contains(t, fmt.Sprint(err), "the temporary folder "+filepath.Join(dir, "missing")+" cannot hold")
}

func TestThePeakIsTheProgramsOwn(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector's own memory would count")
	}
	ballast := bytes.Repeat([]byte{1}, int(200*MB))
	small, large := run(t, newJob(as("ignores its input"))), run(t, newJob(as("takes 100 MB")))
	runtime.KeepAlive(ballast)
	if grown := large.Peak - small.Peak; small.Peak > 50*MB || grown < 90*MB || grown > 110*MB {
		t.Errorf("peaks of %d MB and %d MB", small.Peak/MB, large.Peak/MB)
	}
}

func TestCPUTimeSurvivesATimeLimit(t *testing.T) {
	if runtime.GOOS == "windows" && os.Getenv("WINEPREFIX") != "" {
		t.Skip("Wine keeps no times for a job")
	}
	job := newJob(as("floods stderr"))
	job.TimeLimit = 300 * time.Millisecond
	kit.AtLeast(t, "CPU time", int(run(t, job).CPU), 1)
}

// checkDead waits for the beats to stop.
func checkDead(t *testing.T, beats string) {
	t.Helper()
	for range 25 {
		before := kit.ReadFile(t, beats)
		time.Sleep(200 * time.Millisecond)
		if kit.ReadFile(t, beats) == before {
			return
		}
	}
	t.Error("a process is still running")
}

func TestNothingIsLeftRunning(t *testing.T) {
	escapes := [][]string{nil}
	if _, err := exec.LookPath("setsid"); err == nil && runtime.GOOS == "linux" {
		escapes = append(escapes, []string{"setsid"})
	}
	for _, escape := range escapes {
		for _, then := range []string{"exits", "hangs"} {
			beats := filepath.Join(t.TempDir(), "beats")
			ctx, interrupt := context.WithCancel(context.Background())
			defer interrupt()
			if then == "hangs" {
				go func() { awaitFile(beats); interrupt() }()
			}
			got, err := Run(ctx, newJob(append(as("leaves a stray", beats, then), escape...)))
			if errors.Is(err, context.Canceled) != (then == "hangs") || got.Stderr != "" {
				t.Fatalf("%s: %v %s", then, err, got.Stderr)
			}
			checkDead(t, beats)
		}
	}
}

func TestKillingTheSupervisorKillsTheFamily(t *testing.T) {
	beats := filepath.Join(t.TempDir(), "beats")
	command := as("supervises", beats)
	supervisor := exec.Command(command[0], command[1:]...)
	kit.Must(t, supervisor.Start())
	awaitFile(beats)
	kit.Must(t, supervisor.Process.Kill())
	supervisor.Wait()
	checkDead(t, beats)
}
