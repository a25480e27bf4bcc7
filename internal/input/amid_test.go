package input

import (
	"math/rand"
	"strings"
	"testing"

	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

// These tests are of a board that shares its line with a label, an answer or a comment.

// lineForm is how a board is written on one line.
type lineForm struct{ label, betweenRows, empty, tail string }

func lineForms() (forms []lineForm) {
	for _, label := range []string{"", "Case 1: ", "Case #1: ", "2. ", "3,", "[4] "} {
		for _, betweenRows := range []string{"/", " ", ",", ""} {
			for _, empty := range []string{"_", ".", "-"} {
				for _, tail := range []string{"", " Win", ",Lose", " (Draw)", " # hard", " Win # note: a corner"} {
					forms = append(forms, lineForm{label, betweenRows, empty, tail})
				}
			}
		}
	}
	return forms
}

func (f lineForm) cells(rows []string) string {
	return strings.ReplaceAll(strings.Join(rows, f.betweenRows), "_", f.empty)
}

func (f lineForm) write(rows []string) string { return f.label + f.cells(rows) + f.tail + "\n" }

// thinnedBoard keeps each mark of a random board only now and then, since rows of empty cells look like rulers.
func thinnedBoard(random *rand.Rand) game.Board {
	board := kit.RandomBoard(random)
	for range random.Intn(6) {
		kept := game.Cells(random.Intn(1 << game.CellCount))
		board.X, board.O = board.X&kept, board.O&kept
	}
	return board
}

func TestNoMistypedBoardIsLostAmidText(t *testing.T) {
	slips := []slip{retype(1, ""), retype(0, "X", "O", "_"), retype(1, "P"), retype(0, "P")}
	random, tried := rand.New(rand.NewSource(3)), 0
	for _, form := range lineForms() {
		good := form.write(strings.Fields(plainBoard))
		clean := read(good + good)
		kit.Equal(t, good+clean.Stderr, kit.Shows(clean.Code, clean.Stdout, ""), kit.Shows(0, "Win\nWin\n", ""))
		for round := range 40 {
			rows := slips[round%len(slips)](random, kit.Rows(thinnedBoard(random)))
			if form.betweenRows == "" && !strings.ContainsAny(form.cells(rows), "XO") {
				continue // it may be a ruler
			}
			tried++
			for _, input := range []string{good + form.write(rows), form.write(rows) + good} {
				if got := read(input); got.Code != 1 {
					t.Errorf("%q gives %+v", input, got)
				}
			}
		}
	}
	kit.AtLeast(t, "slips that were tried", tried, 15_000)
}

func TestASlipAmidTextIsShownWhereItStands(t *testing.T) {
	for text, want := range map[string]string{
		"X../O.X./..../...O Win":          "1:1: the row has 3 cells, not 4",
		"X.O../O.X./..../...O,Win":        "1:1: the row has 5 cells, not 4",
		"Case 2: X.P. O.X. .... ...O Win": `1:11: "P" is not a cell`,
		"X.............O (Win)":           "1:1: the row has 15 cells, not 4",
		"X…/…./…./…. (Lose)":              `1:2: "…" (U+2026) is not a cell`,
	} {
		kit.Contains(t, read(text+"\n").Stderr, "ttt4: <stdin>:"+want)
	}
}
