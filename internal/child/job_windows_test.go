package child

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"ttt4/testdata/kit"
)

func init() {
	systemActions["dozes"] = func(args []string) {
		os.WriteFile(args[0], nil, 0o666)
		time.Sleep(time.Second)
		fmt.Print("it woke up")
	}
	systemActions["sits through Ctrl-C"] = func(args []string) {
		kernel.NewProc("SetConsoleCtrlHandler").Call(0, 0) // in case it was started deaf
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, StopSignals()...)
		go func() {
			awaitFile(args[0])
			kernel.NewProc("GenerateConsoleCtrlEvent").Call(syscall.CTRL_C_EVENT, 0)
		}()
		result, _ := Run(context.Background(), newJob(as("dozes", args[0])))
		os.WriteFile(args[0], fmt.Append(nil, len(interrupts), " interrupt, ", string(result.Stdout)), 0o666)
	}
}

func TestJobLimitsHaveTheSizeThatWindowsWants(t *testing.T) {
	sizes := map[uintptr]uintptr{4: 112, 8: 144}
	kit.Equal(t, "bytes", unsafe.Sizeof(jobLimits{}), sizes[unsafe.Sizeof(uintptr(0))])
}

// A program that died of Ctrl-C before ttt4 saw it would be blamed for a crash.
func TestCtrlCDoesNotReachTheProgram(t *testing.T) {
	const newConsole = 0x08000000 // one without a window
	outcome := filepath.Join(t.TempDir(), "outcome")
	command := as("sits through Ctrl-C", outcome)
	cmd := exec.Command(command[0], command[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: newConsole}
	kit.Must(t, cmd.Run())
	kit.Equal(t, "outcome", kit.ReadFile(t, outcome), "1 interrupt, it woke up")
}
