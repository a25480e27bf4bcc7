// Package solutions holds contestants' programs, right and wrong, for the tests
// of ttt4 test. A test binary stands in for each.
package solutions

import (
	"bufio"
	"io"
	"slices"
	"strings"
)

// Run is the solution with this name. Some of them need the standard streams.
func Run(name string, stdin io.Reader, stdout io.Writer) {
	s := newSolution(stdin, stdout)
	solutions[name](s)
	s.solveAll()
}

type grid [16]byte

// solution is a contestant's program, with a handle on each thing that they get wrong.
type solution struct {
	lines      map[byte][][3]int
	key        func(g grid) grid
	depth      int                               // the search gives up here, and says Draw
	settle     func(g grid) (score int, ok bool) // runs before the search of each position
	print      func(number int, g grid, word string) string
	maxCases   int
	tries      func(g grid, cell int) bool
	keepsMoves bool // a move to b2 that was tried stays on the board
	cutsOff    bool // the search stops where it is good enough, and stores that bound
	atEnd      func()

	memo map[grid]int
	in   *bufio.Scanner
	out  *bufio.Writer
}

func (g grid) count(mark byte) int { return strings.Count(string(g[:]), string(mark)) }

func (g grid) mover() byte { return "XO"[g.count('_')%2] }

func newSolution(stdin io.Reader, stdout io.Writer) *solution {
	var triples [][3]int
	for cell := range 16 {
		for _, step := range []int{1, 3, 4, 5} {
			if column := cell % 4; cell+2*step < 16 && (step == 4 || (step == 3) == (column >= 2)) {
				triples = append(triples, [3]int{cell, cell + step, cell + 2*step})
			}
		}
	}
	in := bufio.NewScanner(stdin)
	in.Split(bufio.ScanWords)
	return &solution{
		lines:  map[byte][][3]int{'X': triples, 'O': slices.Clone(triples)},
		key:    func(g grid) grid { return g },
		settle: func(grid) (int, bool) { return 0, false },
		print:  func(_ int, _ grid, word string) string { return word + "\n" },
		tries:  func(grid, int) bool { return true },
		atEnd:  func() {},
		depth:  17, maxCases: 1 << 30, memo: map[grid]int{}, in: in, out: bufio.NewWriter(stdout),
	}
}

func (s *solution) canComplete(g grid, player byte) bool {
	for _, line := range s.lines[player] {
		if int(g[line[0]])+int(g[line[1]])+int(g[line[2]]) == 2*int(player)+'_' {
			return true
		}
	}
	return false
}

func (s *solution) search(g grid, mover byte, depth, enough int) int {
	if score, ok := s.settle(g); ok || depth == 0 || !slices.Contains(g[:], '_') {
		return score
	}
	if s.canComplete(g, mover) {
		return 1
	}
	best, known := s.memo[s.key(g)]
	if known {
		return best
	}
	best = -1
	for _, cell := range [...]int{5, 6, 9, 10, 1, 2, 4, 7, 8, 11, 13, 14, 0, 3, 12, 15} {
		if next := g; g[cell] == '_' && s.tries(g, cell) && best < 1 && !(s.cutsOff && best >= enough) {
			next[cell] = mover
			best = max(best, -s.search(next, 'X'+'O'-mover, depth-1, -best))
			if s.keepsMoves && cell == 5 {
				g = next
			}
		}
	}
	if s.depth > 16 {
		s.memo[s.key(g)] = best
	}
	return best
}

func (s *solution) solveAll() {
	var g grid
	for row := 0; row/4 < s.maxCases && s.in.Scan(); row++ {
		if copy(g[row%4*4:], s.in.Bytes()); row%4 == 3 {
			mover := g.mover()
			if s.cutsOff {
				s.search(g, mover, s.depth, 0) // only asks whether it loses
			}
			score := s.search(g, mover, s.depth, 1)
			s.out.WriteString(s.print(row/4+1, g, [...]string{"Lose", "Draw", "Win"}[1+score]))
		}
	}
	s.atEnd()
	s.out.Flush()
}
