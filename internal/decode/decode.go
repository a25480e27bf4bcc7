// Package decode turns bytes into plain UTF-8. It knows nothing of boards.
package decode

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// The bytes that a Reader gives for what it cannot decode. UTF-8 has none of them.
const (
	Mixed       = 0xFC // for UTF-16 that is really text in another encoding
	NotUTF8     = 0xFE
	BrokenUTF16 = 0xFF
)

// ByteOrderMark may start any of the files that were joined to make an input.
const ByteOrderMark = '\uFEFF'

const swappedMark = '\uFFFE'

// Reader turns UTF-8 or UTF-16 into plain UTF-8, in which every space, line
// end and full-width character has its ASCII form. It follows the changes of
// encoding between joined files.
type Reader struct {
	Source io.Reader
	// EndsInData, if set, reports whether bytes end in data when they are read as
	// UTF-8. If the bytes of UTF-16 characters do, the Reader gives Mixed.
	EndsInData func(raw []byte) bool

	raw, store []byte // raw is the part of store that is not decoded yet
	err        error
	order      binary.ByteOrder // nil in UTF-8
	previous   rune             // zero at the start
	wide       []byte           // the latest bytes of UTF-16, since its last ASCII character
}

// Read waits for the source only when it has no character to give. out must
// have room for one.
func (d *Reader) Read(out []byte) (int, error) {
	for {
		if decoded := d.decode(out); decoded > 0 {
			return decoded, nil
		} else if d.err != nil {
			return 0, d.err
		}
		var n int
		n, d.err = d.Source.Read(out)
		if n > 1 && out[0] != 0 && out[1] != 0 && len(d.raw) == 0 && d.order == nil && isASCII(out[:n]) {
			d.previous = max(rune(out[n-1]), 1)
			return n, nil
		}
		d.store = append(append(d.store[:0], d.raw...), out[:n]...)
		d.raw = d.store
	}
}

// Bytes is a Reader for text that is in memory.
func Bytes(raw []byte) []byte {
	var plain bytes.Buffer
	plain.ReadFrom(&Reader{Source: bytes.NewReader(raw)}) // reading from memory cannot fail
	return plain.Bytes()
}

func eightBytes(data []byte) uint64 { return binary.LittleEndian.Uint64(data) }

func isASCII(data []byte) bool {
	var all uint64
	for ; len(data) > 64; data = data[64:] {
		all |= eightBytes(data) | eightBytes(data[8:]) | eightBytes(data[16:]) | eightBytes(data[24:]) |
			eightBytes(data[32:]) | eightBytes(data[40:]) | eightBytes(data[48:]) | eightBytes(data[56:])
	}
	for _, b := range data {
		all |= uint64(b)
	}
	return all&0x8080808080808080 == 0
}

func (d *Reader) decode(out []byte) (n int) {
	for {
		n += d.narrowASCII(out[n:])
		if len(d.raw) == 0 || n+utf8.UTFMax > len(out) || !d.settleEncoding() {
			return n
		}
		char, size := d.next()
		if size == 0 && d.err == nil {
			return n
		}
		if d.order != nil && d.hidesData(d.raw[:size]) {
			char = -Mixed
		}
		d.raw = d.raw[max(size, 1):]
		switch {
		case char < 0:
			out[n] = byte(-char)
			n++
		case char < utf8.RuneSelf:
			out[n] = byte(char)
			n++
		case char == ByteOrderMark && (d.previous == 0 || d.previous == '\n'),
			unicode.Is(unicode.Variation_Selector, char):
			char = '\n' // it takes up no column
		default:
			char = PlainForm(char)
			n += utf8.EncodeRune(out[n:], char)
		}
		d.previous = max(char, 1)
	}
}

// hidesData adds a character to wide, and reports whether wide is really 8-bit
// data. Read as UTF-16, the four bytes "X___" are two Chinese characters.
func (d *Reader) hidesData(char []byte) bool {
	const mostKept = 128
	d.wide = append(d.wide[max(0, len(d.wide)-mostKept):], char...)
	return d.EndsInData != nil && d.EndsInData(d.wide)
}

