package main

import "ttt4/internal/game"

// Key is a position as a base-3 number, and its index in the memo.
type Key uint32

const keyCount = 43_046_721 // 3^16: every way to fill the board

// keyOf gives cell n the weight 3^n, and the digit 0 if it is empty, 1 if it is
// the opponent's and 2 if it is the mover's. Digits for X and O would not say
// whose turn it is, and one board with impossible counts could then change the
// answer to another.
func keyOf(p game.Position) Key { return 2*base3(p.Mover) + base3(p.Opponent) }

// rowBase3 reads the four bits of a row as base-3 digits.
var rowBase3 = [1 << game.Side]Key{0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40}

func base3(c game.Cells) Key {
	const row = 3 * 3 * 3 * 3
	return rowBase3[c&15] + row*(rowBase3[c>>4&15]+row*(rowBase3[c>>8&15]+row*rowBase3[c>>12]))
}

// canonical is a rotation or reflection whose marks lie nearest the top. All
// eight have the same verdict, so a tie may go either way, and small keys keep
// the memo on few pages.
func canonical(p game.Position) game.Position {
	best, opponents := p, p.Opponent.Orientations()
	for i, mover := range p.Mover.Orientations() {
		if turned := (game.Position{Mover: mover, Opponent: opponents[i]}); turned.Empty() > best.Empty() {
			best = turned
		}
	}
	return best
}
