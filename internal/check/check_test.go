package check

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ttt4/internal/cli"
	"ttt4/testdata/kit"
)

func TestMain(m *testing.M) { kit.RunAtTopLevel(m) }

func ttt4(stdin string, args ...string) kit.Result {
	return ttt4From(strings.NewReader(stdin), args...)
}

func ttt4From(stdin io.Reader, args ...string) kit.Result {
	return kit.Run(cli.Program{Commands: []cli.Command{Command(kit.Solve), ValidateCommand()}}, stdin, args...)
}

func TestValidate(t *testing.T) {
	many := strings.Repeat(kit.SampleBoards, 2_000)
	for _, valid := range []string{kit.EmptyBoard, many, "XXOO\nOOXX\nXXOO\nOOXX\n"} {
		kit.Equal(t, "testlib", ttt4(valid, "validate", "--testset", "tests", "--group", "1", "--testCase", "2",
			"--testOverviewLogFileName", "a", "--testMarkupFileName", "b", "--testCaseFileName", "c"), kit.Exit(0))
		kit.Equal(t, "Kattis", ttt4(valid, "validate", "-kattis"), kit.Exit(42))
	}
	for input, message := range map[string]string{
		"":                                  "1:1: the input is empty",
		"\x00\xff junk":                     `1:1: expected X, O or _, found "\x00"`,
		"\xff\xfe_\x00":                     "1:1: expected X, O or _, found bytes that are not UTF-8",
		"\uFEFF" + kit.EmptyBoard:           "1:1: expected X, O or _, found a byte order mark",
		"1\n" + kit.EmptyBoard:              `1:1: expected X, O or _, found "1"`,
		" " + kit.EmptyBoard:                `1:1: expected X, O or _, found " "`,
		"____ \n____\n____\n____\n":         `1:5: expected LF after 4 cells, found " "`,
		"____\r\n____\r\n":                  "1:5: expected LF after 4 cells, found a CR",
		"____\n_x__\n":                      `2:2: expected X, O or _, found "x"`,
		"____\n___\n":                       "2:4: expected X, O or _, found the end of the line",
		"____\n_____\n":                     `2:5: expected LF after 4 cells, found "_"`,
		"____\n":                            "2:1: expected X, O or _, found the end of the input",
		kit.EmptyBoard[:19]:                 "4:5: expected LF after 4 cells, found the end of the input",
		many + "\n":                         "24001:1: expected X, O or _, found a blank line",
		"XXX_\nOO__\n____\n____\n":          "1:1: the board is irregular: X has already won along a1-b1-c1",
		many + "O" + kit.SampleBoards[1:]:   "24001:1: the board is irregular: the counts are impossible (0 X, 1 O)",
		kit.EmptyBoard + "." + many[1:4000]: `5:1: expected X, O or _, found "."`,
	} {
		for code, args := range map[int][]string{3: {"validate"}, 43: {"validate", "-", "-kattis"}} {
			got := ttt4(input, args...)
			kit.Equal(t, message, got.Code, code)
			kit.Contains(t, got.Stderr, "ttt4: <stdin>:"+message)
		}
	}
}

func TestValidateReportsEveryFile(t *testing.T) {
	got := ttt4("", "validate", "testdata/accept/crlf.in", "missing.in", "testdata/sample.in")
	kit.Equal(t, "exit code", got.Code, 3)
	kit.Contains(t, got.Stderr, "crlf.in:1:5: ", "missing.in: ")
}

