package text

import (
	"bufio"
	"io"
)

// longestWord is more than Quote shows, so a word that was cut looks cut.
const longestWord = 160

// Words splits a stream at spaces, tabs and line ends, as testlib does, in
// constant memory. It skips a byte order mark at the start.
type Words struct {
	source            *bufio.Reader
	word              []byte
	begun, moreBlanks bool
	err               error
}

// NewWords starts at the first byte of source. With moreBlanks it splits at
// form feeds and vertical tabs too, as Kattis does.
func NewWords(source io.Reader, moreBlanks bool) *Words {
	return &Words{source: bufio.NewReaderSize(source, 64<<10), moreBlanks: moreBlanks}
}

// Next returns the next word, or nothing after the last. The word is valid
// until the next call. A very long one comes in pieces, so that it cannot stall
// the caller.
func (w *Words) Next() []byte {
	if !w.begun {
		w.begun = true
		const mark = string(ByteOrderMark)
		if head, _ := w.source.Peek(len(mark)); string(head) == mark {
			w.source.Discard(len(mark))
		}
	}
	w.word = w.word[:0]
	for w.err == nil && len(w.word) < longestWord {
		var char byte
		char, w.err = w.source.ReadByte()
		blank := char == ' ' || char == '\t' || char == '\n' || char == '\r' || w.moreBlanks && (char == '\f' || char == '\v')
		if !blank && w.err == nil {
			w.word = append(w.word, char)
		} else if len(w.word) > 0 {
			break
		}
	}
	return w.word
}

// Err is the error that ended the stream early, if any.
func (w *Words) Err() error {
	if w.err == io.EOF {
		return nil
	}
	return w.err
}
