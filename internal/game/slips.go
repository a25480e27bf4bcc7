package game

import "slices"

// FalseLines is the triples that a slip takes for lines: steps that run off one
// edge and come back on another, and a full row, column or diagonal with a gap.
func FalseLines() (triples []Cells) {
	for start := range CellCount {
		for _, step := range Directions {
			var inArray, onTorus Cells
			for n := range 3 {
				inArray |= 1 << ((start + n*(Side*step.Down+step.Right)) % CellCount)
				row, column := start/Side+n*step.Down, start+Side+n*step.Right
				onTorus |= CellAt(row%Side, column%Side)
			}
			triples = append(triples, inArray, onTorus)
		}
	}
	slices.Sort(triples)
	return slices.DeleteFunc(slices.Compact(triples), Cells.HasLine)
}
