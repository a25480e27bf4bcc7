// Package gen is the command that makes test boards. Users keep seeds and suite
// files, so the bytes that it writes are fixed.
package gen

import (
	"errors"
	"flag"
	"fmt"
	"math/rand"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ttt4/internal/cli"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

const help = `usage: ttt4 gen [SEED] [-n N] [-verdict win|lose|draw] [-marks K]
       ttt4 gen -all [-verdict win|lose|draw] [-marks K]
       ttt4 gen -suite DIR [-ext ans|out]

Prints regular boards in the judge's format. The verdicts come in equal shares,
spread over the mark counts. The same SEED always gives the same boards; with
none, one is picked and shown on stderr.

  -n N        how many boards (default 100)
  -verdict V  only boards with this answer
  -marks K    only boards with K filled cells, 0 to 16
  -all        every board that passes the filters, in base-3 order
  -suite DIR  write the suite that 'ttt4 test' runs, with its answers
  -ext E      the extension of those answer files (default ans)

Example:
  ttt4 gen 7 -n 1000 -verdict draw > draws.in
`

// Command is ttt4 gen.
func Command(solve game.Solver) cli.Command {
	return cli.Command{
		Name:    "gen",
		Summary: "print test boards, or write the built-in suite",
		Help:    help,
		Run: func(console *cli.Console, args *cli.Args) error {
			g := generator{solve: solve, console: console, args: args, count: 100, marks: anyMarks}
			return g.run()
		},
	}
}

const anyMarks = -1

// generator is one run of the command.
type generator struct {
	solve   game.Solver
	console *cli.Console
	args    *cli.Args

	count   int
	verdict game.Verdict // Unsolved for any
	marks   int
}

func (g *generator) run() error {
	var dir string
	g.args.PathVar(&dir, "suite", "name one folder")
	g.args.Func("n", "", g.setCount)
	g.args.Func("verdict", "", g.setVerdict)
	g.args.Func("marks", "", g.setMarks)
	all := g.args.Bool("all", false, "")
	extension := g.args.String("ext", "ans", "")
	seeds, err := g.args.Operands()
	if err != nil {
		return err
	}
	var given []string
	g.args.Visit(func(f *flag.Flag) { given = append(given, f.Name) })

	switch {
	case dir != "":
		if err := g.allowOnly(given, seeds, "suite", "ext"); err != nil {
			return err
		}
		return g.writeSuite(dir, *extension)
	case slices.Contains(given, "ext"):
		return g.args.Wrong("-ext goes only with -suite")
	case *all:
		if err := g.allowOnly(given, seeds, "all", "verdict", "marks"); err != nil {
			return err
		}
		return g.printAll()
	}
	return g.printSample(seeds)
}

// allowOnly refuses a seed, and any flag but a mode and its options.
func (g *generator) allowOnly(given, seeds []string, mode string, options ...string) error {
	for _, name := range given {
		if name != mode && !slices.Contains(options, name) {
			return g.args.Wrong("-%s does not go with -%s", name, mode)
		}
	}
	if len(seeds) > 0 {
		return g.args.Wrong("%s does not go with -%s", text.Quote(seeds[0]), mode)
	}
	return nil
}

func (g *generator) setCount(word string) (err error) {
	g.count, err = strconv.Atoi(word)
	if err != nil || g.count < 1 {
		return errors.New("want a whole number, 1 or more")
	}
	return nil
}

func (g *generator) setVerdict(word string) error {
	g.verdict = game.ParseVerdict(word)
	if g.verdict == game.Unsolved {
		return errors.New("want win, lose or draw")
	}
	return nil
}

func (g *generator) setMarks(word string) (err error) {
	g.marks, err = strconv.Atoi(word)
	if err != nil || g.marks < 0 || g.marks > game.CellCount {
		return errors.New("want a number from 0 to 16")
	}
	return nil
}

func (g *generator) wants(verdict game.Verdict, marks int) bool {
	return (g.verdict == game.Unsolved || g.verdict == verdict) && (g.marks == anyMarks || g.marks == marks)
}

// errNoBoard can arise only when both filters are set.
func (g *generator) errNoBoard() error {
	return g.args.Wrong("no regular board with %s is a %s", text.Plural(g.marks, "mark"), g.verdict)
}

func (g *generator) print(board game.Board) error {
	out := g.console.Stdout
	_, err := out.Write(board.AppendRecord(out.AvailableBuffer()))
	return err
}

func (g *generator) printAll() (err error) {
	found := false
	EachRegular(func(board game.Board) {
		if g.wants(g.solve(board.Position()), board.Marks()) {
			found, err = true, g.print(board)
		}
	})
	if !found {
		return g.errNoBoard()
	}
	return err
}

func (g *generator) printSample(seeds []string) (err error) {
	seed := uint64(rand.Uint32())
	if len(seeds) > 0 {
		word := strings.Join(seeds, " ")
		seed, err = strconv.ParseUint(word, 10, 64)
		if err != nil {
			return g.args.Wrong("the seed %s is not one whole number from 0 to 2^64-1", text.Quote(word))
		}
	}
	dealers := newDealers(newCatalog(g.solve), g.wants)
	if len(dealers) == 0 {
		return g.errNoBoard()
	}
	if len(seeds) == 0 {
		g.console.Say(fmt.Sprint("seed ", seed))
	}
	return dealMixed(dealers, randomSource(seed), g.count, g.print)
}

// writeSuite writes each file and its answers, unless any of them exists.
func (g *generator) writeSuite(dir, extension string) error {
	if extension != "ans" && extension != "out" {
		return g.args.Wrong("-ext is ans or out, not %s", text.Quote(extension))
	}
	var list []files.File
	for _, test := range Suite(g.solve) {
		var answers []byte
		for _, board := range test.Boards {
			answers = fmt.Appendln(answers, g.solve(board.Position()))
		}
		stem := filepath.Join(dir, test.Name)
		list = append(list, files.File{Path: stem + ".in", Data: game.Records(test.Boards)})
		list = append(list, files.File{Path: stem + "." + extension, Data: answers})
	}
	return files.Create(dir, list...)
}
