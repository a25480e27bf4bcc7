package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The kit imports this package, so this test does without it.
func TestWildcards(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "set[1]")
	os.Mkdir(dir, 0o777)
	for _, name := range []string{"1.in", "2.IN", "[3].in", "1.ans"} {
		os.WriteFile(filepath.Join(dir, name), nil, 0o666)
	}
	for pattern, want := range map[string]string{"*.in": "1.in 2.IN [3].in", "?.in": "1.in 2.IN", "[3].*": "[3].in", "*.out": "*.out", "1.IN": "1.IN"} {
		paths := expandWildcards([]string{filepath.Join(dir, pattern)})
		got := strings.ReplaceAll(strings.Join(paths, " "), dir+string(filepath.Separator), "")
		if got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}
