package gen

import "ttt4/internal/game"

// RegularCount is the number of regular boards.
const RegularCount = 3_463_559

// EachRegular visits every regular board, in base-3 order.
func EachRegular(visit func(game.Board)) {
	// A board is a lower half and an upper half whose leads add up to 0 or 1.
	const half = game.CellCount / 2
	halves := halfBoards()
	uppersFor := map[int][]game.Board{} // by the lead of the lower half
	for _, upper := range halves {
		for _, lead := range [...]int{-upper.Lead(), 1 - upper.Lead()} {
			uppersFor[lead] = append(uppersFor[lead], upper)
		}
	}
	for _, lower := range halves {
		for _, upper := range uppersFor[lower.Lead()] {
			board := game.Board{X: lower.X<<half | upper.X, O: lower.O<<half | upper.O}
			if !board.X.HasLine() && !board.O.HasLine() {
				visit(board)
			}
		}
	}
}

// halfBoards lists the ways to fill two rows without a line, in base-3 order.
func halfBoards() []game.Board {
	halves := []game.Board{{}}
	for cell := game.Cells(1); cell < 1<<(game.CellCount/2); cell <<= 1 {
		shorter := halves
		for _, digit := range [...]game.Board{{O: cell}, {X: cell}} {
			for _, start := range shorter {
				longer := game.Board{X: start.X | digit.X, O: start.O | digit.O}
				if !longer.X.HasLine() && !longer.O.HasLine() {
					halves = append(halves, longer)
				}
			}
		}
	}
	return halves
}

// catalog is the regular boards by verdict and by number of marks, each class
// in base-3 order.
type catalog [game.Win + 1][game.CellCount + 1][]game.Board

func newCatalog(solve game.Solver) *catalog {
	classes := new(catalog)
	// Growing the large classes would double the time. Room is free until used.
	for marks, placings := 0, 1; marks < game.CellCount; marks++ {
		room := min(placings, RegularCount/4)
		classes[game.Win][marks] = make([]game.Board, 0, room)
		classes[game.Lose][marks] = make([]game.Board, 0, room/8)
		placings = placings * (game.CellCount - marks) / (marks/2 + 1)
	}
	EachRegular(func(board game.Board) {
		class := &classes[solve(board.Position())][board.Marks()]
		*class = append(*class, board)
	})
	return classes
}
