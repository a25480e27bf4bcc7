package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand"
	"strings"
	"sync"
	"testing"
)

// grid is a board for the plain solver, which shares no logic with the real one.
type grid [16]byte

func gridOf(b Board) (g grid) {
	for i := range g {
		g[i] = "_XO"[b.X>>i&1+2*(b.O>>i&1)]
	}
	return g
}

// lineThrough reports whether the mark in a cell is part of three in a row.
func (g *grid) lineThrough(cell int) bool {
	for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		length := 1
		for _, sign := range []int{1, -1} {
			row, column := cell/4+sign*step[0], cell%4+sign*step[1]
			for 0 <= row && row < 4 && 0 <= column && column < 4 && g[4*row+column] == g[cell] {
				length++
				row, column = row+sign*step[0], column+sign*step[1]
			}
		}
		if length >= 3 {
			return true
		}
	}
	return false
}

// plainScore is 50 for a draw, 100-n for a win in n plies and n+1 for a loss in n.
type plainScore int8

func (s plainScore) outcome() (word string, plies int) {
	switch {
	case s > 50:
		return "Win", 100 - int(s)
	case s < 50:
		return "Lose", int(s) - 1
	}
	return "Draw", 0
}

// plainSolver tries every move of every position that play can reach.
type plainSolver struct {
	scores    []plainScore // by plainIndex; zero where play does not reach
	reachable int
}

func plainIndex(g grid) (index int) {
	for cell := 15; cell >= 0; cell-- {
		index = 3*index + strings.IndexByte("_OX", g[cell])
	}
	return index
}

func (p *plainSolver) visit(g *grid, index, marks, lastMove int) plainScore {
	if p.scores[index] != 0 {
		return p.scores[index]
	}
	p.reachable++
	best := plainScore(1)
	if marks == 0 || !g.lineThrough(lastMove) {
		if marks == 16 {
			best = 50
		}
		for cell, weight := 0, 2-marks%2; cell < 16; cell, weight = cell+1, 3*weight {
			if g[cell] != '_' {
				continue
			}
			g[cell] = "XO"[marks%2]
			switch reply := p.visit(g, index+weight, marks+1, cell); {
			case reply < 50:
				best = max(best, 100-reply)
			case reply > 50:
				best = max(best, 102-reply)
			default:
				best = max(best, 50)
			}
			g[cell] = '_'
		}
	}
	p.scores[index] = best
	return best
}

var wholeGame = sync.OnceValue(func() *plainSolver {
	p, empty := &plainSolver{scores: make([]plainScore, 43046721)}, gridOf(Board{})
	p.visit(&empty, 0, 0, 0)
	return p
})

// plainOutcome is the plain solver's result, and no word for an irregular board.
func plainOutcome(b Board) (word string, plies int) {
	score := wholeGame().scores[plainIndex(gridOf(b))]
	if score <= 1 {
		return "", 0
	}
	return score.outcome()
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("goes through the whole game")
	}
}

// everyBoard visits all 3^16 boards in base-3 order, counting like an odometer.
func everyBoard(visit func(Board)) {
	for b := (Board{}); ; {
		visit(b)
		if b.X == allCells {
			return
		}
		digit := (^b.X).First()
		b.X &^= digit - 1
		b.X, b.O = b.X|b.O&digit, b.O^digit
	}
}

func everyRegularBoard(visit func(Board)) {
	everyBoard(func(b Board) {
		if b.Regular() {
			visit(b)
		}
	})
}

// randomBoard has any number of marks, and possible counts three times in four.
func randomBoard(random *rand.Rand) (b Board) {
	alternate := random.Intn(4) > 0
	for turn, cell := range random.Perm(cellCount)[:random.Intn(cellCount+1)] {
		if alternate && turn%2 == 0 || !alternate && random.Intn(2) == 0 {
			b.X |= 1 << cell
		} else {
			b.O |= 1 << cell
		}
	}
	return b
}

func TestReachablePositions(t *testing.T) {
	skipIfShort(t)
	if got := wholeGame().reachable; got != 6_036_001 {
		t.Errorf("%d positions are reachable; the published figure is 6,036,001", got)
	}
}

func TestPlainSolverAgreesOnAllRegularBoards(t *testing.T) {
	skipIfShort(t)
	fresh, scores, index := new(Solver), wholeGame().scores, 0
	everyBoard(func(b Board) {
		score := scores[index]
		index++
		if b.Regular() != (score > 1) {
			t.Fatalf("%v: Regular() = %v", b, b.Regular())
		}
		if want, _ := score.outcome(); score > 1 && fresh.Answer(b).String() != want {
			t.Fatalf("%v: got %v, want %s", b, fresh.Answer(b), want)
		}
	})
}

