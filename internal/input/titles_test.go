package input

import (
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

// treatment is what becomes of text between two boards, by the start of its message.
func treatment(t *testing.T, text string) string {
	t.Helper()
	got := read(kit.EmptyBoard + text + "\n" + kit.EmptyBoard)
	switch {
	case got.Code == 1 && got.Stdout == "Win\n" && strings.Contains(got.Stderr, "has a board's shape"):
		return "shape"
	case strings.Contains(got.Stderr, "put #"): // which would hide a mistyped row
	case got.Code == 1 && got.Stdout == "Win\n" && strings.Contains(got.Stderr, "<stdin>:5:"):
		return "refused"
	case got.Code != 0 || got.Stdout != "Win\nWin\n":
	case strings.Contains(got.Stderr, ": warning: skipped"):
		return "warning"
	case strings.Contains(got.Stderr, "<stdin>:5: note: skipped") && !strings.Contains(got.Stderr, "warning"):
		return "note"
	}
	return got.Stdout + got.Stderr
}

func TestTheRulesForText(t *testing.T) {
	fourTimes := func(row string) string { return strings.Repeat(row+"\n", 4) }
	for want, texts := range map[string][]string{
		"refused": {
			"XP__", "xp..", "x.p.", "X P _ _", "row X___", "X___ here", "XP__ Win", "___", "______", "X_ O", "X  O", "0 _ _ _",
			"> X___", "X0X0", `X\_\_\_`, "ï»¿x...", "ХОХО", "#__O", "# _ _ O", "####", "----", strings.Repeat("-", 16), strings.Repeat("_", 12),
			"Case 1: XP__", "Case 1: X0X0/X0X0/0X0X/0X0X", "Case 1: xp../..../..../....", "Board X___/____/____/____",
			"2. XO_____________", "Case 2:     /    /    /    ", "xp../..../..../.... ..../..../..../....",
			strings.Repeat("X___", 8), "---/----/----/---- Win", "Testing ...............ok",
		},
		"warning": {
			"______ Test ______", "X wins", "X___<br>____<br>____", "Next: X", "Players: X, O", "marks 'X', 'O', '_'", "Case 7: X_", "Case 7: x.", "empty,X,empty,empty",
			"[X___]", "['X', '_', '_', 'O']", `{"rows": ["x", "o"]}`, "│X│O│_│_│", "X&O&_&_", "X***/*O**/****",
			"--------------- X to move ---------------", "............... O to move ...............",
			"x000/0o00/0000", "Case 1: X0X0", "2. X0X0/X0X/0X0X/0X0X", "Case 2: X    O          ", strings.Repeat("_", 80),
		},
		"shape": {
			"X===/====/====/====", "X###/####/####/####", "X===\n====\n====\n====", "board=1020000000000000",
			`X___\n____\n____\n____`, `echo "X___\n____\n____\n____\n" | ttt4`, `Case 2: ____\r\nX___\r\n____\r\n____`,
			"X___<br>____<br>____<br>____", "x...<br/>....<br/>....<br/>....", "X---%0A----%0A----%0A----",
			`....\no...\n....\nx...`, `....\n....\n....\n....`, `X _ _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _`, `Ｘ＿＿＿\n＿＿＿＿\n＿＿＿＿\n＿＿＿＿`,
			"['X___', '____', '____', '____']", `X_______________\n`, "Case2XO______________",
			`Case 2: ----\n----\n----\n----`, "<p>----<br>----<br/>----<br />----</p>", "<P>----<BR>----<BR>----<BR>----</P>",
			`<p>- - - -\n- - - -\n- - - -\n- - - -`, "<p>X---------------</p>",
			"X XX _ | O O _ _ | _ _ _ _ | _ _ _ _,Draw", "Case 1: X _ _ __ _ _ __ _ _ __ _ _ _ Win",
			"X***/****/****/****", strings.Repeat("0", 16), strings.Repeat("e", 16),
			"XOee eeee eeee eeee", "1020/0000/0000/0000", "ABCAABCAABCAABCA", "****/****/****/****", "cell,cell,cell,cell",
			"❌⭕️⬜⬜/⬜⬜⬜⬜/⬜⬜⬜⬜/⬜⬜⬜⬜", "2) 1 0 2 0 0 0 0 0 0 0 0 0 0 0 0 -1",
			"1*** *2** **1* ****", fourTimes("****"), fourTimes("1 * * 2"), "1,*,*,*/*,2,*,*/*,*,*,*/*,*,*,*", "1..2............",
			"1,*,*,*;*,2,*,*;*,*,*,*;*,*,*,*", "1 * * *|* 2 * *|* * * *|* * * *", "| 1 * * * | * 2 * * | * * * * | * * * * |",
			"1;*;*;*/*;2;*;*/*;*;*;*/*;*;*;*",
			"X***************", "* * * * * * * * * * * * * * * o",
			fourTimes("EEEE"), fourTimes("0000"), fourTimes("XPQR"), fourTimes("□□□□"), fourTimes("-1 0 1 0"),
			fourTimes("[1,0,2,0]"), fourTimes("empty,empty,empty,empty"), "Case 2: ABCA\nBCAB\nCABC\nABCA",
		},
		"note": {
			"Test", "TEST", "Set 1", "ROUND 1", "EOF", "OK", "No", "A", "T1", "Draw", "1 Win", "Case #1: Win", "BOX", "BOX 1", "NEXT",
			"1.", "1)", "(1)", "[12]", "100.", "1000:", "No. 1", "007", "sep=;", "A,B,C,D", "1 2 3 4", "Case 1:,,,", "(2020):",
			"2024-01-05", "2020-01-01 10:00:00", "Years 2000, 2001, 2002, 2007", "Seed: 1000000000007", "4x4", "test_1.in",
			"Go on.", "Me too.", "Loading: ...", "样例输入", "测试测试", "```c", `C:\boards\o1`, "ï»¿Title", "file:///",
			"Expected: Win Win Win Win", fourTimes("Lose"), "Results: AC AC AC AC AC AC AC AC",
			strings.Repeat("*", 16), strings.Repeat("~", 16), strings.Repeat("* ", 16), strings.Repeat("= ", 30), strings.Repeat("─", 16),
			"================", "================ Case 1 ================", "====\n====",
			"====", "****", "---", "--------", "......", "+---+---+---+---+", "+----+----+----+----+", "────────", "* * *", "Case 1: ============",
			"=== NEXT ===", "---- Test 2 ----", "---- Output ----", "---- 2 ----", "-- 2 --", ".... Test ....", "- - - - Test - - - -",
			"**************** Case 2 ****************", "================ 2 ================", "* * * * * * * * Case 2 * * * * * * * *",
			"=-=-=-=-=-=-=-=-", "+--------------+", "= = = = = = = =\nCase 2\n= = = = = = = =", "= = = = = = = =\n2.\n= = = = = = = =",
			"━━━━━━━━━━━━━━━━ 2 ━━━━━━━━━━━━━━━━", "Case 2: ****************", strings.Repeat(">", 16), strings.Repeat("★", 16),
			"<---------------- Case 1 ---------------->", "----8<----8<----8<----", `----------------tests\new.in----------------`,
			`----------------tests\new\now.in----------------`, "---------------Output---------------",
			"* * * * * * * * 1/2 * * * * * * * *", "* * * * * * * * 1|2 * * * * * * * *", "* * * * * * * * Case 2 * * * * * * * *;;;",
			strings.Repeat("* ", 15) + "\n* Case 2 begins",
			"--- ---- ---- ---- Test", "............... Test", "----- Case 1 -----", "*************** Case 1 ***************", "--------------- 1 ---------------",
		},
	} {
		for _, text := range texts {
			if got := treatment(t, text); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

func TestFiveCellsSideBySideLookLikeARuler(t *testing.T) {
	// Without its gaps, each line has 16 cells.
	for line, want := range map[string]string{"----- ----- ----- X to move": "warning", "--- ---- ---- ---- X to move": "shape"} {
		kit.Equal(t, line, treatment(t, line), want)
	}
}

func TestAnEmptyBoardOfDashesInEscapesIsRefused(t *testing.T) {
	for _, lineEnd := range []string{`\n`, `\r\n`, "<br>", "<BR>"} {
		got := read("X---/----/----/----\n" + strings.Repeat("----"+lineEnd, 3) + "----\n")
		kit.Equal(t, lineEnd, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(1, "Lose\n", ""))
	}
}

func TestTitlesCannotCrowdOutAWarning(t *testing.T) {
	got := read(kit.ReadFile(t, "../../testdata/warn/cut-after-label.txt"))
	kit.Contains(t, got.Stderr, `<stdin>:7: warning: skipped "Case 7: X_"`, "note: 6 notes in all")
}

func TestALineOfDashesUnderAHeadingIsARowOnceDashesAreCells(t *testing.T) {
	got := read("X---/----/----/----\na|b|c|d\n" + strings.Repeat("-|-|-|-\n", 4))
	kit.Equal(t, got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Lose\nWin\n", ""))
}

func TestAShortRulerInACommentIsNoRow(t *testing.T) {
	dots := strings.ReplaceAll(kit.EmptyBoard, "_", ".")
	for _, comment := range []string{"# ---", "# ...", "# ___", "## --", "#---", "# - - -"} {
		for _, board := range []string{kit.EmptyBoard, dots} {
			input := comment + "\n" + board + comment + "\n" + board
			kit.Equal(t, input, read(input), kit.Shows(0, "Win\nWin\n", ""))
		}
	}
	kit.Contains(t, read(dots+"#...\n").Stderr, `5:1: "#" is not a cell`)
}

func TestWarningsAboutTheLayoutCannotCrowdOutABoardInAComment(t *testing.T) {
	got := read(strings.Repeat("____\n____\n\n____\n____\n", 7) + "#2 X___/____/____/____\n")
	kit.Contains(t, got.Stderr, "36: warning: the comment holds a board")
}

func TestABoardInEscapesIsToldWhatMayPartRows(t *testing.T) {
	const escaped = `X___\n____\n____\n____`
	for _, line := range []string{escaped, "['X___', '____', '____', '____']"} {
		kit.Contains(t, read(line+"\n").Stderr, "<stdin>:1:1: ", "only line ends, spaces, commas or slashes between its rows")
	}
	got := read(kit.EmptyBoard + "# " + escaped + "\n")
	kit.Equal(t, got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Win\n", ""))
	kit.Contains(t, got.Stderr, "warning: the comment holds a board")
}
