//go:build unix

package child

import (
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

// launcherVariable marks the launcher, and holds the stack limit.
const launcherVariable = "TTT4_LAUNCH"

// The launcher's extra files. It kills the program when the lifeline closes.
const lifelineFD, reportFD = 3, 4

// StackLimit is what programs get: 512 MB, or as much as the system allows.
func StackLimit() Bytes {
	var limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_STACK, &limit)
	return Bytes(min(uint64(512*MB), uint64(limit.Max)))
}

// supervise runs cmd to its end, and fills in what the system knows of the run.
func supervise(cmd *exec.Cmd, job Job) (result Result, err error) {
	self, selfErr := os.Executable()
	lifeline, held, lifelineErr := os.Pipe()
	report, reportEnd, reportErr := os.Pipe()
	for _, file := range [...]*os.File{lifeline, held, report, reportEnd} {
		defer file.Close()
	}
	if err := errors.Join(selfErr, lifelineErr, reportErr); err != nil {
		return result, err
	}
	stack := StackLimit()
	if job.AsTyped {
		stack = 0
	}
	cmd.Path, cmd.Args = self, append([]string{self}, cmd.Args...)
	cmd.Env = append(os.Environ(), fmt.Sprint(launcherVariable, "=", stack))
	cmd.ExtraFiles, cmd.Cancel = []*os.File{lifeline, reportEnd}, held.Close
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C is for this process to handle
	runErr := cmd.Run()
	reportEnd.Close()

	var startErr syscall.Errno
	_, err = fmt.Fscanf(report, "%d %d %q %d %d", &startErr, &result.Ending, &result.Status, &result.CPU, &result.Peak)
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
	fmt.Sscan(setting, &limit.Cur)
	if limit.Cur > usual {
		syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
	}

	result, err := launch(os.Args[1:])
	var startErr syscall.Errno
	if err != nil && !errors.As(err, &startErr) {
		startErr = syscall.ENOENT
	}
	fmt.Fprintf(os.NewFile(reportFD, ""), "%d %d %q %d %d", startErr, result.Ending, result.Status, result.CPU, result.Peak)
	os.Exit(0)
}

func launch(command []string) (result Result, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), StopSignals()...)
	go func() {
		os.NewFile(lifelineFD, "").Read(make([]byte, 1))
		stop()
	}()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killOrphans := adoptOrphans(cmd.SysProcAttr)
	err = cmd.Run()
	if cmd.ProcessState == nil {
		return result, err
	}
	// The last stage of a shell's pipeline may still be writing.
	group := -cmd.Process.Pid
	for start := time.Now(); ctx.Err() == nil && time.Since(start) < strayGrace && syscall.Kill(group, 0) == nil; {
		syscall.Wait4(group, nil, syscall.WNOHANG, nil)
		time.Sleep(time.Millisecond)
	}
	syscall.Kill(group, syscall.SIGKILL)
	killOrphans()

	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	result = Result{Status: cmd.ProcessState.String(), Peak: Bytes(usage.Maxrss)}
	result.CPU = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	if runtime.GOOS != "darwin" {
		result.Peak *= 1024
	}
	if !cmd.ProcessState.Success() {
		result.Ending = Failed
	}
	return result, nil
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