func TestCheckAsTestlib(t *testing.T) {
	const draw = `case 3 (line 9), board ___X/X___/____/_O_O: expected Draw, found `
	dir := t.TempDir()
	for output, want := range map[string]string{
		kit.SampleAnswers:                  "ok 3 answers\n",
		"\uFEFF Win\r\n\r\nLose\tDraw":     "ok 3 answers\n",
		"Win Lose Win":                     "wrong answer " + draw + `"Win": after X a1/b1/c1/b2/c2/d2/a3/b3/c3/d3/a4, O wins by playing c4; after X c4, it is a draw; 1 of 3 answers wrong` + "\n",
		"\xFF\xFEW\x00i\x00n\x00":          "wrong answer the output is UTF-16 text; write the answers as ASCII\n",
		"W\x00i\x00n\x00":                  "wrong answer the output is UTF-16 text; write the answers as ASCII\n",
		"Win\fLose Draw":                   `wrong answer case 1`,
		"Win Lose draw":                    "wrong answer " + draw + `"draw"`,
		"Win Lose":                         "wrong answer " + draw + "the end of the output",
		"Win Lose \x1b[2J":                 "wrong answer " + draw + `"\x1b[2J"`,
		kit.SampleAnswers + "Win":          `wrong answer expected the end of the output after 3 answers, found "Win"` + "\n",
		"Lose Lose Draw":                   `wrong answer case 1 (line 1), board ____/____/____/____: expected Win, found "Lose": X wins by playing b2 (X b2, `,
		"Win Draw Draw":                    `wrong answer case 2 (line 5), board X___/____/____/____: expected Lose, found "Draw": after O b1`,
		"Win " + strings.Repeat("z", 1000): `wrong answer case 2 (line 5), board X___/____/____/____: expected Lose, found "` + strings.Repeat("z", 32) + `"...: `,
	} {
		path, report := kit.WriteFile(t, dir, "output", output), filepath.Join(dir, "report")
		// oj gives no ANSWER for a case that has none.
		for _, more := range [][]string{nil, {"testdata/sample.ans"}, {"testdata/sample.ans", report, "--testset", "tests"}} {
			got := ttt4("", append([]string{"check", "testdata/sample.in", path}, more...)...)
			if !strings.HasPrefix(got.Stderr, want) || got.Stdout != "" || got.Code != strings.Count(want, "wrong answer") {
				t.Fatalf("got %+v\nwant %s", got, want)
			}
			if len(more) > 1 {
				kit.Equal(t, "the report", outcomes[got.Code].prefix+kit.ReadFile(t, report), got.Stderr)
			}
		}
	}
}

func TestOverAMebibyteOfBlankSpaceIsAWrongAnswer(t *testing.T) {
	for _, form := range []string{"%sWin Lose Draw", "Win%sLose Draw", "Win Lose Draw%s"} {
		for blanks, code := range map[int]int{1 << 20: 0, 1<<20 + 1: 1} {
			got := ttt4(fmt.Sprintf(form, strings.Repeat("\n", blanks)), "check", "testdata/sample.in", "-")
			kit.Equal(t, form+": "+got.Stderr, got.Code, code)
		}
	}
}

func TestCheckCountsTheWrongAnswers(t *testing.T) {
	for output, want := range map[string]string{
		"Lose Lose Win": "; 2 of 3 answers wrong\n", "Lose Lose": "; 2 of 3 answers wrong or missing\n",
		"Win Lose Draw Win": `found "Win"` + "\n",
	} {
		kit.Contains(t, ttt4(output, "check", "testdata/sample.in", "-").Stderr, want)
	}
}

func TestCheckEndsWithTheFirstWarningOfSkippedText(t *testing.T) {
	for text, want := range map[string]string{
		"Title\nCase 2 X.../.O../....\nX wins\n": `:6: warning: skipped "Case 2 X.../.O../...."`,
		"#2 X___/____/____/____\n":               ":5: warning: the comment holds a board",
	} {
		path := kit.WriteFile(t, t.TempDir(), "1.in", kit.EmptyBoard+text)
		for output, code := range map[string]int{"Win": 0, "Win Win": 1} {
			got := ttt4(output, "check", path, "-")
			kit.Equal(t, got.Stderr, got.Code, code)
			kit.Contains(t, got.Stderr, "; "+path+want)
			kit.Equal(t, "lines", strings.Count(got.Stderr, "\n"), 1)
		}
	}
	kit.Equal(t, "a title", ttt4(kit.SampleAnswers, "check", "testdata/accept/title.in", "-").Stderr, "ok 3 answers\n")
}

