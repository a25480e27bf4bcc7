package mistake

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"sync"
	"testing"

	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/internal/tester/pick"
	"ttt4/testdata/kit"
)

// player is a contestant's minimax, written apart from the package's search.
// Scores are for X. It looks at the whole board for a line, before all else.
type player struct {
	xLines, oLines []game.Cells
	over           func(b game.Board, turn game.Player) (score int, ok bool) // comes before even that
	first          func(b game.Board) game.Player
	maximizes      func(turn, first game.Player) bool
	print          func(score int, first game.Player) game.Verdict
	key            func(s state) state
	full, plies    int
	memo           map[state]int
}

type state struct {
	game.Board
	turn, first game.Player
	plies       int16
}

func newPlayer() *player {
	return &player{
		xLines: game.Lines, oLines: game.Lines, plies: -1, memo: map[state]int{},
		over:      func(game.Board, game.Player) (int, bool) { return 0, false },
		first:     game.Board.Mover,
		maximizes: func(turn, _ game.Player) bool { return turn == game.X },
		print:     func(score int, first game.Player) game.Verdict { return wordFor(first, score) },
		key:       func(s state) state { return s },
	}
}

func wordFor(who game.Player, score int) game.Verdict {
	if who == game.O {
		score = -score
	}
	return game.Draw + game.Verdict(score)
}

func holds(cells game.Cells, lines []game.Cells) bool {
	return slices.ContainsFunc(lines, func(line game.Cells) bool { return cells&line == line })
}

func (p *player) score(s state) int {
	if score, ok := p.over(s.Board, s.turn); ok {
		return score
	}
	switch {
	case holds(s.X, p.xLines):
		return 1
	case holds(s.O, p.oLines):
		return -1
	case s.Marks() == game.CellCount:
		return p.full
	case s.plies == 0:
		return 0
	}
	if score, ok := p.memo[p.key(s)]; ok {
		return score
	}
	sign, best := -1, -1
	if p.maximizes(s.turn, s.first) {
		sign = 1
	}
	for moves := ^(s.X | s.O); moves != 0 && best < 1; moves = moves.Rest() {
		next := state{s.Board, s.turn.Other(), s.first, max(s.plies-1, -1)}
		if s.turn == game.X {
			next.X |= moves.First()
		} else {
			next.O |= moves.First()
		}
		best = max(best, sign*p.score(next))
	}
	p.memo[p.key(s)] = sign * best
	return sign * best
}

var survey = sync.OnceValue(func() []game.Board { return pick.Survey(gen.Suite(kit.Solve), kit.Solve) })

func (p *player) answers(boards []game.Board) (answers []Answer) {
	for _, board := range boards {
		first := p.first(board)
		given := p.print(p.score(state{board, first, first, int16(p.plies)}), first)
		answers = append(answers, Answer{board, given, kit.Solve(board.Position())})
	}
	return answers
}

// cells reads lines such as "a1-b2-c3 b1-c2-d3".
func cells(names string) (lines []game.Cells) {
	for _, name := range strings.Fields(names) {
		var line game.Cells
		for _, cell := range strings.Split(name, "-") {
			line |= game.CellAt(int(cell[1]-'1'), int(cell[0]-'a'))
		}
		lines = append(lines, line)
	}
	return lines
}

func changesLines(missed, added []game.Cells) func(*player) {
	return func(p *player) {
		p.xLines = append(without(game.Lines, missed), added...)
		p.oLines = p.xLines
	}
}

// stepped is the sets that a step through a flat array gives, right or wrong.
func stepped(steps ...int) (sets []game.Cells) {
	for _, step := range steps {
		for start := 0; start+2*step < game.CellCount; start++ {
			sets = append(sets, (1|1<<step|1<<(2*step))<<start)
		}
	}
	return sets
}

func always(who game.Player) func(game.Board) game.Player {
	return func(game.Board) game.Player { return who }
}

func prints(words map[game.Verdict]game.Verdict) func(*player) {
	return func(p *player) {
		p.print = func(score int, first game.Player) game.Verdict { return words[wordFor(first, score)] }
	}
}

