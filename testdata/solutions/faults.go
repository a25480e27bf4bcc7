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

// isNearAMark holds for every cell of the empty board too.
func (g grid) isNearAMark(cell int) bool {
	for other, mark := range g {
		if rows, columns := other/4-cell/4, other%4-cell%4; mark != '_' && rows*rows+columns*columns <= 2 {
			return true
		}
	}
	return g.count('_') == len(g)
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
