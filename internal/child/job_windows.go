package child

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel = syscall.NewLazyDLL("kernel32.dll")
	ntdll  = syscall.NewLazyDLL("ntdll.dll")
)

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
type jobLimits struct {
	_     [2]int64
	flags uint32
	_     [15]uintptr
}

// jobAccounts is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in 100 ns.
type jobAccounts struct {
	user, kernel, _, _ int64
	_, _, active, _    uint32
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_, _ uint32
	peak uintptr
	_    [7]uintptr
}

// supervise runs cmd to its end, and fills in what the system knows of the run.
// A job object holds all that it starts, and kills them when its handle closes,
// as it does however this process ends.
func supervise(cmd *exec.Cmd, _ Job) (result Result, err error) {
	const (
		basicAccounting, extendedLimits = 1, 9
		killOnClose, noCrashDialog      = 0x2000, 0x400
		suspended, allAccess            = 0x4, 0x1F0FFF
	)
	job, _, err := kernel.NewProc("CreateJobObjectW").Call(0, 0)
	if job == 0 {
		return result, err
	}
	defer syscall.CloseHandle(syscall.Handle(job))
	limits := jobLimits{flags: killOnClose | noCrashDialog}
	kernel.NewProc("SetInformationJobObject").Call(job, extendedLimits, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits))

	// It starts nothing until it is in the job, and its own group does not get Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: suspended | syscall.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return result, err
	}
	process, err := syscall.OpenProcess(allAccess, false, uint32(cmd.Process.Pid))
	if err != nil {
		cmd.Process.Kill()
		cmd.Wait()
		return result, err
	}
	defer syscall.CloseHandle(process)
	kernel.NewProc("AssignProcessToJobObject").Call(job, uintptr(process))
	ntdll.NewProc("NtResumeProcess").Call(uintptr(process))
	syscall.WaitForSingleObject(process, syscall.INFINITE)

	accounts := jobAccounts{active: 1}
	for start := time.Now(); accounts.active > 0 && time.Since(start) < strayGrace; time.Sleep(time.Millisecond) {
		kernel.NewProc("QueryInformationJobObject").Call(job, basicAccounting, uintptr(unsafe.Pointer(&accounts)), unsafe.Sizeof(accounts), 0)
	}
	kernel.NewProc("TerminateJobObject").Call(job, 1)
	var memory memoryCounters
	kernel.NewProc("K32GetProcessMemoryInfo").Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), unsafe.Sizeof(memory))
	err = cmd.Wait()
	if cmd.ProcessState == nil {
		return result, err
	}
	result = Result{Status: cmd.ProcessState.String(), Peak: Bytes(memory.peak)}
	result.CPU = 100 * time.Duration(accounts.user+accounts.kernel)
	if !cmd.ProcessState.Success() {
		result.Ending = Failed
	}
	return result, nil
}

// ServeLauncher does nothing: Windows needs no launcher.
func ServeLauncher() {}

// StopSignals is the signals that should end the context given to Run.
func StopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// openRemovable opens a file so that it can be removed while it is open.
func openRemovable(path string) (*os.File, error) {
	name, _ := syscall.UTF16PtrFromString(path)
	const sharing = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ|syscall.GENERIC_WRITE, sharing, nil, syscall.OPEN_EXISTING, 0, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}
