package input

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"ttt4/internal/game"
	"ttt4/internal/input/between"
	"ttt4/internal/input/symbol"
	"ttt4/testdata/kit"
)

// read answers an input as ttt4 does.
func read(input string) kit.Result { return readFrom(strings.NewReader(input)) }

func readFrom(source io.Reader) kit.Result { return readAndVisit(source, func(Case) {}) }

func readAndVisit(source io.Reader, visit func(Case)) kit.Result {
	var stdout, stderr strings.Builder
	say := func(message string) { stderr.WriteString("ttt4: " + message + "\n") }
	remarks := &Remarks{Say: say}
	err := ReadCases("<stdin>", source, remarks, func(c Case) {
		visit(c)
		answer := kit.Solve(c.Board.Position())
		stdout.WriteString(answer.String() + "\n")
		if !c.Board.Regular() {
			remarks.Irregular("<stdin>", c, answer)
		}
	})
	remarks.Total()
	code := 0
	if err != nil {
		say(err.Error())
		code = 1
	}
	return kit.Shows(code, stdout.String(), stderr.String())
}

// sampleAs writes each row of the sample through a format with four cells.
func sampleAs(rowFormat string) string {
	var out strings.Builder
	for _, row := range strings.Fields(kit.SampleBoards) {
		fmt.Fprintf(&out, rowFormat, row[0], row[1], row[2], row[3])
	}
	return out.String()
}

func acceptedForms() map[string]string {
	forms := map[string]string{
		"UTF-16BE":               kit.ToUTF16("\uFEFF样例输入 🙂\n"+kit.SampleBoards, binary.BigEndian),
		"UTF-16 full-width CSV":  kit.ToUTF16("\uFEFF"+strings.NewReplacer("_", "＿", "X", "ｘ").Replace(sampleAs("%c，%c，%c，%c\r\n")), binary.LittleEndian),
		"tabs":                   sampleAs("%c\t%c\t%c\t%c\n"),
		"semicolons":             sampleAs("%c;%c;%c;%c;\n"),
		"quoted cells":           sampleAs(`"%c","%c","%c","%c"` + "\n"),
		"bars":                   sampleAs("| %c | %c | %c | %c |\n"),
		"commas and spaces":      sampleAs("%c, %c, %c, %c\n"),
		"commas and slashes":     sampleAs("%c,%c,%c,%c/"),
		"spaced on one line":     sampleAs("%c %c %c %c "),
		"double spaced":          sampleAs("%c%c%c%c\r\r\n"),
		"comments after rows":    sampleAs("%c%c%c%c # row\n#\n"),
		"count on the same line": "3 " + sampleAs("%c%c%c%c "),
		"count with a comment":   "3 # boards\n" + kit.SampleBoards + "0\n",
		"labels on the line":     "Case #1: ____/____/____/____\n2: X___ ____ ____ ____ Case 3: ___XX________O_O",
		"Markdown fence":         "```text\n" + kit.SampleBoards + "```\n",
		"answers beside rows":    strings.Replace(strings.Replace(kit.SampleBoards, "\n", "\tWin\n", 1), "_O_O", "_O_O Draw", 1),
		"answers after boards":   "____/____/____/____,Win\nX___/____/____/____ Lose\n___X/X___/____/_O_O => Draw\n",
		"Markdown, short line":   "a|b|c|d\n-|-|-|-\n" + sampleAs("%c|%c|%c|%c\n"),
		"a bar in a title":       "Easy | set\n" + strings.ReplaceAll(sampleAs("%c|%c|%c|%c\n"), "_", "-"),
		"answers in a column":    strings.Replace(sampleAs("| %c%c%c%c | |\n"), "| |", "| Win |", 1),
		"drawn grid":             sampleAs("+---+---+---+---+\n| %c | %c | %c | %c |\n"),
		"Markdown with dashes":   "a|b|c|d\n---|---|---|---\n" + strings.ReplaceAll(sampleAs("%c|%c|%c|%c\n"), "_", "-"),
		"Markdown, no heading":   strings.Replace(sampleAs("|%c|%c|%c|%c|\n"), "\n", "\n|---|---|---|---|\n", 1),
		"a column of numbers":    "0,____/____/____/____\n1,X___/____/____/____\n2\t___X/X___/____/_O_O\n",
		"a count and numbers":    "3\n1 ____/____/____/____\n2 X___/____/____/____\n3 ___X/X___/____/_O_O\n",
		"frames and dashes":      "---- Test ----\n" + strings.ReplaceAll(kit.SampleBoards, "_", "-"),
		"rulers in comments":     "# ----------------\n# **************** Test\n" + kit.SampleBoards,
		"longest comment":        "#" + strings.Repeat("c", 4095) + "\n" + kit.SampleBoards,
	}
	for _, space := range "\v\f\u0085\u1680\u2003\u2028\u2029\u202F\u3000\u200B" {
		forms[fmt.Sprintf("%U", space)] = sampleAs("%c%c%c%c" + string(space))
	}
	for _, title := range []string{"Board 1", "Input", "--- Case 1 ---", "test_1.in", "样例输入", "Tic-tac-toe", "3 boards", "Seed: 42"} {
		forms["title "+title] = title + "\n" + kit.SampleBoards
	}
	forms["a table of notes"] = "| day | who |\n| ---- | ------ |\n| 2026-01-31 | me |\n" + kit.SampleBoards
	return forms
}

