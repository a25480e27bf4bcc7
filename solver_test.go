package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand"
	"regexp"
	"strings"
	"testing"

	"ttt4/internal/analysis"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/testdata/kit"
)

func TestReachablePositions(t *testing.T) {
	kit.SkipIfShort(t)
	if got := kit.WholeGame().Reachable; got != 6_036_001 {
		t.Errorf("%d positions are reachable; the published figure is 6,036,001", got)
	}
}

func TestPlainSolverAgreesOnAllRegularBoards(t *testing.T) {
	kit.SkipIfShort(t)
	fresh, scores, index := new(Memo), kit.WholeGame().Scores, 0
	kit.EveryBoard(func(b game.Board) {
		score := scores[index]
		index++
		if b.Regular() != (score > 1) {
			t.Fatalf("%v: Regular() = %v", b, b.Regular())
		}
		if want, _ := score.Outcome(); score > 1 && fresh.Answer(b.Position()).String() != want {
			t.Fatalf("%v: got %v, want %s", b, fresh.Answer(b.Position()), want)
		}
	})
}

const regularAnswersDigest = "3e451ca9d93e23ea86368c0216816f76b2d224bcce4364b7c281db72e659cff0"

// letterCounts tells the answers apart by their first letters.
type letterCounts [256]int

func (c *letterCounts) Write(data []byte) (int, error) {
	for _, letter := range data {
		c[letter]++
	}
	return len(data), nil
}

// The digests of the answers are those of the published solution's output.
func TestDigestsAndCounts(t *testing.T) {
	kit.SkipIfShort(t)
	for _, set := range []struct {
		name            string
		each            func(func(game.Board))
		boards, answers string
		winLoseDraw     [3]int
	}{
		{"regular", kit.EveryRegularBoard, kit.RegularDigest, regularAnswersDigest, [3]int{3_199_406, 262_831, 1_322}},
		{"every board", kit.EveryBoard,
			"7a699d8226302a018eee7e9c8e431e7dc75ab381012392a36d7fa9d166287324",
			"aa5ab5f94188e625e635bc9f71356c0b122683d7d61a76015db705c70d971fc1", [3]int{37_654_173, 5_265_876, 126_672}},
	} {
		t.Run(set.name, func(t *testing.T) {
			boards, answers, counts := sha256.New(), sha256.New(), new(letterCounts)
			code := run(nil, io.TeeReader(kit.Stream(set.each), boards), io.MultiWriter(answers, counts), io.Discard)
			kit.Equal(t, "exit code", code, 0)
			kit.Equal(t, "digest of the boards", fmt.Sprintf("%x", boards.Sum(nil)), set.boards)
			kit.Equal(t, "digest of the answers", fmt.Sprintf("%x", answers.Sum(nil)), set.answers)
			kit.Equal(t, "counts", [3]int{counts['W'], counts['L'], counts['D']}, set.winLoseDraw)
		})
	}
}

func TestSymmetriesShareAnAnswer(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 20_000 {
		board := kit.RandomBoard(random)
		for symmetry := range 8 {
			var image game.Board
			for cell := range game.CellCount {
				row, column := (cell/4)^(3*(symmetry&1)), (cell%4)^(3*(symmetry>>1&1))
				if symmetry >= 4 {
					row, column = column, row
				}
				image.X |= (board.X >> cell & 1) << (4*row + column)
				image.O |= (board.O >> cell & 1) << (4*row + column)
			}
			if memo.Answer(image.Position()) != memo.Answer(board.Position()) {
				t.Fatalf("%v is a %v but its image %v is not", board, memo.Answer(board.Position()), image)
			}
		}
	}
}

func TestOrderChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	// In this order, the first two expose a key that ignores whose turn it is.
	boards := []game.Board{kit.Board("XX__/____/____/____"), kit.Board("XXO_/____/____/____")}
	for range 50_000 {
		boards = append(boards, kit.RandomBoard(random))
	}
	forward, shuffled := new(Memo), new(Memo)
	answers := make([]game.Verdict, len(boards))
	for i, board := range boards {
		answers[i] = forward.Answer(board.Position())
	}
	kit.Equal(t, "XXO_ after XX__", answers[1], game.Win)
	for _, i := range random.Perm(len(boards)) {
		if got := shuffled.Answer(boards[i].Position()); got != answers[i] {
			t.Fatalf("%v is a %v in one order and a %v in another", boards[i], answers[i], got)
		}
	}
}

func TestKeyIsBase3AndIndexesTheMemo(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	for range 10_000 {
		b := kit.RandomBoard(random)
		kit.Equal(t, b.String(), int(keyOf(game.Position{Mover: b.X, Opponent: b.O})), kit.PlainIndex(kit.GridOf(b)))
	}
	fresh := new(Memo)
	fresh.Answer(game.Position{})
	kit.Equal(t, "the stored verdict of the empty board", game.Verdict(fresh[0]), game.Win)
	fresh[0] = int8(game.Draw)
	kit.Equal(t, "the answer from an altered memo", fresh.Answer(game.Position{}), game.Draw)
}