// narrowASCII decodes the run of ASCII that is nearly all of an input in UTF-16.
func (d *Reader) narrowASCII(out []byte) (n int) {
	if d.order == nil {
		return 0
	}
	raw, isSwapped := d.raw, d.order == binary.BigEndian
	for out = out[:min(len(out), len(raw)/2)]; n < len(out); n++ {
		unit := binary.LittleEndian.Uint16(raw[2*n:])
		if isSwapped {
			unit = bits.ReverseBytes16(unit)
		}
		if unit >= utf8.RuneSelf {
			break
		}
		out[n] = byte(unit)
	}
	if n > 0 {
		d.raw, d.previous, d.wide = raw[2*n:], max(rune(out[n-1]), 1), d.wide[:0]
	}
	return n
}

// PlainForm is the ASCII form of a space, a line end or a full-width character.
func PlainForm(char rune) rune {
	switch {
	case char < utf8.RuneSelf:
	case '！' <= char && char <= '～':
		return char - '！' + '!'
	case char == '\u0085' || char == '\u2028' || char == '\u2029':
		return '\n'
	case unicode.IsSpace(char) || unicode.Is(unicode.Cf, char): // Cf: zero-width characters
		return ' '
	}
	return char
}

// settleEncoding picks the encoding of the next character. It reports false if
// that takes more input.
func (d *Reader) settleEncoding() bool {
	atStart, ended := d.previous == 0 && d.order == nil, d.err != nil
	if len(d.raw) < 2 {
		return ended || !atStart && d.raw[0] < utf8.RuneSelf
	}
	first, second := d.raw[0], d.raw[1]
	switch {
	case first == 0xFF && second == 0xFE, atStart && isPlain(rune(first)) && second == 0:
		d.order = binary.LittleEndian
	case first == 0xFE && second == 0xFF, atStart && first == 0 && isPlain(rune(second)):
		d.order = binary.BigEndian
	case d.order != nil && d.previous < utf8.RuneSelf:
		hasEnded, isKnown := hasUTF16Ended(d.raw, d.order, ended)
		if hasEnded {
			d.order = nil
		}
		return isKnown
	}
	return true
}

// hasUTF16Ended reports whether a file in UTF-8 starts here. A Chinese title in
// UTF-16 can look like one, so it reads on: a line end in UTF-16 shows that this is
// still the same file, and so does a first line that is not plain text in UTF-8.
func hasUTF16Ended(raw []byte, order binary.ByteOrder, isAll bool) (hasEnded, isKnown bool) {
	const (
		shortestFile = 16        // one board
		longestLine  = 8<<10 + 2 // the longest title, in UTF-16
		ctrlZ        = '\x1A'
	)
	hasLine := false
	for at := 0; at < longestLine && (at < len(raw) || !isAll); {
		rest, unit := raw[at:], rune(0)
		if !isAll && (len(rest) < 2 || !utf8.FullRune(rest)) {
			return false, false
		} else if len(rest) >= 2 {
			unit = rune(order.Uint16(rest))
		}
		char, size := utf8.DecodeRune(rest)
		hasLine = hasLine || at >= shortestFile && (char == '\n' || char == ctrlZ)
		switch {
		case at >= shortestFile && (unit == ByteOrderMark || unit == swappedMark): // a third file
			return true, true
		case unit == '\n' || unit == '\r', !hasLine && size == 1 && !isPlain(char):
			return false, true
		}
		at += size
	}
	return true, true
}

// isPlain reports whether a character is ASCII, and printable or a space.
func isPlain(char rune) bool {
	return char < utf8.RuneSelf && (!unicode.IsControl(char) || unicode.IsSpace(char))
}

// next is the next character, or minus the byte that stands for a bad one. Its
// size is zero if only its start has been read.
func (d *Reader) next() (char rune, size int) {
	if d.order == nil {
		char, size = utf8.DecodeRune(d.raw)
		if !utf8.FullRune(d.raw) {
			return -NotUTF8, 0
		} else if char == utf8.RuneError && size == 1 {
			return -NotUTF8, 1
		}
		return char, size
	}
	if len(d.raw) >= 2 {
		char = rune(d.order.Uint16(d.raw))
		if !utf16.IsSurrogate(char) {
			return char, 2
		}
	}
	if len(d.raw) < 4 {
		return -BrokenUTF16, 0
	}
	char = utf16.DecodeRune(char, rune(d.order.Uint16(d.raw[2:])))
	if char == unicode.ReplacementChar {
		return -BrokenUTF16, 2
	}
	return char, 4
}
