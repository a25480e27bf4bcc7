package state

import "ttt4/internal/game"

// Kind is what the runs have shown of a fault.
type Kind int

// The kinds. A pair of boards gets the first that holds.
const (
	Unnamed    Kind = iota
	SecondTime      // the two boards are the same
	Unrelated       // the last is wrong after several nearly full boards, such as the first
	Confused        // in either order, the second gets the first one's answer
	InSearch        // play can lead from the first to the last
)

func (e *Examiner) namePair(pair []game.Board) Finding {
	first, last := pair[0], pair[1]
	if !e.isLead(pair) || e.isLead(pair[1:]) {
		return Finding{Boards: pair}
	}
	if first == last {
		return Finding{pair, SecondTime}
	}
	if found := e.tryStrangers(pair); found.Kind == Unrelated {
		return found
	}
	answers, swapped := e.ask(first, last), e.ask(last, first)
	if swapped != nil && answers[1] == answers[0] && swapped[1] == swapped[0] {
		return Finding{pair, Confused}
	}
	if first.X&^last.X == 0 && first.O&^last.O == 0 {
		return Finding{pair, InSearch}
	}
	return Finding{Boards: pair}
}

// strangers are nearly full, so their searches store next to nothing. There is one
// for each verdict and each player to move.
var strangers = [...]game.Board{
	{X: 0x06BC, O: 0xB941}, // O_XX/XXOX/OXXO/OO_O
	{X: 0x3969, O: 0xC496}, // XOOX/OXXO/X_OX/XXOO
	{X: 0xA81D, O: 0x55A2}, // XOXX/XO_O/O_OX/OXOX
	{X: 0x343A, O: 0x4345}, // OXOX/XXO_/OOX_/XXO_
	{X: 0x558A, O: 0x2A55}, // OXOX/O_OX/XOXO/XOX_
	{X: 0xAB45, O: 0x54B2}, // XOX_/OOXO/XXOX/OXOX
}

// tryStrangers wants two of them to make the last board wrong, since one may
// share a key with it by chance.
func (e *Examiner) tryStrangers(lead []game.Board) Finding {
	head, last := split(lead)
	if len(head) == 0 || e.isLead(last) {
		return Finding{Boards: lead}
	}
	var pairs [][]game.Board
	for _, stranger := range strangers {
		if pair := []game.Board{stranger, last[0]}; e.isLead(pair) {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) < 2 {
		return Finding{Boards: lead}
	}
	return Finding{pairs[0], Unrelated}
}