func TestCheckBlamesTheRightParty(t *testing.T) {
	dir := t.TempDir()
	files := strings.NewReplacer("SAMPLE", "testdata/sample.in", "RIGHT", "testdata/sample.ans",
		"EARLY", kit.WriteFile(t, dir, "early", "Draw Lose Draw"), "LATE", kit.WriteFile(t, dir, "late", "Win Lose Lose"),
		"WIDE", kit.WriteFile(t, dir, "wide", kit.UTF16("Win\r\nLose\r\nDraw\r\n")),
		"COPIED", kit.WriteFile(t, dir, "copied", kit.SampleAnswers+"\x1A"),
		"LONG", kit.WriteFile(t, dir, "long", kit.SampleAnswers+"Win"), "EMPTY", kit.WriteFile(t, dir, "empty", ""))
	for args, want := range map[string]kit.Result{
		"SAMPLE RIGHT LATE":                            kit.Shows(3, "", "FAIL the answer file LATE disagrees with the solver: case 3"),
		"SAMPLE RIGHT WIDE":                            kit.Shows(0, "", "ok "),
		"SAMPLE WIDE WIDE":                             kit.Shows(1, "", "wrong answer the output is UTF-16"),
		"SAMPLE LATE LATE":                             kit.Shows(3, "", "FAIL the answer file LATE disagrees"),
		"SAMPLE EARLY LATE":                            kit.Shows(3, "", "FAIL the answer file LATE disagrees"),
		"SAMPLE missing LONG":                          kit.Shows(3, "", "FAIL the answer file LONG has 4 words for 3 boards: "),
		"SAMPLE RIGHT EMPTY":                           kit.Shows(3, "", "FAIL the answer file EMPTY has 0 words for 3 boards: case 1"),
		"SAMPLE RIGHT COPIED":                          kit.Shows(0, "", "ok "),
		"SAMPLE COPIED":                                kit.Shows(1, "", "wrong answer expected the end"),
		"SAMPLE RIGHT missing":                         kit.Shows(3, "", "FAIL missing: "),
		"EMPTY EMPTY":                                  kit.Shows(3, "", "FAIL EMPTY: the input has no board"),
		"testdata/refuse/typo.txt EARLY":               kit.Shows(3, "", "FAIL testdata/refuse/typo.txt:"),
		"SAMPLE RIGHT RIGHT missing/report":            kit.Shows(3, "", "FAIL missing/report: "),
		"SAMPLE":                                       kit.Shows(3, "", "FAIL want INPUT OUTPUT"),
		"SAMPLE RIGHT RIGHT -appes":                    kit.Shows(3, "", "FAIL -appes goes only with REPORT"),
		"- -":                                          kit.Shows(3, "", "FAIL only one of the files can be stdin"),
		"-what SAMPLE RIGHT":                           kit.Shows(3, "", "FAIL flag provided but not defined"),
		"-kattis SAMPLE RIGHT":                         kit.Shows(3, "", "FAIL want INPUT ANSWER FEEDBACK_DIR"),
		"SAMPLE missing RIGHT":                         kit.Shows(2, "", "wrong output format missing: "),
		"testdata/accept/title.in RIGHT":               kit.Shows(0, "", "ok "),
		"testdata/irregular.in EARLY":                  kit.Shows(1, "", "wrong answer case 1"),
		"testdata/irregular.in testdata/irregular.ans": kit.Shows(0, "", "ok "),
	} {
		words := strings.Fields("check " + args)
		for i := range words {
			words[i] = files.Replace(words[i])
		}
		got := ttt4("", words...)
		if got.Code != want.Code || !strings.HasPrefix(got.Stderr, files.Replace(want.Stderr)) {
			t.Errorf("check %s: got %+v, want %+v", args, got, want)
		}
	}
}

