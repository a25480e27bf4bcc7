package main

import (
	"fmt"
	"io"
	"math/rand"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var shuffledBoards = sync.OnceValue(func() (boards []Board) {
	everyRegularBoard(func(b Board) { boards = append(boards, b) })
	rand.New(rand.NewSource(1)).Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	return boards
})

func shuffledText() string { return string(records(shuffledBoards())) }

func reportPerBoard(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(shuffledBoards())), "ns/board")
}

func BenchmarkSolve(b *testing.B) {
	text := shuffledText()
	for _, form := range []struct{ name, lineEnd string }{{"LF", "\n"}, {"CRLF", "\r\n"}, {"spaced", " \n"}, {"general", ",\n"}} {
		input := strings.ReplaceAll(text, "\n", form.lineEnd)
		b.Run(form.name, func(b *testing.B) {
			for range b.N {
				if code := run(nil, strings.NewReader(input), io.Discard, os.Stderr); code != 0 {
					b.Fatal("exit code", code)
				}
			}
			reportPerBoard(b)
		})
	}
}

func BenchmarkAnswerFromEmptyMemo(b *testing.B) {
	boards := shuffledBoards()
	b.ResetTimer()
	for range b.N {
		fresh := new(Solver)
		for _, board := range boards {
			fresh.Answer(board)
		}
	}
	reportPerBoard(b)
}

// buildProgram compiles the package in dir and returns the path of the binary.
func buildProgram(t testing.TB, dir, name string) string {
	path := filepath.Join(t.TempDir(), name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if out, err := exec.Command("go", "build", "-o", path, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// cpuTime runs a program on a file, with its output to the null device.
func cpuTime(b *testing.B, program, input string) time.Duration {
	file, err := os.Open(input)
	must(b, err)
	defer file.Close()
	cmd := exec.Command(program)
	cmd.Stdin = file
	must(b, cmd.Run())
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// compareCPU runs two programs turn about, so that both meet the same noise,
// and reports the medians of the first one's time and of the ratios.
func compareCPU(b *testing.B, name string, pairs int, program, input, baseProgram, baseInput string) {
	b.Run(name, func(b *testing.B) {
		var times, ratios []float64
		for start := time.Now(); len(times) < pairs && (len(times) < 3 || time.Since(start) < 20*time.Second); {
			base, took := cpuTime(b, baseProgram, baseInput), cpuTime(b, program, input)
			times, ratios = append(times, took.Seconds()*1000), append(ratios, float64(took)/float64(base))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times), "cpu-ms")
		b.ReportMetric(median(ratios), "ratio")
	})
}

// peakMemory asks Linux while the program still waits for input. The figure
// that comes with the exit status would include this process's memory.
func peakMemory(b *testing.B, name, program string, input io.Reader) {
	b.Run(name, func(b *testing.B) {
		if runtime.GOOS != "linux" {
			b.Skip("needs /proc")
		}
		cmd := exec.Command(program)
		stdin, err := cmd.StdinPipe()
		must(b, err)
		must(b, cmd.Start())
		_, err = io.Copy(stdin, input)
		must(b, err)
		_, figure, _ := strings.Cut(readFile(b, fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)), "VmHWM:")
		var kibibytes float64
		_, err = fmt.Sscan(figure, &kibibytes)
		must(b, err)
		must(b, stdin.Close())
		must(b, cmd.Wait())
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
	})
}

// BenchmarkProcess compares whole processes. Run it with -benchtime 1x.
func BenchmarkProcess(b *testing.B) {
	self, floor := buildProgram(b, ".", "ttt4"), buildProgram(b, "./_tools/floor", "floor")
	dir, text := b.TempDir(), shuffledText()
	regular := writeFile(b, dir, "regular", text)
	crlf := writeFile(b, dir, "crlf", strings.ReplaceAll(text, "\n", "\r\n"))
	tenfold := writeFile(b, dir, "tenfold", strings.Repeat(text, 10))
	empty := writeFile(b, dir, "empty", emptyBoard)

	compareCPU(b, "regular/ttt4:floor", 51, self, regular, floor, regular)
	compareCPU(b, "regular/CRLF:LF", 51, self, crlf, self, regular)
	compareCPU(b, "regular/tenfold:once", 11, self, tenfold, self, regular)
	compareCPU(b, "empty/ttt4:floor", 501, self, empty, floor, empty)
	for _, peer := range filepath.SplitList(os.Getenv("PEER")) {
		compareCPU(b, "regular/"+filepath.Base(peer)+":ttt4", 11, peer, regular, self, regular)
		compareCPU(b, "empty/"+filepath.Base(peer)+":ttt4", 11, peer, empty, self, empty)
	}
	peakMemory(b, "memory/regular", self, strings.NewReader(text))
	peakMemory(b, "memory/tenfold", self, strings.NewReader(readFile(b, tenfold)))
	peakMemory(b, "memory/every-board", self, streamBoards(everyBoard))
}