func TestAcceptedForms(t *testing.T) {
	for name, input := range acceptedForms() {
		got := read(input)
		if got.Code != 0 || got.Stdout != kit.SampleAnswers || strings.Contains(got.Stderr, "warning") {
			t.Errorf("%s: %+v", name, got)
		}
	}
	for _, input := range []string{"", " \r\n\n", "\uFEFF", "\xFF\xFE", "# nothing\n", "0\n"} {
		kit.Equal(t, "an input without boards", read(input), kit.Exit(0))
	}
	kit.Equal(t, "an empty board after a full one", read("XXOO OOXX XXOO OOXX\n____ ____ ____ ____\n"), kit.Shows(0, "Draw\nWin\n", ""))
	got := read(strings.Repeat(sampleAs("%c%c%c%c "), 10_000))
	kit.Equal(t, "one long line", got, kit.Shows(0, strings.Repeat(kit.SampleAnswers, 10_000), ""))
}

func TestJoinedFiles(t *testing.T) {
	paths := kit.Glob(t, "../../testdata/accept/*.in")
	for _, first := range paths {
		for _, second := range paths {
			is := func(path, name string) bool { return strings.HasSuffix(path, name+".in") }
			mayRefuse := is(first, "utf16le") != is(second, "utf16le") || is(first, "dashes") != is(second, "dashes") ||
				is(second, "board-per-line") && first != second || // it starts with 16 empty cells
				is(first, "leading-count") && first != second ||
				is(first, "no-final-newline") && !is(second, "clean") && !is(second, "utf8-bom")
			got := read(kit.ReadFile(t, first) + kit.ReadFile(t, second))
			if got.Code == 0 && got.Stdout == kit.SampleAnswers+kit.SampleAnswers {
				continue
			}
			if !mayRefuse || got.Code != 1 || !strings.HasPrefix(kit.SampleAnswers+kit.SampleAnswers, got.Stdout) {
				t.Errorf("%s then %s: %+v", first, second, got)
			}
		}
	}
}

type refusal struct{ input, answers, message string }

