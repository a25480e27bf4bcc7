package main

const regularCount = 3_463_559

// eachRegular visits every regular board with its verdict, in base-3 order.
func eachRegular(visit func(Board, Verdict)) {
	// A board is a lower half and an upper half whose leads add up to 0 or 1.
	const half = cellCount / 2
	halves := halfBoards()
	var uppers [2*half + 1][]Board // by the lead of the lower half
	for lead := -half; lead <= half; lead++ {
		for _, upper := range halves {
			if total := lead + upper.lead(); total == 0 || total == 1 {
				uppers[lead+half] = append(uppers[lead+half], upper)
			}
		}
	}
	table, boards := summaries(), make([]Board, len(halves))
	var hard []int
	for _, lower := range halves {
		count := 0
		for _, upper := range uppers[lower.lead()+half] {
			board := Board{lower.X<<half | upper.X, lower.O<<half | upper.O}
			if boards[count] = board; (table[board.X]|table[board.O])&hasLine == 0 {
				count++
			}
		}
		hard = appendHard(hard[:0], boards[:count])
		next := 0
		for i, board := range boards[:count] {
			verdict := Win
			if next < len(hard) && hard[next] == i {
				verdict, next = solver.Negamax(board.Position()), next+1
			}
			visit(board, verdict)
		}
	}
}

// halfBoards lists the ways to fill two rows without a line, in base-3 order.
func halfBoards() []Board {
	halves := []Board{{}}
	for cell := Cells(1); cell < 1<<(cellCount/2); cell <<= 1 {
		shorter := halves
		for _, digit := range [...]Board{{O: cell}, {X: cell}} {
			for _, b := range shorter {
				if b = (Board{b.X | digit.X, b.O | digit.O}); !b.X.HasLine() && !b.O.HasLine() {
					halves = append(halves, b)
				}
			}
		}
	}
	return halves
}

// catalog is the regular boards by verdict and by number of marks, each class
// in base-3 order.
type catalog [Win + 1][cellCount + 1][]Board

var allVerdicts = [...]Verdict{Win, Lose, Draw}

func newCatalog() *catalog {
	classes := new(catalog)
	// Growing the large classes would double the time. Room is free until used.
	for marks, placings := 0, 1; marks < cellCount; marks++ {
		room := min(placings, regularCount/4)
		classes[Win][marks], classes[Lose][marks] = make([]Board, 0, room), make([]Board, 0, room/8)
		placings = placings * (cellCount - marks) / (marks/2 + 1)
	}
	eachRegular(func(board Board, verdict Verdict) {
		class := &classes[verdict][board.Marks()]
		*class = append(*class, board)
	})
	return classes
}
