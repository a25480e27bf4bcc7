package child

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// adoptOrphans reaches the processes that leave the program's group: Linux hands
// each to this process when its parent dies. It returns a function to kill them.
func adoptOrphans(attributes *syscall.SysProcAttr) (kill func()) {
	const setChildSubreaper = 36
	syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0)
	attributes.Pdeathsig = syscall.SIGKILL // in case this process is killed outright
	return killOrphans
}

// killOrphans goes round again, since each one's children become orphans in turn.
func killOrphans() {
	for more := true; more; {
		more = false
		for _, pid := range children() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, err := syscall.Wait4(pid, nil, 0, nil)
				more = more || err == nil || err == syscall.EINTR
			}
		}
	}
}

func children() (pids []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, path := range lists {
		list, _ := os.ReadFile(path)
		for _, word := range strings.Fields(string(list)) {
			if pid, err := strconv.Atoi(word); err == nil && pid > 0 {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
