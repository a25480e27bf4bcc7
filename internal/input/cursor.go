package input

import (
	"bytes"
	"io"
	"unicode/utf8"
)

// longestLine bounds every look ahead: a row, a title or a comment.
const longestLine = 4 << 10

// endMark follows the text that has been read, so that scanning needs no other
// test for its end. UTF-8 has no such byte.
const endMark = 0xFD

// place is a position in the input. Both count from 1; column counts characters.
type place struct{ line, column int }

// buffer is indexed by offset, which spares the scanning its bounds checks.
type (
	buffer [1 << 16]byte
	offset uint16
)

// cursor moves through a stream of text in constant memory.
type cursor struct {
	source     io.Reader
	beforeRead func() error // an error from it ends the input
	err        error
	text       *buffer // holds one byte from behind the cursor, and endMark at end
	at, end    offset
	line       int

	passed  int // the sum of the gaps' weights that skipBlank has passed
	column  int // of counted; columns are counted only when they are asked for
	counted offset
}

func newCursor(source io.Reader, beforeRead func() error) cursor {
	text := &buffer{'\n', endMark}
	return cursor{source: source, beforeRead: beforeRead, text: text, at: 1, end: 1, line: 1, counted: 1, column: 1}
}

// readMore reports false at the end of the input, which gets a line end of its
// own. It moves what is in text.
func (c *cursor) readMore() bool {
	if c.err != nil {
		return false
	}
	c.place()
	kept, n := copy(c.text[:], c.text[c.at-1:c.end]), 0
	c.err = c.beforeRead()
	if c.err == nil {
		n, c.err = c.source.Read(c.text[kept : len(c.text)-2])
	}
	c.at, c.counted, c.end = 1, 1, offset(kept+n)
	if c.err != nil {
		c.text[c.end] = '\n'
		c.end++
	}
	c.text[c.end] = endMark
	return true
}

// place is where the cursor is.
func (c *cursor) place() place {
	passed := c.text[c.counted:c.at]
	if lineEnd := bytes.LastIndexAny(passed, "\r\n"); lineEnd >= 0 {
		c.column, passed = 1, passed[lineEnd+1:]
	}
	c.column, c.counted = c.column+utf8.RuneCount(passed), c.at
	return place{c.line, c.column}
}

// skipBlank moves past the gaps and line ends that have been read.
func (c *cursor) skipBlank() {
	text, at := c.text, c.at
	for ; kinds[text[at]]&(gaps|lineEnd) != 0; at++ {
		if text[at] == '\r' || text[at] == '\n' && text[at-1] != '\r' {
			c.line++
		}
		c.passed += int(gapWeights[text[at]])
	}
	c.at = at
}

// mayBeRow reports whether the line is cells and gaps as far as it has been read.
func (c *cursor) mayBeRow() bool {
	at := c.at
	for kinds[c.text[at]]&(cell|gaps) != 0 {
		at++
	}
	return at == c.end && at-c.at <= longestLine
}

// restOfLine is the text ahead, or the start of it that enough measures as soon
// as it can. A line that is too long is cut off just over longestLine.
func (c *cursor) restOfLine(enough func(start string) int) string {
	for ; ; c.readMore() {
		ahead := c.text[c.at : c.at+min(c.end-c.at, longestLine+1)]
		end := bytes.IndexAny(ahead, "\r\n")
		if end >= 0 {
			ahead = ahead[:end]
		}
		line := string(ahead)
		if size := enough(line); size > 0 {
			return line[:size]
		} else if end >= 0 || len(line) > longestLine {
			return line
		}
	}
}

func wholeLine(string) int { return 0 }
