package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ttt4/internal/analysis"
	"ttt4/internal/game"
)

// Test is one file of the suite.
type Test struct {
	Name   string
	Boards []game.Board
}

// BoardsOf is the boards of one of the suite's tests, named without its number.
func BoardsOf(suite []Test, name string) []game.Board {
	hasName := func(t Test) bool { return strings.HasSuffix(t.Name, name) }
	return suite[slices.IndexFunc(suite, hasName)].Boards
}

// Suite makes the built-in suite, smallest file first. It is the same
// every time.
func Suite(solve game.Solver) []Test {
	s := suiteBuilder{solve: solve, catalog: newCatalog(solve)}
	s.sortByLength()
	wins, losses, draws := &s.catalog[game.Win], &s.catalog[game.Lose], &s.catalog[game.Draw]
	const full = game.CellCount
	related := s.related()
	reversed, shuffled := slices.Clone(related), slices.Clone(related)
	slices.Reverse(reversed)
	files := []Test{
		{"one-board", wins[full-1][:1]},
		{"openings", slices.Concat(wins[0], losses[1])},
		{"longest-games", s.longest()},
		{"last-moves", slices.Concat(draws[full], draws[full-1], wins[full-1])},
		{"lines", s.lines()},
		{"near-misses", s.nearMisses()},
		{"every-class", s.sample(func(marks int, _ analysis.Outcome) int { return min(max(marks-1, 0), 4) })},
		{"draws", slices.Concat(draws[:]...)},
		{"related", related},
		{"related-reversed", reversed},
		{"related-shuffled", s.pick(shuffled, len(shuffled))},
		{"many", s.many()},
	}
	bySize := func(a, b Test) int { return cmp.Compare(len(a.Boards), len(b.Boards)) }
	slices.SortStableFunc(files, bySize)
	// These are made and numbered last, since users keep the others by their names and bytes.
	// The first is for a program that keeps its first board's symmetries, or stops at a repeated board.
	lines := BoardsOf(files, "lines")
	files = append(files, Test{"empty-first", slices.Concat([]game.Board{{}}, lines, lines[len(lines)-1:])})
	files = append(files, Test{"searches", s.searches()})
	files = append(files, Test{"symmetric", s.symmetric()})
	for i := range files {
		files[i].Name = fmt.Sprintf("%02d-%s", i+1, files[i].Name)
	}
	slices.SortStableFunc(files, bySize)
	return files
}

type suiteBuilder struct {
	catalog *catalog
	solve   game.Solver
	source  randomSource
	// byLength splits each class of the catalog by the plies that its games last.
	byLength [game.Win + 1][game.CellCount + 1][game.CellCount + 1][]game.Board
}

// pick returns up to count of the boards, in random order.
func (s *suiteBuilder) pick(boards []game.Board, count int) []game.Board {
	return slices.Clone(shuffle(&s.source, boards, count))
}

func (s *suiteBuilder) sortByLength() {
	analyst := analysis.New(s.solve)
	for _, verdict := range game.Verdicts {
		for marks, class := range s.catalog[verdict] {
			for i, board := range class {
				// Wins in one are nine boards in ten, and a part of them is plenty.
				p := board.Position()
				if p.Wins() == 0 || len(class) < 10_000 || i%7 == 0 {
					group := &s.byLength[verdict][marks][analyst.Outcome(p).Plies]
					*group = append(*group, board)
				}
			}
		}
	}
}

// sample takes a quota of the boards with each mark count and outcome, fullest
// boards first.
func (s *suiteBuilder) sample(quota func(marks int, outcome analysis.Outcome) int) (boards []game.Board) {
	for marks := game.CellCount; marks >= 0; marks-- {
		for _, verdict := range game.Verdicts {
			for plies, group := range s.byLength[verdict][marks] {
				count := quota(marks, analysis.Outcome{Verdict: verdict, Plies: plies})
				boards = append(boards, s.pick(group, count)...)
			}
		}
	}
	return boards
}

// every is a sample that takes all the boards whose outcome fits, except that of the wins in
// one it has only the part that sortByLength keeps.
func (s *suiteBuilder) every(fits func(analysis.Outcome) bool) []game.Board {
	return s.sample(func(_ int, outcome analysis.Outcome) int {
		if fits(outcome) {
			return RegularCount
		}
		return 0
	})
}

// longest is every win and loss of 8 plies or more.
func (s *suiteBuilder) longest() []game.Board {
	return s.every(func(o analysis.Outcome) bool { return o.Verdict != game.Draw && o.Plies >= 8 })
}

