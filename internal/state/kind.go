package state

import "ttt4/internal/game"

// Kind is what the runs have shown of a fault.
type Kind int

// The kinds. A pair of boards gets the first that holds, except that two
// strangers that are Confused with the last board win over Unrelated.
const (
	Unnamed    Kind = iota
	SecondTime      // the two boards are the same
	Unrelated       // the last is wrong after several nearly full boards, such as the first
	Confused        // in either order, the second gets the first one's answer
	InSearch        // play can lead from the first to the last
)

func (e *Examiner) namePair(pair []game.Board) Finding {
	first, last := pair[0], pair[1]
	if !e.isWitness(pair) || e.isWitness(pair[1:]) {
		return Finding{Boards: pair}
	}
	if first == last {
		return Finding{pair, SecondTime}
	}
	if found := e.tryStrangers(pair); found.Kind != Unnamed {
		return found
	}
	if e.confuses(first, last) {
		return Finding{pair, Confused}
	}
	if first.X&^last.X == 0 && first.O&^last.O == 0 {
		return Finding{pair, InSearch}
	}
	return Finding{Boards: pair}
}

// confuses reports whether the second board gets the first one's answer, in either order.
func (e *Examiner) confuses(a, b game.Board) bool {
	isEchoed := func(answers []game.Verdict) bool { return answers != nil && answers[1] == answers[0] }
	return isEchoed(e.ask(a, b)) && isEchoed(e.ask(b, a))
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
// share a key with it by chance. If two are confused with it, the key may hold no
// cells at all, as when it is only the player to move.
func (e *Examiner) tryStrangers(witness []game.Board) Finding {
	head, last := split(witness)
	if len(head) == 0 || e.isWitness(last) {
		return Finding{Boards: witness}
	}
	var pairs [][]game.Board
	for _, stranger := range strangers {
		if pair := []game.Board{stranger, last[0]}; e.isWitness(pair) {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) < 2 {
		return Finding{Boards: witness}
	}
	var confused [][]game.Board
	for _, pair := range pairs {
		if e.confuses(pair[0], pair[1]) {
			confused = append(confused, pair)
		}
	}
	if len(confused) >= 2 {
		return Finding{confused[0], Confused}
	}
	return Finding{pairs[0], Unrelated}
}
