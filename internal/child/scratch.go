package child

import (
	"errors"
	"os"
)

// scratch is a program's stdin and stdout as regular files. They lose their
// names before it starts, so nothing stays on disk however ttt4 ends.
type scratch struct {
	stdin, stdout *os.File
	written       *os.File // stdout again, with an offset of its own
}

func (s *scratch) open(input []byte) error {
	return errors.Join(openNameless(input, &s.stdin), openNameless(nil, &s.stdout, &s.written))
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
	err = errors.Join(err, file.Close())
	for i := 0; i < len(handles) && err == nil; i++ {
		*handles[i], err = openRemovable(file.Name())
	}
	return err
}
