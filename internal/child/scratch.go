package child

import (
	"cmp"
	"errors"
	"fmt"
	"os"
)

// scratch is a program's stdin and stdout as regular files. They lose their
// names before it starts, so nothing stays on disk however ttt4 ends.
type scratch struct {
	stdin, stdout *os.File
	written       *os.File // stdout again, with an offset of its own
}

func (s *scratch) open(input []byte) error {
	return cmp.Or(openNameless(input, &s.stdin), openNameless(nil, &s.stdout, &s.written))
}

// folderError is for a temporary folder that is missing or full.
func folderError(err error) error {
	const message = "cannot test: the temporary folder %s cannot hold the program's input and output: %v"
	return fmt.Errorf(message, os.TempDir(), cmp.Or(errors.Unwrap(err), err))
}

func (s *scratch) close() {
	s.stdin.Close()
	s.stdout.Close()
	s.written.Close()
}

func openNameless(content []byte, handles ...**os.File) error {
	file, err := os.CreateTemp("", "ttt4-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	err = cmp.Or(err, file.Close())
	for i := 0; i < len(handles) && err == nil; i++ {
		*handles[i], err = openRemovable(file.Name())
	}
	return err
}
