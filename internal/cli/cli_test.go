package cli_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"ttt4/internal/cli"
	"ttt4/testdata/kit"
)

func runAs(run func(*cli.Console, *cli.Args) error, args ...string) kit.Result {
	program := cli.Program{Commands: []cli.Command{{Name: "do", Help: "the help\n", Run: run}}}
	return kit.Run(program, nil, append([]string{"do"}, args...)...)
}

func TestErrorsBecomeMessagesAndExitCodes(t *testing.T) {
	for err, want := range map[error]kit.Result{
		nil:                                     kit.Exit(0),
		errors.New("bad\x1b"):                   kit.Shows(1, "", "ttt4: bad\\x1b\n"),
		cli.Exit{Code: 42}:                      kit.Exit(42),
		cli.Exit{Code: 3, Cause: fs.ErrInvalid}: kit.Shows(3, "", "ttt4: invalid argument\n"),
		&fs.PathError{Op: "open", Path: "a.in", Err: fs.ErrClosed}: kit.Shows(1, "", "ttt4: a.in: file already closed\n"),
	} {
		kit.Equal(t, "result", runAs(func(*cli.Console, *cli.Args) error { return err }), want)
	}
}

func TestFlagsMayStandAnywhereBeforeTwoDashes(t *testing.T) {
	echo := func(console *cli.Console, args *cli.Args) error {
		name := args.String("name", "", "")
		words, err := args.Inputs()
		if err == nil {
			console.Printf("%s %v", *name, words)
		}
		return err
	}
	for line, want := range map[string]kit.Result{
		"":               kit.Shows(0, " [-]", ""),
		"a -name n b":    kit.Shows(0, "n [a b]", ""),
		"a -- -name n b": kit.Shows(0, " [a -name n b]", ""),
		"a -h":           kit.Shows(0, "the help\n", ""),
		"a -x":           kit.Shows(2, "", "ttt4: flag provided but not defined: -x; see 'ttt4 help do'\n"),
	} {
		kit.Equal(t, line, runAs(echo, strings.Fields(line)...), want)
	}
}
