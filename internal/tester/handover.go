package tester

import (
	"slices"
	"strings"

	"ttt4/internal/child"
	"ttt4/internal/files"
	"ttt4/internal/text"
)

// handOver reports a failure, and gives the user its input.
func (s *session) handOver(found finding, tests folder) error {
	s.report.showFinding(found)
	if found.fault.isLimit() {
		s.report.showAnswersSeen(s.score)
	}
	if found.fault == overTime && s.options.timeout == 0 && !s.speed.hasCause() {
		s.report.showMoreTime()
	}
	s.report.showRunning("the diagnosis")
	if d := s.inquiry.diagnose(found, s.suite); s.runner.err != nil {
		return s.runner.err
	} else if d != nil {
		s.report.showDiagnosis(d, found)
	}
	stored := found.path
	if path := s.options.save; path != "" {
		s.report.console.Stdout.Flush() // the path may name stdout
		err := save(path, found.content(), tests, s.options.programPath())
		s.report.showSaved(path, err)
		if err == nil && files.IsRegular(path) {
			stored = path
		}
	}
	if line, ok := s.inquiry.commandToRepeat(found.trial, stored); ok {
		s.report.showCommand(line)
	} else if stored == "" {
		s.report.showHowToKeep(found.test)
	}
	return s.runner.err
}

// mostTyped is the most boards that a printed command spells out.
const mostTyped = 100

// commandToRepeat is a line for the shell, in the plainest form that was seen
// to fail alike. path, if not empty, is a file that holds the input.
func (q *inquiry) commandToRepeat(failed *trial, path string) (line string, ok bool) {
	job := child.Job{Command: q.command, Input: failed.content(), Way: child.FromFile}
	isUnsafe := func(word string) bool { return text.Escape(word) != word || !child.CanQuote(word) }
	if isUnsafe(path) || slices.ContainsFunc(q.command, isUnsafe) {
		return "", false
	} else if path == "" && (len(failed.boards) > mostTyped || len(failed.boards) > 1 && failed.fault.isLimit()) {
		return "", false
	} else if path == "" {
		asSpelled := strings.NewReplacer("\r\n", "\r\n", "\n", child.ShellLineEnd) // CRLF stays as it is
		job.Input, job.Way = []byte(asSpelled.Replace(string(job.Input))), child.FromPipe
	}
	var end string
	if failed.fault.isWrongAnswer() && (len(failed.boards) > 1 || failed.words != 1) {
		end = child.ShellPipe // a terminal flushes each line, which may hide a lost, doubled or overtaken answer
	}
	for _, job.Way = range []child.Way{job.Way, child.AsJudged} {
		again := q.runOnceAs(failed.test, job, q.limits.repeat(failed.fault, len(failed.boards)))
		if again.failsLike(failed) && (!failed.fault.isWrongAnswer() || slices.Equal(again.answers, failed.answers)) {
			return child.ShellLine(job, path) + end, true
		}
	}
	return "", false
}
