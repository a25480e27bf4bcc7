// Package text reads a stream of UTF-8 or UTF-16 text with look-ahead, in
// constant memory, and quotes text safely for a terminal.
package text

import (
	"bytes"
	"errors"
	"io"
)

// What Peek returns in place of a character.
const (
	End     rune = -1 // the input ended, or reading failed: see Err
	Invalid rune = -2 // bytes that are not valid in the encoding
)

const bufferSize = 64 << 10

// Place is a position in the input. Both count from 1; Column counts characters.
type Place struct{ Line, Column int }

// Offset is a distance in bytes ahead of the cursor. It must stay well below
// the 64 KiB that a Scanner holds.
type Offset int

// Scanner is a cursor in a stream of text. It reads only when asked for a
// character that it does not hold, so it never waits for input needlessly.
type Scanner struct {
	Place
	source   io.Reader
	buffer   []byte
	unread   []byte // the part of buffer from the cursor on
	err      error
	encoding encoding
	afterCR  bool
}

// NewScanner starts at the first byte of source, reading it as UTF-8.
func NewScanner(source io.Reader) *Scanner {
	return &Scanner{Place: Place{1, 1}, source: source, buffer: make([]byte, bufferSize)}
}

// Err is the error that ended the input early, if any.
func (s *Scanner) Err() error { return unlessEOF(s.err) }

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// bytesAt returns the bytes from at on: count or more, unless the input ends.
func (s *Scanner) bytesAt(at Offset, count int) []byte {
	for len(s.unread) < int(at)+count && s.err == nil {
		kept := copy(s.buffer, s.unread)
		var n int
		n, s.err = s.source.Read(s.buffer[kept:])
		s.unread = s.buffer[:kept+n]
	}
	return s.unread[at:]
}

// Peek returns the character at an offset, and the offset of the next one.
func (s *Scanner) Peek(at Offset) (rune, Offset) {
	if int(at) < len(s.unread) && s.unread[at] < 0x80 && s.encoding == utf8Encoding {
		return rune(s.unread[at]), at + 1
	}
	char, size := s.decode(at)
	return char, at + Offset(size)
}

// Advance moves the cursor past one character.
func (s *Scanner) Advance() {
	char, next := s.Peek(0)
	s.unread = s.unread[next:]
	switch {
	case char == '\n' && s.afterCR, char == ByteOrderMark:
	case IsLineEnd(char):
		s.Place = Place{s.Line + 1, 1}
	default:
		s.Column++
	}
	s.afterCR = char == '\r'
}

// AdvanceTo moves the cursor to an offset that Peek returned.
func (s *Scanner) AdvanceTo(at Offset) {
	for left := len(s.unread) - int(at); len(s.unread) > left; {
		s.Advance()
	}
}

// Buffered returns the bytes ahead that need neither a read nor decoding.
func (s *Scanner) Buffered() []byte {
	if s.encoding != utf8Encoding {
		return nil
	}
	return s.unread
}

// SkipASCII moves past size bytes of Buffered, in which the caller has counted
// the line ends. They must be ASCII, with no LF first and an LF after every CR.
func (s *Scanner) SkipASCII(size, lineEnds int) {
	if lineEnds > 0 {
		s.Place = Place{s.Line + lineEnds, size - bytes.LastIndexByte(s.unread[:size], '\n')}
	} else {
		s.Column += size
	}
	s.unread, s.afterCR = s.unread[size:], s.afterCR && size == 0
}

// IsLineEnd reports whether char ends a line. CR LF counts as one line end.
func IsLineEnd(char rune) bool {
	return char == '\n' || char == '\r' || char == '\u0085' || char == '\u2028' || char == '\u2029'
}

// BeforeEachRead is source, with a call to hook each time that it may have to
// wait for input. An error from hook ends the input.
func BeforeEachRead(source io.Reader, hook func() error) io.Reader { return hookedReader{source, hook} }

type hookedReader struct {
	source io.Reader
	hook   func() error
}

func (h hookedReader) Read(buffer []byte) (int, error) {
	if err := h.hook(); err != nil {
		return 0, err
	}
	return h.source.Read(buffer)
}
