package game

import "slices"

// WrappedInArray is the false lines that steps through a flat array give, where
// they run off one edge and come back on another.
func WrappedInArray() []Cells {
	return falseLines(func(row, column int) Cells { return 1 << ((Side*row + column) % CellCount) })
}

// WrappedOnTorus is those that rows and columns taken modulo 4 give. They include
// each row, column and long diagonal with a gap in it.
func WrappedOnTorus() []Cells {
	return falseLines(func(row, column int) Cells { return CellAt(row%Side, (column+Side)%Side) })
}

func falseLines(cellAt func(row, column int) Cells) (sets []Cells) {
	for start := range CellCount {
		for _, step := range Directions {
			var set Cells
			for n := range 3 {
				set |= cellAt(start/Side+n*step.Down, start%Side+n*step.Right)
			}
			sets = append(sets, set)
		}
	}
	slices.Sort(sets)
	return slices.DeleteFunc(sets, Cells.HasLine)
}