func TestCheckAsKattis(t *testing.T) {
	const exact = "space_change_sensitive"
	spacedJury := kit.WriteFile(t, t.TempDir(), "spaced.ans", "Win Lose Draw")
	wideJury := kit.WriteFile(t, t.TempDir(), "wide.ans", kit.UTF16(kit.SampleAnswers))
	markedJury := kit.WriteFile(t, t.TempDir(), "marked.ans", "\uFEFF"+kit.SampleAnswers+"\x1A")
	wrongJury := kit.WriteFile(t, t.TempDir(), "wrong.ans", "Win Win Win")
	for _, c := range []struct {
		output       io.Reader
		answer, args string
		code         int
		message      string
	}{
		{strings.NewReader(kit.SampleAnswers), "testdata/sample.ans", "case_sensitive", 42, "3 answers"},
		{strings.NewReader("WIN lose Draw"), "testdata/sample.ans", "float_tolerance 1e-6", 42, "3 answers"},
		{strings.NewReader("Win lose Draw"), "testdata/sample.ans", "-x --tolerance=1 -h case_sensitive", 43, "case 2 (line 5)"},
		{strings.NewReader(kit.SampleAnswers), wideJury, "", 42, "3 answers"},
		{strings.NewReader(kit.SampleAnswers), wideJury, exact, 42, "3 answers"},
		{strings.NewReader("Win lose Draw"), "testdata/sample.ans", "case_sensitive", 43, "case 2 (line 5)"},
		{strings.NewReader("Win Loſe Draw"), "testdata/sample.ans", "", 43, "case 2 (line 5)"},
		{strings.NewReader("\fWin\vLose \t\r\nDraw"), "testdata/sample.ans", "", 42, "3 answers"},
		{strings.NewReader("win\nLose\nDraw\n"), "testdata/sample.ans", exact, 42, "3 answers"},
		{strings.NewReader("Win\nLose\r\nDraw\n"), "testdata/sample.ans", exact, 43, `line 2: the blank space differs from the answer file's: expected "\n", found "\r"`},
		{strings.NewReader("Win\nLose\nDraw"), "testdata/sample.ans", exact, 43, `line 3: the blank space differs`},
		{strings.NewReader(kit.SampleAnswers + "\n"), "testdata/sample.ans", exact, 43, `expected "", found "\n"`},
		{strings.NewReader("Win Lose Draw"), spacedJury, exact, 42, "3 answers"},
		{strings.NewReader("Win Win Draw"), "testdata/sample.ans", exact, 43, "case 2 (line 5)"},
		{strings.NewReader(""), "testdata/sample.ans", "", 43, "found the end of the output"},
		{&kit.Endless{Text: "w"}, "testdata/sample.ans", "", 43, `found "wwww`},
		{&kit.Endless{Text: " \n\f"}, "testdata/sample.ans", "", 43, "found over 1 MiB of blank space in a row"},
		{strings.NewReader("\uFEFF" + kit.SampleAnswers), "testdata/sample.ans", "", 43, `found "\ufeffWin"`},
		{strings.NewReader("\uFEFF" + kit.SampleAnswers), markedJury, exact, 43, `found "\ufeffWin"`},
		{strings.NewReader(kit.SampleAnswers), markedJury, "", 42, "3 answers"},
		{strings.NewReader(kit.SampleAnswers), markedJury, exact, 42, "3 answers"},
		{strings.NewReader(kit.SampleAnswers), wrongJury, "", 3, "disagrees with the solver"},
	} {
		dir := t.TempDir()
		got := ttt4From(c.output, append([]string{"check", "-kattis", "testdata/sample.in", c.answer, dir + "/"}, strings.Fields(c.args)...)...)
		kit.Equal(t, got.Stderr, got.Code, c.code)
		kit.Contains(t, kit.ReadFile(t, filepath.Join(dir, "judgemessage.txt")), c.message)
	}
}

func TestTheAnswerFileMayBeAPipe(t *testing.T) {
	kit.NeedsUnix(t)
	answers, sink, err := os.Pipe()
	kit.Must(t, err)
	defer answers.Close()
	sink.WriteString(kit.SampleAnswers)
	sink.Close()
	path := fmt.Sprint("/dev/fd/", answers.Fd())
	got := ttt4(kit.SampleAnswers, "check", "-kattis", "testdata/sample.in", path, t.TempDir(), "space_change_sensitive")
	kit.Equal(t, "result", got, kit.Shows(42, "", "ok 3 answers\n"))
}

func TestTheXMLReportIsWellFormed(t *testing.T) {
	dir := t.TempDir()
	report := filepath.Join(dir, "report")
	for output, want := range map[string]string{
		kit.SampleAnswers: "accepted", "</result>&\"]]>": "wrong-answer", "\x00\x0B\xFF\uFFFF例": "wrong-answer", "": "presentation-error",
	} {
		path := filepath.Join(dir, "<missing>")
		if output != "" {
			path = kit.WriteFile(t, dir, "output", output)
		}
		for _, flag := range []string{"-appes", "-APPES"} {
			got := ttt4("", "check", "testdata/sample.in", path, "testdata/sample.ans", report, flag)
			var result struct {
				Outcome string `xml:"outcome,attr"`
				Message string `xml:",chardata"`
			}
			kit.Must(t, xml.Unmarshal([]byte(kit.ReadFile(t, report)), &result))
			kit.Equal(t, "outcome", result.Outcome, want)
			kit.Equal(t, "message", outcomes[got.Code].prefix+result.Message+"\n", got.Stderr)
		}
	}
}

