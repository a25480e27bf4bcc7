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
	getMemoryInfo = kernel.NewProc("K32GetProcessMemoryInfo")
)

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
type jobLimits struct {
	_     [2]int64
	flags uint32
	_     [15]uintptr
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
	syscall.NewLazyDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process))

	// Only the first process can be asked for its peak once it has ended.
	for lastSeen, count := time.Now(), uint32(1); count > 0 && time.Since(lastSeen) < strayGrace; {
		var peak Bytes
		count, peak = survey(job)
		result.Peak = max(result.Peak, peak)
		if event, _ := syscall.WaitForSingleObject(process, uint32(pollEvery.Milliseconds())); event == syscall.WAIT_TIMEOUT {
			lastSeen = time.Now()
		}
	}
	kernel.NewProc("TerminateJobObject").Call(job, 1)
	err = cmd.Wait()
	if cmd.ProcessState == nil {
		return result, err
	}
	var accounts [6]time.Duration // user and kernel time come first, in units of 100 ns
	queryJob.Call(job, basicAccounting, uintptr(unsafe.Pointer(&accounts)), unsafe.Sizeof(accounts), 0)
	result.Status, result.CPU, result.Peak = cmd.ProcessState.String(), 100*(accounts[0]+accounts[1]), max(result.Peak, peakOf(process))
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
