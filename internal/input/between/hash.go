package between

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ttt4/internal/input/symbol"
)

// A "#" in text may start a comment, or be part of a label such as "Case #1:".

// CutCommentAfterAnswer is "Win" for "Win # corner". Any other text stays whole.
func CutCommentAfterAnswer(text string) string {
	if before, _, hasHash := strings.Cut(text, "#"); hasHash && IsAnswer(before) {
		return strings.TrimRightFunc(before, symbol.IsGap)
	}
	return text
}

// DoubtfulHash finds the first "#" of a title that could be either, as in "Case 1 # was:". It has a gap
// before it, no digit directly after it, and a letter before the next colon.
func DoubtfulHash(title string) (at int, ok bool) {
	const none = -1
	hash := none
	for i, char := range title {
		switch {
		case char == ':':
			hash = none
		case hash != none && unicode.IsLetter(char):
			return hash, true
		case hash == none && char == '#' && i > 0 && symbol.KindOf(title[i-1]).IsGap():
			if next, _ := utf8.DecodeRuneInString(title[i+1:]); !unicode.IsDigit(next) {
				hash = i
			}
		}
	}
	return 0, false
}
