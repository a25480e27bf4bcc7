package main

import (
	"fmt"
	"math/rand"
	"regexp"
	"strings"
	"testing"
)

// plainHeadline is the headline that the plain solver's result calls for.
func plainHeadline(b Board) string {
	word, plies := plainOutcome(b)
	headline := "XO"[b.Marks()%2:][:1] + " to move: " + word
	switch {
	case plies == 1:
		return headline + " in 1 ply"
	case plies > 1:
		return fmt.Sprintf("%s in %d plies", headline, plies)
	}
	return headline
}

func TestGameLengthsAgreeWithThePlainSolver(t *testing.T) {
	skipIfShort(t)
	analyst := Analyst{}
	everyRegularBoard(func(b Board) {
		got := analyst.Outcome(b.Position())
		if word, plies := plainOutcome(b); got.Verdict.String() != word || word != "Draw" && got.Plies != plies {
			t.Fatalf("%v: got %v, want %s in %d", b, got, word, plies)
		}
	})
}

// plainLabel is what a move leads to, by the plain solver.
func plainLabel(g grid, cell int, mark byte) string {
	g[cell] = mark
	switch word, plies := wholeGame().scores[plainIndex(g)].outcome(); word {
	case "Win":
		return fmt.Sprint("L", plies+1)
	case "Lose":
		return fmt.Sprint("W", plies+1)
	}
	return "D"
}

func TestExplainedMovesAndLinesHold(t *testing.T) {
	skipIfShort(t)
	random, movePattern := rand.New(rand.NewSource(4)), regexp.MustCompile(`([XO]) ([a-d])([1-4])`)
	var boards []Board
	classes := newCatalog()
	for _, verdict := range allVerdicts {
		for _, class := range classes[verdict][:cellCount] {
			for range min(len(class), 100) {
				boards = append(boards, class[random.Intn(len(class))])
			}
		}
	}
	parts := strings.Split(ttt4(string(records(boards)), "explain").stdout, "\n\n")
	equal(t, "boards explained", len(parts), len(boards))
	for i, part := range parts {
		g, marks, lines := gridOf(boards[i]), boards[i].Marks(), strings.Split(part, "\n")
		word, plies := plainOutcome(boards[i])
		equal(t, "headline", lines[0], plainHeadline(boards[i]))
		for cell, mark := range g {
			want := string(mark)
			if mark == '_' {
				want = plainLabel(g, cell, "XO"[marks%2])
			}
			if want == fmt.Sprint(word[:1], plies) || want == "D" && word == "Draw" {
				want += "*"
			}
			equal(t, part, strings.Fields(lines[3+cell/4])[1+cell%4], want)
		}

		moves, won := movePattern.FindAllStringSubmatch(lines[7], -1), false
		for turn, move := range moves {
			cell := 4*int(move[3][0]-'1') + int(move[2][0]-'a')
			if won || g[cell] != '_' || move[1][0] != "XO"[(marks+turn)%2] {
				t.Fatalf("%s is no legal move in:\n%s", move[0], part)
			}
			g[cell] = move[1][0]
			won = g.lineThrough(cell)
		}
		if word == "Draw" {
			plies = cellCount - marks
		}
		equal(t, "moves in:\n"+part, len(moves), plies)
		equal(t, "a winner in:\n"+part, won, word != "Draw")
	}
}

func TestExplainFinishedAndImpossibleBoards(t *testing.T) {
	for board, want := range map[string][2]string{
		"XXX_/OO__/____/____": {"X has already won along a1-b1-c1", "Win"},
		"XX_O/X_O_/_O__/___X": {"O has already won along d1-c2-b3", "Win"},
		"XXOO/OOXX/XXOO/OOXX": {"The board is full and drawn", "Draw"},
		"XX__/____/____/____": {"The counts are impossible (2 X, 0 O)", "Lose"},
		"XXX_/OOO_/____/____": {"Both have already won, X along a1-b1-c1 and O along a2-b2-c2", "Win"},
	} {
		got := ttt4("", "explain", board)
		equal(t, "exit code", got.code, 0)
		equal(t, "headline", strings.Split(got.stdout, "\n")[0], want[0])
		contains(t, got.stdout, "The judge would print "+want[1]+".\n")
	}
}

func TestExplainArguments(t *testing.T) {
	want := ttt4("", "explain", "X___/____/____/____")
	equal(t, "unquoted rows", ttt4("", "explain", "X___", "____", "____", "____"), want)
	equal(t, "dots", ttt4("", "explain", "x..............."), want)
	contains(t, ttt4("", "explain", "X___/____/____/____", "testdata/sample.in").stdout, want.stdout+"\n", "case 3, testdata/sample.in:9\n")

	for word, message := range map[string]string{
		"X___/_P__/____/____": `<argument>:1:7: "P" is not a cell`,
		"X___/____/____":      "the input ends after 3 rows",
		"../../../../xo.in":   "ttt4: ../../../../xo.in: ",
	} {
		got := ttt4("", "explain", word)
		equal(t, "exit code", got.code, 1)
		contains(t, got.stderr, message)
	}
	got := ttt4(emptyBoard+"X__\n", "explain")
	equal(t, "exit code", got.code, 1)
	contains(t, got.stdout, "X to move: Win in 5 plies\n")
}

func TestExplainTakesBoardsThatLookLikeFlagsOrPaths(t *testing.T) {
	want := ttt4("", "explain", "_X__/____/____/____")
	for _, args := range []string{"-X--/----/----/----", "-X-- ---- ---- ----", "-- -X--/----/----/----"} {
		equal(t, args, ttt4("", strings.Fields("explain "+args)...), want)
	}
	contains(t, ttt4("", "explain", "X000/0000/0000/0000").stderr, `<argument>:1:2: "0" could mean O`)
}

func TestColourAddsNoMeaning(t *testing.T) {
	var coloured strings.Builder
	e := newExplainer(newConsole(nil, &coloured, nil))
	e.colour = true
	e.explain(Board{}, "")
	must(t, e.stdout.Flush())
	contains(t, coloured.String(), "\x1b[32mW5*\x1b[0m")
	stripped := regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(coloured.String(), "")
	equal(t, "the text without its colour", stripped, ttt4("", "explain", "____/____/____/____").stdout)
}
