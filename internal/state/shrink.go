package state

import (
	"slices"

	"ttt4/internal/game"
)

// Halve keeps the last board of a witness, and whichever half of the head still
// makes it wrong. It stops where neither half does.
func (e *Examiner) Halve(witness []game.Board) []game.Board {
	head, last := split(witness)
	if len(head) == 0 || e.isWitness(last) {
		return last
	}
	for len(head) > 1 {
		if half := len(head) / 2; e.isWitness(head[half:], last) {
			head = head[half:]
		} else if e.isWitness(head[:half], last) {
			head = head[:half]
		} else {
			break
		}
	}
	return slices.Concat(head, last)
}

// mostPlayed is the longest witness that is played down. A longer one fails by its
// length, as when an array is too small.
const mostPlayed = 10

// playDown makes moves on the boards of a witness, for as long as it stays one. With
// a bad memo key, say, it ends at the two positions that share the key.
func (e *Examiner) playDown(witness []game.Board) []game.Board {
	for len(witness) <= mostPlayed {
		next := e.playLast(witness)
		if next == nil {
			next = e.playHead(witness)
		}
		if next == nil {
			break
		}
		witness = next
	}
	return witness
}

// playLast runs the head, and then all boards one move on from the last. The first
// of those that is wrong becomes the last board, and all before it are halved. It
// gives nil if none is wrong, or if the witness would grow to more than two boards.
func (e *Examiner) playLast(witness []game.Board) []game.Board {
	head, last := split(witness)
	boards := slices.Concat(head, OneMoveOn(last[0]))
	if len(boards) == len(head) {
		return nil
	}
	if wrong := e.firstWrong(boards...); wrong >= len(head) {
		if next := e.Halve(boards[:wrong+1]); len(next) <= max(len(witness), 2) {
			return next
		}
	}
	return nil
}

// playHead plays on from each board of the head, for as long as the last stays
// wrong. It gives nil if no move keeps it so.
func (e *Examiner) playHead(witness []game.Board) []game.Board {
	played := slices.Clone(witness)
	for i := range len(witness) - 1 {
		staysWitness := func(b game.Board) bool { return e.isWitness(played[:i], []game.Board{b}, played[i+1:]) }
		for {
			next := OneMoveOn(played[i])
			at := slices.IndexFunc(next, staysWitness)
			if at < 0 {
				break
			}
			played[i] = next[at]
		}
	}
	if slices.Equal(played, witness) {
		return nil
	}
	return e.Halve(played)
}

// OneMoveOn is the regular boards that the next move can make.
func OneMoveOn(board game.Board) (boards []game.Board) {
	for moves := board.Position().Empty(); moves != 0; moves = moves.Rest() {
		if next := board.Play(moves.First()); next.Regular() {
			boards = append(boards, next)
		}
	}
	return boards
}
