package input

import (
	"bytes"
	"io"
	"unicode/utf8"

	"ttt4/internal/input/layout"
	"ttt4/internal/input/symbol"
)

const (
	bufferSize  = 128 << 10
	longestLine = 4 << 10 // bounds every look ahead: a row, a title or a comment
)

// endMark follows the text that has been read, so that scanning needs no other
// test for its end. UTF-8 has no such byte.
const endMark = 0xFD

// cursor moves through a stream of text in constant memory.
type cursor struct {
	source     io.Reader
	beforeRead func() error // an error from it ends the input
	err        error
	text       []byte // holds one byte from behind the cursor, and endMark at end
	at, end    int
	line       int
	passed     layout.Parting // the gaps that skipBlank has passed since the last row

	column, counted int // the column of an index; columns are counted only when asked for
}

func newCursor(source io.Reader, beforeRead func() error) cursor {
	text := make([]byte, bufferSize+patternWindow)
	text[0], text[1] = '\n', endMark
	return cursor{source: source, beforeRead: beforeRead, text: text, at: 1, end: 1, line: 1, counted: 1, column: 1}
}

// readMore reports false at the end of the input, which gets a line end of its
// own. It moves what is in text.
func (c *cursor) readMore() bool {
	if c.err != nil {
		return false
	}
	c.countColumns()
	kept, n := copy(c.text, c.text[c.at-1:c.end]), 0
	c.err = c.beforeRead()
	if c.err == nil {
		n, c.err = c.source.Read(c.text[kept:bufferSize])
	}
	c.at, c.counted, c.end = 1, 1, kept+n
	if c.err != nil {
		c.text[c.end] = '\n'
		c.end++
	}
	c.text[c.end] = endMark
	return true
}

// place is where the cursor is.
func (c *cursor) place() place {
	c.countColumns()
	return place{c.line, c.column}
}

// countColumns brings column up to the cursor.
func (c *cursor) countColumns() {
	passed := c.text[c.counted:c.at]
	if lineEnd := bytes.LastIndexAny(passed, "\r\n"); lineEnd >= 0 {
		c.column, passed = 1, passed[lineEnd+1:]
	}
	c.column, c.counted = c.column+utf8.RuneCount(passed), c.at
}

func (c *cursor) char() byte                { return c.text[c.at] }
func (c *cursor) kindAt(at int) symbol.Kind { return symbol.KindOf(c.text[at]) }

// skipBlank moves past the gaps and line ends that have been read.
func (c *cursor) skipBlank() {
	for ; ; c.at++ {
		switch kind := c.kindAt(c.at); {
		case kind == symbol.Space:
			c.passed.Spaces++
		case kind == symbol.Separator:
			c.passed.Separators, c.passed.Separator = c.passed.Separators+1, layout.Mark(c.char())
		case kind != symbol.LineEnd:
			return
		case c.char() == '\r' || c.text[c.at-1] != '\r': // CRLF counts once
			c.line++
		}
	}
}

// mayBeRow reports whether the line is cells and gaps as far as it has been read.
func (c *cursor) mayBeRow() bool {
	at := c.at
	for c.kindAt(at).IsCell() || c.kindAt(at).IsGap() {
		at++
	}
	return at == c.end && at-c.at <= longestLine
}

// ahead is the text from the cursor, up to a little over longestLine.
func (c *cursor) ahead() []byte { return c.text[c.at:min(c.end, c.at+longestLine+1)] }

// readLine waits for the rest of the line, and stays where it is. If enough gives
// a size, that much will do: "Case 1:" need not wait for the end of "Case 1: X___".
// A line that is too long is cut off just over longestLine.
func (c *cursor) readLine(enough func(start string) int) string {
	for ; ; c.readMore() {
		ahead := c.ahead()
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
