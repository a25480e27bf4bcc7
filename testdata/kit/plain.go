package kit

import (
	"strings"
	"sync"

	"ttt4/internal/game"
)

// Grid is a board for the plain solver, which shares no logic with the real one.
type Grid [16]byte

// GridOf spells out a board.
func GridOf(b game.Board) (g Grid) {
	for i := range g {
		g[i] = "_XO"[b.X>>i&1+2*(b.O>>i&1)]
	}
	return g
}

// LineThrough reports whether the mark in a cell is part of three in a row.
func (g *Grid) LineThrough(cell int) bool {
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

// PlainScore is 50 for a draw, 100-n for a win in n plies and n+1 for a loss in n.
type PlainScore int8

// Outcome is the score in words.
func (s PlainScore) Outcome() (word string, plies int) {
	switch {
	case s > 50:
		return "Win", 100 - int(s)
	case s < 50:
		return "Lose", int(s) - 1
	}
	return "Draw", 0
}

// PlainSolver tries every move of every position that play can reach.
type PlainSolver struct {
	Scores    []PlainScore // by PlainIndex; zero where play does not reach
	Reachable int
}

// PlainIndex is the place of a grid in base-3 order.
func PlainIndex(g Grid) (index int) {
	for cell := 15; cell >= 0; cell-- {
		index = 3*index + strings.IndexByte("_OX", g[cell])
	}
	return index
}

func (p *PlainSolver) visit(g *Grid, index, marks, lastMove int) PlainScore {
	if p.Scores[index] != 0 {
		return p.Scores[index]
	}
	p.Reachable++
	best := PlainScore(1)
	if marks == 0 || !g.LineThrough(lastMove) {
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
	p.Scores[index] = best
	return best
}

// WholeGame is the plain solver once it has searched from the empty board.
var WholeGame = sync.OnceValue(func() *PlainSolver {
	p, empty := &PlainSolver{Scores: make([]PlainScore, 43046721)}, GridOf(game.Board{})
	p.visit(&empty, 0, 0, 0)
	return p
})

// PlainOutcome is the plain solver's result, and no word for an irregular board.
func PlainOutcome(b game.Board) (word string, plies int) {
	score := WholeGame().Scores[PlainIndex(GridOf(b))]
	if score <= 1 {
		return "", 0
	}
	return score.Outcome()
}