func refusals(t testing.TB) []refusal {
	file := func(name string) string { return kit.ReadFile(t, "../../testdata/refuse/"+name+".txt") }
	const threeRows = "____\n____\n____\n"
	const ruler = `16 empty cells could be a board or a ruler; write a board with "/" between its rows, and a ruler as "===="`
	const shape = " has a board's shape; if it is a board, write it in X, O and _, with only line ends, spaces, commas or slashes between its rows; if not, put # before it"
	return []refusal{
		{file("short-row"), "Win\n", "6:1: the row has 3 cells, not 4"},
		{file("long-row"), "Win\n", "6:1: the row has 5 cells, not 4"},
		{file("truncated"), "Win\n", "5:1: the input ends after 2 rows of the board that starts here"},
		{file("typo"), "Win\n", `5:2: "P" is not a cell`},
		{file("typo-in-first-row"), "", `1:2: "P" is not a cell`},
		{file("zero-for-o"), "Win\n", `6:2: "0" could mean O or an empty cell`},
		{file("space-for-empty"), "Win\n", "5:1: the row has 2 cells, not 4; an empty cell is written _"},
		{file("ruler"), "Win\n", `5:1: "-" could be a ruler or a row`},
		{file("three-by-three"), "", "1:1: the row has 3 cells, not 4"},
		{file("count-too-high"), kit.SampleAnswers, "1:1: the count says 4 boards and 3 follow"},
		{file("only-prose"), "", "1:1: there is text but no board"},
		{file("garbled-bom"), "", `1:1: "ï»¿" is a byte order mark that was saved in another encoding; remove it`},
		{file("escaped-underscores"), "", `1:2: "\" is not a cell; write X, O or _` + "\n"},
		{file("gbk"), "", "1:1: the input is not UTF-8"},
		{file("label-then-zeros"), "Win\n", `2:10: "0" could mean O or an empty cell`},
		{file("label-then-spaces"), "Win\n", "2:9: the row has 2 cells, not 4; an empty cell is written _"},
		{file("bare-numbers"), "Win\nLose\n", `6:1: the count says 2 boards and 1 follow; a bare number is read as a count, so to number a board, write "2." or "Case 2:"`},
		{file("ruler-first"), "Win\n", "1:1: " + ruler},
		{file("ruler-spaced"), "Lose\n", "5:1: " + ruler},
		{file("underlined-table"), "", "2:1: " + ruler},
		{file("words-for-cells"), "Lose\n", `8:1: the text up to "empty,empty,empty,empty"` + shape},
		{file("stars-for-empty"), "", `4:1: the text up to "*O**"` + shape},
		{file("stars-on-one-line"), "Lose\n", `2:1: the text up to "X***/****/****/****"` + shape},

		{kit.EmptyBoard + "  " + strings.Repeat(".", 16), "Win\n", "5:3: " + ruler},
		{kit.EmptyBoard + ".... .... .... ....", "Win\n", "5:1: " + ruler},
		{kit.EmptyBoard + "____,____,____,____", "Win\n", "5:1: " + ruler},
		{"X___/____/____/____\n________________\n", "Lose\n", "2:1: " + ruler},
		{"2\n" + kit.SampleBoards, kit.SampleAnswers, "1:1: the count says 2 boards and 3 follow"},
		{"2\n" + kit.EmptyBoard + "1\n" + kit.EmptyBoard, "Win\n", "1:1: the count says 2 boards and 1 follow"},
		{threeRows + "____X\n", "", "4:1: the row has 5 cells"},
		{threeRows + "____P\n", "", `4:5: "P" is not a cell`},
		{threeRows + "_ _ _ _ X\n", "", "4:1: the row has 5 cells"},
		{threeRows + "Case 2:\n" + kit.EmptyBoard, "", `4:1: "C" is not a cell; write X, O or _, since the board has only 3 rows`},
		{"________\n________\n", "", "1:1: the row has 8 cells"},
		{"____\n________________\n", "", "2:1: the row has 16 cells"},
		{"X__ _O_ ___ X__ _O_ _\n", "", "1:1: the row has 3 cells"},
		{"X_ _O\n" + threeRows, "", "1:1: the cells are spaced unevenly"},
		{"X,,O,_,_\n" + threeRows, "", "1:1: the cells are spaced unevenly"},
		{"X,_,_/_,_,_,_,_/_,_,_,_/_,_,_,_\n", "", "1:1: the row has 3 cells"},
		{"----\n" + kit.EmptyBoard, "", `1:1: "-" could be a ruler`},
		{kit.EmptyBoard + "----------------\n", "Win\n", `5:1: "-" could be a ruler`},
		{"a|b|c|d\n-|-|-|-\nX|-|-|-\n", "", `2:1: "-" could be a ruler or a row, since line 3`},
		{"a|b|c|d\n----|----|----|----\nX---|----|----|----\n", "", `2:1: "-" could be a ruler or a row`},
		{"---\nX---\n", "", `1:1: "-" could be a ruler or a row, since line 2`},
		{"  ____ ____ ____ ____ 　X___ ____", "Win\n", "1:24: the input ends after 2 rows"},
		{kit.EmptyBoard + "______\n", "Win\n", "5:1: the row has 6 cells, not 4; if this is a ruler, remove it"},
		{kit.EmptyBoard + "....\n" + kit.EmptyBoard, "Win\n", `6:1: "_" could be a ruler`},
		{strings.Repeat("____\r\n", 400) + "＿＿Ｐ＿\n", strings.Repeat("Win\n", 100), `401:3: "P" is not a cell`},
		{"_Х__\n", "", `1:2: "Х" (U+0425) is not a cell`},
		{"\uFEFFX\x1b[2J\n", "", `1:2: the input is binary data, not UTF-8 or UTF-16 text: it holds "\x1b"`},
		{kit.SampleBoards + strings.Repeat("\x00", 100), kit.SampleAnswers, "13:1: the input holds a NUL"},
		{"# caf\xe9\n" + kit.EmptyBoard, "", "1:6: the input is not UTF-8"},
		{kit.ToUTF16("\uFEFF"+kit.EmptyBoard, binary.LittleEndian) + "\x00\xD8", "Win\n", "5:1: the input is broken UTF-16"},
		{"#" + strings.Repeat("c", 4096) + "\n" + kit.EmptyBoard, "", "1:1: the line is longer than 4 KiB"},
	}
}

