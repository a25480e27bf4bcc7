// Package solutions holds contestants' programs, right and wrong, for the tests
// of ttt4 test. A test binary stands in for each.
package solutions

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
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

// isNearAMark holds for every cell of the empty board too.
func (g grid) isNearAMark(cell int) bool {
	for other, mark := range g {
		if rows, columns := other/4-cell/4, other%4-cell%4; mark != '_' && rows*rows+columns*columns <= 2 {
			return true
		}
	}
	return g.count('_') == len(g)
}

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

func (s *solution) dropLine(line [3]int, players string) {
	for _, player := range []byte(players) {
		s.lines[player] = slices.DeleteFunc(s.lines[player], func(other [3]int) bool { return other == line })
	}
}

func (s *solution) addLine(line [3]int, players string) {
	for _, player := range []byte(players) {
		s.lines[player] = append(s.lines[player], line)
	}
}

// endGameAtAnyLine looks at the whole board before each search, for a line of X and then for one of O.
func (s *solution) endGameAtAnyLine() {
	s.settle = func(g grid) (score int, ok bool) {
		for _, player := range []byte("XO") {
			isHeld := func(line [3]int) bool {
				return g[line[0]] == player && g[line[1]] == player && g[line[2]] == player
			}
			if slices.ContainsFunc(s.lines[player], isHeld) {
				return map[bool]int{true: 1, false: -1}[player == g.mover()], true
			}
		}
		return 0, false
	}
}

// wrapRows takes any three cells in turn for a line, also where a row ends among them.
func (s *solution) wrapRows() {
	for cell := range 14 {
		s.addLine([3]int{cell, cell + 1, cell + 2}, "XO")
	}
	s.endGameAtAnyLine()
}

// countAcrossGaps takes any three marks in a row of the board for a line.
func (s *solution) countAcrossGaps() {
	for cell := 0; cell < 16; cell += 4 {
		s.addLine([3]int{cell, cell + 1, cell + 3}, "XO")
		s.addLine([3]int{cell, cell + 2, cell + 3}, "XO")
	}
	s.endGameAtAnyLine()
}

// skipMirrorImages takes a board for symmetric if its marked cells are, whoever marked them.
// It tries every move where there is a line to block.
func (s *solution) skipMirrorImages() {
	mirror := func(cell int) int { return cell%4*4 + cell/4 }
	s.tries = func(g grid, cell int) bool {
		for other := range g {
			if (g[other] == '_') != (g[mirror(other)] == '_') {
				return true
			}
		}
		return cell <= mirror(cell) || s.canComplete(g, 'X') || s.canComplete(g, 'O')
	}
}

func (s *solution) rewrite(oldAndNew ...string) {
	replacer := strings.NewReplacer(oldAndNew...)
	s.print = func(_ int, _ grid, word string) string { return replacer.Replace(word + "\n") }
}

func (s *solution) atMarks(marks int, act func()) {
	s.print = func(_ int, g grid, word string) string {
		if 16-g.count('_') == marks {
			act()
		}
		return word + "\n"
	}
}

// cacheAnswers reuses the printed answer of an earlier board with the same key.
func (s *solution) cacheAnswers(key func(grid) string) {
	seen := map[string]string{}
	s.print = func(_ int, g grid, word string) string {
		if seen[key(g)] == "" {
			seen[key(g)] = word + "\n"
		}
		return seen[key(g)]
	}
}

var frames = strings.Repeat("    at search\n", 500)

func die(trace string) {
	fmt.Fprint(os.Stderr, trace)
	os.Exit(1)
}

// needsFile reads nothing from a pipe, like a program that maps its input.
func needsFile(s *solution) {
	if info, err := os.Stdin.Stat(); err != nil || !info.Mode().IsRegular() {
		s.maxCases = 0
	}
}

// needsPipes is the opposite, like a program that opens /dev/stdout anew.
func needsPipes(s *solution) {
	if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
		s.maxCases = 0
	}
}

func flood(out io.Writer, text string) {
	for block := []byte(strings.Repeat(text, 1000)); ; {
		out.Write(block)
	}
}

