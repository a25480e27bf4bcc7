package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"ttt4/internal/text"
)

// Console is the three streams of one run.
type Console struct {
	Stdin  io.Reader
	Stdout *bufio.Writer // keeps its first error, so one check after many writes is enough
	Stderr io.Writer

	rawStdout io.Writer
}

// NewConsole buffers stdout.
func NewConsole(stdin io.Reader, stdout, stderr io.Writer) *Console {
	return &Console{stdin, bufio.NewWriterSize(stdout, 64<<10), stderr, stdout}
}

// Printf writes to stdout.
func (c *Console) Printf(format string, args ...any) { fmt.Fprintf(c.Stdout, format, args...) }

// PrintLine prints a line that may hold names or text from elsewhere.
func (c *Console) PrintLine(line string) { c.Printf("%s\n", text.Escape(line)) }

// HasColour reports whether stdout may be coloured.
func (c *Console) HasColour() bool {
	file, ok := c.rawStdout.(*os.File)
	return ok && os.Getenv("NO_COLOR") == "" && showsColour(file)
}

// Say writes one message to stderr, after the output that came before it.
func (c *Console) Say(message string) {
	c.Stdout.Flush()
	fmt.Fprintf(c.Stderr, "ttt4: %s\n", text.Escape(message))
}

// ShowProgress rewrites the last line of a terminal.
func (c *Console) ShowProgress(line string) {
	if file, ok := c.Stderr.(*os.File); ok && isTerminal(file) {
		fmt.Fprintf(file, "\r%-70.70s\r", text.Escape(line))
	}
}

// Open opens the named file, or stdin for "-", and says what to call it.
func (c *Console) Open(path string) (name string, source io.ReadCloser, err error) {
	if path == "-" {
		return "<stdin>", io.NopCloser(c.Stdin), nil
	}
	source, err = os.Open(path)
	return path, source, err
}

// WithInput calls use on a file that a person may be typing.
func (c *Console) WithInput(path string, use func(name string, source io.Reader) error) error {
	if file, ok := c.Stdin.(*os.File); ok && path == "-" && isTerminal(file) {
		c.Say("type each board as four rows of four X, O or _, and " + endOfInput + " to end; 'ttt4 help' says more")
	}
	name, source, err := c.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	return use(name, source)
}