func TestRefusals(t *testing.T) {
	for _, want := range refusals(t) {
		got := read(want.input)
		if got.Code != 1 || got.Stdout != want.answers || !strings.Contains(got.Stderr, "ttt4: <stdin>:"+want.message) {
			t.Errorf("%.80q: want %q, got %+v", want.input, want.message, got)
		}
	}
}

func TestEndlessLinesAreRefusedAtOnce(t *testing.T) {
	for _, line := range [][2]string{{"", "_"}, {"", "X"}, {"#", "c"}, {"", "title "}, {"", "\x00"}, {"", "1"}, {"X", " "}, {"X _", " "}, {"3", " "}} {
		rest := &kit.Endless{Text: line[1]}
		got := readFrom(io.MultiReader(strings.NewReader(line[0]), rest))
		if got.Code != 1 || rest.Count > bufferSize {
			t.Errorf("%q: %+v after %d bytes", line, got, rest.Count)
		}
	}
}

// A byte at a time, no whole board is ever in the buffer, so only the general
// reader runs.
func checkSplitsAgree(t *testing.T, input string, splits ...int) kit.Result {
	t.Helper()
	var want []Case
	whole := readAndVisit(iotest.OneByteReader(strings.NewReader(input)), func(c Case) { want = append(want, c) })
	for _, at := range append(splits, 0) {
		var got []Case
		parts := io.MultiReader(strings.NewReader(input[:at]), strings.NewReader(input[at:]))
		result := readAndVisit(parts, func(c Case) { got = append(got, c) })
		if result != whole || !slices.Equal(got, want) {
			t.Fatalf("%.400q split at %d:\n got %.400v\nwant %.400v", input, at, fmt.Sprint(result, got), fmt.Sprint(whole, want))
		}
	}
	return whole
}

