// Package child runs a program as a judge does, and measures it. The program
// may hang, flood its output or start others; none of it is left running.
package child

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// Job is one run of a program.
type Job struct {
	Command   []string
	Input     []byte
	TimeLimit time.Duration // of wall time, from the program's own start to its end
	MaxOutput int
	Way       Way

	// Renewals is how many printed words set the clock back to zero. With 3 and a limit
	// of 10 s, a program may take 10 s for each of its first three words, and 10 s more to end.
	Renewals int
}

// program is the command's first word, in the system's separators. Windows hands a
// batch file to cmd, which would read ./run.bat as the command "." and an option.
func (j Job) program() string { return filepath.FromSlash(j.Command[0]) }

// Way is how a program gets its streams and its stack.
type Way int

// The ways. The last two are a shell's, for trying a command before it is printed:
// stdout is a pipe, and the stack is the usual one.
const (
	AsJudged Way = iota // on files, with a large stack
	FromPipe            // for an input that the command spells out
	FromFile            // for a stored one
)

// Ending is how a run came to its end.
type Ending int

// The endings. After TimedOut and Flooded the program was killed.
const (
	Succeeded Ending = iota
	Failed           // an exit status other than 0, or a signal
	TimedOut
	Flooded
)

// Bytes is an amount of memory, or of output.
type Bytes int64

// MB is a binary megabyte, as judges mean it.
const MB Bytes = 1 << 20

// Result is what became of a Job.
type Result struct {
	Ending     Ending
	Status     string // as in "exit status 3"
	Stdout     []byte
	Stderr     string // its start and its end
	StderrSize Bytes  // of all of it
	Wall, CPU  time.Duration
	Peak       Bytes // resident, in the largest of its processes
}

const (
	// strayGrace is how long what the program started may outlive it.
	strayGrace = 100 * time.Millisecond
	pollEvery  = 10 * time.Millisecond
)

// Run fails only if the program cannot be run, the temporary folder cannot hold its files, or ctx ends.
func Run(ctx context.Context, job Job) (Result, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	renewals := make(chan renewal, 1)
	defer close(renewals)
	stdout, stderr := &output{job: job, renewals: renewals, stop: stop}, new(excerpt)
	cmd := exec.CommandContext(running, job.program(), job.Command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(job.Input), stdout, stderr
	cmd.WaitDelay = 2 * time.Second // for a pipe that a process out of reach holds

	var files scratch
	defer files.close()
	if err := files.open(job.Input); err != nil {
		return Result{}, folderError(err)
	}
	if job.Way != FromPipe {
		cmd.Stdin = files.stdin
	}
	finishCopy := func() {}
	if job.Way == AsJudged {
		cmd.Stdout = files.stdout
		finishCopy = stdout.follow(files.written)
	}
	result, err := supervise(cmd, job, renewals)
	finishCopy()
	result.Stdout = stdout.data
	result.Stderr, result.StderrSize = stderr.String(), stderr.size

	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case len(stdout.data) >= job.MaxOutput:
		result.Ending = Flooded
		return result, nil
	case err != nil:
		return result, startError(job.Command[0], err)
	}
	// On a full disk a program loses output through no fault of its own.
	if err := openNameless(make([]byte, 64<<10)); err != nil {
		return result, folderError(err)
	}
	return result, nil
}

// renewal starts the time limit again.
type renewal struct{}

// outlasts waits for a program to end, and reports whether its time ran out
// first. timer starts the time limit.
func outlasts(timer func() <-chan time.Time, renewals <-chan renewal, ended <-chan struct{}) bool {
	for {
		select {
		case <-renewals:
		case <-ended:
			return false
		case <-timer():
			return true
		}
	}
}

// await waits for a program that has just started, and kills it at the limit.
func await(process *os.Process, wait func(), limit time.Duration, renewals <-chan renewal) (result Result) {
	start, ended := time.Now(), make(chan struct{})
	go func() {
		wait()
		close(ended)
	}()
	if outlasts(func() <-chan time.Time { return time.After(limit) }, renewals, ended) {
		result.Ending = TimedOut
		process.Kill()
	}
	result.Wall = time.Since(start)
	<-ended
	return result
}

// noteExit adds how the program's first process ended.
func (r *Result) noteExit(state *os.ProcessState) {
	r.Status = state.String()
	if r.Ending != TimedOut && !state.Success() {
		r.Ending = Failed
	}
}

// output collects stdout, renews the time limit, and stops a flood.
type output struct {
	data     []byte
	job      Job
	renewals chan<- renewal
	stop     context.CancelFunc
}

func (o *output) Write(chunk []byte) (int, error) {
	start, left := max(len(o.data), 1), o.job.Renewals
	o.data = append(o.data, chunk[:min(len(chunk), o.job.MaxOutput-len(o.data))]...)
	for at := start; at < len(o.data) && o.job.Renewals > 0; at++ {
		if o.data[at] <= ' ' && o.data[at-1] > ' ' {
			o.job.Renewals--
		}
	}
	if o.job.Renewals < left && len(o.renewals) == 0 {
		o.renewals <- renewal{}
	}
	if len(o.data) == o.job.MaxOutput {
		o.stop()
		return 0, io.ErrShortWrite
	}
	return len(chunk), nil
}

// follow copies a file as it grows, until finish is called.
func (o *output) follow(file io.ReadSeeker) (finish func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(pollEvery):
				io.Copy(o, file)
			}
		}
	}()
	return func() {
		done <- struct{}{}
		// The program may have gone back over what it wrote.
		o.data, o.job.Renewals = o.data[:0], 0
		file.Seek(0, io.SeekStart)
		io.Copy(o, file)
	}
}

// excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	head, tail []byte
	cut        string
	size       Bytes
}

const excerptSize = 32 << 10

func (e *excerpt) Write(data []byte) (int, error) {
	e.size += Bytes(len(data))
	room := min(len(data), excerptSize-len(e.head))
	e.head, e.tail = append(e.head, data[:room]...), append(e.tail, data[room:]...)
	if len(e.tail) > excerptSize {
		e.tail, e.cut = e.tail[len(e.tail)-excerptSize:], "...\n..."
	}
	return len(data), nil
}

func (e *excerpt) String() string { return string(e.head) + e.cut + string(e.tail) }
