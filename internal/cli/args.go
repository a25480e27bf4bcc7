package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
)

// Args is the command line of one command. The command declares its flags,
// then calls Operands or Inputs.
type Args struct {
	*flag.FlagSet
	Words []string
}

func newArgs(command string, words []string) *Args {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &Args{flags, words}
}

// Operands sets the flags and returns the other words. Flags may stand anywhere
// before "--".
func (a *Args) Operands() ([]string, error) { return a.OperandsUntil(func(int) bool { return false }) }

// OperandsUntil is Operands, but takes no more flags once there are enough operands.
func (a *Args) OperandsUntil(enough func(count int) bool) (operands []string, err error) {
	words, literal := a.Words, []string(nil)
	if at := slices.Index(words, "--"); at >= 0 {
		words, literal = words[:at], words[at+1:]
	}
	for len(words) > 0 && !enough(len(operands)) {
		err := a.Parse(words)
		if errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, a.Wrong("%v", err)
		}
		words = a.Args()
		if len(words) > 0 {
			operands, words = append(operands, words[0]), words[1:]
		}
	}
	return slices.Concat(operands, words, literal), nil
}

// Inputs is Operands for files to read. With none, it is stdin.
func (a *Args) Inputs() ([]string, error) {
	paths, err := a.Operands()
	if len(paths) == 0 {
		paths = []string{"-"}
	} else if runtime.GOOS == "windows" {
		paths = expandWildcards(paths)
	}
	return paths, err
}

// Wrong is the error for a command line that cannot be run.
func (a *Args) Wrong(format string, args ...any) error {
	help := strings.TrimSpace("ttt4 help " + a.Name())
	return Exit{WrongUsage, fmt.Errorf("%s; see '%s'", fmt.Sprintf(format, args...), help)}
}

// PathVar declares a flag for one file or folder. An unset shell variable must not pass
// for no flag, nor make the next flag the path. ifTwice is advice for a second path.
func (a *Args) PathVar(path *string, name, ifTwice string) {
	a.Func(name, "", func(word string) error {
		if word == "" || word[0] == '-' {
			return errors.New("want a path")
		} else if *path != "" {
			return errors.New("the flag is given twice; " + ifTwice)
		}
		*path = word
		return nil
	})
}
