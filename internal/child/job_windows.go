package child

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel        = syscall.NewLazyDLL("kernel32.dll")
	queryJob      = kernel.NewProc("QueryInformationJobObject")
	setJob        = kernel.NewProc("SetInformationJobObject")
	getMemoryInfo = kernel.NewProc("K32GetProcessMemoryInfo")
)

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which takes 144 bytes in a
// 64-bit program and 112 in a 32-bit one.
type jobLimits struct {
	_     [16]byte
	flags uint32
	_     [60]byte
	_     [8]uintptr
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_, _ uint32
	peak uintptr
	_    [7]uintptr
}

func peakOf(process syscall.Handle) Bytes {
	var memory memoryCounters
	getMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), unsafe.Sizeof(memory))
	return Bytes(memory.peak)
}

// survey counts the processes in a job, and finds their highest peak.
func survey(job uintptr) (count uint32, peak Bytes) {
	const processList, queryLimited = 3, 0x1000
	var list struct {
		_, count uint32
		ids      [64]uintptr
	}
	queryJob.Call(job, processList, uintptr(unsafe.Pointer(&list)), unsafe.Sizeof(list), 0)
	for _, id := range list.ids[:list.count] {
		if process, err := syscall.OpenProcess(queryLimited, false, uint32(id)); err == nil {
			peak = max(peak, peakOf(process))
			syscall.CloseHandle(process)
		}
	}
	return list.count, peak
}

// supervise runs cmd to its end, and fills in what the system knows of the run.
// A job object holds all that it starts, and kills them when its handle closes,
// as it does however this process ends.
func supervise(cmd *exec.Cmd, job Job, renewals <-chan renewal) (result Result, err error) {
	const (
		basicAccounting, extendedLimits = 1, 9
		killOnClose, noCrashDialog      = 0x2000, 0x400
		suspended, allAccess            = 0x4, 0x1F0FFF
	)
	family, _, err := kernel.NewProc("CreateJobObjectW").Call(0, 0)
	if family == 0 {
		return result, err
	}
	defer syscall.CloseHandle(syscall.Handle(family))
	limits := jobLimits{flags: killOnClose | noCrashDialog}
	setJob.Call(family, extendedLimits, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits))

	// It starts nothing until it is in the job, and its own group does not get Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: suspended | syscall.CREATE_NEW_PROCESS_GROUP}
	quoteIfBatchFile(cmd)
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
	kernel.NewProc("AssignProcessToJobObject").Call(family, uintptr(process))
	syscall.NewLazyDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process))

	// Only the first process can be asked for its peak once it has ended.
	var peak Bytes
	watch := func() {
		for event := uint32(syscall.WAIT_TIMEOUT); event == syscall.WAIT_TIMEOUT; {
			_, now := survey(family)
			peak = max(peak, now)
			event, _ = syscall.WaitForSingleObject(process, uint32(pollEvery.Milliseconds()))
		}
	}
	result = await(cmd.Process, watch, job.TimeLimit, renewals)
	for start, strays := time.Now(), uint32(1); strays > 0 && time.Since(start) < strayGrace; {
		time.Sleep(time.Millisecond)
		strays, _ = survey(family)
	}
	kernel.NewProc("TerminateJobObject").Call(family, 1)
	err = cmd.Wait()
	if cmd.ProcessState == nil {
		return result, err
	}
	result.noteExit(cmd.ProcessState)
	var accounts [6]time.Duration // user and kernel time come first, in units of 100 ns
	queryJob.Call(family, basicAccounting, uintptr(unsafe.Pointer(&accounts)), unsafe.Sizeof(accounts), 0)
	result.CPU, result.Peak = 100*(accounts[0]+accounts[1]), max(peak, peakOf(process))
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
	const access = syscall.GENERIC_READ | syscall.GENERIC_WRITE
	handle, err := syscall.CreateFile(name, access, sharing, nil, syscall.OPEN_EXISTING, 0, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}
