package main

import (
	"io"

	"ttt4/internal/text"
)

var validateCommand = command{"validate", runValidate, `usage: ttt4 validate [-kattis] [FILE...]

Checks that each file, or stdin, is fit to be a test: one or more regular
boards, in the judge's format to the byte. Exits 0 if so and 3 if not.

  -kattis  exit 42 and 43 instead
  --testset T, --group G  are accepted from testlib-style judges, and ignored

Example:
  ttt4 gen 1 | ttt4 validate
`}

// The exit codes that other judge tools expect.
const (
	testlibWrongAnswer ExitCode = 1
	testlibWrongFormat ExitCode = 2
	testlibFail        ExitCode = 3
	kattisAccept       ExitCode = 42
	kattisReject       ExitCode = 43
)

// judgeToolFlags declares the flags that validate and check share.
func judgeToolFlags(args *arguments) (kattis *bool) {
	args.String("testset", "", "")
	args.String("group", "", "")
	return args.Bool("kattis", false, "")
}

func runValidate(console *Console, args *arguments) ExitCode {
	kattis := judgeToolFlags(args)
	paths, err := args.parse()
	if err != nil {
		return console.usage(args, err)
	}
	code, invalid := exitOK, testlibFail
	if *kattis {
		code, invalid = kattisAccept, kattisReject
	}
	for _, path := range orStdin(paths) {
		if err := console.withInput(path, validate); err != nil {
			code = console.finish(err, invalid)
		}
	}
	return code
}

// validate takes records and nothing else.
func validate(name string, source io.Reader) error {
	r := NewReader(name, source)
	for {
		start := r.in.Place
		if char, _ := r.in.Peek(0); char == text.End && start.Line == 1 {
			return r.refuse(start, "the input is empty; a test needs at least one board")
		} else if char == text.End {
			return r.in.Err()
		}
		batch := r.readRecords(lfRecords())
		if len(batch.Boards) == 0 {
			board, err := r.readStrictBoard()
			if err != nil {
				return err
			}
			batch.Boards = append(batch.Boards, board)
		}
		for i, board := range batch.Boards {
			if !board.Regular() {
				return r.refuse(text.Place{Line: batch.Line(i), Column: 1}, "the board is irregular: %s", board.Oddity())
			}
		}
	}
}

// readStrictBoard reads one record a character at a time, to find its fault.
func (r *Reader) readStrictBoard() (Board, error) {
	for at := range text.Offset(recordSize) {
		char, _ := r.in.Peek(at)
		if column := int(at) % (side + 1); column == side && char != '\n' {
			return Board{}, r.refuseAt(at, "expected LF after 4 cells, found %s", r.describeChar(at))
		} else if column < side && !isStrictCell(char) {
			return Board{}, r.refuseAt(at, "expected X, O or _, found %s", r.describeChar(at))
		}
	}
	board, err := r.readBoard()
	r.in.Advance() // the last LF
	return board, err
}

func (r *Reader) describeChar(at text.Offset) string {
	switch char, _ := r.in.Peek(at); char {
	case text.End:
		return "the end of the input"
	case text.Invalid:
		return "bytes that are not UTF-8; save the file as plain ASCII"
	case text.ByteOrderMark:
		return "a byte order mark; save the file without one"
	case '\r':
		return "a CR; save the file with LF line ends"
	case '\n':
		if int(at)%(side+1) == 0 {
			return "a blank line"
		}
		return "the end of the line"
	default:
		return text.Quote(string(char))
	}
}