func answersFor(who game.Player) func(*player) {
	return func(p *player) { p.print = func(score int, _ game.Player) game.Verdict { return wordFor(who, score) } }
}

// anyLineScores ends the game at a line with one word for the first mover, who is helped.
func anyLineScores(sign int) func(*player) {
	return func(p *player) {
		p.maximizes = func(_, _ game.Player) bool { return true }
		p.over = func(b game.Board, _ game.Player) (int, bool) { return sign, b.X.HasLine() || b.O.HasLine() }
		answersFor(game.X)(p)
	}
}

func startsAsAWin(who game.Player, score int) func(*player) {
	return func(p *player) {
		p.over = func(b game.Board, turn game.Player) (int, bool) {
			return score, turn == who && b.Marks() < game.CellCount && !b.X.HasLine() && !b.O.HasLine()
		}
	}
}

func countsOnlyThrees(p *player) {
	hasThree := func(own game.Cells) bool {
		return slices.ContainsFunc(game.Lines, func(line game.Cells) bool {
			isWithin := func(four game.Cells) bool { return four&line == line && own&four == four }
			return own&line == line && !slices.ContainsFunc(allFours, isWithin)
		})
	}
	p.xLines, p.oLines = nil, nil
	p.over = func(b game.Board, _ game.Player) (int, bool) {
		if hasThree(b.X) {
			return 1, true
		}
		return -1, hasThree(b.O)
	}
}

var allFours = []game.Cells{0xF, 0xF0, 0xF00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248}

