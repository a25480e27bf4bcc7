//go:build !windows

// Package terminal tells a terminal from a file, a pipe or another device.
package terminal

import "os"

// Is reports whether file is a terminal. Asking the kernel would need package
// unsafe, so any character device counts but those that people redirect to.
func Is(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	for _, name := range []string{"null", "zero", "full", "random", "urandom"} {
		if device, err := os.Stat("/dev/" + name); err == nil && os.SameFile(info, device) {
			return false
		}
	}
	return true
}

// HasColour reports whether file is a terminal that understands colour codes.
func HasColour(file *os.File) bool { return Is(file) && os.Getenv("TERM") != "dumb" }

// EndOfInput is what a person types to end the input.
const EndOfInput = "Ctrl-D"
