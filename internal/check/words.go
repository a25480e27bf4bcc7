package check

import (
	"bufio"
	"io"
)

// longestWord is more than text.Quote shows, so a word that was cut looks cut.
const longestWord = 160

// BlankFlood is given as a word where blanks go on and on, as from `yes ""`. Reading stops there.
const BlankFlood = "over 1 MiB of blank space"

const mostBlanks = 1 << 20

// wordReader splits a stream at spaces, tabs and line ends, as testlib does, in
// constant memory.
type wordReader struct {
	source    *bufio.Reader
	isBlank   [256]bool
	keepsMark bool
	word      []byte
	count     int // of the words so far
	err       error
}

func newWordReader(source io.Reader, style Style) *wordReader {
	w := &wordReader{source: bufio.NewReaderSize(source, 64<<10), keepsMark: style.KeepsMark}
	for _, char := range " \t\n\r" + style.MoreBlanks {
		w.isBlank[char] = true
	}
	return w
}

// next returns the next word, or nothing after the last. The word is valid
// until the next call. A very long one comes in pieces, so that it cannot stall
// the caller.
func (w *wordReader) next() []byte {
	if w.count == 0 && w.err == nil && !w.keepsMark {
		const mark = "\uFEFF"
		if head, _ := w.source.Peek(len(mark)); string(head) == mark {
			w.source.Discard(len(mark))
		}
	}
	blanks := min(w.count, 1) // the one that ended the last word
	for w.word = w.word[:0]; w.err == nil && len(w.word) < longestWord; {
		var char byte
		char, w.err = w.source.ReadByte()
		if w.err == nil && !w.isBlank[char] {
			w.word = append(w.word, char)
		} else if len(w.word) > 0 {
			break
		} else if blanks++; w.err == nil && blanks > mostBlanks {
			w.word, w.err = append(w.word, BlankFlood...), io.EOF
		}
	}
	if len(w.word) > 0 {
		w.count++
	}
	return w.word
}

// failure is the error that ended the stream early, if any.
func (w *wordReader) failure() error {
	if w.err == io.EOF {
		return nil
	}
	return w.err
}
