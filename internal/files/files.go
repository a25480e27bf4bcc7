// Package files reads files up to a limit, and writes them without losing any:
// wholly or not at all, and never over one that is in use.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsSpecial reports whether it is a folder, device, pipe or socket. Anything else is a file,
// though Go calls one in OneDrive irregular.
func IsSpecial(info fs.FileInfo) bool {
	return info.Mode()&(fs.ModeDir|fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// IsRegular reports whether path exists, and is neither special nor the name
// of a stream, which stands for another file in each process.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !IsSpecial(info) && !isStreamName(path) && ownOutput(path) == nil
}

func isStreamName(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") ||
		strings.HasPrefix(path, "/proc/self/fd/")
}

// ownOutput is stdout or stderr, if path names it, or is the file that it goes to, as after "> ci.log".
func ownOutput(path string) *os.File {
	info, err := os.Stat(path)
	if err != nil || IsSpecial(info) && !isStreamName(path) { // Windows cannot tell devices apart
		return nil
	}
	for _, stream := range [...]*os.File{os.Stdout, os.Stderr} {
		if IsOpenAs(path, stream) {
			return stream
		}
	}
	return nil
}

// IsOpenAs reports whether a stream is the file at path.
func IsOpenAs(path string, stream *os.File) bool {
	info, err := os.Stat(path)
	open, openErr := stream.Stat()
	return err == nil && openErr == nil && os.SameFile(info, open)
}

// IsOneOf reports whether one of the others names the same file as path, by
// whatever spelling or link.
func IsOneOf(path string, others ...string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		otherInfo, err := os.Stat(other)
		return err == nil && os.SameFile(info, otherInfo)
	})
}

// File is a path and what it should hold.
type File struct {
	Path string
	Data []byte
}

// Write writes a file in place. A stream is appended to, since it may be a log.
func Write(path string, data []byte) error {
	if stream := ownOutput(path); stream != nil { // opened anew, a file would be overwritten by what is printed next
		_, err := stream.Write(data)
		return err
	} else if !isStreamName(path) {
		return os.WriteFile(path, data, 0o666)
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = stream.Write(data)
	return cmp.Or(err, stream.Close())
}

// Replace writes one file, and keeps the old one if that fails. It keeps the
// file's mode, and writes through a link.
func Replace(path string, data []byte) error {
	if _, err := os.Lstat(path); err != nil {
		return writeAll(File{path, data})
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil || !IsRegular(path) {
		return Write(path, data) // a stream, a device or a link to nothing
	}
	old, err := os.OpenFile(path, os.O_WRONLY, 0) // renaming would ignore that it is read-only
	if err != nil {
		return err
	}
	old.Close()
	return writeAll(File{target, data})
}

// Create writes all of the files, or none if one exists or cannot be written.
func Create(dir string, list ...File) error {
	for _, file := range list {
		if _, err := os.Lstat(file.Path); err == nil {
			return fmt.Errorf("%s: %w; nothing was written", file.Path, fs.ErrExist)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return writeAll(list...)
}

// writeAll gives no file its name until all of them are written.
func writeAll(list ...File) error {
	var written []string
	undo := func(file File, err error) error {
		for _, path := range written {
			os.Remove(path)
		}
		return fmt.Errorf("%s: %w; nothing was written", file.Path, errors.Unwrap(err))
	}
	for i, file := range list {
		written = append(written, filepath.Join(filepath.Dir(file.Path), fmt.Sprintf(".ttt4-%x", rand.Uint64())))
		if err := os.WriteFile(written[i], file.Data, 0o666); err != nil {
			return undo(file, err)
		}
		if old, err := os.Stat(file.Path); err == nil {
			os.Chmod(written[i], old.Mode()) // this fails only where files have no modes
		}
	}
	for i, file := range list {
		if err := os.Rename(written[i], file.Path); err != nil {
			return undo(file, err)
		}
		written[i] = file.Path
	}
	return nil
}
