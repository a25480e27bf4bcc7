// Package files writes files without losing any: wholly or not at all, and
// never over one that is in use.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsRegular reports whether path exists, and is no device, FIFO or folder.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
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

// Replace writes one file, and keeps the old one if that fails.
func Replace(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil {
		return writeAll(0o666, File{path, data})
	}
	if !old.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") {
		return os.WriteFile(path, data, 0o666) // a device or a stream cannot be replaced
	}
	probe, err := os.OpenFile(path, os.O_WRONLY, 0) // renaming would ignore a read-only file
	if err != nil {
		return err
	}
	probe.Close()
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return writeAll(old.Mode().Perm(), File{target, data})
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
	return writeAll(0o666, list...)
}

// writeAll gives no file its name until all of them are written.
func writeAll(mode fs.FileMode, list ...File) error {
	var written []string
	undo := func(file File, err error) error {
		for _, path := range written {
			os.Remove(path)
		}
		return fmt.Errorf("%s: %w; nothing was written", file.Path, errors.Unwrap(err))
	}
	for i, file := range list {
		written = append(written, filepath.Join(filepath.Dir(file.Path), fmt.Sprintf(".ttt4-%x", rand.Uint64())))
		if err := os.WriteFile(written[i], file.Data, mode); err != nil {
			return undo(file, err)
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
