package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ttt4/internal/random"
)

// buildSuite makes the built-in suite, smallest file first. It is the same
// every time.
func buildSuite() []testInput {
	s := suiteBuilder{catalog: newCatalog(), analyst: Analyst{}}
	s.sortByLength()
	related := s.related()
	reversed, shuffled := slices.Clone(related), slices.Clone(related)
	slices.Reverse(reversed)
	files := []testInput{
		{name: "one-board", boards: s.catalog[Win][cellCount-1][:1]},
		{name: "openings", boards: slices.Concat(s.catalog[Win][0], s.catalog[Lose][1])},
		{name: "longest-games", boards: s.longest()},
		{name: "last-moves", boards: slices.Concat(s.catalog[Draw][cellCount], s.catalog[Draw][cellCount-1], s.catalog[Win][cellCount-1])},
		{name: "lines", boards: s.lines()},
		{name: "near-misses", boards: s.nearMisses()},
		{name: "every-class", boards: s.sample(func(marks int, _ Outcome) int { return min(max(marks-1, 0), 4) })},
		{name: "draws", boards: slices.Concat(s.catalog[Draw][:]...)},
		{name: "related", boards: related},
		{name: "related-reversed", boards: reversed},
		{name: "related-shuffled", boards: s.pick(shuffled, len(shuffled))},
		{name: "many", boards: s.many()},
	}
	slices.SortStableFunc(files, func(a, b testInput) int { return cmp.Compare(len(a.boards), len(b.boards)) })
	for i := range files {
		files[i].name = fmt.Sprintf("%02d-%s", i+1, files[i].name)
	}
	return files
}

type suiteBuilder struct {
	catalog *catalog
	analyst Analyst
	source  random.Source
	// byLength splits each class of the catalog by the plies that its games last.
	byLength [Win + 1][cellCount + 1][cellCount + 1][]Board
}

// pick returns up to count of the boards, in random order.
func (s *suiteBuilder) pick(boards []Board, count int) []Board {
	return slices.Clone(random.Shuffle(&s.source, boards, count))
}

func (s *suiteBuilder) sortByLength() {
	for _, verdict := range allVerdicts {
		for marks, class := range s.catalog[verdict] {
			for i, board := range class {
				// Wins in one are nine boards in ten, and a part of them is plenty.
				if p := board.Position(); p.Wins() == 0 || len(class) < 10_000 || i%7 == 0 {
					group := &s.byLength[verdict][marks][s.analyst.Outcome(p).Plies]
					*group = append(*group, board)
				}
			}
		}
	}
}

// sample takes a quota of the boards with each mark count and outcome, fullest
// boards first.
func (s *suiteBuilder) sample(quota func(marks int, outcome Outcome) int) (boards []Board) {
	for marks := cellCount; marks >= 0; marks-- {
		for _, verdict := range allVerdicts {
			for plies, group := range s.byLength[verdict][marks] {
				boards = append(boards, s.pick(group, quota(marks, Outcome{verdict, plies}))...)
			}
		}
	}
	return boards
}

// longest is every win and loss that takes 8 plies or more.
func (s *suiteBuilder) longest() []Board {
	return s.sample(func(_ int, outcome Outcome) int {
		if outcome.Verdict == Draw || outcome.Plies < 8 {
			return 0
		}
		return regularCount // all that there are
	})
}

// many is over 100,000 boards. Each mark less costs a plain solution about four
// times as much, so it takes a quarter as many.
func (s *suiteBuilder) many() []Board {
	boards := s.sample(func(marks int, _ Outcome) int {
		return min(1<<(2*marks)/8, 8_000)
	})
	return s.pick(boards, len(boards))
}

