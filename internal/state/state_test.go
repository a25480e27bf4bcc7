package state

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"

	"ttt4/internal/game"
	"ttt4/internal/gen"
	"ttt4/testdata/kit"
)

// solver is a contestant's negamax. Its zero value is right.
type solver struct {
	key          func(game.Board) game.Board
	stored       map[game.Verdict]game.Verdict
	storesBounds bool
	keepsBest    bool // the best score is not reset between cases
}

func (s solver) run(boards []game.Board) (answers []game.Verdict) {
	memo, best := map[game.Board]game.Verdict{}, game.Lose
	for _, board := range boards {
		if !s.keepsBest {
			best = game.Lose
		}
		best = max(best, s.search(memo, board, game.Lose, game.Win))
		answers = append(answers, best)
	}
	return answers
}

func (s solver) search(memo map[game.Board]game.Verdict, board game.Board, alpha, beta game.Verdict) game.Verdict {
	key, position := board, board.Position()
	if s.key != nil {
		key = s.key(board)
	}
	if known, ok := memo[key]; ok {
		return known
	}
	if !s.storesBounds {
		alpha, beta = game.Lose, game.Win
	}
	best := game.Lose
	if position.Empty() == 0 {
		best = game.Draw
	} else if position.Wins() != 0 {
		best = game.Win
	}
	for moves := position.Empty(); moves != 0 && max(alpha, best) < beta; moves = moves.Rest() {
		best = max(best, s.search(memo, board.Play(moves.First()), beta.Flip(), max(alpha, best).Flip()).Flip())
	}
	memo[key] = cmp.Or(s.stored[best], best)
	return best
}

var suite = sync.OnceValue(func() []gen.Test { return gen.Suite(kit.Solve) })

func suiteBoards(name string) []game.Board { return gen.BoardsOf(suite(), name) }

// witnessOf is the suite's first failing test, up to its first wrong answer.
func witnessOf(t *testing.T, program Program) []game.Board {
	for _, test := range suite() {
		if test.Name == "01-one-board" || test.Name == "02-openings" {
			continue // one board shows no fault of state, and the openings would take long
		}
		if wrong := NewExaminer(program, kit.Solve).firstWrong(test.Boards...); wrong >= 0 {
			return test.Boards[:wrong+1]
		}
	}
	t.Fatal("the program is right")
	return nil
}

func examine(program Program, witness []game.Board) Finding {
	e := NewExaminer(program, kit.Solve)
	return e.Examine(e.Halve(witness))
}

func dropsACell(b game.Board) game.Board { return game.Board{X: b.X &^ 1, O: b.O &^ 1} }

var faulty = map[Kind]solver{
	SecondTime: {stored: map[game.Verdict]game.Verdict{game.Draw: game.Lose}},
	Unrelated:  {keepsBest: true},
	Confused:   {key: dropsACell},
	InSearch:   {storesBounds: true},
}

func TestEachKindIsNamedFromTwoBoards(t *testing.T) {
	for kind, s := range faulty {
		found := examine(s.run, witnessOf(t, s.run))
		kit.Equal(t, fmt.Sprint("the kind of ", found.Boards), found.Kind, kind)
		kit.Equal(t, "boards", len(found.Boards), 2)
		kit.Equal(t, "the first wrong answer", NewExaminer(s.run, kit.Solve).firstWrong(found.Boards...), 1)
	}
}

// counted counts a program's runs, and gives no answers in one of them.
func counted(program Program, runs *int, silentRun int) Program {
	return func(boards []game.Board) []game.Verdict {
		if *runs++; *runs == silentRun {
			return nil
		}
		return program(boards)
	}
}

func TestAnyRunWithoutAnswersLeavesTheKindUnnamed(t *testing.T) {
	for kind, s := range faulty {
		witness, all := examine(s.run, witnessOf(t, s.run)).Boards, 0
		kit.Equal(t, "with all answers", examine(counted(s.run, &all, 0), witness).Kind, kind)
		for run := 1; run <= all; run++ {
			kit.Equal(t, fmt.Sprint("with none in run ", run), examine(counted(s.run, new(int), run), witness).Kind, Unnamed)
		}
	}
}

func TestAnswersThatDoNotRepeatLeaveTheKindUnnamed(t *testing.T) {
	for _, s := range faulty {
		for _, size := range []int{1, 2} {
			witness, seen := witnessOf(t, s.run), map[string]bool{}
			found := examine(func(boards []game.Board) []game.Verdict {
				answers, input := s.run(boards), fmt.Sprint(boards)
				if seen[input] && len(boards) == size {
					answers[size-1] = another(answers[size-1])
				}
				seen[input] = true
				return answers
			}, witness)
			kit.Equal(t, "the kind", found.Kind, Unnamed)
		}
	}
}

// another is Draw for Lose, Win for Draw, and Lose for Win.
func another(v game.Verdict) game.Verdict { return v%game.Win + 1 }

// wrongIf is right, but for the boards that match, given those before them.
func wrongIf(match func(before []game.Board, board game.Board) bool) Program {
	return func(boards []game.Board) []game.Verdict {
		answers := []game.Verdict{}
		for i, board := range boards {
			answer := kit.Solve(board.Position())
			if match(boards[:i], board) {
				answer = another(answer)
			}
			answers = append(answers, answer)
		}
		return answers
	}
}

// wrongAfter is wrong on last, once all of the others have come.
func wrongAfter(last game.Board, others ...game.Board) Program {
	return wrongIf(func(before []game.Board, board game.Board) bool {
		return board == last && !slices.ContainsFunc(others, func(b game.Board) bool { return !slices.Contains(before, b) })
	})
}

func TestWhatIsLeftWhereNoKindHolds(t *testing.T) {
	b := kit.Boards("XO__/____/____/____ OX__/____/____/____ X___/O___/____/____ XXO_/____/____/____ _OXX/____/____/____")
	win, lose, draw := strangers[1], strangers[2], strangers[5]
	bothWays := wrongIf(func(before []game.Board, board game.Board) bool {
		return board == win && slices.Contains(before, draw) || board == draw && slices.Contains(before, win)
	})
	overtakes := func(boards []game.Board) []game.Verdict {
		answers := solver{}.run(boards)
		slices.Reverse(answers)
		return answers
	}
	for name, c := range map[string]struct {
		program Program
		boards  []game.Board
		kind    Kind
	}{
		"one order only":             {wrongAfter(win, lose), []game.Board{lose, win}, Unnamed},
		"another word in one order":  {bothWays, []game.Board{draw, win}, Unnamed},
		"only X's marks are kept":    {wrongAfter(b[3], b[0]), []game.Board{b[0], b[3]}, Unnamed},
		"only O's marks are kept":    {wrongAfter(b[4], b[0]), []game.Board{b[0], b[4]}, Unnamed},
		"three boards":               {wrongAfter(b[2], b[0], b[1]), b[:3], Unnamed},
		"answers out of order":       {overtakes, []game.Board{draw, win}, Unnamed},
		"one board":                  {wrongAfter(b[0]), b[:1], Unnamed},
		"one board, with no move on": {wrongAfter(win), []game.Board{win}, Unnamed},
	} {
		found := NewExaminer(c.program, kit.Solve).Examine(c.boards)
		kit.Equal(t, name, fmt.Sprint(found), fmt.Sprint(Finding{c.boards, c.kind}))
	}
}

func TestPlayingDownStopsBeforeABoardThatNeedsSeveralSiblings(t *testing.T) {
	lone := OneMoveOn(game.Board{})[0]
	next := OneMoveOn(lone)
	program := wrongIf(func(before []game.Board, board game.Board) bool {
		return board.Marks() == 0 || board == lone || board == next[2] && len(before) == 2
	})
	kit.Equal(t, "the finding", fmt.Sprint(examine(program, []game.Board{{}})), fmt.Sprint(Finding{Boards: []game.Board{lone}}))
}

func TestStrangersAreTriedBeforeAndAfterPlayingDown(t *testing.T) {
	first, deep := kit.Board("OX__/____/____/____"), kit.Board("XO__/____/____/____")
	next := OneMoveOn(deep)[0]
	for _, stale := range []game.Board{deep, next} {
		program := wrongIf(func(before []game.Board, board game.Board) bool {
			return len(before) > 0 && (board == stale || before[0] == first && (board == deep || board == next))
		})
		found := examine(program, []game.Board{first, deep})
		kit.Equal(t, "the finding", fmt.Sprint(found), fmt.Sprint(Finding{[]game.Board{strangers[0], stale}, Unrelated}))
	}
}

func TestALoneFailureIsPlayedDownToAPair(t *testing.T) {
	next := OneMoveOn(game.Board{})
	program := wrongIf(func(before []game.Board, board game.Board) bool {
		return board.Marks() == 0 || board == next[9] && slices.Contains(before, next[2])
	})
	kit.Equal(t, "the boards", fmt.Sprint(examine(program, []game.Board{{}}).Boards), fmt.Sprint([]game.Board{next[2], next[9]}))
}

func TestALastBoardThatIsWrongAloneIsNotBlamedOnStrangers(t *testing.T) {
	pair := strangers[2:4]
	found := NewExaminer(wrongAfter(pair[1]), kit.Solve).Examine(pair)
	kit.Equal(t, "the finding", fmt.Sprint(found), fmt.Sprint(Finding{Boards: pair[1:]}))
}

func TestAnInputThatIsNoWitnessIsLeftAlone(t *testing.T) {
	// Its first board is wrong, and only because of the second.
	boards, runs := kit.Boards("X___/____/____/____ XO__/____/____/____"), 0
	program := counted(func(input []game.Board) []game.Verdict {
		return wrongIf(func(before []game.Board, _ game.Board) bool { return len(before) == len(input)-2 })(input)
	}, &runs, 0)
	kit.Equal(t, "the finding", fmt.Sprint(NewExaminer(program, kit.Solve).Examine(boards)), fmt.Sprint(Finding{Boards: boards}))
	kit.Equal(t, "runs", runs, 1)
}

func TestPlayingDownDropsABoardThatIsNoLongerNeeded(t *testing.T) {
	b := kit.Boards("XO__/____/____/____ OX__/____/____/____ X___/O___/____/____")
	culprit := OneMoveOn(b[0])[3]
	program := wrongIf(func(before []game.Board, board game.Board) bool {
		return board == b[2] && (slices.Contains(before, culprit) || slices.Equal(before, b[:2]))
	})
	kit.Equal(t, "the boards", fmt.Sprint(examine(program, b).Boards), fmt.Sprint([]game.Board{culprit, b[2]}))
}

func TestALongWitnessIsNotPlayedDown(t *testing.T) {
	witness, runs := suiteBoards("related")[:101], 0
	tooMany := wrongIf(func(before []game.Board, _ game.Board) bool { return len(before) >= 100 })
	kit.Equal(t, "boards", len(examine(counted(tooMany, &runs, 0), witness).Boards), 101)
	kit.AtLeast(t, "runs to spare", 10-runs, 0)
}

func TestHalvingTakesTwoRunsForEachHalf(t *testing.T) {
	witness, runs := suiteBoards("related")[:4097], 0
	program := counted(wrongAfter(witness[4096], witness[0]), &runs, 0)
	kit.Equal(t, "the boards", fmt.Sprint(NewExaminer(program, kit.Solve).Halve(witness)), fmt.Sprint([]game.Board{witness[0], witness[4096]}))
	kit.AtLeast(t, "runs to spare", 1+2*12-runs, 0)
}

func TestStrangersHaveEachVerdictAndEachMover(t *testing.T) {
	for i, board := range strangers {
		want := fmt.Sprint(game.Verdicts[i/2], [...]game.Player{game.X, game.O}[i%2], true)
		kit.Equal(t, board.String(), fmt.Sprint(kit.Solve(board.Position()), board.Mover(), board.Regular()), want)
	}
}

func TestAKeyThatHoldsNoCellsConfusesBoards(t *testing.T) {
	for name, key := range map[string]func(game.Board) game.Board{
		"the player to move": func(b game.Board) game.Board { return game.Board{X: game.Cells(b.Lead())} },
		"an array's address": func(game.Board) game.Board { return game.Board{} },
	} {
		program := solver{key: key}.run
		found := examine(program, witnessOf(t, program))
		kit.Equal(t, name, found.Kind, Confused)
		kit.Equal(t, "whether the pair shown is confused", NewExaminer(program, kit.Solve).confuses(found.Boards[0], found.Boards[1]), true)
	}
}

func TestOneConfusedStrangerIsNotEnough(t *testing.T) {
	// A lost board gets the answer of any board before it, and gives its own only to some.
	lost := kit.Board("X___/____/____/____")
	for _, c := range []struct {
		confused []game.Board
		want     Finding
	}{
		{strangers[5:], Finding{[]game.Board{strangers[0], lost}, Unrelated}},
		{strangers[4:], Finding{[]game.Board{strangers[4], lost}, Confused}},
	} {
		program := func(boards []game.Board) []game.Verdict {
			answers := wrongIf(func([]game.Board, game.Board) bool { return false })(boards)
			if len(boards) == 2 && (boards[1] == lost || boards[0] == lost && slices.Contains(c.confused, boards[1])) {
				answers[1] = answers[0]
			}
			return answers
		}
		kit.Equal(t, "the finding", fmt.Sprint(examine(program, []game.Board{strangers[1], lost})), fmt.Sprint(c.want))
	}
}

func TestUpToTenBoardsArePlayedDown(t *testing.T) {
	// The last board needs all of the others, or else one board that comes of the first.
	for count, want := range map[int]int{10: 2, 11: 11} {
		boards := OneMoveOn(game.Board{})[:count]
		head, last := split(boards)
		culprit := OneMoveOn(head[0])[0]
		program := wrongIf(func(before []game.Board, board game.Board) bool {
			return board == last[0] && (slices.Contains(before, culprit) || slices.Equal(before, head))
		})
		kit.Equal(t, "boards", len(NewExaminer(program, kit.Solve).Examine(boards).Boards), want)
	}
}

func TestPlayingDownIgnoresARunWhoseFirstBoardsGoWrong(t *testing.T) {
	pair := kit.Boards("XO__/____/____/____ OX__/____/____/____")
	program := func(boards []game.Board) []game.Verdict {
		answers := wrongAfter(pair[1], pair[0])(boards)
		if len(boards) > 2 { // as when a later answer overwrites the first
			answers[0] = another(answers[0])
		}
		return answers
	}
	kit.Equal(t, "the boards", fmt.Sprint(examine(program, pair).Boards), fmt.Sprint(pair))
}
