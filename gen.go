package main

import (
	"errors"
	"fmt"
	"math/rand"
	"slices"
	"strconv"
	"strings"

	"ttt4/internal/random"
	"ttt4/internal/text"
)

var genCommand = command{"gen", runGen, `usage: ttt4 gen [SEED] [-n N] [-verdict win|lose|draw] [-marks K]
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
`}

// boardFilter selects regular boards. The zero value passes them all.
type boardFilter struct {
	verdict Verdict
	marks   *int
}

func (f boardFilter) passes(verdict Verdict, marks int) bool {
	return (f.verdict == unsolved || f.verdict == verdict) && (f.marks == nil || *f.marks == marks)
}

func (f *boardFilter) setVerdict(word string) error {
	for _, verdict := range allVerdicts {
		if strings.EqualFold(word, verdict.String()) {
			f.verdict = verdict
			return nil
		}
	}
	return errors.New("want win, lose or draw")
}

func (f *boardFilter) setMarks(word string) error {
	marks, err := strconv.Atoi(word)
	if err != nil || marks < 0 || marks > cellCount {
		return errors.New("want a number from 0 to 16")
	}
	f.marks = &marks
	return nil
}

// errNoBoard can arise only when both filters are set.
func (f boardFilter) errNoBoard() error {
	return fmt.Errorf("no regular board with %s is a %s", plural(*f.marks, "mark"), f.verdict)
}

func runGen(console *Console, args *arguments) ExitCode {
	var filter boardFilter
	args.Func("verdict", "", filter.setVerdict)
	args.Func("marks", "", filter.setMarks)
	count, all := args.count("n", 100), args.Bool("all", false, "")
	dir, extension := args.path("suite"), args.String("ext", "ans", "")
	seeds, err := args.parse()
	switch {
	case err != nil:
	case *dir != "":
		if err = args.only("-suite", seeds, "suite", "ext"); err == nil && *extension != "ans" && *extension != "out" {
			err = fmt.Errorf("-ext is ans or out, not %s", text.Quote(*extension))
		}
		if err == nil {
			return console.finish(writeSuite(*dir, *extension), exitFailed)
		}
	case slices.Contains(args.given(), "ext"):
		err = errors.New("-ext goes only with -suite")
	case *all:
		if err = args.only("-all", seeds, "all", "verdict", "marks"); err == nil {
			err = console.genAll(filter)
		}
	default:
		err = console.genSample(filter, *count, seeds)
	}
	if err != nil {
		return console.usage(args, err)
	}
	return console.finish(nil, exitFailed)
}

// printBoard reports whether the output still works. finish reports the error.
func (c *Console) printBoard(board Board) bool {
	_, err := c.stdout.Write(board.AppendRecord(c.stdout.AvailableBuffer()))
	return err == nil
}

func (c *Console) genAll(filter boardFilter) error {
	found := false
	eachRegular(func(board Board, verdict Verdict) {
		if filter.passes(verdict, board.Marks()) {
			found = true
			c.printBoard(board)
		}
	})
	if !found {
		return filter.errNoBoard()
	}
	return nil
}

// genSample prints count boards. Users rely on its bytes for each seed, so the
// order in which it draws random numbers is fixed.
func (c *Console) genSample(filter boardFilter, count int, seeds []string) error {
	seed := uint64(rand.Uint32())
	if len(seeds) > 0 {
		var err error
		if seed, err = strconv.ParseUint(strings.Join(seeds, " "), 10, 64); err != nil {
			return fmt.Errorf("the seed %s is not one whole number from 0 to 2^64-1", text.Quote(strings.Join(seeds, " ")))
		}
	}
	dealers := newDealers(filter)
	if len(dealers) == 0 {
		return filter.errNoBoard()
	}
	if len(seeds) == 0 {
		c.say("seed %d", seed)
	}

	source := random.Source(seed)
	for i, dealer := range random.Shuffle(&source, dealers, len(dealers)) {
		if dealer.owed = count / len(dealers); i < count%len(dealers) {
			dealer.owed++
		}
	}
	// Picking by what each still owes mixes them evenly and keeps the shares exact.
	for ; count > 0; count-- {
		pick, next := source.Below(count), 0
		for ; pick >= dealers[next].owed; next++ {
			pick -= dealers[next].owed
		}
		if !c.printBoard(dealers[next].deal(&source)) {
			break
		}
	}
	return nil
}

// dealer deals the boards of one verdict in rounds: a board from each mark
// count that has any left. None comes twice until all have come once.
type dealer struct {
	classes [][]Board  // one for each mark count
	decks   [][]Board  // what is left of each class
	round   []*[]Board // the decks still to deal from in this round
	owed    int
}

func newDealers(filter boardFilter) (dealers []*dealer) {
	boards := newCatalog()
	for _, verdict := range allVerdicts {
		d := new(dealer)
		for marks, class := range boards[verdict] {
			if len(class) > 0 && filter.passes(verdict, marks) {
				d.classes = append(d.classes, class)
			}
		}
		if len(d.classes) > 0 {
			dealers = append(dealers, d)
		}
	}
	return dealers
}

func (d *dealer) deal(source *random.Source) Board {
	for len(d.round) == 0 {
		for i, deck := range d.decks {
			if len(deck) > 0 {
				d.round = append(d.round, &d.decks[i])
			}
		}
		if len(d.round) == 0 {
			d.decks = append(d.decks[:0], d.classes...)
		}
	}
	d.owed--
	return random.Deal(source, random.Deal(source, &d.round))
}
