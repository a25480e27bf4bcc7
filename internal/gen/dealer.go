package gen

import "ttt4/internal/game"

// dealer deals the boards of one verdict in rounds: a board from each mark
// count that has any left. None comes twice until all have come once.
type dealer struct {
	classes [][]game.Board  // one for each mark count
	decks   [][]game.Board  // what is left of each class
	round   []*[]game.Board // the decks still to deal from in this round
	owed    int
}

func newDealers(boards *catalog, wanted func(verdict game.Verdict, marks int) bool) (dealers []*dealer) {
	for _, verdict := range game.Verdicts {
		d := new(dealer)
		for marks, class := range boards[verdict] {
			if len(class) > 0 && wanted(verdict, marks) {
				d.classes = append(d.classes, class)
			}
		}
		if len(d.classes) > 0 {
			dealers = append(dealers, d)
		}
	}
	return dealers
}

func (d *dealer) deal(source *randomSource) game.Board {
	for len(d.round) == 0 {
		for i, deck := range d.decks {
			if len(deck) > 0 {
				d.round = append(d.round, &d.decks[i])
			}
		}
		if len(d.round) == 0 {
			d.decks = append(d.decks[:0], d.classes...)
		}
	}
	d.owed--
	return draw(source, draw(source, &d.round))
}

// dealMixed takes an equal share of count boards from each dealer. The order in
// which it draws random numbers is part of what a seed means.
func dealMixed(dealers []*dealer, source randomSource, count int, take func(game.Board) error) error {
	for i, dealer := range shuffle(&source, dealers, len(dealers)) {
		dealer.owed = count / len(dealers)
		if i < count%len(dealers) {
			dealer.owed++
		}
	}
	// Picking by what each still owes mixes them evenly and keeps the shares exact.
	for ; count > 0; count-- {
		pick, next := source.below(count), 0
		for ; pick >= dealers[next].owed; next++ {
			pick -= dealers[next].owed
		}
		if err := take(dealers[next].deal(&source)); err != nil {
			return err
		}
	}
	return nil
}
