package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// generate runs gen, and holds what it prints to validate.
func generate(t *testing.T, args string) string {
	t.Helper()
	got := ttt4("", strings.Fields("gen "+args)...)
	equal(t, "gen "+args, result{code: got.code, stderr: got.stderr}, result{})
	equal(t, "validate", ttt4(got.stdout, "validate"), result{})
	return got.stdout
}

// Users keep seeds in place of files. These digests must never change.
func TestSeededOutputIsFixed(t *testing.T) {
	for args, want := range map[string]string{
		"1":                            "b26c54574531dca6c7d5f5f8ba816f9f2c78d9879f40e2e338243dfb0cd5ebfd",
		"18446744073709551615 -n 5000": "823c88886bf411351a74d29c863f096d0494fce8c6becefd0d6f9d728ef273f7",
		"-verdict draw -marks 4 0":     "c7fe792f3af37784f5e741f652f2f4712f47b3e3dab64bc8beb6767e44cb264f",
	} {
		equal(t, "gen "+args, digest(generate(t, args)), want)
	}
}

func TestUnseededOutputVariesAndNamesItsSeed(t *testing.T) {
	first, second := ttt4("", "gen"), ttt4("", "gen")
	equal(t, "two runs agree", first.stdout == second.stdout, false)
	equal(t, "boards", len(first.stdout), 100*recordSize)
	equal(t, "the run repeated", generate(t, strings.TrimPrefix(first.stderr, "ttt4: seed ")), first.stdout)
}

func TestSharesSpreadAndRepeats(t *testing.T) {
	const draws = 1_322
	var boards [Win + 1][]Board
	changes, last := 0, unsolved
	for _, board := range parseBoards(t, generate(t, fmt.Sprint("5 -n ", 3*2*draws))) {
		verdict := solver.Answer(board)
		if boards[verdict] = append(boards[verdict], board); verdict != last {
			changes, last = changes+1, verdict
		}
	}
	equal(t, "the verdicts are mixed", changes > 3*draws, true)
	for verdict, want := range map[Verdict]struct{ distinct, markCounts int }{Win: {2 * draws, 15}, Lose: {2 * draws, 13}, Draw: {draws, 13}} {
		seen, markCounts := map[Board]bool{}, map[int]bool{}
		for _, board := range boards[verdict][:want.distinct] {
			seen[board] = true
		}
		for _, board := range boards[verdict][:want.markCounts] {
			markCounts[board.Marks()] = true
		}
		equal(t, "share of "+verdict.String(), len(boards[verdict]), 2*draws)
		equal(t, "distinct boards", len(seen), want.distinct)
		equal(t, "mark counts in the first round", len(markCounts), want.markCounts)
	}
}

func TestFilters(t *testing.T) {
	for args, want := range map[string]int{"3 -n 7": 7, "-all": 1_696} {
		boards := parseBoards(t, generate(t, args+" -verdict Lose -marks 4"))
		equal(t, "boards", len(boards), want)
		for _, board := range boards {
			equal(t, board.String(), fmt.Sprint(solver.Answer(board), board.Marks()), "Lose 4")
		}
	}
	equal(t, "no marks", generate(t, "1 -marks 0 -n 2"), emptyBoard+emptyBoard)
}

func TestGenAll(t *testing.T) {
	skipIfShort(t)
	equal(t, "digest", digest(generate(t, "-all")), regularBoardsDigest)
}

func TestGenUsage(t *testing.T) {
	for args, message := range map[string]string{
		"-verdict draw -marks 2":      "no regular board with 2 marks is a Draw",
		"-all -verdict win -marks 16": "no regular board with 16 marks is a Win",
		"-verdict tie":                "want win, lose or draw",
		"-marks 17":                   "from 0 to 16",
		"-marks -1":                   "from 0 to 16",
		"-n 0":                        "1 or more",
		"seven":                       `the seed "seven"`,
		"1 2":                         `the seed "1 2"`,
		"-all -n 5":                   "-n does not go with -all",
		"-all 5":                      `"5" does not go with -all`,
		"-ext out":                    "-ext goes only with -suite",
		"-suite=":                     "want a path",
		"-suite x -ext txt":           "-ext is ans or out",
		"-suite x -marks 3":           "-marks does not go with -suite",
	} {
		got := ttt4("", strings.Fields("gen "+args)...)
		equal(t, args, result{got.code, got.stdout, ""}, result{code: 2})
		contains(t, got.stderr, message)
	}
}

func TestSuiteFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "test")
	equal(t, "result", ttt4("", "gen", "-suite", dir, "-ext", "out"), result{})
	inputs, size := glob(t, filepath.Join(dir, "*.in")), 0
	equal(t, "validate", ttt4("", append([]string{"validate"}, inputs...)...), result{})
	for i, path := range inputs {
		input := readFile(t, path)
		equal(t, "the same as in another build", input == string(records(builtSuite()[i].boards)), true)
		equal(t, "answers", readFile(t, strings.TrimSuffix(path, "in")+"out") == ttt4(input).stdout, true)
		equal(t, "no smaller than the last", len(input) >= size, true)
		size = len(input)
	}
	equal(t, "the last has many cases", size > 100_000*recordSize, true)

	dir = t.TempDir()
	kept := writeFile(t, dir, filepath.Base(inputs[5]), "mine")
	got := ttt4("", "gen", "-suite", dir)
	equal(t, "exit code", got.code, 1)
	contains(t, got.stderr, kept, "nothing was written")
	entries, err := os.ReadDir(dir)
	must(t, err)
	equal(t, "files", len(entries), 1)
	equal(t, "the old file", readFile(t, kept), "mine")
}

var builtSuite = sync.OnceValue(buildSuite)

func suiteBoards(name string) []Board {
	at := slices.IndexFunc(builtSuite(), func(file testInput) bool { return file.name[len("01-"):] == name })
	return builtSuite()[at].boards
}

func TestSuiteCoversTheGame(t *testing.T) {
	skipIfShort(t)
	type class struct {
		word         string
		plies, marks int
	}
	inSuite, classes := map[Board]bool{}, map[class]bool{}
	for _, file := range builtSuite() {
		for _, board := range file.boards {
			word, plies := plainOutcome(board)
			inSuite[board], classes[class{word, plies, board.Marks()}] = true, true
		}
	}
	everyRegularBoard(func(b Board) {
		word, plies := plainOutcome(b)
		if !classes[class{word, plies, b.Marks()}] || (word == "Draw" || plies >= 8 || b.Marks() <= 1 || b.Marks() >= 15) && !inSuite[b] {
			t.Fatalf("the suite lacks %v, a %s in %d", b, word, plies)
		}
	})
}

func TestSuiteHasEachLineAndNearMissForBothPlayers(t *testing.T) {
	type finish struct {
		line, move Cells
		player     Player
	}
	seen := map[finish]bool{}
	for _, board := range suiteBoards("lines") {
		p := board.Position()
		seen[finish{(p.Mover | p.Wins()).firstLine(), p.Wins(), board.Mover()}] = true
	}
	equal(t, "ways to finish a line", len(seen), 24*3*2)
	equal(t, "near misses", len(suiteBoards("near-misses")), 2*len(falseLines()))
	for _, wrapped := range []string{"__XX/X___/____/____", "XX_X/____/____/____", "X__X/__X_/____/____", "___X/____/X___/_X__"} {
		equal(t, wrapped, slices.Contains(falseLines(), parseBoard(t, wrapped).X), true)
	}
}

// Users keep the suite's files, and compare runs on them. These digests must never change.
func TestSuiteIsFixed(t *testing.T) {
	dir := t.TempDir()
	equal(t, "result", ttt4("", "gen", "-suite", dir), result{})
	var listing string
	for _, path := range glob(t, filepath.Join(dir, "*")) {
		listing += digest(readFile(t, path)) + "  " + filepath.Base(path) + "\n"
	}
	equal(t, "digests", listing, readFile(t, "testdata/suite.sha256"))
}
