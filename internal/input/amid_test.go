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
	for _, label := range []string{"", "Case 1: ", "Case #1: ", "2. ", "2.", "3,", "[4] "} {
		for _, betweenRows := range []string{"/", " ", ",", ""} {
			for _, empty := range []string{"_", ".", "-"} {
				for _, tail := range []string{"", " Win", ",Lose", " (Draw)", " # hard", " Win # note: a corner", " Win # was: X___/____/____/____"} {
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

func TestACommentMayFollowAnAnswer(t *testing.T) {
	const oneLine = "XO__/_X__/__O_/X_O_"
	for input, hasBoardInComment := range map[string]bool{
		oneLine + " Win # was: X___/____/____/____\n":         true,
		oneLine + ",win,#was: X___/____/____/____\n":          true,
		"Case 1: " + oneLine + " Win # X___/____/____/____\n": true,
		oneLine + " Win # top row XO__\n":                     false,
		"XO__ Win # corner\n_X__\n__O_\nX_O_\n":               false,
		"XO..\n.X.. Win # was: X...\n..O.\nX.O.\n":            false,
	} {
		got := checkSplitsAgree(t, input)
		kit.Equal(t, input+got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Win\n", ""))
		kit.Equal(t, input+got.Stderr, strings.Contains(got.Stderr, "warning: the comment holds a board"), hasBoardInComment)
	}
}

func TestALabelMayHoldAHash(t *testing.T) {
	for _, label := range []string{"Case #1:", "Case # 1:", "Case #1 (easy):", "Board #:", "C# output:", "Case #: first:", "Win #1:"} {
		got := read(label + " X___/____/____/____\n")
		kit.Equal(t, label+got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Lose\n", ""))
	}
	for _, title := range []string{"Test #A:", "Case # 1 of 3:", "Case 1 # a corner"} {
		kit.Equal(t, title, treatment(t, title), "note")
	}
}

func TestAHashThatMayStartACommentIsRefused(t *testing.T) {
	const board = " X___/____/____/____"
	const doubt = `"#" could start a comment or be part of a label; put a comment on a line of its own, and write a label as "Case #1:"`
	for text, want := range map[string]string{
		"Test #A:" + board:                       "1:6: " + doubt,
		"Case # 1 of 3:" + board:                 "1:6: " + doubt,
		"Case #1: # was:" + board:                "1:10: " + doubt,
		"样例 # 旧:" + board:                        "1:4: " + doubt,
		"3 # was:" + board:                       "1:3: " + doubt,
		"Win # was:" + board:                     "1:5: " + doubt,
		"XO__ _X__ __O_ X_O_ (Win) # a:" + board: "1:27: " + doubt,
		"Case 1 # top row X___":                  "1:8: " + doubt,

		// The slip is not in what may be a comment.
		"Case # 1: XP__":                        `1:12: "P" is not a cell`,
		"XP__ # top row":                        `1:2: "P" is not a cell`,
		"X… # top row":                          `1:2: "…" (U+2026) is not a cell`,
		".P../..../..../.... Win # note: empty": `1:2: "P" is not a cell`,
		"X__/____/____/____ Win # was:" + board: "1:1: the row has 3 cells",
	} {
		got := checkSplitsAgree(t, text+"\n")
		kit.Equal(t, text, got.Code, 1)
		kit.Contains(t, got.Stderr, "ttt4: <stdin>:"+want)
	}
	kit.Contains(t, read("X.../..../..../....\n…. # top row\n").Stderr, `2:1: "…" (U+2026) is not a cell`)
}
