package input

import (
	"sort"

	"ttt4/internal/game"
)

// Case is a board and where it stands in its input. Both count from 1.
type Case struct {
	Board        game.Board
	Number, Line int
}

// Batch is boards that follow each other in the input.
type Batch struct {
	Boards []game.Board
	// AboutToWait is set before each read, which may wait on whoever wants the
	// answers. Such a batch may be empty.
	AboutToWait bool
	before      int // boards in earlier batches
	runs        []run
}

// run is boards that are written alike, from an index of the batch on.
type run struct{ index, line, linesEach int }

// batchSize keeps a batch and its answers in the processor's nearest cache.
const batchSize = 1024

// Case is board i of the batch, with its place.
func (b *Batch) Case(i int) Case {
	from := b.runs[sort.Search(len(b.runs), func(n int) bool { return b.runs[n].index > i })-1]
	return Case{b.Boards[i], b.before + i + 1, from.line + from.linesEach*(i-from.index)}
}

// batcher collects boards, and hands them on until that fails.
type batcher struct {
	batch Batch
	visit func(*Batch) error
	err   error
}

func (b *batcher) total() int { return b.batch.before + len(b.batch.Boards) }

// room is where the next boards are written. It has one more than the batch takes.
func (b *batcher) room() []game.Board { return b.batch.Boards[len(b.batch.Boards) : batchSize+1] }

// extend takes in the boards that have been written at the start of room.
func (b *batcher) extend(count, line, linesEach int) {
	size := len(b.batch.Boards)
	b.batch.runs = append(b.batch.runs, run{size, line, linesEach})
	b.batch.Boards = b.batch.Boards[:size+count]
	if size+count == batchSize {
		b.flush() // an error ends the input at the next read
	}
}

func (b *batcher) flush() error {
	if b.err == nil {
		b.err = b.visit(&b.batch)
	}
	b.batch = Batch{Boards: b.batch.Boards[:0], before: b.total(), runs: b.batch.runs[:0]}
	return b.err
}