func TestEachMistakeIsNamed(t *testing.T) {
	const win, lose, draw = game.Win, game.Lose, game.Draw
	one, typo := cells("d2-c3-b4"), cells("d2-c3-c4")
	gapped := cells("a1-b1-d1 a1-c1-d1 b1-b2-b4")
	for name, change := range map[string]func(*player){
		"does not count d2-c3-b4 as a line":                                                changesLines(one, nil),
		"does not count d2-c3-b4 as a line, for O only":                                    func(p *player) { p.oLines = without(game.Lines, one) },
		"does not count any line, for O only":                                              func(p *player) { p.oLines = nil },
		"does not count the four short diagonals":                                          changesLines(cells("b1-c2-d3 a2-b3-c4 c1-b2-a3 d2-c3-b4"), nil),
		"does not count lines along a row":                                                 changesLines(stepped(1), nil),
		"does not count lines down a column":                                               changesLines(stepped(4), nil),
		"does not count diagonals that go down to the left":                                changesLines(stepped(3), nil),
		"does not count diagonals that go down to the right":                               changesLines(stepped(5), nil),
		"does not count any diagonal":                                                      changesLines(stepped(3, 5), nil),
		"counts d2-c3-c4 as a line":                                                        changesLines(nil, typo),
		"counts d2-c3-c4 as a line, for X only":                                            func(p *player) { p.xLines = slices.Concat(game.Lines, typo) },
		"does not count d2-c3-b4 as a line, and counts d2-c3-c4 as a line":                 changesLines(one, typo),
		"counts lines with a gap in them (a1-b1-d1, a1-c1-d1 and b1-b2-b4)":                changesLines(nil, gapped),
		"counts lines that wrap round an edge (c1-d2-a4 and d1-a3-b4)":                     changesLines(nil, stepped(5)),
		"counts lines that wrap round an edge (14 of them, such as c1-d1-a2 and d1-a2-b2)": changesLines(nil, stepped(1, 3, 5)),

		"counts lines that wrap round an edge (40 of them, such as a1-b1-d1 and a1-c1-d1)": changesLines(nil, game.WrappedOnTorus()),

		"counts lines that wrap round an edge (14 of them, such as c1-d1-a2 and d1-a2-b2), for X only": func(p *player) {
			p.xLines = slices.Concat(game.Lines, stepped(1, 3, 5))
		},

		"counts lines made of a1-b1 and a third cell (a1-b1-d1, a1-b1-a2, a1-b1-b2 and a1-b1-d4)": changesLines(nil, cells("a1-b1-d1 a1-b1-a2 a1-b1-b2 a1-b1-d4")),

		"does not count four in a row, only exactly three": countsOnlyThrees,
		"needs four in a row, not three":                   changesLines(game.Lines, allFours),
		"takes X to be the player to move on every board":  func(p *player) { p.first = always(game.X) },
		"takes O to be the player to move on every board":  func(p *player) { p.first = always(game.O) },
		"gives the move to the wrong player": func(p *player) {
			p.first = func(b game.Board) game.Player { return b.Mover().Other() }
		},
		"answers for X, also when O is to move":                answersFor(game.X),
		"answers for O, also when X is to move":                answersFor(game.O),
		"prints Lose in place of Win and Win in place of Lose": prints(map[game.Verdict]game.Verdict{win: lose, lose: win, draw: draw}),
		"prints Win in place of Draw":                          prints(map[game.Verdict]game.Verdict{win: win, lose: lose, draw: win}),
		"prints Lose in place of Draw":                         prints(map[game.Verdict]game.Verdict{win: win, lose: lose, draw: lose}),

		"scores a full board with no line as a win for X and a loss for O": func(p *player) { p.full = 1 },
		"scores a full board with no line as a loss for X and a win for O": func(p *player) { p.full = -1 },
		"scores a win on the last empty cell as a draw": func(p *player) {
			p.over = func(b game.Board, _ game.Player) (int, bool) { return 0, b.Marks() == game.CellCount }
		},
		"lets X win whenever it is to move, as when its best score starts as a win": startsAsAWin(game.X, 1),
		"lets O win whenever it is to move, as when its best score starts as a win": startsAsAWin(game.O, -1),

		"sees only a win in one move, and calls the rest a draw": func(p *player) { p.plies = 1 },
		"looks only 2 plies ahead, and calls the rest a draw":    func(p *player) { p.plies = 2 },
		"looks only 5 plies ahead, and calls the rest a draw":    func(p *player) { p.plies = 5 },
		"lets the opponent help: both sides maximize the mover's score": func(p *player) {
			p.maximizes = func(_, first game.Player) bool { return first == game.X }
		},
		"lets O help X: both sides maximize X's score":            func(p *player) { p.maximizes = func(_, _ game.Player) bool { return true } },
		"lets X help O: both sides maximize O's score":            func(p *player) { p.maximizes = func(_, _ game.Player) bool { return false } },
		"has both sides maximize one score, where any line wins":  anyLineScores(1),
		"has both sides maximize one score, where any line loses": anyLineScores(-1),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPlayer()
			change(p)
			answers := p.answers(survey())
			fit, _ := Find(answers)
			kit.Equal(t, "the rule", fit.Rule, name)
			kit.Equal(t, "answers", fit.Answers+fit.Others, len(answers))
			if fit.Others == 0 {
				kit.Equal(t, "right answers", fit.Answers-fit.Wrong, len(slices.DeleteFunc(answers, Answer.IsWrong)))
			}
		})
	}
}

func TestADeepHorizonIsNamedFromOneOpening(t *testing.T) {
	answers := newPlayer().answers(survey())
	answers = append(answers,
		Answer{kit.Board("X___/____/____/____"), game.Draw, game.Lose}, // lost in 10 plies
		Answer{kit.Board("X___/_O__/____/____"), game.Win, game.Win})   // won in 9
	fit, _ := Find(answers)
	kit.Equal(t, "the rule and its advice", fit.Rule+fit.Advice, "looks only 9 plies ahead, and calls the rest a draw")
	kit.Equal(t, "answers, wrong ones and others", [...]int{fit.Answers, fit.Wrong, fit.Others}, [...]int{len(answers), 1, 0})
}

