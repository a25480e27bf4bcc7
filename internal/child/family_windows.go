package child

import (
	"os"
	"os/exec"
	"syscall"
)

// startFamily starts cmd in a job object, and returns a function that kills all
// that it started.
func startFamily(cmd *exec.Cmd) (kill func(), err error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	const setQuota = 0x0100
	kernel := syscall.NewLazyDLL("kernel32.dll")
	job, _, _ := kernel.NewProc("CreateJobObjectW").Call(0, 0)
	// This fails for a program that has already ended, which is no error.
	if process, err := syscall.OpenProcess(setQuota|syscall.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid)); err == nil {
		kernel.NewProc("AssignProcessToJobObject").Call(job, uintptr(process))
		syscall.CloseHandle(process)
	}
	return func() {
		kernel.NewProc("TerminateJobObject").Call(job, 1)
		syscall.CloseHandle(syscall.Handle(job))
	}, nil
}

// StopSignals is the signals that should end the context given to Run.
func StopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }
