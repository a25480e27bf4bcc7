package mistake

import (
	"fmt"
	"slices"

	"ttt4/internal/game"
	"ttt4/internal/text"
)

// rules is a way to play. The zero value is the right one.
type rules struct {
	name, advice string

	missed, added []game.Cells // lines, for the owners
	owners        []game.Player
	exactlyThree  bool

	mover, answersFor, scoresFor side
	words                        map[game.Verdict]game.Verdict

	fullGoesTo    game.Player
	winsOnItsTurn game.Player
	lastMoveDraws bool
	plies         int          // the search ends there, with a draw
	bothMaximize  bool         // the score of scoresFor
	anyLine       game.Verdict // the score of a line, whoever makes it
}

// side picks a player for a board.
type side int

const (
	rightMover side = iota
	wrongMover
	alwaysX
	alwaysO
)

func (s side) on(board game.Board) game.Player {
	return [...]game.Player{board.Mover(), board.Mover().Other(), game.X, game.O}[s]
}

// fours holds the rows, the columns and the two long diagonals.
func fours() (sets []game.Cells) {
	for i, line := range game.Lines {
		for _, other := range game.Lines[:i] {
			if (line & other).Count() == 2 {
				sets = append(sets, line|other)
			}
		}
	}
	return sets
}

// variants holds every mistake that has a name, but those in the set of lines.
func variants() []rules {
	both := []game.Player{game.X, game.O}
	table := append(wordMixes(), []rules{
		{name: "does not count four in a row, only exactly three", exactlyThree: true},
		{name: "needs four in a row, not three", missed: game.Lines, added: fours(), owners: both},
		{name: "takes X to be the player to move on every board", mover: alwaysX, answersFor: alwaysX},
		{name: "takes O to be the player to move on every board", mover: alwaysO, answersFor: alwaysO},
		{name: "gives the move to the wrong player", mover: wrongMover, answersFor: wrongMover},
		{name: "answers for X, also when O is to move", answersFor: alwaysX},
		{name: "answers for O, also when X is to move", answersFor: alwaysO},
		{name: "scores a full board with no line as a win for X and a loss for O", fullGoesTo: game.X},
		{name: "scores a full board with no line as a loss for X and a win for O", fullGoesTo: game.O},
		{name: "lets X win whenever it is to move, as when its best score starts as a win", winsOnItsTurn: game.X},
		{name: "lets O win whenever it is to move, as when its best score starts as a win", winsOnItsTurn: game.O},
		{name: "scores a win on the last empty cell as a draw", lastMoveDraws: true},
		{name: "lets the opponent help: both sides maximize the mover's score", bothMaximize: true},
		{name: "lets O help X: both sides maximize X's score", bothMaximize: true, scoresFor: alwaysX},
		{name: "lets X help O: both sides maximize O's score", bothMaximize: true, scoresFor: alwaysO},
		{name: "has both sides maximize one score, where any line wins", bothMaximize: true, anyLine: game.Win},
		{name: "has both sides maximize one score, where any line loses", bothMaximize: true, anyLine: game.Lose},
	}...)
	table = append(table, rules{
		name:   "sees only a win in one move, and calls the rest a draw",
		advice: "Look for a best score that starts at a draw, or a search that goes no deeper.",
		plies:  1,
	})
	for plies := 2; plies < game.CellCount; plies++ {
		name := fmt.Sprintf("looks only %d plies ahead, and calls the rest a draw", plies)
		table = append(table, rules{name: name, plies: plies})
	}
	return table
}

// wordMixes holds each way to print the three words for the three verdicts.
func wordMixes() (mixes []rules) {
	for code := range 3 * 3 * 3 {
		words, slips := map[game.Verdict]game.Verdict{}, []string{}
		printed := [...]game.Verdict{game.Verdicts[code%3], game.Verdicts[code/3%3], game.Verdicts[code/9]}
		for i, verdict := range game.Verdicts {
			if printed[i] != verdict {
				words[verdict] = printed[i]
				slips = append(slips, fmt.Sprintf("%s in place of %s", printed[i], verdict))
			}
		}
		mix := rules{name: "prints " + text.List(slips), words: words}
		if printed[0] == printed[1] && printed[0] == printed[2] {
			mix.name = fmt.Sprintf("prints %s for every board tried", printed[0])
			mix.advice = "Look at how it reads X, O and _, at how it finds a line, " +
				`and for a memo that does not start as "not solved".`
		}
		mixes = append(mixes, mix)
	}
	return slices.DeleteFunc(mixes, func(mix rules) bool { return len(mix.words) == 0 })
}

// linesOf is the sets that win for a player.
func (r *rules) linesOf(player game.Player) []game.Cells {
	if !slices.Contains(r.owners, player) {
		return game.Lines
	}
	return append(without(game.Lines, r.missed), r.added...)
}

// holdsLine reports whether a board is won already, or otherwise irregular.
func (r *rules) holdsLine(board game.Board) bool {
	return r.addedLine(board, game.X) != 0 || r.addedLine(board, game.O) != 0 || !board.Regular()
}

// addedLine is the first added line that counts for a player and is on the board, or no cells.
func (r *rules) addedLine(board game.Board, player game.Player) game.Cells {
	if !slices.Contains(r.owners, player) {
		return 0
	}
	for _, line := range r.added {
		if line&^cellsOf(board, player) == 0 {
			return line
		}
	}
	return 0
}

func cellsOf(board game.Board, player game.Player) game.Cells {
	if player == game.X {
		return board.X
	}
	return board.O
}

func those(sets []game.Cells, keep func(game.Cells) bool) []game.Cells {
	return slices.DeleteFunc(slices.Clone(sets), func(set game.Cells) bool { return !keep(set) })
}

func without(sets, dropped []game.Cells) []game.Cells {
	return those(sets, func(set game.Cells) bool { return !slices.Contains(dropped, set) })
}
