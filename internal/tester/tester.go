// Package tester is the command that runs a solution and finds out why it fails.
//
// A runner makes runs under the time rule, and a program marks them. An inquiry
// follows the first failure, and the session decides what comes next. Besides the
// tests, they make these runs. Of the limits in limits.go, full is the time rule,
// usual is about 8 s, and repeat is quick for a stall and otherwise usual. quick is
// 0.25 s plus twice the expected time, so about 3 s for half of the largest test.
// -timeout caps them all, but for the look at speed.
//
//	Runs               Set off by                           Limit
//	look at speed      the quick tests' end; a time limit   usual
//	other layouts      a pass of the suite, and of -all     usual
//	stuck board        a test over its usual limit          quick; then full, for the suspect
//	the test again     the same, if no board is stuck       full
//	easy boards        a stall; a failure before any pass   repeat; then full, for a stall
//	with CRLF          a fault with LF, after a CRLF test   repeat
//	one easy board     a wrong answer in a killed run       usual
//	shrinking, state   a wrong answer or a crash            usual; 500 runs and 30 s in all
//	confirming         the end of shrinking                 full; up to 10 runs
//	CRLF, then LF      a fault that only a CRLF file has    usual; up to 2 runs
//	the case alone     a wrong word among several boards    usual
//	fuller boards      a wrong word shrunk to one board     2 s and two start-ups; then as for shrinking
//	survey             a board that is wrong alone          what is left of inquiryTime
//	printed command    the first failure                    repeat; up to 2 runs
package tester

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
)

const help = `usage: ttt4 test [-all] [-dir DIR] [-timeout D] [-memory SIZE] [-save FILE]
                 [-- COMMAND [ARG...]]

Runs a solution on the built-in suite, up to the first test that fails. Finds
a small input that shows the fault, and names the mistake where it can.
With no COMMAND it tests ttt4 itself.
COMMAND is run directly: not through a shell, and not in a sandbox.

  -all          then try all 3,463,559 regular boards
  -dir DIR      in place of the suite, run each NAME.in below DIR against
                NAME.ans, NAME.out or, with neither, the solver
  -timeout D    kill a run after D of wall time, as in 2s or 500ms, and fail a
                test that takes so long twice. Without it, a test is killed
                after about 8 s, and then run again with far more time
  -memory SIZE  fail a run whose resident memory peaks over SIZE, as in 64MB
  -save FILE    write the failing input to FILE, replacing only boards

Exits 0 for a pass, 1 for a failing program, and 2 if it could not test.

Example:
  ttt4 test -all -- ./solution
`

// Command is ttt4 test.
func Command(solve game.Solver) cli.Command {
	return cli.Command{
		Name:    "test",
		Summary: "run a solution, and show a small input that it gets wrong",
		Help:    help,
		Run:     func(console *cli.Console, args *cli.Args) error { return run(solve, console, args) },
	}
}

const (
	exitUntested    cli.ExitCode = 2
	exitInterrupted cli.ExitCode = 130
)

// options is the command line.
type options struct {
	command          []string
	all, testsItself bool
	dir, save        string
	timeout          time.Duration
	memory           child.Bytes
}

// programPath is the file of the command's first word. A later word may really name an answer file.
func (o *options) programPath() string {
	path, _ := exec.LookPath(o.command[0]) // child.Find reports a failure
	return path
}

func parseOptions(args *cli.Args) (o options, err error) {
	args.BoolVar(&o.all, "all", false, "")
	args.PathVar(&o.dir, "dir", "name a folder above both, or run test for each")
	args.PathVar(&o.save, "save", "name one file")
	args.Func("timeout", "", o.setTimeout)
	args.Func("memory", "", o.setMemory)
	o.command, err = args.Operands()
	if err != nil || len(o.command) > 0 {
		return o, err
	}
	if slices.Contains(args.Words, "--") { // an unset variable must not pass as a right solution
		return o, args.Wrong("no command follows --")
	}
	self, _ := os.Executable() // child.Find reports a failure
	o.command, o.testsItself = []string{self}, true
	return o, nil
}

func (o *options) setTimeout(word string) (err error) {
	o.timeout, err = time.ParseDuration(word)
	if err != nil || o.timeout <= 0 {
		return errors.New("want a time above zero, with its unit, as in 2s or 500ms")
	}
	return nil
}

func (o *options) setMemory(word string) error {
	digits := strings.TrimRight(word, "KMGIBkmgib")
	size, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(word[len(digits):]), "B"), "I")
	size *= map[string]float64{"K": 1 << 10, "M": 1 << 20, "G": 1 << 30}[unit]
	if err != nil || !(1 <= size && size < 1<<62) {
		return errors.New("want a size above zero, with its unit, as in 64MB or 1GB")
	}
	o.memory = child.Bytes(size)
	return nil
}

func run(solve game.Solver, console *cli.Console, args *cli.Args) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), child.StopSignals()...)
	defer stop()
	start := func(job child.Job) (child.Result, error) { return child.Run(ctx, job) }

	code, err := exitUntested, child.Find(o.command[0])
	if err == nil {
		code, err = newSession(solve, console, o, start).verify()
	}
	console.ShowProgress("")
	err = cmp.Or(err, console.Stdout.Flush())
	switch {
	case ctx.Err() != nil:
		return cli.Exit{Code: exitInterrupted, Cause: errors.New("interrupted")}
	case err != nil:
		return cli.Exit{Code: exitUntested, Cause: err}
	}
	return cli.Exit{Code: code}
}
