package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ttt4/internal/text"
)

var checkCommand = command{"check", runCheck, `usage: ttt4 check INPUT OUTPUT [ANSWER [REPORT]]
       ttt4 check -kattis INPUT ANSWER FEEDBACK_DIR [case_sensitive] < OUTPUT

Checks a program's OUTPUT for INPUT, and names the first wrong case and why.
The answers are worked out here; an ANSWER that disagrees is the jury's fault.
A file named - is stdin.

The message goes to stderr and replaces REPORT. The exit code is testlib's: 0 ok,
1 wrong answer, 2 no output to read, 3 bad input, answer file or usage.

  -kattis  exit 42 or 43, write FEEDBACK_DIR/judgemessage.txt, and ignore the
           case of letters unless told case_sensitive
  --testset T, --group G  are accepted from testlib-style judges, and ignored

Example:
  ttt4 gen 1 > 1.in && ./solution < 1.in | ttt4 check 1.in -
`}

// checkJob is the files of one check. answer and report may be empty.
type checkJob struct {
	input, output, answer, report string
	anyCase                       bool
}

func newCheckJob(words []string, kattis bool) (job checkJob, err error) {
	switch {
	case kattis && len(words) >= 3:
		job = checkJob{words[0], "-", words[1], filepath.Join(words[2], "judgemessage.txt"), !slices.Contains(words[3:], "case_sensitive")}
	case kattis:
		return job, errors.New("want INPUT ANSWER FEEDBACK_DIR")
	case len(words) >= 2 && len(words) <= 4:
		padded := append(slices.Clone(words), "", "")
		job = checkJob{padded[0], padded[1], padded[2], padded[3], false}
	default:
		return job, errors.New("want INPUT OUTPUT [ANSWER [REPORT]]")
	}
	if job.input == "-" && (job.output == "-" || job.answer == "-") || job.output == "-" && job.answer == "-" {
		return job, errors.New("only one of the files can be stdin")
	}
	if slices.Contains(words, "") {
		return job, errors.New("an argument is empty")
	}
	return job, nil
}

var testlibPrefixes = [...]string{
	exitOK: "ok ", testlibWrongAnswer: "wrong answer ", testlibWrongFormat: "wrong output format ", testlibFail: "FAIL ",
}

func runCheck(console *Console, args *arguments) ExitCode {
	kattis := judgeToolFlags(args)
	words, err := args.parse()
	var job checkJob
	if errors.Is(err, flag.ErrHelp) {
		return console.usage(args, err)
	} else if err == nil {
		job, err = newCheckJob(words, *kattis)
	}
	if err != nil {
		// The usual 2 would tell the judge that the contestant is at fault.
		return console.tellJudge(testlibFail, err.Error()+"; see 'ttt4 help check'")
	}

	code, message := console.check(job)
	if job.report != "" {
		if err := os.WriteFile(job.report, []byte(text.Escape(message)+"\n"), 0o666); err != nil {
			code, message = testlibFail, describe(err)
		}
	}
	switch console.tellJudge(code, message); {
	case *kattis && code == exitOK:
		return kattisAccept
	case *kattis && code == testlibWrongAnswer:
		return kattisReject
	}
	return code
}

// tellJudge writes the only line that check puts on stderr.
func (c *Console) tellJudge(code ExitCode, message string) ExitCode {
	fmt.Fprintf(c.stderr, "%s%s\n", testlibPrefixes[code], text.Escape(message))
	return code
}

// check reads the whole test even after a wrong answer, since a fault of the
// jury's must not count against the contestant.
func (c *Console) check(job checkJob) (ExitCode, string) {
	_, output, openErr := c.open(job.output)
	if openErr != nil {
		output = io.NopCloser(strings.NewReader(""))
	}
	defer output.Close()
	sheet := newAnswerSheet(output, job.anyCase)
	if err := c.readTest(job.input, job.answer, job.anyCase, func(c Case) { sheet.mark(c) }); err != nil {
		return testlibFail, describe(err)
	}
	switch mismatch, err := sheet.finish(); {
	case openErr != nil || err != nil:
		return testlibWrongFormat, describe(cmp.Or(openErr, err))
	case mismatch != nil:
		return testlibWrongAnswer, mismatch.withReason()
	}
	return exitOK, plural(sheet.last.Number, "answer")
}
