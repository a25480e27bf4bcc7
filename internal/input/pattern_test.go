package input

import (
	"io"
	"math/rand"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"ttt4/internal/game"
	"ttt4/internal/input/symbol"
	"ttt4/testdata/kit"
)

// patternStyles have nothing but gaps round their cells.
func patternStyles() []style {
	styles := slices.Concat(markedStyles, unmarkedStyles, []style{
		{"", "", "\r\n", "\r\n"}, {"", "", "\r", "\r"}, {"", "", " \n", " \n"}, {"", " ", " ", " "}, {`"`, `","`, "\"\n\"", "\"\n"},
	})
	return slices.DeleteFunc(styles, func(s style) bool { return strings.ContainsAny(s.head+s.tail, "#=-") })
}

func someRows(random *rand.Rand, count int, symbols *strings.Replacer) (boards [][]string) {
	for range count {
		boards = append(boards, strings.Split(symbols.Replace(kit.RandomBoard(random).String()), "/"))
	}
	return boards
}

// batchRuns counts the runs of boards: the general reader makes one for each board.
func batchRuns(t *testing.T, source io.Reader) (runs int) {
	kit.Must(t, ReadBatches("test", source, nil, func(b *Batch) error {
		runs += len(b.runs)
		return nil
	}))
	return runs
}

func TestLongFilesGoByThePatternAndAgree(t *testing.T) {
	const count = 2*batchSize + 100
	random := rand.New(rand.NewSource(4))
	for i, s := range patternStyles() {
		input := s.write(someRows(random, count, symbolSets[i%len(symbolSets)]))
		kit.Equal(t, "runs, a byte at a time", batchRuns(t, iotest.OneByteReader(strings.NewReader(input))), count)
		if runs := batchRuns(t, strings.NewReader(input)); runs > 30 {
			t.Errorf("%q is read in %d runs", s, runs)
		}
		// The slip at the end shows the line and column that each path came to.
		got := checkSplitsAgree(t, input+"XP__", random.Intn(len(input)))
		kit.Equal(t, "answers", strings.Count(got.Stdout, "\n"), count)
	}
}

func TestThePatternAgreesOnEverySplitAndEveryChangedByte(t *testing.T) {
	kit.SkipIfShort(t)
	const count, kindsOfByte = 7, "XoO_.- \t,/\n\r#P0:\x00\xC3"
	random := rand.New(rand.NewSource(6))
	for i, s := range patternStyles() {
		symbols := symbolSets[i%len(symbolSets)]
		boards := someRows(random, count, symbols)
		boards[3] = strings.Split(symbols.Replace(game.Board{}.String()), "/") // which may be a ruler
		input := s.write(boards)
		var splits []int
		for at := range input {
			splits = append(splits, at)
		}
		checkSplitsAgree(t, input, splits...)
		size := len(input) / count
		for at := 4 * size; at < 5*size; at++ {
			for _, value := range []byte(kindsOfByte) {
				checkSplitsAgree(t, input[:at]+string([]byte{value})+input[at+1:])
			}
		}
	}
}

func TestRecordsHoldNoOtherByte(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		record := strings.ReplaceAll("XO_X\n__O_\nOOXX\n_X_O\n", "\n", lineEnd)
		for at := range record {
			for value := range 256 {
				data := []byte(lineEnd + strings.Repeat(record, 4))
				data[len(lineEnd)+at] = byte(value)
				isRecord := byte(value) == record[at] || symbol.IsStrictCell(rune(value)) && symbol.IsStrictCell(rune(record[at]))
				kit.Equal(t, string(data), parseRecords(data, len(record), make([]game.Board, 1)) == 1, isRecord)
			}
		}
	}
}

func TestAPatternTakesOnlyTheLatestEmptySymbol(t *testing.T) {
	var p pattern
	for char := range 256 {
		if symbol.KindOf(byte(char)) != symbol.EmptyCell {
			continue
		}
		p.learn([]byte(strings.Repeat(string(rune(char)), game.CellCount)), symbol.Empty(char))
		for other, bits := range p.symbols {
			kind := symbol.KindOf(byte(other))
			kit.Equal(t, string(rune(other)), bits != 0, other == char || kind == symbol.MarkX || kind == symbol.MarkO)
		}
	}
}
