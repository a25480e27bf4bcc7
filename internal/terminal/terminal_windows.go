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

// HasColour reports whether file is a console that understands colour codes.
func HasColour(file *os.File) bool {
	const virtualTerminalProcessing = 0x4
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) == nil && mode&virtualTerminalProcessing != 0
}

// EndOfInput is what a person types to end the input.
const EndOfInput = "Ctrl-Z"
