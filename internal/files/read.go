package files

import (
	"fmt"
	"io"
	"os"
)

// mostRead is the limit on a file that is held in memory. All regular boards take 69 MB.
const mostRead = 256 << 20

// ReadRegular reads a whole file. It refuses a named pipe: opening one can wait for ever, even after Ctrl-C.
func ReadRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && IsSpecial(info) {
		return nil, fmt.Errorf("%s: not a regular file", path)
	} else if err == nil && info.Size() > mostRead {
		return nil, tooLarge(path)
	}
	return os.ReadFile(path)
}

// ReadAll is for an open file that may be a stream, whose size shows only as it is read.
func ReadAll(path string, source io.Reader) ([]byte, error) {
	if IsRegular(path) {
		return ReadRegular(path)
	}
	content, err := io.ReadAll(io.LimitReader(source, mostRead+1))
	if len(content) > mostRead {
		return nil, tooLarge(path)
	}
	return content, err
}

func tooLarge(path string) error {
	return fmt.Errorf("%s: the file is over the limit of %d MB", path, mostRead>>20)
}
