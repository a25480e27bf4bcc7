// Package decode turns bytes into plain UTF-8. It knows nothing of boards.
package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
	"strings"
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

var byteOrders = map[string]binary.ByteOrder{"\xFF\xFE": binary.LittleEndian, "\xFE\xFF": binary.BigEndian}

// Reader gives plain UTF-8, in which every space, line end and full-width
// character has its ASCII form. Its source is UTF-16 if it starts with that byte
// order mark, and otherwise UTF-8.
type Reader struct {
	Source io.Reader
	Guard  Guard

	raw      *bufio.Reader    // what is not decoded yet
	order    binary.ByteOrder // nil in UTF-8
	previous rune             // zero at the start
	suspects int              // the Guard's bytes in this line
}

// Guard is for 8-bit text that was joined to UTF-16, and so looks like Chinese. The
// Reader gives Mixed once a line's characters from U+0080 to U+FEFF hold Count of the Bytes.
type Guard struct {
	Bytes string
	Count int
}

// Read waits for the source only when it has no character to give. out must
// have room for one.
func (d *Reader) Read(out []byte) (n int, err error) {
	if d.order == nil && (d.raw == nil || d.raw.Buffered() == 0) {
		if n, err = d.Source.Read(out); n == 0 {
			return 0, err
		} else if isASCII(out[:n]) { // as nearly all input is, so it is not even copied
			d.previous = max(rune(out[n-1]), 1)
			return n, err
		}
		d.raw = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(out[:n]), d.Source), len(out))
		if start, _ := d.raw.Peek(2); d.previous == 0 { // which also moves the bytes from out into raw
			d.order = byteOrders[string(start)]
		}
	}
	for wanted := 1; ; {
		_, err = d.raw.Peek(wanted)
		raw, _ := d.raw.Peek(d.raw.Buffered())
		n, rest := d.decode(out, raw, err != nil)
		d.raw.Discard(len(raw) - len(rest))
		if n > 0 {
			return n, nil
		} else if err != nil {
			return 0, err
		}
		wanted = len(rest) + 1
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

// decode fills out from raw. It leaves a character that is cut short, unless raw is all that there is.
func (d *Reader) decode(out, raw []byte, isAll bool) (n int, rest []byte) {
	for {
		narrowed := d.narrowASCII(out[n:], raw)
		n, raw = n+narrowed, raw[2*narrowed:]
		if len(raw) == 0 || n+utf8.UTFMax > len(out) {
			return n, raw
		}
		char, size := d.next(raw)
		if size == 0 && !isAll {
			return n, raw
		} else if d.order != nil && size > 0 && d.tripsGuard(raw[:size]) {
			char = -Mixed
		}
		raw = raw[max(size, 1):]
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
			char = plainForm(char)
			n += utf8.EncodeRune(out[n:], char)
		}
		d.previous = max(char, 1)
	}
}

// tripsGuard takes the bytes of a character of UTF-16 that is not ASCII.
func (d *Reader) tripsGuard(char []byte) bool {
	for _, b := range char {
		if d.order.Uint16(char) <= ByteOrderMark && strings.IndexByte(d.Guard.Bytes, b) >= 0 {
			d.suspects++
		}
	}
	return d.suspects > 0 && d.suspects >= d.Guard.Count
}

// narrowASCII decodes the run of ASCII that is nearly all of an input in UTF-16.
func (d *Reader) narrowASCII(out, raw []byte) (n int) {
	if d.order == nil {
		return 0
	}
	turn := 0 // which swaps the bytes of a unit with no branch
	if d.order == binary.BigEndian {
		turn = 8
	}
	for out = out[:min(len(out), len(raw)/2)]; n < len(out); n++ {
		unit := bits.RotateLeft16(binary.LittleEndian.Uint16(raw[2*n:2*n+2]), turn)
		if unit >= utf8.RuneSelf {
			break
		}
		out[n] = byte(unit)
	}
	if n > 0 {
		d.previous = max(rune(out[n-1]), 1)
	}
	if d.suspects > 0 && bytes.ContainsAny(out[:n], "\r\n") {
		d.suspects = 0
	}
	return n
}

// plainForm is the ASCII form of a space, a line end or a full-width character.
func plainForm(char rune) rune {
	switch {
	case '！' <= char && char <= '～':
		return char - '！' + '!'
	case char == '\u0085' || char == '\u2028' || char == '\u2029':
		return '\n'
	case unicode.IsSpace(char) || unicode.Is(unicode.Cf, char): // Cf: zero-width characters
		return ' '
	}
	return char
}

// next is the next character, or minus the byte that stands for a bad one. Its
// size is zero if only its start has been read.
func (d *Reader) next(raw []byte) (char rune, size int) {
	if d.order == nil {
		char, size = utf8.DecodeRune(raw)
		if !utf8.FullRune(raw) {
			return -NotUTF8, 0
		} else if char == utf8.RuneError && size == 1 {
			return -NotUTF8, 1
		}
		return char, size
	}
	if len(raw) >= 2 {
		char = rune(d.order.Uint16(raw))
		if !utf16.IsSurrogate(char) {
			return char, 2
		}
	}
	if len(raw) < 4 {
		return -BrokenUTF16, 0
	}
	char = utf16.DecodeRune(char, rune(d.order.Uint16(raw[2:])))
	if char == unicode.ReplacementChar {
		return -BrokenUTF16, 2
	}
	return char, 4
}
