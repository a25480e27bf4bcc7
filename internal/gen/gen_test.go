package gen

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ttt4/internal/analysis"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
	"ttt4/testdata/kit"
)

func ttt4(stdin string, args ...string) kit.Result {
	return ttt4From(strings.NewReader(stdin), args...)
}

func ttt4From(stdin io.Reader, args ...string) kit.Result {
	return kit.Run(cli.Program{Commands: []cli.Command{Command(kit.Solve)}}, stdin, args...)
}

// generate runs gen, and holds what it prints to validate.
func generate(t *testing.T, args string) string {
	t.Helper()
	got := ttt4("", strings.Fields("gen "+args)...)
	kit.Equal(t, "gen "+args, kit.Result{Code: got.Code, Stderr: got.Stderr}, kit.Exit(0))
	kit.Must(t, input.Validate("gen", strings.NewReader(got.Stdout)))
	return got.Stdout
}

func TestUnseededOutputVariesAndNamesItsSeed(t *testing.T) {
	first, second := ttt4("", "gen"), ttt4("", "gen")
	kit.Lacks(t, first.Stdout, second.Stdout)
	kit.Equal(t, "boards", len(first.Stdout), 100*game.RecordSize)
	kit.Equal(t, "the run repeated", generate(t, strings.TrimPrefix(first.Stderr, "ttt4: seed ")), first.Stdout)
}

func TestSharesSpreadAndRepeats(t *testing.T) {
	const draws = 1_322
	var boards [game.Win + 1][]game.Board
	changes, last := 0, game.Unsolved
	for _, board := range kit.Boards(generate(t, fmt.Sprint("5 -n ", 3*2*draws))) {
		verdict := kit.Solve(board.Position())
		if boards[verdict] = append(boards[verdict], board); verdict != last {
			changes, last = changes+1, verdict
		}
	}
	kit.AtLeast(t, "changes of verdict", changes, 3*draws+1)
	for verdict, want := range map[game.Verdict]struct{ distinct, markCounts int }{game.Win: {2 * draws, 15}, game.Lose: {2 * draws, 13}, game.Draw: {draws, 13}} {
		seen, markCounts := map[game.Board]bool{}, map[int]bool{}
		for _, board := range boards[verdict][:want.distinct] {
			seen[board] = true
		}
		for _, board := range boards[verdict][:want.markCounts] {
			markCounts[board.Marks()] = true
		}
		kit.Equal(t, "share of "+verdict.String(), len(boards[verdict]), 2*draws)
		kit.Equal(t, "distinct boards", len(seen), want.distinct)
		kit.Equal(t, "mark counts in the first round", len(markCounts), want.markCounts)
	}
}

func TestFilters(t *testing.T) {
	for args, want := range map[string]int{"3 -n 7": 7, "-all": 1_696} {
		boards := kit.Boards(generate(t, args+" -verdict Lose -marks 4"))
		kit.Equal(t, "boards", len(boards), want)
		for _, board := range boards {
			kit.Equal(t, board.String(), fmt.Sprint(kit.Solve(board.Position()), board.Marks()), "Lose 4")
		}
	}
	kit.Equal(t, "no marks", generate(t, "1 -marks 0 -n 2"), kit.EmptyBoard+kit.EmptyBoard)
}

func TestSuiteFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "test")
	kit.Equal(t, "result", ttt4("", "gen", "-suite", dir, "-ext", "out"), kit.Exit(0))
	inputs, size := kit.Glob(t, filepath.Join(dir, "*.in")), 0
	kit.Equal(t, "files", len(inputs), len(builtSuite()))
	for _, file := range builtSuite() {
		path := filepath.Join(dir, file.Name+".in")
		content, answers := kit.ReadFile(t, path), new(strings.Builder)
		kit.Must(t, input.Validate(path, strings.NewReader(content)))
		for _, board := range kit.Boards(content) {
			fmt.Fprintln(answers, kit.Solve(board.Position()))
		}
		kit.Equal(t, "the digest in another build", kit.Digest(content), kit.Digest(string(game.Records(file.Boards))))
		kit.Equal(t, "answers", kit.ReadFile(t, strings.TrimSuffix(path, "in")+"out"), answers.String())
		kit.AtLeast(t, "the size of "+path, len(content), size)
		size = len(content)
	}
	kit.AtLeast(t, "cases in the last", size/game.RecordSize, 100_001)

	dir = t.TempDir()
	kept := kit.WriteFile(t, dir, filepath.Base(inputs[5]), "mine")
	got := ttt4("", "gen", "-suite", dir)
	kit.Equal(t, "exit code", got.Code, 1)
	kit.Contains(t, got.Stderr, kept, "nothing was written")
	entries, err := os.ReadDir(dir)
	kit.Must(t, err)
	kit.Equal(t, "files", len(entries), 1)
	kit.Equal(t, "the old file", kit.ReadFile(t, kept), "mine")
}