// searches is every draw, and every game of 3 plies or more, for a program that leaves out moves.
// Of a board's orientations it keeps the first to come, and a sample's order is random.
func (s *suiteBuilder) searches() []game.Board {
	boards := s.every(func(o analysis.Outcome) bool { return o.Verdict == game.Draw || o.Plies >= 3 })
	isCovered := map[game.Board]bool{}
	return slices.DeleteFunc(boards, func(board game.Board) bool {
		if isCovered[board] {
			return true
		}
		xs, os := board.X.Orientations(), board.O.Orientations()
		for i := range xs {
			isCovered[game.Board{X: xs[i], O: os[i]}] = true
		}
		return false
	})
}

// symmetric is for a program that skips moves by symmetry, whose mistake may show in only one
// orientation. It is every board with two marks or more, fullest first, whose marked cells are
// symmetric and whose mover has neither a win in one nor a line to block.
func (s *suiteBuilder) symmetric() (boards []game.Board) {
	for marks := game.CellCount; marks >= 2; marks-- {
		for _, verdict := range game.Verdicts {
			for _, board := range s.catalog[verdict][marks] {
				p := board.Position()
				if p.Wins() == 0 && p.Blocks() == 0 && isSymmetric(board.X|board.O) {
					boards = append(boards, board)
				}
			}
		}
	}
	return boards
}

// isSymmetric reports whether some turn or reflection leaves the cells as they are.
func isSymmetric(cells game.Cells) bool {
	orientations := cells.Orientations()
	return slices.Contains(orientations[1:], cells)
}

// many is over 100,000 boards. Each mark less costs a plain solution about four
// times as much, so it takes a quarter as many.
func (s *suiteBuilder) many() []game.Board {
	boards := s.sample(func(marks int, _ analysis.Outcome) int {
		return int(min(int64(1)<<(2*marks)/8, 8_000)) // an int may have 32 bits
	})
	return s.pick(boards, len(boards))
}

// lines has a board for each player and each cell of each line, where playing
// that cell is the only way to win and every other move loses at once.
func (s *suiteBuilder) lines() (boards []game.Board) {
	for _, line := range game.Lines {
		for cells := line; cells != 0; cells = cells.Rest() {
			move := cells.First()
			boards = append(boards, s.forBothMovers(game.Win, 1, func(p game.Position) bool {
				if p.Wins() != move || line&^p.Mover != move || (p.Blocks()&^move).Count() < 2 {
					return false
				}
				winsToo := func(other game.Cells) bool { return other != line && other&^p.Mover == move }
				return !slices.ContainsFunc(game.Lines, winsToo)
			})...)
		}
	}
	return boards
}

// nearMisses has lost boards where the mover could complete a false line.
func (s *suiteBuilder) nearMisses() (boards []game.Board) {
	for _, triple := range falseLines() {
		boards = append(boards, s.forBothMovers(game.Lose, 2, func(p game.Position) bool {
			missing := triple &^ p.Mover
			return missing.Count() == 1 && missing&p.Empty() != 0
		})...)
	}
	return boards
}

func falseLines() []game.Cells {
	triples := slices.Concat(game.WrappedInArray(), game.WrappedOnTorus())
	slices.Sort(triples)
	return slices.Compact(triples)
}

// forBothMovers finds a board that fits with X to move, and one with O to move.
func (s *suiteBuilder) forBothMovers(verdict game.Verdict, plies int, fits func(game.Position) bool) []game.Board {
	var boards []game.Board
	for _, fewestMarks := range [...]int{8, 9} {
		for marks := fewestMarks; marks < game.CellCount; marks += 2 {
			group := s.byLength[verdict][marks][plies]
			at := slices.IndexFunc(group, func(b game.Board) bool { return fits(b.Position()) })
			if at >= 0 {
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
func (s *suiteBuilder) related() (boards []game.Board) {
	parents := s.sample(func(marks int, outcome analysis.Outcome) int {
		if marks < 6 || outcome.Plies < 3 {
			return 0
		}
		return 2
	})
	for _, parent := range parents {
		relatives := []game.Board{{X: parent.O, O: parent.X}}
		for first := game.Cells(1); first != 0; first <<= 1 {
			for _, changed := range otherFillings(parent, first) {
				relatives = append(relatives, changed)
				for second := first << 1; second != 0; second <<= 1 {
					relatives = append(relatives, otherFillings(changed, second)...)
				}
			}
		}
		boards = append(append(boards, parent), slices.DeleteFunc(relatives, func(b game.Board) bool {
			return !b.Regular() || s.solve(b.Position()) == s.solve(parent.Position())
		})...)
	}
	return boards
}

// otherFillings is the two boards that differ from b in just this cell.
func otherFillings(b game.Board, cell game.Cells) []game.Board {
	x, o := b.X&^cell, b.O&^cell
	fillings := []game.Board{{X: x, O: o}, {X: x | cell, O: o}, {X: x, O: o | cell}}
	return slices.DeleteFunc(fillings, func(other game.Board) bool { return other == b })
}
