package cli

import (
	"os"
	"syscall"
)

// isTerminal reports whether file is a console.
func isTerminal(file *os.File) bool {
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) == nil
}

// showsColour reports whether file is a console, and colour codes could be switched on.
func showsColour(file *os.File) bool {
	const virtualTerminalProcessing = 0x4
	var mode uint32
	if syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) != nil {
		return false
	}
	setMode := syscall.NewLazyDLL("kernel32.dll").NewProc("SetConsoleMode")
	ok, _, _ := setMode.Call(file.Fd(), uintptr(mode|virtualTerminalProcessing))
	return ok != 0
}

// endOfInput is what a person types to end the input.
const endOfInput = "Ctrl-Z"
