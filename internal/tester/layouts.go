package tester

import (
	"slices"
	"strings"

	"ttt4/internal/gen"
)

// layout is a way in which the judge's data may differ from the suite's.
type layout struct {
	name                      string
	rowEnd, boardEnd, lastEnd string // after rows 1 to 3, after row 4, and after the input's last row
}

var otherLayouts = [...]layout{
	{"CRLF line ends", "\r\n", "\r\n", "\r\n"},
	{"a blank line after each board", "\n", "\n\n", "\n\n"},
	{"a space after each row", " \n", " \n", " \n"},
	{"no line end after the last row", "\n", "\n", ""},
}

// tryLayouts fails no program, since the judge's data is not known. It follows all
// tests, since a program that hangs on a layout is killed, and may leave a lock.
func (s *session) tryLayouts() {
	// The answers to easy boards survive a shifted cell, and those of these two tests do not.
	telling := slices.Concat(gen.BoardsOf(s.suite(), "near-misses"), gen.BoardsOf(s.suite(), "lines"))
	boards := slices.Concat(easyBoards, telling, easyBoards)
	for _, l := range otherLayouts {
		var records []string
		for _, board := range boards {
			records = append(records, strings.ReplaceAll(board.String(), "/", l.rowEnd))
		}
		t := test{boards: boards, verbatim: []byte(strings.Join(records, l.boardEnd) + l.lastEnd)}
		if result := s.runner.runOnce(t, s.runner.limits.usual(len(boards))); result.fault != none {
			s.report.showLayoutFault(l, result.fault)
		}
	}
}