func TestAnyTypoInATableOfLinesIsFound(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for _, line := range game.Lines {
		typo := line
		for typo.Count() != 3 || typo.HasLine() {
			typo = line.Rest() | 1<<random.Intn(game.CellCount)
		}
		p := newPlayer()
		changesLines([]game.Cells{line}, []game.Cells{typo})(p)
		fit, _ := Find(p.answers(survey()))
		kit.Equal(t, "the rule", fit.Rule, "does not count "+line.String()+" as a line, and counts "+typo.String()+" as a line")
	}
}

// The likeliest line is sometimes one that the program does not count, and must be dropped again.
func TestManyUnrelatedFalseLinesAreFoundAndNoMore(t *testing.T) {
	const lines = "c2-d2-b3, b1-b2-c3, b2-d2-c3, a1-a3-c3, c1-d1-a4 and a1-c2-b4"
	p := newPlayer()
	changesLines(nil, cells(strings.NewReplacer(",", "", "and", "").Replace(lines)))(p)
	fit, _ := Find(p.answers(survey()))
	kit.Equal(t, "the rule", fit.Rule, "counts "+lines+" as lines")
}

func TestMoreFalseLinesThanASlipGivesAreNotNamed(t *testing.T) {
	var added []game.Cells
	for set := game.Cells(1); len(added) < 20; set++ { // each holds d1, so that enough boards hold none
		if set.Count() == 3 && !set.HasLine() && set&game.CellAt(0, 3) != 0 {
			added = append(added, set)
		}
	}
	for count, want := range map[int]bool{16: true, 20: false} {
		p := newPlayer()
		changesLines(nil, added[:count])(p)
		fit, ok := Find(p.answers(survey()))
		kit.Equal(t, "whether it "+fit.Rule, ok, want)
	}
}

func TestAPlayerWhoAlwaysWinsShowsNoFalseLines(t *testing.T) {
	p := newPlayer()
	startsAsAWin(game.X, 1)(p)
	f := fitter{p.answers(survey()), mostSteps}
	fit, ok := f.fitLines([]game.Player{game.X})
	kit.Equal(t, "whether it "+fit.Rule, ok, false)
}

func TestNoRuleIsClaimedWithoutAFullFit(t *testing.T) {
	answersOf := func(change func(*player)) []Answer {
		p := newPlayer()
		change(p)
		return p.answers(survey())
	}
	swapped := answersOf(answersFor(game.X))
	oneOff := func(answers []Answer, at int) []Answer {
		answers = slices.Clone(answers)
		answers[at].Given = game.Verdicts[(slices.Index(game.Verdicts[:], answers[at].Given)+1)%3]
		return answers
	}
	right := answersOf(func(*player) {})
	cases := map[string][]Answer{
		"right":                    right,
		"a near fit":               oneOff(swapped, 2_000),
		"two answers to one board": append(oneOff(swapped, 0)[:1], swapped...),
		"a key that drops a cell":  answersOf(func(p *player) { p.key = func(s state) state { s.X &^= 32; return s } }),
		"a key without colours":    answersOf(func(p *player) { p.key = func(s state) state { s.X, s.O = s.X|s.O, 0; return s } }),
	}
	for at := 0; at < len(right); at += 500 {
		cases["one wrong answer, to "+right[at].Board.String()] = oneOff(right, at)
	}
	for name, answers := range cases {
		if fit, ok := Find(answers); ok {
			t.Errorf("%s: %+v", name, fit)
		}
	}
}

func TestARuleRestsOn500Answers(t *testing.T) {
	p := newPlayer()
	answersFor(game.X)(p)
	for count, want := range map[int]string{499: "", 500: "answers for X, also when O is to move"} {
		fit, _ := Find(p.answers(survey()[:count]))
		kit.Equal(t, fmt.Sprint("the rule for ", count), fit.Rule, want)
	}
}

func TestARuleThatCannotBeCheckedInTimeDoesNotFit(t *testing.T) {
	p := newPlayer()
	p.plies = 3
	rule := rules{plies: 3}
	for steps, want := range map[int]bool{100: false, mostSteps: true} {
		_, ok := (&fitter{p.answers(survey()), steps}).fit(rule)
		kit.Equal(t, "whether it fits", ok, want)
	}
}
