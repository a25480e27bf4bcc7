package tester

import (
	"io"
	"slices"
	"testing"
	"time"

	"ttt4/internal/cli"
	"ttt4/internal/game"
	"ttt4/testdata/kit"
)

func TestALargeFirstTestGetsItsTime(t *testing.T) {
	for _, program := range []fake{{startUp: 15 * second}, {cost: each(1500 * time.Microsecond)}} {
		s := newSession(kit.Solve, cli.NewConsole(nil, io.Discard, io.Discard), options{}, program.start)
		kit.Equal(t, "the fault", s.takeTest(test{boards: suiteBoards("many")}).fault, none)
	}
}

func TestASlowProgramGetsMoreForOneBoard(t *testing.T) {
	firstMoves, empty := suiteBoards("openings")[1:5], []game.Board{{}}
	for pace, most := range map[time.Duration]time.Duration{
		second:     (25 + 30 + 2*4) * second,
		4 * second: (25 + 75 + 2*16) * second,
	} {
		for cost, failed := range map[time.Duration]int{most - second: 0, most + second: 1} {
			program := fake{cost: func(_ int, b game.Board) time.Duration {
				return map[int]time.Duration{0: cost, 1: pace}[b.Marks()]
			}}
			s := program.runFiles(t, options{}, io.Discard, easyBoards, firstMoves, empty)
			kit.Equal(t, cost.String(), s.score.failed, failed)
		}
	}
}

func TestALargeTestLeavesRoomForALongStart(t *testing.T) {
	many := suiteBoards("many")
	s := fake{startUp: 40 * second}.runFiles(t, options{}, io.Discard, slices.Concat(many, many, many))
	kit.Equal(t, "the finding", gistOf(s), gist{})
}
