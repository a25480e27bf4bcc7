//go:build !windows

package cli

import "os"

// isTerminal reports whether file is a terminal. Asking the kernel would need package
// unsafe, so any character device counts but those that people redirect to.
func isTerminal(file *os.File) bool {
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

// showsColour reports whether file is a terminal that understands colour codes.
func showsColour(file *os.File) bool { return isTerminal(file) && os.Getenv("TERM") != "dumb" }

// endOfInput is what a person types to end the input.
const endOfInput = "Ctrl-D"
