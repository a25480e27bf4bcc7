package input

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

func TestMisleadingLayoutsKeepTheirAnswersAndWarn(t *testing.T) {
	file := func(name string) string { return kit.ReadFile(t, "../../testdata/warn/"+name+".txt") }
	const ruler, comment = ": warning: 16 empty cells were read as a board, as the judge reads them, and could be a ruler", ": warning: the comment holds a board"
	lidded := " _ _ _ _\n" + strings.Repeat("|_|_|_|_|\n", 4)
	for _, want := range []refusal{
		{file("side-by-side"), "Win Win", "1: warning: the board runs on to the next line; rows are read left to right, so boards cannot stand side by side"},
		{file("five-and-three"), "Lose Win", "5: warning: the board runs across a blank line"},
		{file("three-and-five"), "Win Lose", "1: warning: the board ends in the middle of the next line"},
		{file("empty-board-on-one-line"), "Lose Win", "5" + ruler},
		{file("hash-numbers"), "Win", "5" + comment},
		{file("cut-after-label"), "Lose Lose Lose Lose Lose Lose", `7: warning: skipped "Case 7: X_", which holds a mark`},

		{strings.Repeat("____ ____ ____\n", 4), "Win Win Win", "1: warning: the board ends in the middle"},
		{strings.Repeat("_,_,_,_,,_,_,_,_\n", 4), "Win Win", "1: warning: the board runs on"},
		{strings.Repeat(lidded, 4), "Win Win Win Win Win", "1: warning: the board's rows are not written alike"},
		{"1,#X___/____/____/____\n2,X___/____/____/____\n", "Lose", "1" + comment},
		{"#_______________\nX_______________\n", "Lose", "1" + comment},
		{strings.Repeat("# X___\n", 4) + kit.EmptyBoard, "Win", "4" + comment},
		{strings.Repeat("Title\n", 9) + "____ ____ ____ ____\n" + kit.EmptyBoard, "Win Win", "10" + ruler},
	} {
		got := read(want.input)
		kit.Equal(t, want.input, fmt.Sprint(got.Code, strings.Fields(got.Stdout)), "0 ["+want.answers+"]")
		kit.Contains(t, got.Stderr, "ttt4: <stdin>:"+want.message)
	}
}

func TestAnUnevenBoardIsQuietIfWiderGapsSetItOff(t *testing.T) {
	const uneven = "____\n____\n\n____\n____\n"
	kit.Equal(t, "two blank lines after it", read(uneven+"\n\n"+kit.EmptyBoard), kit.Shows(0, "Win\nWin\n", ""))
	kit.Contains(t, read(uneven+"\n"+kit.EmptyBoard).Stderr, "1: warning: the board runs across a blank line")
}

func TestEveryBoardThatTouchesTheLastGetsItsNote(t *testing.T) {
	got := read(strings.Repeat(strings.TrimSpace(kit.EmptyBoard), 5))
	kit.Equal(t, got.Stderr, strings.Count(got.Stderr, "read 8 cells"), 4)
}

// style is a way to write boards. # in its head stands for the board's number.
type style struct {
	head, betweenCells, betweenRows, tail string
}

// markedStyles show where each board ends.
var markedStyles = []style{
	{"", "", "\n", "\n\n"},
	{"", "", "\r\n", "\r\n\r\n"},
	{"", " ", "\n", "\n\n"},
	{"", ",", "\n", "\n,,,\n"},
	{"", "", "\n\n", "\n\n\n"},
	{"", "", "/", "\n"},
	{"", "", " ", "\n"},
	{"", "", "", "\n"},
	{"", ",", ",", "\n"},
	{"", " ", " ", "\n"},
	{"", "", "/", " "},
	{"", "", " ", "  "},
	{"", "", "\n", ";\n"},
	{"", "", "\n", "\n=======\n"},
	{"Case #:\n", "", "\n", "\n"},
	{"Case #: ", "", "/", "\n"},
	{"#.\n", "", "\n", "\n"},
	{"#) ", "", "", "\n"},
	{"#,", "", "/", "\n"},
	{"---- Test # ----\n", "", "\n", "\n"},
	{"# board\n", "", "\n", "\n"},
	{"| a | b | c | d |\n|---|---|---|---|\n| ", " | ", " |\n| ", " |\n\n"},
}

