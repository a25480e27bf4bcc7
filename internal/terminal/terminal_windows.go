package terminal

import (
	"os"
	"syscall"
)

// Is reports whether file is a console.
func Is(file *os.File) bool {
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) == nil
}

// HasColour reports whether file is a console, and colour codes could be switched on.
func HasColour(file *os.File) bool {
	const virtualTerminalProcessing = 0x4
	var mode uint32
	if syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) != nil {
		return false
	}
	ok, _, _ := syscall.NewLazyDLL("kernel32.dll").NewProc("SetConsoleMode").Call(file.Fd(), uintptr(mode|virtualTerminalProcessing))
	return ok != 0
}

// EndOfInput is what a person types to end the input.
const EndOfInput = "Ctrl-Z"
