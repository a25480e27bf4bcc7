package text

import (
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// ByteOrderMark takes up no column.
const ByteOrderMark = '\uFEFF'

type encoding uint8

const (
	utf8Encoding encoding = iota
	utf16Little
	utf16Big
)

// DetectEncoding looks at the bytes ahead and switches to their encoding. Call
// it wherever a file may begin, since joined files need not share one.
func (s *Scanner) DetectEncoding() {
	head := s.bytesAt(0, 2)
	if len(head) < 2 {
		return
	}
	atStart := s.Place == Place{1, 1} && s.encoding == utf8Encoding
	switch first, second := head[0], head[1]; {
	case first == 0xFF && second == 0xFE, atStart && isPlainASCII(first) && second == 0:
		s.encoding = utf16Little
	case first == 0xFE && second == 0xFF, atStart && first == 0 && isPlainASCII(second):
		s.encoding = utf16Big
	case s.encoding != utf8Encoding && first != 0 && second != 0 && s.utf8Ahead():
		s.encoding = utf8Encoding
	}
}

func isPlainASCII(b byte) bool { return b < utf8.RuneSelf && !IsBinary(rune(b)) }

// utf8Ahead reports whether the next bytes are plain UTF-8 text. Real UTF-16
// all but never is, and UTF-8 read as UTF-16 would pass for Chinese prose.
func (s *Scanner) utf8Ahead() bool {
	const sample = 16
	head := s.bytesAt(0, sample+utf8.UTFMax)
	for at := 0; at < min(sample, len(head)); {
		char, size := utf8.DecodeRune(head[at:])
		if char == utf8.RuneError || IsBinary(char) {
			return false
		}
		at += size
	}
	return true
}

// IsBinary reports whether char is a control character that text does not hold.
func IsBinary(char rune) bool { return char >= 0 && unicode.IsControl(char) && !unicode.IsSpace(char) }

func (s *Scanner) decode(at Offset) (char rune, size int) {
	head := s.bytesAt(at, 1)
	switch {
	case len(head) == 0:
		return End, 0
	case s.encoding != utf8Encoding:
		return s.decodeUTF16(at)
	}
	for !utf8.FullRune(head) && s.err == nil {
		head = s.bytesAt(at, len(head)+1)
	}
	if char, size = utf8.DecodeRune(head); char == utf8.RuneError && size == 1 {
		return Invalid, 1
	}
	return char, size
}

func (s *Scanner) decodeUTF16(at Offset) (char rune, size int) {
	char = s.unit(at)
	switch {
	case char == Invalid:
		return Invalid, 1
	case !utf16.IsSurrogate(char):
		return char, 2
	}
	if char = utf16.DecodeRune(char, s.unit(at+2)); char == unicode.ReplacementChar {
		return Invalid, 2
	}
	return char, 4
}

func (s *Scanner) unit(at Offset) rune {
	head := s.bytesAt(at, 2)
	switch {
	case len(head) < 2:
		return Invalid
	case s.encoding == utf16Big:
		return rune(head[0])<<8 | rune(head[1])
	}
	return rune(head[1])<<8 | rune(head[0])
}

// DescribeInvalid says what is wrong with the bytes that Peek called Invalid.
func (s *Scanner) DescribeInvalid(at Offset) string {
	if s.encoding != utf8Encoding {
		return "the input is broken UTF-16; save it again with the UTF-8 encoding"
	}
	return "the input is not UTF-8 (byte " + Quote(string(s.unread[at:at+1])) +
		"); convert its encoding, as with iconv -f GBK -t UTF-8"
}
