// Package check is the commands that a judge calls, check and validate, and the
// one comparison of a program's answers with the solver's.
package check

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/cli"
	"ttt4/internal/decode"
	"ttt4/internal/files"
	"ttt4/internal/game"
	"ttt4/internal/input"
	"ttt4/internal/text"
)

const help = `usage: ttt4 check INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       ttt4 check -kattis INPUT ANSWER FEEDBACK_DIR [ARG...] < OUTPUT

Checks a program's OUTPUT for INPUT, and names the first wrong case and why.
The answers are worked out here; an ANSWER that disagrees is the jury's fault.
A file named - is stdin. The message goes to stderr, and to REPORT, which
may replace only a file of one line at most that holds no board or answer.

Exits as testlib does: 0 ok, 1 wrong answer, 2 no output to read, and 3 for a
bad input, answer file or command line.

  -appes   write REPORT as testlib's XML
  -kattis  exit 42 or 43, and write FEEDBACK_DIR/judgemessage.txt; an ARG may
           be case_sensitive or space_change_sensitive
  --testset T, --group G  are accepted from testlib-style judges, and ignored

Example:
  ttt4 gen 1 > 1.in && ./solution < 1.in | ttt4 check 1.in -
`

// Command is ttt4 check.
func Command(solve game.Solver) cli.Command {
	return cli.Command{
		Name:    "check",
		Summary: "check a program's output, as a judge's checker",
		Help:    help,
		Run:     func(console *cli.Console, args *cli.Args) error { return run(solve, console, args) },
	}
}

// The exit codes that judges expect.
const (
	testlibWrongAnswer cli.ExitCode = 1
	testlibWrongFormat cli.ExitCode = 2
	testlibFail        cli.ExitCode = 3
	kattisAccept       cli.ExitCode = 42
	kattisReject       cli.ExitCode = 43
)

// job is one call of the checker. answer and report may be empty.
type job struct {
	input, output, answer, report string
	style                         Style
	kattis, xml                   bool
	exactBlanks                   bool
}

func run(solve game.Solver, console *cli.Console, args *cli.Args) error {
	j, err := parseJob(args)
	var usage cli.Exit
	if errors.As(err, &usage) {
		// The usual 2 would tell the judge that the contestant is at fault.
		return j.tellJudge(console, testlibFail, usage.Cause.Error())
	} else if err != nil {
		return err
	}
	if err := j.guardReport(console.Stdin); err != nil {
		return j.tellJudge(console, testlibFail, err.Error())
	}
	remarks := &input.Remarks{Say: func(string) {}} // a judge reads one line
	code, message := j.check(solve, console, remarks)
	if remarks.FirstSkipped != "" {
		message += "; " + remarks.FirstSkipped
	}
	if j.report != "" {
		if err := j.writeReport(code, message); err != nil {
			code, message = testlibFail, cli.Describe(err)
		}
	}
	return j.tellJudge(console, code, message)
}

func parseJob(args *cli.Args) (j job, err error) {
	args.BoolVar(&j.kattis, "kattis", false, "")
	args.BoolVar(&j.xml, "appes", false, "")
	args.BoolVar(&j.xml, "APPES", false, "")
	ignoreFlags(args, "testset", "group")
	// Kattis passes on whatever ARGs a package names.
	words, err := args.OperandsUntil(func(count int) bool { return j.kattis && count >= 3 })
	switch {
	case err != nil:
		return j, err
	case j.xml && (j.kattis || len(words) < 4):
		return j, args.Wrong("-appes goes only with REPORT")
	case j.kattis && len(words) < 3:
		return j, args.Wrong("want INPUT ANSWER FEEDBACK_DIR")
	case j.kattis:
		j.input, j.answer, j.output = words[0], words[1], "-"
		j.report = filepath.Join(words[2], "judgemessage.txt")
		j.style = Style{AnyCase: !slices.Contains(words[3:], "case_sensitive"), KeepsMark: true, MoreBlanks: "\f\v"}
		j.exactBlanks = slices.Contains(words[3:], "space_change_sensitive")
	case len(words) < 2 || len(words) > 4:
		return j, args.Wrong("want INPUT OUTPUT [ANSWER [REPORT]]")
	default:
		padded := append(slices.Clone(words), "", "")
		j.input, j.output, j.answer, j.report = padded[0], padded[1], padded[2], padded[3]
	}
	if j.input == "-" && (j.output == "-" || j.answer == "-") || j.output == "-" && j.answer == "-" {
		return j, args.Wrong("only one of the files can be stdin")
	}
	if slices.Contains(words, "") {
		return j, args.Wrong("an argument is empty")
	}
	return j, nil
}

// check reads the whole test even after a wrong answer, since a fault of the
// jury's must not count against the contestant.
func (j job) check(solve game.Solver, console *cli.Console, remarks *input.Remarks) (cli.ExitCode, string) {
	_, output, openErr := console.Open(j.output)
	if openErr != nil {
		output = io.NopCloser(strings.NewReader(""))
	}
	defer output.Close()
	test := Test{Style: j.style}
	if j.answer != "" {
		name, file, err := console.Open(j.answer)
		if err != nil {
			return testlibFail, cli.Describe(err)
		}
		defer file.Close()
		test.Answer = File{name, file}
	}
	var start, answers []byte
	if j.exactBlanks {
		var err error
		if answers, err = readAnswers(test.Answer); err != nil {
			return testlibFail, cli.Describe(err)
		}
		test.Answer.Content = bytes.NewReader(answers)
		start, _ = io.ReadAll(io.LimitReader(output, int64(len(answers))+1)) // an error comes again below
	}
	sheet := NewSheet(solve, io.MultiReader(bytes.NewReader(start), output), j.style)
	err := console.WithInput(j.input, func(name string, source io.Reader) error {
		test.Input = File{name, source}
		return test.Read(solve, remarks, func(c input.Case) { sheet.Mark(c) })
	})
	if err != nil {
		return testlibFail, cli.Describe(err)
	}
	mismatch, err := sheet.Finish()
	blankFault := compareBlanks(start, answers)
	switch {
	case openErr != nil || err != nil:
		return testlibWrongFormat, cli.Describe(cmp.Or(openErr, err))
	case mismatch != nil:
		return testlibWrongAnswer, mismatch.withReason(solve) + sheet.tally()
	case blankFault != "":
		return testlibWrongAnswer, blankFault
	}
	return cli.Success, text.Plural(sheet.last.Number, "answer")
}

// readAnswers gives the bytes that output is held to.
func readAnswers(file File) ([]byte, error) {
	answers, err := files.ReadAll(file.Name, file.Content)
	return bytes.TrimSuffix(decode.Bytes(answers), []byte(ctrlZ)), err
}

// compareBlanks is for output that has the right words. It is empty if the blank
// space is the answer file's too.
func compareBlanks(output, answers []byte) string {
	at := 0
	for at < min(len(output), len(answers)) && bytes.EqualFold(output[at:at+1], answers[at:at+1]) {
		at++
	}
	if at == len(output) && at == len(answers) {
		return ""
	}
	line := 1 + bytes.Count(output[:at], []byte("\n"))
	return fmt.Sprintf("line %d: the blank space differs from the answer file's: expected %q, found %q",
		line, answers[at:min(at+1, len(answers))], output[at:min(at+1, len(output))])
}
