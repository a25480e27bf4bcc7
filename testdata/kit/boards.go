package kit

import (
	"bufio"
	"fmt"
	"io"
	"math/rand"
	"strings"
	"sync"

	"ttt4/internal/game"
)

// The content of testdata/sample.in and its answers.
const (
	EmptyBoard    = "____\n____\n____\n____\n"
	SampleBoards  = EmptyBoard + "X___\n____\n____\n____\n___X\nX___\n____\n_O_O\n"
	SampleAnswers = "Win\nLose\nDraw\n"
)

// RegularDigest is the SHA-256 of all regular boards, in base-3 order.
const RegularDigest = "64f1ac96fd98c3a3e078e93fcb335f60d9c56ce934be9ec85254bf4a841cc954"

// Boards takes each X, O and _ of the text as a cell.
func Boards(text string) (boards []game.Board) {
	var board game.Board
	cell := game.Cells(1)
	for _, char := range text {
		switch char {
		case 'X':
			board.X |= cell
		case 'O':
			board.O |= cell
		case '_':
		default:
			continue
		}
		cell <<= 1
		if cell == 0 {
			boards, board, cell = append(boards, board), game.Board{}, 1
		}
	}
	return boards
}

// Board is the first board of the text.
func Board(text string) game.Board { return Boards(text)[0] }

// Rows is the four rows of a board.
func Rows(board game.Board) []string { return strings.Split(board.String(), "/") }

// RandomBoard has any number of marks, and possible counts three times in four.
func RandomBoard(random *rand.Rand) (b game.Board) {
	alternate := random.Intn(4) > 0
	for turn, cell := range random.Perm(game.CellCount)[:random.Intn(game.CellCount+1)] {
		if alternate && turn%2 == 0 || !alternate && random.Intn(2) == 0 {
			b.X |= 1 << cell
		} else {
			b.O |= 1 << cell
		}
	}
	return b
}

// EveryBoard visits all 3^16 boards in base-3 order, counting like an odometer.
func EveryBoard(visit func(game.Board)) {
	for b := (game.Board{}); ; {
		visit(b)
		if ^b.X == 0 {
			return
		}
		digit := (^b.X).First()
		b.X &^= digit - 1
		b.X, b.O = b.X|b.O&digit, b.O^digit
	}
}

// EveryRegularBoard is EveryBoard without the irregular ones.
func EveryRegularBoard(visit func(game.Board)) {
	EveryBoard(func(b game.Board) {
		if b.Regular() {
			visit(b)
		}
	})
}

// Stream gives the boards in the strict format, without holding them all.
func Stream(each func(func(game.Board))) io.Reader {
	source, sink := io.Pipe()
	go func() {
		out := bufio.NewWriterSize(sink, 64<<10)
		each(func(b game.Board) { out.Write(b.AppendRecord(out.AvailableBuffer())) })
		sink.CloseWithError(out.Flush())
	}()
	return source
}

// Shuffled is every regular board in the strict format, in a fixed random order.
var Shuffled = sync.OnceValue(func() string {
	var boards []game.Board
	EveryRegularBoard(func(b game.Board) { boards = append(boards, b) })
	rand.New(rand.NewSource(1)).Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	return string(game.Records(boards))
})

var solved sync.Map

// Solve stands in for the solver, which only the top level can reach. Tests
// that run in parallel may share it.
func Solve(p game.Position) game.Verdict {
	blocks := p.Blocks()
	switch {
	case p.Empty() == 0:
		return game.Draw
	case p.Wins() != 0 || p.Mover.HasLine():
		return game.Win
	case p.Empty().Count() == 1:
		return game.Draw
	case p.Opponent.HasLine() || blocks.Count() > 1:
		return game.Lose
	case blocks != 0:
		return Solve(p.Play(blocks)).Flip()
	}
	if verdict, known := solved.Load(p); known {
		return verdict.(game.Verdict)
	}
	best := game.Lose
	for moves := p.Empty(); moves != 0 && best != game.Win; moves = moves.Rest() {
		best = max(best, Solve(p.Play(moves.First())).Flip())
	}
	solved.Store(p, best)
	return best
}

func eachRecord(rewrite func(number int, record string) string) func(strict string) string {
	return func(strict string) string {
		var out strings.Builder
		for at := 0; at < len(strict); at += game.RecordSize {
			out.WriteString(rewrite(at/game.RecordSize+1, strict[at:at+game.RecordSize]))
		}
		return out.String()
	}
}

// Forms turns the strict format into others, for the benchmarks.
var Forms = []struct {
	Name    string
	Rewrite func(strict string) string
}{
	{"LF", strings.Clone},
	{"CRLF", strings.NewReplacer("\n", "\r\n").Replace},
	{"spaced", strings.NewReplacer("\n", " \n").Replace},
	{"blank-lines", eachRecord(func(_ int, record string) string { return record + "\n" })},
	{"one-line", eachRecord(func(_ int, record string) string { return strings.Replace(record, "\n", " ", 3) })},
	{"labels", eachRecord(func(n int, record string) string { return fmt.Sprint("Case ", n, ":\n", record) })},
	{"dots", strings.NewReplacer("_", ".").Replace},
	{"lower", strings.ToLower},
	{"UTF-16", UTF16},
	{"commas", func(strict string) string {
		return strings.ReplaceAll(strings.NewReplacer("X", "X,", "O", "O,", "_", "_,").Replace(strict), ",\n", "\n")
	}},
}
