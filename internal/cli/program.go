// Package cli runs a program with subcommands: flags, help, streams, messages
// and exit codes. It knows nothing of boards.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"ttt4/internal/text"
)

// Command is one way to call the program.
type Command struct {
	Name, Summary, Help string
	Run                 func(*Console, *Args) error
}

// CommandList, in a Help, stands for the commands with their summaries. The
// list is made only when it is shown, which keeps it out of every start-up.
const CommandList = "{commands}"

// ExitCode is the status that the process ends with.
type ExitCode int

// The codes that every command has. An error that names none exits Failure.
const (
	Success    ExitCode = 0
	Failure    ExitCode = 1
	WrongUsage ExitCode = 2
)

// Exit is an error with an exit code. With no Cause, nothing is printed.
type Exit struct {
	Code  ExitCode
	Cause error
}

func (e Exit) Error() string { return fmt.Sprint("exit ", e.Code, ": ", e.Cause) }

// Program is the table of commands. Default runs when the first word names none.
type Program struct {
	Default  Command
	Commands []Command
	// ExplainStray may give an error for a first word that names no file.
	ExplainStray func(word string) error
}

// Run runs a command line. It alone turns errors into messages and exit codes.
func (p Program) Run(console *Console, words []string) ExitCode {
	err := p.dispatch(console, words)
	exit := Exit{Success, nil}
	if err != nil && !errors.As(err, &exit) {
		exit = Exit{Failure, err}
	}
	writeErr := console.Stdout.Flush()
	if writeErr != nil && !errors.Is(exit.Cause, writeErr) {
		console.Say(Describe(writeErr))
		exit.Code = max(exit.Code, Failure)
	}
	if exit.Cause != nil {
		console.Say(Describe(exit.Cause))
	}
	return exit.Code
}

// Describe words an error as "FILE: cause", without the system call's name.
func Describe(err error) string {
	if pathErr, ok := err.(*fs.PathError); ok {
		return pathErr.Path + ": " + pathErr.Err.Error()
	}
	return err.Error()
}

func (p Program) dispatch(console *Console, words []string) error {
	if len(words) == 0 {
		return p.run(p.Default, console, nil)
	}
	if words[0] == "help" {
		return p.help(console, words[1:])
	}
	if command, ok := p.find(words[0]); ok {
		return p.run(command, console, words[1:])
	}
	if err := p.checkStray(words[0]); err != nil {
		return err
	}
	return p.run(p.Default, console, words)
}

func (p Program) run(c Command, console *Console, words []string) error {
	err := c.Run(console, newArgs(c.Name, words))
	if errors.Is(err, flag.ErrHelp) {
		p.showHelp(console, c)
		return nil
	}
	return err
}

func (p Program) find(name string) (Command, bool) {
	for _, command := range p.Commands {
		if command.Name == name {
			return command, true
		}
	}
	return Command{}, false
}

func (p Program) help(console *Console, topics []string) error {
	command, known := p.Default, true
	if len(topics) > 0 && !slices.Contains([]string{"help", "-h", "-help", "--help"}, topics[0]) {
		command, known = p.find(topics[0])
	}
	if !known {
		return Exit{WrongUsage, fmt.Errorf("no command is called %s; see 'ttt4 help'", text.Quote(topics[0]))}
	}
	p.showHelp(console, command)
	return nil
}

func (p Program) showHelp(console *Console, topic Command) {
	list := ""
	for _, command := range p.Commands {
		list += fmt.Sprintf("  %-9s %s\n", command.Name, command.Summary)
	}
	console.Printf("%s", strings.ReplaceAll(topic.Help, CommandList, list))
}

// checkStray refuses a first word that names no file, and does not look like a
// flag or a path.
func (p Program) checkStray(word string) error {
	_, err := os.Stat(word)
	if !errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(word, "-") {
		return nil
	}
	if err := p.ExplainStray(word); err != nil || strings.ContainsAny(word, `./\`) {
		return err
	}
	if meant, ok := p.guess(word); ok {
		return Exit{WrongUsage, fmt.Errorf("%s: no such file or command; did you mean 'ttt4 %s'?", word, meant)}
	}
	return fmt.Errorf("%s: no such file or command; see 'ttt4 help'", word)
}