var solutions = map[string]func(*solution){
	"right":           func(*solution) {},
	"CRLF":            func(s *solution) { s.rewrite("\n", "\r\n") },
	"trailing spaces": func(s *solution) { s.rewrite("\n", "  \n\n") },
	"answers at end":  func(s *solution) { s.out = bufio.NewWriterSize(os.Stdout, 1<<24) },
	"one line":        func(s *solution) { s.rewrite("\n", " ") },
	"noisy":           func(s *solution) { fmt.Fprint(os.Stderr, strings.Repeat("debug\n", 1<<20)) },

	"missing line":         func(s *solution) { s.dropLine([3]int{7, 10, 13}, "XO") },
	"wrapped line for X":   func(s *solution) { s.addLine([3]int{3, 8, 13}, "X") },
	"wraps its rows":       (*solution).wrapRows,
	"counts across a gap":  (*solution).countAcrossGaps,
	"no draws":             func(s *solution) { s.rewrite("Draw", "Lose") },
	"shallow search":       func(s *solution) { s.depth = 4 },
	"only near a mark":     func(s *solution) { s.tries = grid.isNearAMark },
	"skips mirror images":  (*solution).skipMirrorImages,
	"key drops the centre": func(s *solution) { s.key = func(g grid) grid { g[5] = 0; return g } },
	"key drops a corner":   func(s *solution) { s.key = func(g grid) grid { g[15] = 0; return g } },
	"cache drops a cell":   func(s *solution) { s.cacheAnswers(func(g grid) string { return string(g[1:]) }) },
	"cache ignores colour": func(s *solution) {
		s.cacheAnswers(func(g grid) string { return strings.ReplaceAll(string(g[:]), "O", "X") })
	},
	"reads one case":           func(s *solution) { s.maxCases = 1 },
	"reads 1,000 cases":        func(s *solution) { s.maxCases = 1_000 },
	"reads nothing":            func(s *solution) { s.maxCases = 0 },
	"silent on draws":          func(s *solution) { s.rewrite("Draw\n", "") },
	"extra answer":             func(s *solution) { s.atEnd = func() { s.out.WriteString("Draw\n") } },
	"misspelt":                 func(s *solution) { s.rewrite("Lose", "Loss") },
	"lower case":               func(s *solution) { s.rewrite("Win", "win") },
	"never stops":              func(s *solution) { s.atEnd = func() { flood(s.out, "Win\n") } },
	"floods blank space":       func(s *solution) { s.atEnd = func() { flood(s.out, " ") } },
	"floods one word":          func(s *solution) { flood(s.out, "\x1b") },
	"exits with 1":             func(s *solution) { s.atEnd = func() { s.out.Flush(); os.Exit(1) } },
	"crashes at 15 marks":      func(s *solution) { s.atMarks(15, func() { die("oops\x1b\n") }) },
	"needs a row on each line": func(s *solution) { s.in = bufio.NewScanner(os.Stdin) },
	"needs a file":             needsFile,
	"needs pipes":              needsPipes,
	"needs a file, ties":       func(s *solution) { needsFile(s); s.rewrite("Draw", "Tie") },
	"UTF-16":                   func(s *solution) { s.rewrite("W", "W\x00", "L", "L\x00", "D", "D\x00") },
	"move not undone":          func(s *solution) { s.keepsMoves = true },
	"cached bounds":            func(s *solution) { s.cutsOff = true },
	"ties":                     func(s *solution) { s.rewrite("Draw", "Tie") },
	"takes 100 MB": func(*solution) {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, 100<<20))
		time.Sleep(100 * time.Millisecond) // Wine knows the peak only of a live process
	},
	"warns":                  func(*solution) { fmt.Fprint(os.Stderr, "debug\na.c:1: runtime error: overflow\n") },
	"only a byte order mark": func(s *solution) { s.maxCases = 0; s.out.WriteString("\uFEFF") },
	"prompts":                func(s *solution) { s.out.WriteString("Board? ") },
	"cause first":            func(*solution) { die("NoSuchElement\n" + frames) },
	"cause last":             func(*solution) { die(frames + "KeyboardInterrupt\n") },
	"crashes at 7 empty cells": func(s *solution) {
		s.settle = func(g grid) (int, bool) {
			if g.count('_') == 7 {
				die("")
			}
			return 0, false
		}
	},
}
