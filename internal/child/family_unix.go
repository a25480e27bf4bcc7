//go:build unix

package child

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// startFamily starts cmd in a process group of its own, and returns a function
// that kills all that it started.
func startFamily(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killOrphans := adoptOrphans(cmd.SysProcAttr)
	return func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		killOrphans()
	}, cmd.Start()
}

// StopSignals is the signals that should end the context given to Run. Those
// from a terminal do not reach the program's group by themselves.
func StopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}
