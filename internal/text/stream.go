// Package text decodes and splits streams of text in constant memory, and words
// and quotes text for a person.
package text

import "io"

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
