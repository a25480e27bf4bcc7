//go:build unix

package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// The program is started by a fresh copy of this one, the launcher, because a
// child's peak memory is never reported below its parent's. The launcher also
// sets the stack limit, and outlives this process for long enough to clean up.
// It keeps the time too, so that neither its own start nor a Ctrl-Z counts.

// launcherVariable marks the launcher, and holds the limits on stack and time.
const launcherVariable = "TTT4_LAUNCH"

// The launcher's extra files. A byte on the lifeline is a renewal, and its
// closing kills the program.
const lifelineFD, reportFD = 3, 4

const reportFormat = "%d %d %q %d %d %d"

// stackLimit is what programs get: 512 MB, or as much as the system allows.
func stackLimit() Bytes {
	var limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_STACK, &limit)
	return Bytes(min(uint64(512*MB), uint64(limit.Max)))
}

// supervise runs cmd to its end, and fills in what the system knows of the run.
func supervise(cmd *exec.Cmd, job Job, renewals <-chan renewal) (result Result, err error) {
	self, selfErr := os.Executable()
	lifeline, held, lifelineErr := os.Pipe()
	report, reportEnd, reportErr := os.Pipe()
	for _, file := range [...]*os.File{lifeline, held, report, reportEnd} {
		defer file.Close()
	}
	if err := errors.Join(selfErr, lifelineErr, reportErr); err != nil {
		return result, err
	}
	stack := stackLimit()
	if job.Way != AsJudged {
		stack = 0
	}
	cmd.Path, cmd.Args = self, append([]string{self}, cmd.Args...)
	cmd.Env = append(os.Environ(), fmt.Sprintf("%s=%d %d", launcherVariable, stack, job.TimeLimit))
	cmd.ExtraFiles, cmd.Cancel = []*os.File{lifeline, reportEnd}, held.Close
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C is for this process to handle
	go func() {
		for range renewals {
			held.Write([]byte{0})
		}
	}()
	runErr := cmd.Run()
	reportEnd.Close()

	var startErr syscall.Errno
	_, err = fmt.Fscanf(report, reportFormat,
		&startErr, &result.Ending, &result.Status, &result.Wall, &result.CPU, &result.Peak)
	if err != nil {
		return result, fmt.Errorf("its launcher failed: %v", runErr)
	} else if startErr != 0 {
		return result, startErr
	}
	return result, nil
}

// ServeLauncher must be the first call of main. In a launcher it never returns.
func ServeLauncher() {
	setting := os.Getenv(launcherVariable)
	if setting == "" {
		return
	}
	os.Unsetenv(launcherVariable)
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(reportFD)
	var limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_STACK, &limit)
	usual := limit.Cur
	var timeLimit time.Duration
	fmt.Sscan(setting, &limit.Cur, &timeLimit)
	if limit.Cur > usual {
		syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
	}

	result, err := launch(os.Args[1:], timeLimit)
	var startErr syscall.Errno
	if err != nil && !errors.As(err, &startErr) {
		startErr = syscall.ENOENT
	}
	fmt.Fprintf(os.NewFile(reportFD, ""), reportFormat,
		startErr, result.Ending, result.Status, result.Wall, result.CPU, result.Peak)
	os.Exit(0)
}

func launch(command []string, limit time.Duration) (Result, error) {
	ctx, stop := signal.NotifyContext(context.Background(), StopSignals()...)
	renewals := make(chan renewal, 1)
	go func() {
		defer stop()
		lifeline := bufio.NewScanner(os.NewFile(lifelineFD, ""))
		lifeline.Split(bufio.ScanBytes)
		for lifeline.Scan() {
			renewals <- renewal{}
		}
	}()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killOrphans := adoptOrphans(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	result := await(cmd.Process, func() { cmd.Wait() }, limit, renewals)
	result.noteExit(cmd.ProcessState)
	group := -cmd.Process.Pid
	if ctx.Err() == nil && result.Ending != TimedOut {
		awaitStrays(group)
	}
	syscall.Kill(group, syscall.SIGKILL)
	killOrphans()

	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	result.Peak = Bytes(usage.Maxrss)
	result.CPU = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	if runtime.GOOS != "darwin" {
		result.Peak *= 1024
	}
	return result, nil
}

// awaitStrays is for the last stage of a shell's pipeline, which may still be writing.
func awaitStrays(group int) {
	for start := time.Now(); time.Since(start) < strayGrace && syscall.Kill(group, 0) == nil; {
		syscall.Wait4(group, nil, syscall.WNOHANG, nil)
		time.Sleep(time.Millisecond)
	}
}

// StopSignals is the signals that should end the context given to Run.
func StopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

func openRemovable(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDWR, 0) }
