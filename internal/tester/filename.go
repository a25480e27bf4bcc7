package tester

import (
	"path/filepath"
	"strings"
)

// role is the part that a file plays in a test.
type role int

const (
	noRole role = iota
	inFile
	ansFile
	outFile
)

// fileName is what a file's name means, to -dir and -save alike.
type fileName struct {
	test   string // the path without its extensions
	role   role
	hasTxt bool // as "1.in.txt" has, which Notepad makes of "1.in"
}

// parseFileName takes extensions in any letter case.
func parseFileName(path string) fileName {
	hasTxt := strings.EqualFold(filepath.Ext(path), ".txt")
	if hasTxt {
		path = stem(path)
	}
	return fileName{test: stem(path), role: roleOf(filepath.Ext(path)), hasTxt: hasTxt}
}

func roleOf(extension string) role {
	switch strings.ToLower(extension) {
	case ".in":
		return inFile
	case ".ans":
		return ansFile
	case ".out":
		return outFile
	}
	return noRole
}

func (n fileName) isAnswer() bool { return n.role == ansFile || n.role == outFile }

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
