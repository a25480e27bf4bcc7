package input

import (
	"encoding/binary"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

const (
	joinedCure  = "as when PowerShell's >> and Add-Content write to one file; save it as UTF-8"
	partsDiffer = "the input's parts differ in encoding, " + joinedCure
	holdsNUL    = "the input holds a NUL: it may be binary data, UTF-32, or UTF-16 joined to another encoding, " + joinedCure
)

func TestNoBoardOfAJoinedFileIsLost(t *testing.T) {
	const lose = "X___\n____\n____\n____\n"
	boards := []string{
		lose, "X___/____/____/____\n", "X_______________\n", strings.ReplaceAll(lose, "\n", " Win\r\n"),
		strings.NewReplacer("X", "Ｘ", "_", "＿").Replace(lose),
	}
	titleIsUTF8 := map[string]bool{
		"": true, "Case 2:\n": true, "Case 12:\n": true, "caf\uFFFD\n": true,
		"caf\xE9\n": false, "\xD1\xF9\xC0\xFD\n": false, "\x1b[1mCase 2\n": false,
	}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		first := kit.ToUTF16("\uFEFF"+kit.EmptyBoard, order)
		for title, isUTF8 := range titleIsUTF8 {
			for _, board := range boards {
				for _, third := range []string{"", kit.ToUTF16(kit.EmptyBoard, binary.LittleEndian)} {
					input := first + title + board + third
					got := checkSplitsAgree(t, input, len(first)+3)
					if isUTF8 && third == "" {
						kit.Equal(t, input, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, "Win\nLose\n", ""))
						continue
					}
					kit.Equal(t, input, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(1, "Win\n", ""))
					kit.Contains(t, got.Stderr, "<stdin>:5:", joinedCure)
				}
			}
		}
	}
}

func TestUTF16WithNoMarkAfterAnotherEncodingIsRefusedAsSuch(t *testing.T) {
	for _, first := range []string{kit.EmptyBoard, kit.ToUTF16("\uFEFF"+kit.EmptyBoard, binary.BigEndian)} {
		for _, title := range []string{"", "Case 2:\r\n", "\r\n", "1\r\n"} {
			got := read(first + kit.ToUTF16(title+kit.EmptyBoard, binary.LittleEndian))
			kit.Equal(t, title, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(1, "Win\n", ""))
			kit.Contains(t, got.Stderr, joinedCure)
		}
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
		kit.EmptyBoard + "\x00", "Case\x00 one\n", kit.EmptyBoard + kit.UTF16(kit.EmptyBoard)[2:],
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

func TestTheGuardWantsOneRowAfterAnLFOrTwoAnywhere(t *testing.T) {
	for raw, want := range map[string]bool{
		"\nX___": true, "\nX__": false, "\nX": false, "\rX___": false,
		"?X___ ____": true, "?X___\r____": true, "?X___ ___": false,
	} {
		kit.Equal(t, raw, endsInRows([]byte(raw)), want)
	}
}

func TestRowsWithWideGapsAreSeenInAJoinedFile(t *testing.T) {
	// Two of these rows take 45 bytes, all of which the guard must see at once.
	board := strings.Repeat("＿\u3000＿\u3000＿\u3000＿\u3000", 4) + "\n"
	got := read(kit.UTF16(kit.EmptyBoard) + "caf\xE9 " + board)
	kit.Equal(t, got.Stderr, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(1, "Win\n", ""))
	kit.Contains(t, got.Stderr, partsDiffer)
}