func TestTheReportReplacesAnEarlierOne(t *testing.T) {
	const odd = "board:X_______________"
	for _, output := range []string{odd, kit.SampleAnswers + odd, strings.Repeat(" ", 2<<20)} {
		for _, flags := range [][]string{nil, {"-appes"}} {
			report := filepath.Join(t.TempDir(), "report")
			args := slices.Concat([]string{"check", "testdata/sample.in", "-", "testdata/sample.ans", report}, flags)
			kit.Equal(t, "the first run", ttt4(output, args...).Code, 1)
			kit.Equal(t, "the second", ttt4(kit.SampleAnswers, args...), kit.Shows(0, "", "ok 3 answers\n"))
		}
	}
}

func TestTheReportReplacesNothingThatMatters(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) string { return kit.WriteFile(t, dir, name, content) }
	in, out, ans := write("boards", kit.SampleBoards), write("out", kit.SampleAnswers), write("judgemessage.txt", kit.SampleAnswers)
	link := filepath.Join(dir, "link")
	kit.Must(t, os.Link(out, link))
	for _, c := range []struct {
		kept string
		args []string
	}{
		{in, []string{in, out, ans}},
		{out, []string{in, out, ans}},
		{ans, []string{in, out, ans}},
		{link, []string{in, out, ans}},
		{out, []string{in, "-", ans}},
		{write("2.out", kit.SampleAnswers), []string{in, out, in}},
		{write("3.ans", kit.UTF16(kit.SampleAnswers)), []string{in, out, ans}},
		{write("4.IN", "not yet typed"), []string{in, in, in}},
		{write("labelled.txt", "The first case: X___/____/____/____\n"), []string{in, out, ans}},
		{write("noted.txt", "Hard ones, found by hand\n"+kit.SampleBoards), []string{in, out, ans}},
		{write("sol.cpp", "#include <cstdio>\nint main() {}"), []string{in, out, ans}},
		{write("sol.py", "# a\r# b, found 2\r"), []string{in, out, ans}},
		{write("blank.txt", "note\n\n"), []string{in, out, ans}},
		{write("minified.js", strings.Repeat("f();", 20_000)), []string{in, out, ans}},
		{write("one.ans", "Win\r\n"), []string{in, out, ans}},
		{write("one.txt", "XP__/____/____/____"), []string{in, out, ans}},
		{write("mistyped.txt", "XP__\n____\n____\n____\n"), []string{in, out, ans}},
	} {
		before := kit.ReadFile(t, c.kept)
		stdin, err := os.Open(out)
		kit.Must(t, err)
		got := ttt4From(stdin, slices.Concat([]string{"check"}, c.args, []string{c.kept})...)
		stdin.Close()
		kit.Equal(t, got.Stderr, got.Code, 3)
		kit.Contains(t, got.Stderr, "FAIL the report would overwrite "+c.kept)
		kit.Equal(t, c.kept, kit.ReadFile(t, c.kept), before)
	}
	kit.Contains(t, ttt4(kit.SampleAnswers, "check", "-kattis", in, ans, dir).Stderr, "FAIL the report would overwrite")
}

func TestTheJudgesMessageIsAlwaysReplaced(t *testing.T) {
	path := kit.WriteFile(t, t.TempDir(), "judgemessage.txt", "Win\nan earlier validator's notes\n")
	got := ttt4(kit.SampleAnswers, "check", "-kattis", "testdata/sample.in", "testdata/sample.ans", filepath.Dir(path))
	kit.Equal(t, got.Stderr, got.Code, 42)
	kit.Equal(t, "the message", kit.ReadFile(t, path), "3 answers\n")
}

func TestAHugeAnswerFileIsRefusedWhereItMustBeHeld(t *testing.T) {
	path := kit.WriteFile(t, t.TempDir(), "huge.ans", "")
	kit.Must(t, os.Truncate(path, 256<<20+1))
	got := ttt4("", "check", "-kattis", "testdata/sample.in", path, t.TempDir(), "space_change_sensitive")
	kit.Equal(t, got.Stderr, got.Code, 3)
	kit.Contains(t, got.Stderr, "huge.ans: the file is over the limit of 256 MB")
}
