package main

import (
	"strings"
	"testing"
)

func TestHelp(t *testing.T) {
	overview := result{0, solveCommand.help, ""}
	for _, line := range []string{"help", "-h", "-help", "--help", "help help", "help -h", "testdata/sample.in -h"} {
		equal(t, line, ttt4("", strings.Fields(line)...), overview)
	}
	for _, cmd := range commands {
		contains(t, overview.stdout, "\n  "+cmd.name+" ")
		contains(t, cmd.help, "usage: ttt4 "+cmd.name, "Example:\n  ttt4 ")
		for _, args := range [][]string{{"help", cmd.name}, {cmd.name, "-h"}, {cmd.name, "word", "--help"}} {
			equal(t, strings.Join(args, " "), ttt4("", args...), result{0, cmd.help, ""})
		}
	}
}

func TestVersion(t *testing.T) {
	for _, flag := range []string{"-version", "--version"} {
		equal(t, flag, ttt4("", flag), result{0, "ttt4 " + version + "\n", ""})
	}
}

func TestMistypedCommandLines(t *testing.T) {
	for line, want := range map[string]struct {
		code    int
		message string
	}{
		"tset -- ./a.out":     {2, "did you mean 'ttt4 test'?"},
		"Explain":             {2, "did you mean 'ttt4 explain'?"},
		"generate":            {2, "did you mean 'ttt4 gen'?"},
		"val":                 {2, "did you mean 'ttt4 validate'?"},
		"version":             {2, "did you mean 'ttt4 -version'?"},
		"solve a.in":          {2, "did you mean 'ttt4 FILE'?"},
		"help nothing":        {2, `no command is called "nothing"`},
		"-x":                  {2, "-x; see 'ttt4 help'"},
		"gen -x":              {2, "-x; see 'ttt4 help gen'"},
		"boards":              {1, "boards: no such file or command; see 'ttt4 help'"},
		"X___/____/____/____": {1, "after 'ttt4 explain'"},
		"X... .... .... ....": {1, "after 'ttt4 explain'"},
	} {
		got := ttt4("", strings.Fields(line)...)
		equal(t, line, result{got.code, got.stdout, ""}, result{code: want.code})
		contains(t, got.stderr, want.message)
	}
}