// lines has a board for each player and each cell of each line, where playing
// that cell is the only way to win and every other move loses at once.
func (s *suiteBuilder) lines() (boards []Board) {
	for _, line := range lines {
		for cells := line; cells != 0; cells = cells.Rest() {
			move := cells.First()
			boards = append(boards, s.forBothMovers(Win, 1, func(p Position) bool {
				if p.Wins() != move || line&^p.Mover != move || (p.Blocks()&^move).Count() < 2 {
					return false
				}
				return !slices.ContainsFunc(lines, func(other Cells) bool { return other != line && other&^p.Mover == move })
			})...)
		}
	}
	return boards
}

// nearMisses has lost boards where the mover could complete a false line.
func (s *suiteBuilder) nearMisses() (boards []Board) {
	for _, triple := range falseLines() {
		boards = append(boards, s.forBothMovers(Lose, 2, func(p Position) bool {
			missing := triple &^ p.Mover
			return missing.Count() == 1 && missing&p.Empty() != 0
		})...)
	}
	return boards
}

// falseLines is the triples that a slip takes for lines: steps that run off one
// edge and come back on another, and a full row, column or diagonal with a gap.
func falseLines() (triples []Cells) {
	for start := range cellCount {
		for _, step := range directions {
			var inArray, onTorus Cells
			for n := range 3 {
				inArray |= 1 << ((start + n*(side*step.down+step.right)) % cellCount)
				onTorus |= cellAt((start/side+n*step.down)%side, (start+side+n*step.right)%side)
			}
			triples = append(triples, inArray, onTorus)
		}
	}
	slices.Sort(triples)
	return slices.DeleteFunc(slices.Compact(triples), Cells.HasLine)
}

// forBothMovers finds a board that fits with X to move, and one with O to move.
func (s *suiteBuilder) forBothMovers(verdict Verdict, plies int, fits func(Position) bool) (boards []Board) {
	for _, fewestMarks := range [...]int{8, 9} {
		for marks := fewestMarks; marks < cellCount; marks += 2 {
			group := s.byLength[verdict][marks][plies]
			if at := slices.IndexFunc(group, func(b Board) bool { return fits(b.Position()) }); at >= 0 {
				boards = append(boards, group[at])
				break
			}
		}
	}
	return boards
}

// related is families of boards that a bad memo key confuses: one that needs a
// search, then those with another verdict that differ from it in one or two
// cells, or only by colour.
func (s *suiteBuilder) related() (boards []Board) {
	parents := s.sample(func(marks int, outcome Outcome) int {
		if marks < 6 || outcome.Plies < 3 {
			return 0
		}
		return 2
	})
	for _, parent := range parents {
		relatives := []Board{{X: parent.O, O: parent.X}}
		for first := Cells(1); first != 0; first <<= 1 {
			for _, changed := range otherFillings(parent, first) {
				relatives = append(relatives, changed)
				for second := first << 1; second != 0; second <<= 1 {
					relatives = append(relatives, otherFillings(changed, second)...)
				}
			}
		}
		boards = append(append(boards, parent), slices.DeleteFunc(relatives, func(b Board) bool {
			return !b.Regular() || solver.Answer(b) == solver.Answer(parent)
		})...)
	}
	return boards
}

// otherFillings is the two boards that differ from b in just this cell.
func otherFillings(b Board, cell Cells) []Board {
	x, o := b.X&^cell, b.O&^cell
	return slices.DeleteFunc([]Board{{x, o}, {x | cell, o}, {x, o | cell}}, func(other Board) bool { return other == b })
}

// writeSuite writes each file and its answers, unless any of them exists.
func writeSuite(dir, extension string) error {
	var paths []string
	var contents [][]byte
	for _, file := range buildSuite() {
		var answers []byte
		for _, board := range file.boards {
			answers = append(append(answers, solver.Answer(board).String()...), '\n')
		}
		stem := filepath.Join(dir, file.name)
		paths, contents = append(paths, stem+".in", stem+"."+extension), append(contents, records(file.boards), answers)
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w; nothing was written", path, fs.ErrExist)
		}
	}
	err := os.MkdirAll(dir, 0o777)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = os.WriteFile(paths[i], contents[i], 0o666)
	}
	return err
}
