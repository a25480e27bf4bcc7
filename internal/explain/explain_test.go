package explain

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestMain(m *testing.M) { kit.RunAtTopLevel(m) }

func ttt4(stdin string, args ...string) kit.Result {
	return ttt4From(strings.NewReader(stdin), args...)
}

func ttt4From(stdin io.Reader, args ...string) kit.Result {
	return kit.Run(cli.Program{Commands: []cli.Command{Command(kit.Solve)}}, stdin, args...)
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
		kit.Equal(t, "exit code", got.Code, 0)
		kit.Equal(t, "headline", strings.Split(got.Stdout, "\n")[0], want[0])
		kit.Contains(t, got.Stdout, "The judge would print "+want[1]+".\n")
	}
}

func TestExplainArguments(t *testing.T) {
	want := ttt4("", "explain", "X___/____/____/____")
	kit.Equal(t, "unquoted rows", ttt4("", "explain", "X___", "____", "____", "____"), want)
	kit.Equal(t, "dots", ttt4("", "explain", "x..............."), want)
	kit.Contains(t, ttt4("", "explain", "X___/____/____/____", "testdata/sample.in").Stdout, want.Stdout+"\n", "case 3, testdata/sample.in:9\n")

	for word, message := range map[string]string{
		"X___/_P__/____/____": `<argument>:1:7: "P" is not a cell`,
		"X___/____/____":      "the input ends after 3 rows",
		"../../../../xo.in":   "ttt4: ../../../../xo.in: ",
	} {
		got := ttt4("", "explain", word)
		kit.Equal(t, "exit code", got.Code, 1)
		kit.Contains(t, got.Stderr, message)
	}
	got := ttt4(kit.EmptyBoard+"X__\n", "explain")
	kit.Equal(t, "exit code", got.Code, 1)
	kit.Contains(t, got.Stdout, "X to move: Win in 5 plies\n")
}

func TestExplainTakesBoardsThatLookLikeFlagsOrPaths(t *testing.T) {
	want := ttt4("", "explain", "_X__/____/____/____")
	for _, args := range []string{"-X--/----/----/----", "-X-- ---- ---- ----", "-- -X--/----/----/----"} {
		kit.Equal(t, args, ttt4("", strings.Fields("explain "+args)...), want)
	}
	kit.Contains(t, ttt4("", "explain", "X000/0000/0000/0000").Stderr, `<argument>:1:2: "0" could mean O`)
}

func TestColourAddsNoMeaning(t *testing.T) {
	var coloured strings.Builder
	e := NewPainter(kit.Solve, cli.NewConsole(nil, &coloured, nil))
	e.colour = true
	e.Explain(game.Board{}, "")
	kit.Must(t, e.console.Stdout.Flush())
	kit.Contains(t, coloured.String(), "\x1b[32mW5*\x1b[0m")
	stripped := regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(coloured.String(), "")
	kit.Equal(t, "the text without its colour", stripped, ttt4("", "explain", "____/____/____/____").Stdout)
}
