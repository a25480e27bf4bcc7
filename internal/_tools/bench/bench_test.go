// Package bench times whole processes, for `make bench`.
package bench

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"ttt4/testdata/kit"
)

// cpuTime runs a program on a file, with its output to the null device.
func cpuTime(b *testing.B, program, input string) time.Duration {
	file, err := os.Open(input)
	kit.Must(b, err)
	defer file.Close()
	cmd := exec.Command(program)
	cmd.Stdin = file
	kit.Must(b, cmd.Run())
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
		kit.Must(b, err)
		kit.Must(b, cmd.Start())
		_, err = io.Copy(stdin, input)
		kit.Must(b, err)
		_, figure, _ := strings.Cut(kit.ReadFile(b, fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)), "VmHWM:")
		var kibibytes float64
		_, err = fmt.Sscan(figure, &kibibytes)
		kit.Must(b, err)
		kit.Must(b, stdin.Close())
		kit.Must(b, cmd.Wait())
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
	})
}

// BenchmarkProcess compares whole processes. Run it with -benchtime 1x.
func BenchmarkProcess(b *testing.B) {
	self, floor := kit.Build(b, "ttt4", "ttt4"), kit.Build(b, "../floor", "floor")
	dir, text := b.TempDir(), kit.Shuffled()
	regular := kit.WriteFile(b, dir, "regular", text)
	tenfold := kit.WriteFile(b, dir, "tenfold", strings.Repeat(text, 10))
	empty := kit.WriteFile(b, dir, "empty", kit.EmptyBoard)

	compareCPU(b, "regular/ttt4:floor", 51, self, regular, floor, regular)
	for _, form := range kit.Forms[1:] {
		compareCPU(b, "regular/"+form.Name+":LF", 21, self, kit.WriteFile(b, dir, "form", form.Rewrite(text)), self, regular)
	}
	compareCPU(b, "regular/tenfold:once", 11, self, tenfold, self, regular)
	compareCPU(b, "empty/ttt4:floor", 501, self, empty, floor, empty)
	for _, peer := range filepath.SplitList(os.Getenv("PEER")) {
		compareCPU(b, "regular/"+filepath.Base(peer)+":ttt4", 11, peer, regular, self, regular)
		compareCPU(b, "empty/"+filepath.Base(peer)+":ttt4", 11, peer, empty, self, empty)
	}
	peakMemory(b, "memory/regular", self, strings.NewReader(text))
	peakMemory(b, "memory/tenfold", self, strings.NewReader(kit.ReadFile(b, tenfold)))
	peakMemory(b, "memory/every-board", self, kit.Stream(kit.EveryBoard))
}