const (
	regularBoardsDigest  = "64f1ac96fd98c3a3e078e93fcb335f60d9c56ce934be9ec85254bf4a841cc954"
	regularAnswersDigest = "3e451ca9d93e23ea86368c0216816f76b2d224bcce4364b7c281db72e659cff0"
)

// letterCounts tells the answers apart by their first letters.
type letterCounts [256]int

func (c *letterCounts) Write(data []byte) (int, error) {
	for _, letter := range data {
		c[letter]++
	}
	return len(data), nil
}

// streamBoards gives the boards in the strict format, without holding them all.
func streamBoards(each func(func(Board))) io.Reader {
	source, sink := io.Pipe()
	go func() {
		out := bufio.NewWriterSize(sink, 64<<10)
		each(func(b Board) { out.Write(b.AppendRecord(out.AvailableBuffer())) })
		sink.CloseWithError(out.Flush())
	}()
	return source
}

// The digests of the answers are those of the published solution's output.
func TestDigestsAndCounts(t *testing.T) {
	skipIfShort(t)
	for _, set := range []struct {
		name            string
		each            func(func(Board))
		boards, answers string
		winLoseDraw     [3]int
	}{
		{"regular", everyRegularBoard, regularBoardsDigest, regularAnswersDigest, [3]int{3_199_406, 262_831, 1_322}},
		{"every board", everyBoard,
			"7a699d8226302a018eee7e9c8e431e7dc75ab381012392a36d7fa9d166287324",
			"aa5ab5f94188e625e635bc9f71356c0b122683d7d61a76015db705c70d971fc1", [3]int{37_654_173, 5_265_876, 126_672}},
	} {
		t.Run(set.name, func(t *testing.T) {
			boards, answers, counts := sha256.New(), sha256.New(), new(letterCounts)
			code := run(nil, io.TeeReader(streamBoards(set.each), boards), io.MultiWriter(answers, counts), io.Discard)
			equal(t, "exit code", code, 0)
			equal(t, "digest of the boards", fmt.Sprintf("%x", boards.Sum(nil)), set.boards)
			equal(t, "digest of the answers", fmt.Sprintf("%x", answers.Sum(nil)), set.answers)
			equal(t, "counts", [3]int{counts['W'], counts['L'], counts['D']}, set.winLoseDraw)
		})
	}
}

func TestSymmetriesShareAnAnswer(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 20_000 {
		board := randomBoard(random)
		for symmetry := range 8 {
			var image Board
			for cell := range cellCount {
				row, column := (cell/4)^(3*(symmetry&1)), (cell%4)^(3*(symmetry>>1&1))
				if symmetry >= 4 {
					row, column = column, row
				}
				image.X |= (board.X >> cell & 1) << (4*row + column)
				image.O |= (board.O >> cell & 1) << (4*row + column)
			}
			if solver.Answer(image) != solver.Answer(board) {
				t.Fatalf("%v is a %v but its image %v is not", board, solver.Answer(board), image)
			}
		}
	}
}

func TestOrderChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	// In this order, the first two expose a key that ignores whose turn it is.
	boards := []Board{parseBoard(t, "XX__/____/____/____"), parseBoard(t, "XXO_/____/____/____")}
	for range 50_000 {
		boards = append(boards, randomBoard(random))
	}
	forward, shuffled := new(Solver), new(Solver)
	answers := make([]Verdict, len(boards))
	for i, board := range boards {
		answers[i] = forward.Answer(board)
	}
	equal(t, "XXO_ after XX__", answers[1], Win)
	for _, i := range random.Perm(len(boards)) {
		if got := shuffled.Answer(boards[i]); got != answers[i] {
			t.Fatalf("%v is a %v in one order and a %v in another", boards[i], answers[i], got)
		}
	}
}

func TestKeyIsBase3AndIndexesTheMemo(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	for range 10_000 {
		b := randomBoard(random)
		equal(t, b.String(), int(Position{Mover: b.X, Opponent: b.O}.Key()), plainIndex(gridOf(b)))
	}
	fresh := new(Solver)
	fresh.Answer(Board{})
	equal(t, "the stored verdict of the empty board", Verdict(fresh.memo[0]), Win)
	fresh.memo[0] = int8(Draw)
	equal(t, "the answer from an altered memo", fresh.Answer(Board{}), Draw)
}

func TestAllocationsDoNotGrowWithTheInput(t *testing.T) {
	allocations := func(repeats int) float64 {
		input := strings.Repeat(sampleBoards+"x,.,.,./.,.,.,./.,.,.,./.,.,.,.\n", repeats) + strings.Repeat(sampleBoards, repeats)
		return testing.AllocsPerRun(3, func() { run(nil, strings.NewReader(input), io.Discard, io.Discard) })
	}
	if few, many := allocations(2_000), allocations(20_000); many > few+2 {
		t.Errorf("%v allocations, and %v for ten times the boards", few, many)
	}
}