func TestAllocationsDoNotGrowWithTheInput(t *testing.T) {
	allocations := func(repeats int) float64 {
		input := strings.Repeat(kit.SampleBoards+"x,.,.,./.,.,.,./.,.,.,./.,.,.,.\n", repeats) + strings.Repeat(kit.SampleBoards, repeats)
		return testing.AllocsPerRun(3, func() { run(nil, strings.NewReader(input), io.Discard, io.Discard) })
	}
	if few, many := allocations(2_000), allocations(20_000); many > few+2 {
		t.Errorf("%v allocations, and %v for ten times the boards", few, many)
	}
}

// plainHeadline is the headline that the plain solver's result calls for.
func plainHeadline(b game.Board) string {
	word, plies := kit.PlainOutcome(b)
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
	kit.SkipIfShort(t)
	analyst := analysis.New(memo.Answer)
	kit.EveryRegularBoard(func(b game.Board) {
		got := analyst.Outcome(b.Position())
		if word, plies := kit.PlainOutcome(b); got.Verdict.String() != word || word != "Draw" && got.Plies != plies {
			t.Fatalf("%v: got %v, want %s in %d", b, got, word, plies)
		}
	})
}

// plainLabel is what a move leads to, by the plain solver.
func plainLabel(g kit.Grid, cell int, mark byte) string {
	g[cell] = mark
	switch word, plies := kit.WholeGame().Scores[kit.PlainIndex(g)].Outcome(); word {
	case "Win":
		return fmt.Sprint("L", plies+1)
	case "Lose":
		return fmt.Sprint("W", plies+1)
	}
	return "D"
}

func TestExplainedMovesAndLinesHold(t *testing.T) {
	kit.SkipIfShort(t)
	random, movePattern := rand.New(rand.NewSource(4)), regexp.MustCompile(`([XO]) ([a-d])([1-4])`)
	var boards []game.Board
	var classes [game.Win + 1][game.CellCount + 1][]game.Board
	gen.EachRegular(func(b game.Board) {
		class := &classes[memo.Answer(b.Position())][b.Marks()]
		*class = append(*class, b)
	})
	for _, verdict := range game.Verdicts {
		for _, class := range classes[verdict][:game.CellCount] {
			for range min(len(class), 100) {
				boards = append(boards, class[random.Intn(len(class))])
			}
		}
	}
	parts := strings.Split(ttt4(string(game.Records(boards)), "explain").Stdout, "\n\n")
	kit.Equal(t, "boards explained", len(parts), len(boards))
	for i, part := range parts {
		g, marks, lines := kit.GridOf(boards[i]), boards[i].Marks(), strings.Split(part, "\n")
		word, plies := kit.PlainOutcome(boards[i])
		kit.Equal(t, "headline", lines[0], plainHeadline(boards[i]))
		for cell, mark := range g {
			want := string(mark)
			if mark == '_' {
				want = plainLabel(g, cell, "XO"[marks%2])
			}
			if want == fmt.Sprint(word[:1], plies) || want == "D" && word == "Draw" {
				want += "*"
			}
			kit.Equal(t, part, strings.Fields(lines[3+cell/4])[1+cell%4], want)
		}

		moves, won := movePattern.FindAllStringSubmatch(lines[7], -1), false
		for turn, move := range moves {
			cell := 4*int(move[3][0]-'1') + int(move[2][0]-'a')
			if won || g[cell] != '_' || move[1][0] != "XO"[(marks+turn)%2] {
				t.Fatalf("%s is no legal move in:\n%s", move[0], part)
			}
			g[cell] = move[1][0]
			won = g.LineThrough(cell)
		}
		if word == "Draw" {
			plies = game.CellCount - marks
		}
		kit.Equal(t, "moves in:\n"+part, len(moves), plies)
		kit.Equal(t, "a winner in:\n"+part, won, word != "Draw")
	}
}
func TestSuiteCoversTheGame(t *testing.T) {
	kit.SkipIfShort(t)
	type class struct {
		word         string
		plies, marks int
	}
	inSuite, classes := map[game.Board]bool{}, map[class]bool{}
	for _, file := range gen.Suite(memo.Answer) {
		for _, board := range file.Boards {
			word, plies := kit.PlainOutcome(board)
			inSuite[board], classes[class{word, plies, board.Marks()}] = true, true
		}
	}
	kit.EveryRegularBoard(func(b game.Board) {
		word, plies := kit.PlainOutcome(b)
		if !classes[class{word, plies, b.Marks()}] || (word == "Draw" || plies >= 8 || b.Marks() <= 1 || b.Marks() >= 15) && !inSuite[b] {
			t.Fatalf("the suite lacks %v, a %s in %d", b, word, plies)
		}
	})
}

func BenchmarkSolve(b *testing.B) {
	for _, form := range kit.Forms {
		input := form.Rewrite(kit.Shuffled())
		b.Run(form.Name, func(b *testing.B) {
			for range b.N {
				kit.Equal(b, "exit code", run(nil, strings.NewReader(input), io.Discard, io.Discard), 0)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*gen.RegularCount), "ns/board")
		})
	}
}

func BenchmarkAnswerFromEmptyMemo(b *testing.B) {
	boards := kit.Boards(kit.Shuffled())
	b.ResetTimer()
	for range b.N {
		fresh := new(Memo)
		for _, board := range boards {
			fresh.Answer(board.Position())
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(boards)), "ns/board")
}
