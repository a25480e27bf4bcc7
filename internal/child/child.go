// Package child runs a program that may hang, flood its output, ignore its
// input or start others, and leaves none of it running.
package child

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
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

// Job is one run of a program.
type Job struct {
	Command   []string
	Stdin     io.Reader
	TimeLimit time.Duration
	MaxOutput int64
	// Read gets the program's stdout, and may leave some unread. Calling
	// restartClock gives the program the whole of TimeLimit again.
	Read func(stdout io.Reader, restartClock func())
}

// Result is what became of a Job.
type Result struct {
	Ending    Ending
	Status    string // as in "exit status 3"
	StderrEnd []byte
	Took      time.Duration
}

const (
	// strayGrace is how long what the program started may outlive it.
	strayGrace = 100 * time.Millisecond
	// pipeGrace bounds the wait on a pipe held by a process that is out of reach.
	pipeGrace = 2 * time.Second
)

var errTimedOut = errors.New("timed out")

// Run fails only if the program cannot be run, or ctx ends. One Job may run at
// a time, since any new orphan is taken for its own.
func Run(ctx context.Context, job Job) (Result, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Wait would close a pipe of exec's own while it still held answers.
	stdout, programEnd, err := os.Pipe()
	if err != nil {
		return Result{}, err
	}
	defer stdout.Close()
	var stderr tail
	cmd := exec.CommandContext(running, job.Command[0], job.Command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = job.Stdin, programEnd, &stderr, strayGrace
	var killedFor error
	cmd.Cancel = func() error {
		killedFor = context.Cause(running)
		return cmd.Process.Kill()
	}

	start := time.Now()
	killFamily, err := startFamily(cmd)
	programEnd.Close()
	if err != nil {
		return Result{}, err
	}
	clock := time.AfterFunc(job.TimeLimit, func() { stop(errTimedOut) })
	defer clock.Stop()
	output, read := &io.LimitedReader{R: stdout, N: job.MaxOutput}, make(chan struct{})
	go func() {
		defer close(read)
		job.Read(output, func() { clock.Reset(job.TimeLimit) })
		if io.Copy(io.Discard, output); output.N == 0 {
			stop(nil)
		}
	}()

	err = cmd.Wait()
	result := Result{Status: cmd.ProcessState.String(), StderrEnd: stderr, Took: time.Since(start)}
	killFamily()
	defer time.AfterFunc(pipeGrace, func() { stdout.Close() }).Stop()
	<-read
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case killedFor == errTimedOut:
		result.Ending = TimedOut
	case output.N == 0:
		result.Ending = Flooded
	case cmd.ProcessState != nil && !cmd.ProcessState.Success():
		result.Ending = Failed
	case err != nil && !errors.Is(err, exec.ErrWaitDelay) && killedFor == nil:
		return result, err
	}
	return result, nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 2 << 10
	*t = append(*t, data[max(0, len(data)-kept):]...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}
