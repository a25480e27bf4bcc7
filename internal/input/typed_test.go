package input

import (
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

// These tests are of dots and dashes that an editor has turned into its own signs.

const plainBoard = "XO__\n_X__\n__O_\nX_O_\n"

// boardsIn is a plain board for each way to write an empty cell.
func boardsIn(empties string) (boards []string) {
	for _, empty := range empties {
		boards = append(boards, strings.ReplaceAll(plainBoard, "_", string(empty)))
	}
	return boards
}

func TestNoBoardIsLostToAnEditorsSigns(t *testing.T) {
	fourTimes := func(row string) string { return strings.Repeat(row+"\n", 3) + row }
	for text, empties := range map[string]string{
		fourTimes("…."):                       "_.-",
		fourTimes("——"):                       "_.-",
		fourTimes("—-"):                       "_.-",
		"—-/—-/—-/—-":                         "_.-",
		fourTimes("––"):                       "_.-",
		fourTimes("…. # a: b"):                "_.-",
		"Case 1: " + fourTimes("….") + " Win": "_.-",
		"…./…./…./….":                         "_.-",
		"X…":                                  "_.-",
		"— X —":                               "_.-",
		"Case 1: X…/…./…./…. Win":             "_.-",
		"Case #1: X—-/——/——/——":               "_.-",
		"10:00:00: X…/…./…./….":               "_.-",
		"1,x…,….,….,….,lose":                  "_.-",
		"X…/…./…./…. # to try: …":             "_.-",
		"X…/…./…./…. (Lose)":                  "_.-",
		"“X…/…./…./….”":                       "_.-",
		"X…………… (Lose)":                       "_.-",
		"P…/…./…./…. Win":                     "_.-",
		"X…/…/…./…. (Lose)":                   "_.-",
		"…./…./…./…. (Win)":                   "_.-",
		"—— / —— / —— / —— (Win)":             "_.-",
		"— X — # a comment":                   "_.-",
		"Case 1: X…":                          "_.-",
		"Case 1: X – – –":                     "_.-",
		"…./…./…/…. Win":                      "_.-",
		"…./…./…/….":                          "_.-",
		"1..2\n….\n….\n….":                    "_.-",
		"—— —— —— —— (Win)":                   "-",
		"…":                                   ".",
		"….":                                  ".",
		"——":                                  "-",
		"—-":                                  "-",

		// These are refused as written, and would not be as typed.
		fourTimes("————"):        "_.-",
		"––––/––––/––––/––––":    "_.-",
		"1020/0000/0000/0000: —": "_.-",
		"XO______________: …":    "_.-",
	} {
		for _, board := range boardsIn(empties) {
			before, after := read(text+"\n"+board), read(board+text+"\n")
			kit.Equal(t, text+" before\n"+board, kit.Shows(before.Code, before.Stdout, ""), kit.Shows(1, "", ""))
			kit.Equal(t, text+" after\n"+board, kit.Shows(after.Code, after.Stdout, ""), kit.Shows(1, "Win\n", ""))
		}
	}
}

func TestTitlesWithAnEditorsSignsAreSkipped(t *testing.T) {
	for text, empties := range map[string]string{
		"———————— Test 1 ————————": "_.-",
		"———————— 2 ————————":      "_.-",
		"—— Test ——":                "_.-",
		"– 2 –":                     "_.-",
		"Boards 1–4 — and so on…":   "_.-",
		"# X…":                      "_.-",
		"# next: …":                 "_.-",
		"Case 1 # X…":               "_.-",
		strings.Repeat("—", 30):     "_.-",
		"+——+——+——+——+":             "_.-",
		"Round 1 — to move: X":      "_.-",
		"—— —— —— —— Test":          "_.",
		"| 3 | …… | …… | …… | …… |": "_-",
		"Case 1: X – Win":           "_.-",
		"Game 1: X – O":             "_.-",
		"X — Win":                   "_.-",
		"Expected: —":               "_.-",
		"1 — Win":                   "_.-",
		"Loading: …":                "_.-",
		"————————":                  "_.",
		"——":                        "_.",
		"—-":                        "_.",
		"…":                         "_-",
	} {
		for _, board := range boardsIn(empties) {
			got := read(strings.Repeat(text+"\n"+board, 4))
			kit.Equal(t, got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Win\nWin\nWin\nWin\n", ""))
		}
	}
}

func TestMessagesShowAnEditorsSignsWhereTheyStand(t *testing.T) {
	for text, want := range map[string]string{
		"Case 1: X…/…./…./…. Win\n": `<stdin>:1:10: "…" (U+2026) is not a cell`,
		"….\n….\n….\n  ….\n":        `<stdin>:4:3: the text up to "…." has a board's shape`,
		"——\n" + plainBoard:         `<stdin>:1: note: skipped "——" as a title`,
	} {
		kit.Contains(t, read(text).Stderr, want)
	}
}