func seedInputs(t testing.TB) (inputs []string) {
	for _, path := range kit.Glob(t, "../../testdata/accept/*.in") {
		inputs = append(inputs, kit.ReadFile(t, path))
	}
	for _, path := range kit.Glob(t, "../../testdata/warn/*.txt") {
		inputs = append(inputs, kit.ReadFile(t, path))
	}
	for _, input := range acceptedForms() {
		inputs = append(inputs, input)
	}
	for _, refusal := range refusals(t) {
		inputs = append(inputs, refusal.input)
	}
	slices.Sort(inputs)
	return append(inputs, strings.Repeat(kit.SampleBoards, 30), strings.Repeat(sampleAs("%c%c%c%c\r\n"), 3), strings.Repeat(sampleAs("%c%c%c%c \n"), 3))
}

func TestEverySplitAgrees(t *testing.T) {
	for _, input := range seedInputs(t) {
		var splits []int
		for at := range min(len(input), 200) {
			splits = append(splits, at)
		}
		checkSplitsAgree(t, input, splits...)
	}
}

// withGaps writes boards with one gap between their rows and another after each.
func withGaps(boards []game.Board, betweenRows, afterBoard string) string {
	var out strings.Builder
	for _, board := range boards {
		out.WriteString(strings.Join(kit.Rows(board), betweenRows) + afterBoard)
	}
	return out.String()
}

func TestLinesAreCountedWhenGapsVary(t *testing.T) {
	random := rand.New(rand.NewSource(5))
	gaps := []string{" ", "\n", "\n", "\r\n", "\n\n", " \n\t"}
	var input strings.Builder
	var want, got []int
	for line := 1; len(want) < 20_000; {
		want = append(want, line)
		board := withGaps([]game.Board{kit.RandomBoard(random)}, gaps[random.Intn(len(gaps))], gaps[random.Intn(len(gaps))])
		input.WriteString(board)
		line += strings.Count(board, "\n")
	}
	kit.Must(t, ReadCases("test", strings.NewReader(input.String()), nil, func(c Case) { got = append(got, c.Line) }))
	kit.Equal(t, "boards", len(got), len(want))
	for i := range want {
		kit.Equal(t, "the line of a board", got[i], want[i])
	}
}

var refusalForm = regexp.MustCompile(`(?m)^ttt4: <stdin>:[1-9]\d*:[1-9]\d*: .+\n\z`)

func FuzzReader(f *testing.F) {
	for i, input := range seedInputs(f) {
		f.Add(input, uint16(7*i))
	}
	f.Fuzz(func(t *testing.T, input string, split uint16) {
		got := checkSplitsAgree(t, input, int(split)%(len(input)+1))
		if got.Code != 0 && (got.Code != 1 || !refusalForm.MatchString(got.Stderr)) {
			t.Fatalf("a refusal without a place: %+v", got)
		}
		if strings.ContainsFunc(got.Stderr, func(char rune) bool { return char != '\n' && !unicode.IsPrint(char) }) {
			t.Fatalf("unsafe message %q", got.Stderr)
		}
		// With no comment, title, ruler or other encoding, every cell belongs to a board.
		if got.Code == 0 && strings.Trim(input, "XO_xo \t\r\n,;/|") == "" && !strings.Contains(got.Stderr, "skipped") &&
			!strings.Contains(input, strings.Repeat("_", between.LongestSlip+1)) {
			cells := symbol.Count(input, symbol.IsCell)
			kit.Equal(t, "cells answered", 16*strings.Count(got.Stdout, "\n"), cells)
		}
	})
}

// TestMain collects less often: each read leaves a buffer as garbage, and little else is live.
func TestMain(m *testing.M) {
	debug.SetGCPercent(1000)
	m.Run()
}
