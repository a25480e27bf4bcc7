package check

import (
	"bufio"
	"io"
)

// longestWord is more than text.Quote shows, so a word that was cut looks cut.
const longestWord = 160

// wordReader splits a stream at spaces, tabs and line ends, as testlib does, in
// constant memory. It skips a byte order mark at the start.
type wordReader struct {
	source            *bufio.Reader
	word              []byte
	begun, moreBlanks bool
	err               error
}

// newWordReader starts at the first byte of source. With moreBlanks it splits at
// form feeds and vertical tabs too, as Kattis does.
func newWordReader(source io.Reader, moreBlanks bool) *wordReader {
	return &wordReader{source: bufio.NewReaderSize(source, 64<<10), moreBlanks: moreBlanks}
}

// next returns the next word, or nothing after the last. The word is valid
// until the next call. A very long one comes in pieces, so that it cannot stall
// the caller.
func (w *wordReader) next() []byte {
	if !w.begun {
		w.begun = true
		const mark = "\uFEFF"
		if head, _ := w.source.Peek(len(mark)); string(head) == mark {
			w.source.Discard(len(mark))
		}
	}
	w.word = w.word[:0]
	for w.err == nil && len(w.word) < longestWord {
		var char byte
		char, w.err = w.source.ReadByte()
		if w.err == nil && !w.isBlank(char) {
			w.word = append(w.word, char)
		} else if len(w.word) > 0 {
			break
		}
	}
	return w.word
}

func (w *wordReader) isBlank(char byte) bool {
	switch char {
	case ' ', '\t', '\n', '\r':
		return true
	case '\f', '\v':
		return w.moreBlanks
	}
	return false
}

// failure is the error that ended the stream early, if any.
func (w *wordReader) failure() error {
	if w.err == io.EOF {
		return nil
	}
	return w.err
}
