package input

import (
	"encoding/binary"
	"flag"
	"math/rand"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

const (
	saveAsUTF8 = "; save it as UTF-8"
	holdsNUL   = "the input holds a NUL: it may be binary data, UTF-32, UTF-16 with no byte order mark, or UTF-16 joined to UTF-8"
)

// encoding writes text as a file. The 8-bit ones know only the characters that these tests use.
type encoding struct {
	name, family string // files of one family may be joined
	write        func(text string) string
}

func inUTF16(mark string, order binary.AppendByteOrder) func(string) string {
	return func(text string) string { return kit.ToUTF16(mark+text, order) }
}

func in8Bits(x, o, empty, space, title string) func(string) string {
	return strings.NewReplacer("Ｘ", x, "Ｏ", o, "＿", empty, "\u3000", space, "例", title).Replace
}

var encodings = []encoding{
	{"UTF-8", "UTF-8", func(text string) string { return text }},
	{"UTF-8 with a mark", "UTF-8", func(text string) string { return "\uFEFF" + text }},
	{"UTF-16LE", "LE", inUTF16("\uFEFF", binary.LittleEndian)},
	{"UTF-16BE", "BE", inUTF16("\uFEFF", binary.BigEndian)},
	{"UTF-16LE with no mark", "", inUTF16("", binary.LittleEndian)},
	{"UTF-16BE with no mark", "", inUTF16("", binary.BigEndian)},
	{"GBK", "", in8Bits("\xA3\xD8", "\xA3\xCF", "\xA3\xDF", "\xA1\xA1", "\xC0\xFD")},
	{"Shift JIS", "", in8Bits("\x82\x77", "\x82\x6E", "\x81\x51", "\x81\x40", "\x97\xE1")},
	{"Big5", "", in8Bits("\xA2\xE6", "\xA2\xDD", "\xA1\xC4", "\xA1\x40", "\xA8\xD2")},
}

// waysToType is one lost board, with each title, set of symbols, gap and line end.
func waysToType() (texts []string) {
	for _, symbols := range []string{"XO_", "xo.", "ＸＯ＿"} {
		set := strings.Split(symbols, "")
		for _, gap := range []string{"", " ", "\u3000"} {
			row := func(first string) string { return strings.Join([]string{first, set[2], set[2], set[2]}, gap) }
			rows := []string{row(set[0]), row(set[2]), row(set[2]), row(set[2])}
			for _, end := range []string{"\n", "\r\n", "\r", "/"} {
				for _, title := range []string{"", "Case 2:\n", "Case 12:\n", "例\n"} {
					board := title + strings.Join(rows, end)
					texts = append(texts, board, board+end)
				}
			}
		}
	}
	return texts
}

// It tries a seeded twentieth of the joined files, or all of them with -matrix.
func TestNoBoardOfAJoinedFileIsLost(t *testing.T) {
	random, texts := rand.New(rand.NewSource(3)), waysToType()
	for _, a := range encodings {
		for _, b := range encodings {
			for _, c := range []*encoding{nil, &a, &encodings[4]} {
				for _, text := range texts {
					if !*wholeMatrix && random.Intn(20) > 0 {
						continue
					}
					input, want := a.write(kit.EmptyBoard)+b.write(text), "Win\nLose\n"
					if c != nil {
						input, want = input+c.write("\n"+kit.EmptyBoard), want+"Win\n"
					}
					got := read(input)
					mayRefuse := a.family == "" || a.family != b.family || c != nil && c != &a
					isRefused := got.Code == 1 && strings.HasPrefix(want, got.Stdout) && strings.Contains(got.Stderr, saveAsUTF8)
					if !(got.Code == 0 && got.Stdout == want || mayRefuse && isRefused) {
						t.Errorf("%q in %s, after %s: %+v", text, b.name, a.name, got)
					}
				}
			}
		}
	}
}

var wholeMatrix = flag.Bool("matrix", false, "try every joined file")

func TestABoardWithTwoSlipsIsSeenAfterUTF16(t *testing.T) {
	got := checkSplitsAgree(t, kit.UTF16(kit.EmptyBoard)+"XP__\n____\n_P__\n____\n")
	kit.Equal(t, got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(1, "Win\n", ""))
	kit.Contains(t, got.Stderr, "<stdin>:5:", "may be a board in another encoding"+saveAsUTF8)
}

func TestTextThatIsNotUTF8IsToldOfNoOneEncoding(t *testing.T) {
	for _, input := range []string{"caf\xE9\n" + kit.EmptyBoard, kit.EmptyBoard + kit.UTF16(kit.EmptyBoard)} {
		kit.Contains(t, read(input).Stderr, "is not UTF-8: it may be GBK, Latin-1, UTF-16", saveAsUTF8)
	}
}

func TestANULIsGivenEachCauseThatItMayHave(t *testing.T) {
	var littleEndian, bigEndian []byte
	for _, char := range "\uFEFF" + kit.EmptyBoard {
		littleEndian = binary.LittleEndian.AppendUint32(littleEndian, uint32(char))
		bigEndian = binary.BigEndian.AppendUint32(bigEndian, uint32(char))
	}
	for _, input := range []string{
		string(littleEndian), string(littleEndian[4:]), string(bigEndian), string(bigEndian[4:]),
		kit.UTF16(kit.EmptyBoard)[2:], kit.EmptyBoard + "\x00", "Case\x00 one\n", kit.EmptyBoard + kit.UTF16(kit.EmptyBoard)[2:],
	} {
		got := read(input)
		kit.Equal(t, input, got.Code, 1)
		kit.Contains(t, got.Stderr, holdsNUL)
	}
}

func TestTitlesWhoseBytesAreCellsAndGapsAreRead(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, title := range []string{"••••••••", "※※※※※※※※", "张传伯会开", "开", "漢字の会", "队伍开会传达"} {
			got := read(kit.ToUTF16("\uFEFF"+strings.Repeat(title+"\r\n"+kit.EmptyBoard, 9), order))
			kit.Equal(t, title, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, strings.Repeat("Win\n", 9), ""))
		}
	}
}