var unmarkedStyles = []style{{"", "", "\n", "\n"}, {"", "", "\n\n", "\n\n"}, {"", "", " ", " "}, {"  ", "\t", "\n", "\n"}}

func (s style) write(boards [][]string) string {
	var out strings.Builder
	for i, rows := range boards {
		var spaced []string
		for _, row := range rows {
			spaced = append(spaced, strings.Join(strings.Split(row, ""), s.betweenCells))
		}
		head := s.head
		if !strings.HasPrefix(head, "# ") {
			head = strings.ReplaceAll(head, "#", fmt.Sprint(i+1))
		}
		out.WriteString(head + strings.Join(spaced, s.betweenRows) + s.tail)
	}
	return out.String()
}

var symbolSets = []*strings.Replacer{
	strings.NewReplacer(), strings.NewReplacer("_", ".", "X", "x", "O", "o"), strings.NewReplacer("_", "-"),
}

// randomRows is a few regular boards, so that no other warning can hide a miss.
func randomRows(random *rand.Rand) (boards [][]string, answers string) {
	symbols := symbolSets[random.Intn(len(symbolSets))]
	for count := 2 + random.Intn(4); len(boards) < count; {
		board := kit.RandomBoard(random)
		if board.Regular() {
			boards = append(boards, strings.Split(symbols.Replace(board.String()), "/"))
			answers += kit.Solve(board.Position()).String() + "\n"
		}
	}
	return boards, answers
}

func TestRegularLayoutsAreQuiet(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for _, s := range slices.Concat(markedStyles, unmarkedStyles) {
		for range 100 {
			boards, answers := randomRows(random)
			got := read(s.write(boards))
			kit.Equal(t, s.write(boards)+got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, answers, ""))
			kit.Lacks(t, got.Stderr, "warning")
		}
	}
}

// A slip changes the rows of one board. None swaps a cell for another cell,
// which no reader could see.
type slip func(random *rand.Rand, rows []string) []string

func loseRow(random *rand.Rand, rows []string) []string {
	at := random.Intn(len(rows))
	return slices.Delete(rows, at, at+1)
}

func doubleRow(random *rand.Rand, rows []string) []string {
	at := random.Intn(len(rows))
	return slices.Insert(rows, at, rows[at])
}

// retype puts one of the texts in the place of so many cells.
func retype(cells int, texts ...string) slip {
	return func(random *rand.Rand, rows []string) []string {
		row, at := &rows[random.Intn(len(rows))], random.Intn(5-cells)
		*row = (*row)[:at] + texts[random.Intn(len(texts))] + (*row)[at+cells:]
		return rows
	}
}

func TestNoSlipChangesAnAnswerSilently(t *testing.T) {
	typos := strings.Split("#01aeP*=+:,/|)'? \n", "")
	loseCell, addCell := retype(1, ""), retype(0, "X", "O")
	slips := [][]slip{
		{loseRow}, {doubleRow}, {loseCell}, {addCell}, {retype(1, typos...)}, {retype(0, typos...)},
		{loseRow, doubleRow}, {loseCell, addCell},
	}
	random, caught := rand.New(rand.NewSource(2)), 0
	for _, s := range markedStyles {
		for round := range slipRounds {
			boards, answers := randomRows(random)
			order := random.Perm(len(boards))
			for i, slip := range slips[round%len(slips)] {
				boards[order[i]] = slip(random, boards[order[i]])
			}
			got := read(s.write(boards))
			// A warning about an irregular board would be luck.
			if got.Code != 0 || strings.Count(got.Stderr, "warning") > strings.Count(got.Stderr, "judge's convention") {
				caught++
			} else if got.Stdout != answers {
				t.Errorf("%q gives %+v, not %q", s.write(boards), got, answers)
			}
		}
	}
	kit.AtLeast(t, "slips that were caught", caught, len(markedStyles)*slipRounds*9/10)
}

const slipRounds = 800
