//go:build unix && !linux

package child

import "syscall"

// adoptOrphans does nothing here: a process that leaves the group is out of reach.
func adoptOrphans(*syscall.SysProcAttr) (kill func()) { return func() {} }
