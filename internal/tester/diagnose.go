package tester

import (
	"cmp"
	"fmt"
	"slices"

	"ttt4/internal/cli"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/text"
)

// investigate reports on a failure, and hands over its input.
func (s *session) investigate(savePath string) error {
	found := s.diagnose()
	if s.err != nil {
		return s.err
	}
	s.showFinding(found, s.solve)
	stored := found.path
	if savePath != "" {
		err := files.Replace(savePath, found.content())
		if err != nil {
			s.Say("the input was not saved: " + cli.Describe(err)) // the verdict still stands
		} else {
			s.PrintLine("Saved as " + savePath)
		}
		if err == nil && files.IsRegular(savePath) {
			stored = savePath
		}
	}
	line, ok := s.commandToRepeat(found.trial, stored)
	if ok {
		// The words are the user's own, and escaping them would change the command.
		s.Printf("To reproduce it:\n  %s\n", line)
	} else {
		s.Printf("To keep its input of %s, test again with -save FILE.\n", text.Plural(len(found.boards), "board"))
	}
	return s.err
}

// diagnose picks the failure that says most, and finds out what it can about it.
func (s *session) diagnose() finding {
	// A crash or a wrong answer comes before either limit, and memory before time.
	first := slices.MinFunc(s.failures, func(a, b *trial) int { return cmp.Compare(max(a.fault, crash), max(b.fault, crash)) })
	if first.fault == overTime {
		return *s.stall
	}
	s.ShowProgress(fmt.Sprintf("%s; shrinking, for up to %v", first.fault, shrinkTime))
	var suspects []game.Board
	allAlike := s.passed == 0
	for _, t := range s.failures {
		allAlike = allAlike && t.failsLike(first)
		if t.failsLike(first) && t.fault.isWrongAnswer() {
			suspects = append(suspects, t.wrong...)
		}
	}
	if allAlike {
		if found, ok := s.failsOnAnything(first); ok {
			return found
		}
	}
	return s.shrink(first, suspects)
}

// blame is what the runs have shown to be at fault.
type blame int

const (
	unknown    blame = iota
	setUp            // the program fails alike on any input
	thisInput        // these boards make it fail
	fileFormat       // the same boards pass as records
)

// finding is the run to show, and what it and the others have shown.
type finding struct {
	*trial
	blame blame
	story string
}

// easyBoards take next to no search. One is a Win, one a Lose and one a Draw.
var easyBoards = []game.Board{
	{X: 0x2186, O: 0x0838}, // _XXO/OO_X/X__O/_X__
	{X: 0x910D, O: 0x28B2}, // XOXX/OO_O/X__O/XO_X
	{X: 0xC3C3, O: 0x3C3C}, // XXOO/OOXX/XXOO/OOXX
}

// failsOnAnything looks for a set-up fault in a program that has failed every
// test in one way. A wrong word is never one.
func (r *runner) failsOnAnything(original *trial) (finding, bool) {
	var easy *trial
	for i := range easyBoards {
		easy = r.try(easyBoards[i:i+1], r.limits.first(1))
		if !easy.failsLike(original) || easy.fault == wrongWord {
			return finding{}, false
		}
	}
	const story = "It fails alike on every input tried, easy boards too, so no board is to blame."
	return finding{easy, setUp, story}, true
}
