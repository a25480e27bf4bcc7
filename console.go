package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"ttt4/internal/terminal"
	"ttt4/internal/text"
)

// ExitCode is the status that the process ends with.
type ExitCode int

const (
	exitOK     ExitCode = 0
	exitFailed ExitCode = 1
	exitUsage  ExitCode = 2
)

// Console is the three streams of one run.
type Console struct {
	stdin  io.Reader
	stdout *bufio.Writer // keeps its first error, so one check after many writes is enough
	stderr io.Writer

	rawStdout        io.Writer
	notes, irregular remarks
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *Console {
	return &Console{stdin: stdin, stdout: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, rawStdout: stdout}
}

func (c *Console) printf(format string, args ...any) { fmt.Fprintf(c.stdout, format, args...) }

// printLine prints a line that may hold names or text from elsewhere.
func (c *Console) printLine(line string) { c.printf("%s\n", text.Escape(line)) }

// hasColour reports whether stdout may be coloured.
func (c *Console) hasColour() bool {
	file, ok := c.rawStdout.(*os.File)
	return ok && terminal.HasColour(file) && os.Getenv("NO_COLOR") == ""
}

// say writes one message to stderr, after the output that came before it.
func (c *Console) say(format string, args ...any) {
	c.stdout.Flush()
	fmt.Fprintf(c.stderr, "ttt4: %s\n", text.Escape(fmt.Sprintf(format, args...)))
}

// finish ends a command: it flushes the output, totals the remarks, and reports
// err and any write error, for which it returns the code onError.
func (c *Console) finish(err error, onError ExitCode) ExitCode {
	if c.notes > shownRemarks {
		c.say("note: %d notes in all; the first %d are shown", c.notes, shownRemarks)
	}
	if c.irregular > shownRemarks {
		c.say("warning: %d irregular boards in all; the first %d are shown", c.irregular, shownRemarks)
	}
	if writeErr := c.stdout.Flush(); writeErr != nil && !errors.Is(err, writeErr) {
		c.say("%s", describe(writeErr))
		if err == nil {
			return onError
		}
	}
	if err != nil {
		c.say("%s", describe(err))
		return onError
	}
	return exitOK
}

// describe words an error as "FILE: cause", without the system call's name.
func describe(err error) string {
	if pathErr, ok := err.(*fs.PathError); ok {
		return pathErr.Path + ": " + pathErr.Err.Error()
	}
	return err.Error()
}

// remarks counts messages of one kind, of which only the first few are shown.
type remarks int

const shownRemarks remarks = 5

// add counts one more, and reports whether to show it.
func (r *remarks) add() bool {
	*r++
	return *r <= shownRemarks
}

// warnIrregular warns that an answer says nothing about the game.
func (c *Console) warnIrregular(name string, line int, board Board, answer Verdict) {
	if c.irregular.add() {
		c.say("%s:%d: warning: %s; %s is the judge's convention, not the game's result",
			name, line, board.Oddity(), answer)
	}
}

const stdinName = "<stdin>"

// open opens the named file, or stdin for "-", and says what to call it.
func (c *Console) open(path string) (name string, source io.ReadCloser, err error) {
	if path == "-" {
		return stdinName, io.NopCloser(c.stdin), nil
	}
	source, err = os.Open(path)
	return path, source, err
}

// withInput calls use on a file of boards.
func (c *Console) withInput(path string, use func(name string, source io.Reader) error) error {
	if file, ok := c.stdin.(*os.File); ok && path == "-" && terminal.Is(file) {
		c.say("type each board as four rows of four X, O or _, and %s to end; 'ttt4 help' says more", terminal.EndOfInput)
	}
	name, source, err := c.open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	return use(name, source)
}

// orStdin makes an empty list of files mean stdin.
func orStdin(paths []string) []string {
	if len(paths) == 0 {
		return []string{"-"}
	}
	return paths
}

// newReader reads boards for a person: notes go to stderr, and the output is
// flushed before each read, since the read may wait on whoever wants it.
func (c *Console) newReader(name string, source io.Reader) *Reader {
	reader := NewReader(name, hookedReader{source, c.stdout.Flush})
	reader.OnNote = func(line int, note string) {
		if c.notes.add() {
			c.say("%s:%d: note: %s", name, line, note)
		}
	}
	return reader
}

// hookedReader calls beforeRead each time that it may have to wait for input.
type hookedReader struct {
	source     io.Reader
	beforeRead func() error
}

func (h hookedReader) Read(buffer []byte) (int, error) {
	if err := h.beforeRead(); err != nil {
		return 0, err
	}
	return h.source.Read(buffer)
}
