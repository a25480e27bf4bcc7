package game_test

import (
	"fmt"
	"math/rand"
	"testing"

	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestThreatsAreTheCellsThatCompleteALine(t *testing.T) {
	kit.Equal(t, "lines", len(game.Lines), 24)
	for set := range 1 << game.CellCount {
		cells, want := game.Cells(set), game.Cells(0)
		for cell := range game.CellCount {
			grid := kit.GridOf(game.Board{X: cells | 1<<cell})
			if grid.LineThrough(cell) {
				want |= 1 << cell
			}
		}
		kit.Equal(t, "threats", cells.Threats(), want)
		kit.Equal(t, "a line in "+cells.String(), cells.HasLine(), cells.WinningLine() != 0)
	}
}

func TestNotation(t *testing.T) {
	board := game.Board{X: game.CellAt(0, 1), O: game.CellAt(3, 2)}
	kit.Equal(t, "board", board.String(), "_X__/____/____/__O_")
	kit.Equal(t, "cells", (board.X | board.O).String(), "b1-c4")
	random := rand.New(rand.NewSource(1))
	for range 1_000 {
		board := kit.RandomBoard(random)
		kit.Equal(t, "a record read back", kit.Board(string(board.AppendRecord(nil))), board)
	}
}

func TestOrientations(t *testing.T) {
	corner := game.CellAt(0, 0) | game.CellAt(0, 1)
	kit.Equal(t, "those of a1-b1", fmt.Sprint(corner.Orientations()), "[a1-b1 a4-b4 d1-d2 d3-d4 c4-d4 c1-d1 a3-a4 a1-a2]")
}
