package cli

import (
	"os"
	"syscall"
	"testing"
)

func TestColourIsSwitchedOn(t *testing.T) {
	kernel := syscall.NewLazyDLL("kernel32.dll")
	kernel.NewProc("AllocConsole").Call() // it fails harmlessly if there is one
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no console: ", err)
	}
	defer console.Close()
	const plainMode, colourMode = 0x3, 0x7
	kernel.NewProc("SetConsoleMode").Call(console.Fd(), plainMode)
	reported := showsColour(console)
	var mode uint32
	syscall.GetConsoleMode(syscall.Handle(console.Fd()), &mode)
	if !reported || mode != colourMode {
		t.Errorf("showsColour is %v, and the mode is %#x", reported, mode)
	}
}