var builtSuite = sync.OnceValue(func() []Test { return Suite(kit.Solve) })

func suiteBoards(name string) []game.Board { return BoardsOf(builtSuite(), name) }

func TestSuiteHasEachLineAndNearMissForBothPlayers(t *testing.T) {
	type finish struct {
		line, move game.Cells
		player     game.Player
	}
	seen := map[finish]bool{}
	for _, board := range suiteBoards("lines") {
		p := board.Position()
		seen[finish{(p.Mover | p.Wins()).WinningLine(), p.Wins(), board.Mover()}] = true
	}
	kit.Equal(t, "ways to finish a line", len(seen), 24*3*2)
	kit.Equal(t, "near misses", len(suiteBoards("near-misses")), 2*len(falseLines()))
	for _, wrapped := range []string{"__XX/X___/____/____", "XX_X/____/____/____", "X__X/__X_/____/____", "___X/____/X___/_X__"} {
		kit.Contains(t, fmt.Sprint(falseLines()), kit.Board(wrapped).X.String())
	}
}
func TestDocumentedSuite(t *testing.T) {
	page := kit.ReadFile(t, "../../docs/testing.md")
	for _, file := range builtSuite() {
		count := text.Number(len(file.Boards))
		kit.Contains(t, page, "| `"+file.Name+"` | "+count+" |")
	}
}

func TestEmptyFirstIsTheEmptyBoardThenTheLinesAndARepeat(t *testing.T) {
	lines := string(game.Records(suiteBoards("lines")))
	want := kit.EmptyBoard + lines + lines[len(lines)-game.RecordSize:]
	kit.Equal(t, "its boards", string(game.Records(suiteBoards("empty-first"))), want)
}

func TestSearchesHasEachBoardThatNeedsOneInOneOrientation(t *testing.T) {
	kit.SkipIfShort(t)
	boards, covered := suiteBoards("searches"), map[game.Board]bool{}
	var marksOn [game.CellCount]int
	for _, board := range boards {
		for i, x := range board.X.Orientations() {
			covered[game.Board{X: x, O: board.O.Orientations()[i]}] = true
		}
		for cell := range marksOn {
			marksOn[cell] += int((board.X | board.O) >> cell & 1)
		}
	}
	kit.Equal(t, "boards, and those that they stand for", [2]int{len(boards), len(covered)}, [2]int{11_136, 88_173})
	analyst := analysis.New(kit.Solve)
	EachRegular(func(board game.Board) {
		outcome := analyst.Outcome(board.Position())
		if covered[board] != (outcome.Verdict == game.Draw || outcome.Plies >= 3) {
			t.Fatalf("%v is a %v", board, outcome)
		}
	})
	for _, alike := range [][]int{{0, 3, 12, 15}, {5, 6, 9, 10}, {1, 2, 4, 7, 8, 11, 13, 14}} {
		for _, cell := range alike {
			kit.AtLeast(t, fmt.Sprint("marks on cell ", cell), marksOn[cell], marksOn[alike[0]]*9/10)
			kit.AtLeast(t, fmt.Sprint("marks on cell ", alike[0]), marksOn[alike[0]], marksOn[cell]*9/10)
		}
	}
}

func TestSymmetricHasEveryOrientationFullestFirst(t *testing.T) {
	boards, isIn := suiteBoards("symmetric"), map[game.Board]bool{}
	for _, board := range boards {
		isIn[board] = true
	}
	kit.Equal(t, "boards, and distinct ones", [2]int{len(boards), len(isIn)}, [2]int{2_296, 2_296})
	for at, board := range boards {
		kit.AtLeast(t, "marks before "+board.String(), boards[max(at-1, 0)].Marks(), board.Marks())
		for i, x := range board.X.Orientations() {
			turned := game.Board{X: x, O: board.O.Orientations()[i]}
			kit.Equal(t, turned.String(), isIn[turned], true)
		}
	}
	for board, want := range map[string]bool{
		"__X_/_X__/O___/____": true,  // a reflection
		"_X__/____/____/__O_": true,  // a half turn, and nothing else
		"XO__/____/____/____": false, // no symmetry
		"X___/____/____/____": false, // one mark
		"_XX_/____/____/O__O": false, // a win in one
		"X___/_X__/____/___O": false, // a line to block
	} {
		kit.Equal(t, board, isIn[kit.Board(board)], want)
	}
}
