package input

import (
	"encoding/binary"
	"strings"
	"testing"

	"ttt4/testdata/kit"
)

const partsDiffer = "the input's parts differ in encoding, as when PowerShell's >> and Add-Content write to one file; save it as UTF-8"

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
					kit.Contains(t, got.Stderr, "<stdin>:5:", partsDiffer)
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
			kit.Contains(t, got.Stderr, partsDiffer)
		}
	}
	kit.Contains(t, read("Case\x00 one\n").Stderr, "binary data")
}

func TestTitlesWhoseBytesAreCellsAndGapsAreRead(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, title := range []string{"••••••••", "※※※※※※※※", "张传伯会开", "开", "漢字の会", "队伍开会传达"} {
			got := read(kit.ToUTF16("\uFEFF"+strings.Repeat(title+"\r\n"+kit.EmptyBoard, 9), order))
			kit.Equal(t, title, kit.Shows(got.Code, got.Stdout, ""), kit.Shows(0, strings.Repeat("Win\n", 9), ""))
		}
	}
}
