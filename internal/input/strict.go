package input

import (
	"io"
	"unicode/utf8"

	"ttt4/internal/decode"
	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
	"ttt4/internal/text"
)

// Validate takes regular boards in the strict format, and nothing else.
func Validate(name string, source io.Reader) error {
	const blockSize = batchSize * game.RecordSize
	boards, block := make([]game.Board, batchSize), make([]byte, blockSize+recordWindow)
	for line := 1; ; line += batchSize * game.Side {
		size, err := io.ReadFull(source, block[:blockSize])
		clear(block[size:])
		count := lfRecords().parse(block, boards)
		for i, board := range boards[:count] {
			if !board.Regular() {
				return inFile(name, place{line + game.Side*i, 1}.refuse("the board is irregular: %s", board.Oddity()))
			}
		}
		rest := block[count*game.RecordSize : size]
		switch {
		case err != nil && err != io.EOF && err != io.ErrUnexpectedEOF:
			return err
		case size == 0 && line == 1:
			return inFile(name, place{1, 1}.refuse("the input is empty; a test needs at least one board"))
		case len(rest) > 0:
			return inFile(name, refuseRecord(line+game.Side*count, rest))
		case err != nil:
			return nil
		}
	}
}

// refuseRecord finds the first wrong byte of what should start with a record.
func refuseRecord(line int, rest []byte) error {
	for here := (place{line, 1}); ; rest = rest[1:] {
		switch {
		case here.column <= game.Side && (len(rest) == 0 || !symbol.IsStrictCell(rune(rest[0]))):
			return here.refuse("expected X, O or _, found %s", describeChar(rest, here))
		case here.column <= game.Side:
			here.column++
		case len(rest) == 0 || rest[0] != '\n':
			return here.refuse("expected LF after 4 cells, found %s", describeChar(rest, here))
		default:
			here = place{here.line + 1, 1}
		}
	}
}

func describeChar(rest []byte, here place) string {
	char, size := utf8.DecodeRune(rest)
	switch {
	case size == 0:
		return "the end of the input"
	case char == utf8.RuneError && size == 1:
		return "bytes that are not UTF-8; save the file as plain ASCII"
	case char == decode.ByteOrderMark:
		return "a byte order mark; save the file without one"
	case char == '\r':
		return "a CR; save the file with LF line ends"
	case char == '\n' && here.column == 1:
		return "a blank line"
	case char == '\n':
		return "the end of the line"
	}
	return text.Quote(string(char))
}
