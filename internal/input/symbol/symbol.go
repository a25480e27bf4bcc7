// Package symbol says what part each character plays in the grammar.
package symbol

import (
	"unicode"
	"unicode/utf8"

	"ttt4/internal/decode"
)

// Kind is the part that a byte plays.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	MarkX
	MarkO
	EmptyCell
	Space
	Separator
	LineEnd
	Comment
	NotText
)

var kinds = func() (table [256]Kind) {
	for control := range ' ' {
		table[control] = NotText
	}
	for _, char := range [...]byte{unicode.MaxASCII, decode.Mixed, decode.NotUTF8, decode.BrokenUTF16} {
		table[char] = NotText
	}
	// Spreadsheets quote cells, and DOS ends a file with Ctrl-Z.
	for k, chars := range [...]string{
		MarkX: "Xx", MarkO: "Oo", EmptyCell: "_.-",
		Space: " \t\v\f\"\x1A", Separator: ",;/|", LineEnd: "\r\n", Comment: "#",
	} {
		for _, char := range chars {
			table[char] = Kind(k)
		}
	}
	return table
}()

// KindOf takes a byte of decoded text.
func KindOf(char byte) Kind { return kinds[char] }

func (k Kind) IsCell() bool { return k == MarkX || k == MarkO || k == EmptyCell }
func (k Kind) IsGap() bool  { return k == Space || k == Separator }

func IsCell(char rune) bool       { return char < utf8.RuneSelf && kinds[char].IsCell() }
func IsGap(char rune) bool        { return char < utf8.RuneSelf && kinds[char].IsGap() }
func IsStrictCell(char rune) bool { return char == 'X' || char == 'O' || char == '_' }

// Count is how many characters of some text match, as in Count("X,_", IsCell).
func Count(text string, matches func(rune) bool) (n int) {
	for _, char := range text {
		if matches(char) {
			n++
		}
	}
	return n
}

// Empty is how an input writes an empty cell: '_', '.' or '-'.
type Empty byte

// UnknownEmpty stands until an empty cell has been read.
const UnknownEmpty Empty = 0
