package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"ttt4/internal/text"
)

// command is one way to call ttt4.
type command struct {
	name string
	run  func(*Console, *arguments) ExitCode
	help string
}

// arguments is the command line of one command. The command declares its flags,
// then calls parse.
type arguments struct {
	*flag.FlagSet
	command command
	words   []string
}

func newArguments(cmd command, words []string) *arguments {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &arguments{flags, cmd, words}
}

// parse sets the flags and returns the other words. Flags may stand anywhere
// before "--".
func (a *arguments) parse() (operands []string, err error) {
	words, literal := a.words, []string(nil)
	if at := slices.Index(words, "--"); at >= 0 {
		words, literal = words[:at], words[at+1:]
	}
	for len(words) > 0 {
		if err := a.Parse(words); err != nil {
			return nil, err
		}
		if words = a.Args(); len(words) > 0 {
			operands, words = append(operands, words[0]), words[1:]
		}
	}
	return append(operands, literal...), nil
}

// given lists the flags that the command line set.
func (a *arguments) given() (names []string) {
	a.Visit(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}

// only refuses operands, and flags other than those allowed with a mode.
func (a *arguments) only(mode string, operands []string, allowed ...string) error {
	for _, name := range a.given() {
		if !slices.Contains(allowed, name) {
			return fmt.Errorf("-%s does not go with %s", name, mode)
		}
	}
	if len(operands) > 0 {
		return fmt.Errorf("%s does not go with %s", text.Quote(operands[0]), mode)
	}
	return nil
}

// count declares a flag for a positive decimal number.
func (a *arguments) count(name string, value int) *int {
	a.Func(name, "", func(word string) (err error) {
		if value, err = strconv.Atoi(word); err != nil || value < 1 {
			return errors.New("want a whole number, 1 or more")
		}
		return nil
	})
	return &value
}

// path declares a flag for a file or folder. An unset shell variable must not
// pass for no flag, nor make the next flag the path.
func (a *arguments) path(name string) *string {
	var value string
	a.Func(name, "", func(word string) error {
		if value = word; word == "" || word[0] == '-' {
			return errors.New("want a path")
		}
		return nil
	})
	return &value
}

// usage answers a command line that cannot be run: with the help if that was
// asked for, and otherwise with err.
func (c *Console) usage(args *arguments, err error) ExitCode {
	if errors.Is(err, flag.ErrHelp) {
		return c.showHelp(args.command)
	}
	c.say("%v; see '%s'", err, strings.TrimSpace("ttt4 help "+args.command.name))
	return exitUsage
}

func (c *Console) showHelp(cmd command) ExitCode {
	c.printf("%s", cmd.help)
	return c.finish(nil, exitFailed)
}

// help is "ttt4 help [COMMAND]".
func (c *Console) help(topics []string) ExitCode {
	if len(topics) == 0 || slices.Contains([]string{"help", "-h", "-help", "--help"}, topics[0]) {
		return c.showHelp(solveCommand)
	}
	if cmd, ok := findCommand(topics[0]); ok {
		return c.showHelp(cmd)
	}
	c.say("no command is called %s; see 'ttt4 help'", text.Quote(topics[0]))
	return exitUsage
}

func findCommand(name string) (command, bool) {
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd, true
		}
	}
	return command{}, false
}

// isStray reports whether a word names no file, and does not look like a flag
// or a path.
func isStray(word string) bool {
	_, err := os.Stat(word)
	return errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(word, "-") &&
		(!strings.ContainsAny(word, `./\`) || isTypedBoard(word))
}

// strayWord reports a first word that is neither a file nor a command, and
// guesses what was meant.
func (c *Console) strayWord(word string) ExitCode {
	if isTypedBoard(word) {
		c.say("%s: no such file; boards come in a file or on stdin, or after 'ttt4 explain'", word)
		return exitFailed
	}
	meant := map[string]string{"help": "help", "version": "-version", "solve": "FILE"}
	for _, cmd := range commands {
		meant[cmd.name] = cmd.name
	}
	best, bestDistance := "", 3
	for name := range meant {
		distance := editDistance(strings.ToLower(word), name)
		if len(word) > 2 && (strings.HasPrefix(name, word) || strings.HasPrefix(word, name)) {
			distance = 1
		}
		if distance <= len(name)/2 && (distance < bestDistance || distance == bestDistance && name < best) {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		c.say("%s: no such file or command; see 'ttt4 help'", word)
		return exitFailed
	}
	c.say("%s: no such file or command; did you mean 'ttt4 %s'?", word, meant[best])
	return exitUsage
}

// editDistance is the fewest bytes to add, drop or change to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
