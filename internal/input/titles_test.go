package input

import (
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

func TestTheTitleRule(t *testing.T) {
	const skipped, refused = 0, 1
	for want, lines := range map[int][]string{
		skipped: {
			"Test", "Tests", "test", "TEST", "Set 1", "ROUND 1", "EOF", "OK", "No", "A", "T1", "Draw", "Lose", "1 Win", "Case #1: Win",
			"1.", "1)", "(1)", "[12]", "100.", "1000:", "No. 1", "2024-01-05", "sep=;", "A,B,C,D", "1 2 3 4", "Case 1:,,,",
			"(2020):", "Years 2000, 2001, 2002, 2007", "X wins", "X vs O", "Players:            X, O", strings.Repeat("_", 80), "Next: X", "Players: X, O", "X to move", "marks 'X', 'O', '_'", "Go on.", "样例输入", "```c",
			"====", "****", "---", "--------", "......", "+---+---+---+---+", "────────", "* * *", strings.Repeat("_", 30),
			"=== NEXT ===", "----- Case 1 -----", "*************** Case 1 ***************",
		},
		refused: {
			"XP__", "XPQ", "xp..", "x.p", "X P _ _", "[X___]", "['X', '_', '_', 'O']", "row X___", "X___ here", "XP__:", "___", "______",
			"EEEE", "0000", "0101", "007", "????", "□□□□", "ХОХО", "#__O", "----", strings.Repeat("-", 16), strings.Repeat("_", 32),
			"XOee eeee eeee eeee", "1020/0000/0000/0000", "ABCAABCAABCAABCA", "****/****/****/****", "❌⭕️⬜⬜/⬜⬜⬜⬜/⬜⬜⬜⬜/⬜⬜⬜⬜",
			"│X│O│_│_│", "X&O&_&_", "X_ O", "X***/*O**/****", "x000/0o00/0000", "1200-0120-0000-0000", "2. 1200/0120/0000", "Case 2: X***/*O**/****",
			"Case 1: XP__", "Case 1: X0X0", "Case 2 X0X0/X0X0/0X0X/0X0X Win", "2) 1 0 2 0 0 0 0 0 0 0 0 0 0 0 0 -1", "2. X0X0/X0X/0X0X/0X0X",
			"Case 2: X/O//", "Case 2:     /    /    /    ", "Case 2: X    O          ", "Case 2: ****************",
		},
	} {
		for _, line := range lines {
			got := read(kit.EmptyBoard + line + "\n" + kit.EmptyBoard)
			answers := strings.Repeat("Win\n", 2-want)
			if got.Code != want || got.Stdout != answers || !strings.Contains(got.Stderr, "<stdin>:5:") || strings.Contains(got.Stderr, "warning") {
				t.Errorf("%q: want exit %d, got %+v", line, want, got)
			}
		}
	}
}

func TestABoardInOtherSymbolsIsRefusedAtItsStart(t *testing.T) {
	for board, message := range map[string]string{
		"ABCA\nBCAB\nCABC\nABCA\n":                     `5:1: "A" is not a cell`,
		"Case 2: ABCA\nBCAB\nCABC\nABCA\n":             `5:9: "A" is not a cell`,
		"[1,0,2,0]\n[0,1,0,2]\n[2,0,1,0]\n[0,2,0,1]\n": `5:2: "1" is not a cell`,
		"-1 0 1 0\n-1 0 1 0\n-1 0 1 0\n-1 0 1 0\n":     `5:2: "1" is not a cell`,
	} {
		got := read(kit.EmptyBoard + board)
		kit.Equal(t, board, got.Code, 1)
		kit.Contains(t, got.Stderr, "<stdin>:"+message)
	}
}
