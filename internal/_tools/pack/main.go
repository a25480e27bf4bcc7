// Pack writes one archive for `make dist`, and prints its line of checksums.txt.
// It spares the builder zip and sha256sum, which not every system has.
//
// Usage: pack ARCHIVE PROGRAM [DOC...]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// stamp dates every file, so that the same sources give the same checksums.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// manual holds all but the program, so that unpacking replaces no README.md of the user's.
const manual = "ttt4-manual/"

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: pack ARCHIVE PROGRAM [DOC...]")
	}
	if err := pack(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal("pack: ", err)
	}
}

func pack(archive string, paths []string) error {
	var files []file
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, file{manual + path, 0o644, data})
	}
	files[0].name, files[0].mode = filepath.Base(paths[0]), 0o755

	write := writeTarGz
	if strings.HasSuffix(archive, ".zip") {
		write = writeZip
	}
	var packed bytes.Buffer
	if err := write(&packed, files); err != nil {
		return err
	}
	_, err := fmt.Printf("%x  %s\n", sha256.Sum256(packed.Bytes()), filepath.Base(archive))
	return errors.Join(err, os.WriteFile(archive, packed.Bytes(), 0o666))
}

func writeTarGz(out io.Writer, files []file) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp}
		err := archive.WriteHeader(&header)
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, files []file) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
