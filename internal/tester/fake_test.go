package tester

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ttt4/internal/child"
	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/testdata/kit"
)

const (
	second  = time.Second
	forever = 1000 * time.Hour
)

// fake is a program whose runs take no real time. It prints its answers at the
// end, unless it flushes.
type fake struct {
	startUp time.Duration
	cost    func(number int, board game.Board) time.Duration
	answer  func(boards []game.Board, i int) string
	crashes func(job child.Job) bool
	peak    func(boards int) child.Bytes
	flushes bool
	memo    bool // a board costs nothing when it comes again in a run
	waits   bool // it uses no CPU time
}

func (f fake) start(job child.Job) (result child.Result, err error) {
	defer func() {
		if !f.waits {
			result.CPU = result.Wall
		}
	}()
	boards := kit.Boards(string(job.Input))
	result, deadline := child.Result{Wall: time.Millisecond + f.startUp}, job.TimeLimit
	if f.peak != nil {
		result.Peak = f.peak(len(boards))
	}
	if f.crashes != nil && f.crashes(job) {
		result.Ending, result.Status = child.Failed, "exit status 1"
		return result, nil
	}
	var out []byte
	for i, board := range boards {
		if f.cost != nil && !(f.memo && slices.Index(boards, board) < i) {
			result.Wall += f.cost(i+1, board)
		}
		if result.Wall > deadline {
			result.Wall, result.Ending = deadline, child.TimedOut
			return result, nil
		}
		word := kit.Solve(board.Position()).String()
		if f.answer != nil {
			word = f.answer(boards, i)
		}
		out = append(append(out, word...), '\n')
		if f.flushes {
			result.Stdout = out
		}
		if f.flushes && i < job.Renewals {
			deadline = result.Wall + job.TimeLimit
		}
	}
	result.Stdout = out
	return result, nil
}

var suite = sync.OnceValue(func() []gen.Test { return gen.Suite(kit.Solve) })

func suiteBoards(name string) []game.Board { return gen.BoardsOf(suite(), name) }

// runSuite returns the session once its tests are over.
func runSuite(start starter, o options, out io.Writer) *session {
	if o.command == nil {
		o.command = []string{"fake"}
	}
	s := newSession(kit.Solve, cli.NewConsole(nil, out, out), o, start)
	s.suite = suite
	s.runSuite()
	if s.goesOn() {
		s.tryLayouts()
	}
	return s
}

func runnerOf(start starter) *runner {
	return &runner{program: &program{solve: kit.Solve, command: []string{"fake"}, start: start}}
}

func (f fake) test(o options) *session { return runSuite(f.start, o, io.Discard) }

func (f fake) transcript(t *testing.T, o options) string { return transcriptOf(t, o, f.start) }

// transcriptOf is all that is printed, with its lines joined.
func transcriptOf(t *testing.T, o options, start starter) string {
	var out strings.Builder
	s := runSuite(start, o, &out)
	s.report.showSummary(s.score, s.options)
	if s.failure != nil {
		kit.Must(t, s.handOver(*s.failure, folder{}))
	}
	kit.Must(t, s.report.console.Stdout.Flush())
	return joined(out.String())
}

// gist is what a test asserts of a finding. The zero value is a pass.
type gist struct {
	fault  fault
	cause  cause
	boards int
}

func gistOf(s *session) gist {
	if s.failure == nil {
		return gist{}
	}
	return gist{s.failure.fault, s.failure.cause, len(s.failure.boards)}
}

// costs takes usual for each board, and special for those that match.
func costs(usual, special time.Duration, match func(game.Board) bool) func(int, game.Board) time.Duration {
	return func(_ int, board game.Board) time.Duration {
		if match(board) {
			return special
		}
		return usual
	}
}

func each(cost time.Duration) func(int, game.Board) time.Duration {
	return costs(cost, cost, isOpening)
}

// stuck hangs on the first few boards that match, in whatever runs they are.
func stuck(times int, match func(game.Board) bool) func(int, game.Board) time.Duration {
	return costs(0, forever, func(board game.Board) bool {
		if match(board) {
			times--
		}
		return match(board) && times >= 0
	})
}

func is(board game.Board) func(game.Board) bool { return func(b game.Board) bool { return b == board } }

var lastCorner = game.Board{X: game.CellAt(3, 3)}

func isAny(game.Board) bool       { return true }
func isOpening(b game.Board) bool { return b.Marks() < 2 }
func isDraw(b game.Board) bool    { return kit.Solve(b.Position()) == game.Draw }

// says gives one word for the boards that match, and the right one for the rest.
func says(word string, match func(game.Board) bool) func([]game.Board, int) string {
	return func(boards []game.Board, i int) string {
		if match(boards[i]) {
			return word
		}
		return kit.Solve(boards[i].Position()).String()
	}
}

// runFiles runs a folder with one test for each list of boards.
func (f fake) runFiles(t *testing.T, o options, out io.Writer, files ...[]game.Board) *session {
	var contents []string
	for _, boards := range files {
		contents = append(contents, string(game.Records(boards)))
	}
	return runContents(t, f.start, o, out, contents...)
}

// runContents runs a folder whose tests are written as given.
func runContents(t *testing.T, start starter, o options, out io.Writer, contents ...string) *session {
	o.command, o.dir = []string{"fake"}, t.TempDir()
	for i, content := range contents {
		kit.WriteFile(t, o.dir, fmt.Sprint(i, ".in"), content)
	}
	s := newSession(kit.Solve, cli.NewConsole(nil, out, out), o, start)
	s.suite = suite
	_, err := s.verify()
	kit.Must(t, err)
	kit.Must(t, s.report.console.Stdout.Flush())
	return s
}

// wrongAfter gives a board the answer of an earlier one that spoils it, or Draw if that would be right.
func wrongAfter(spoils func(earlier, board game.Board) bool) fake {
	return fake{answer: func(boards []game.Board, i int) string {
		right := kit.Solve(boards[i].Position())
		for _, earlier := range boards[:i] {
			if spoils(earlier, boards[i]) {
				if word := kit.Solve(earlier.Position()); word != right {
					return word.String()
				}
				return "Draw"
			}
		}
		return right.String()
	}}
}
