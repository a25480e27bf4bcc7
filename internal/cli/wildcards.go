package cli

import (
	"path/filepath"
	"strings"
	"unicode"
)

// expandWildcards does what Windows shells leave to each program. As there, only
// * and ? are special, and a file's name matches in any letter case. A word that
// matches nothing stays as it is.
func expandWildcards(words []string) (paths []string) {
	for _, word := range words {
		dir, name := filepath.Split(word)
		pattern := strings.ReplaceAll(dir, "[", "[[]")
		for _, char := range name {
			if char == '[' || unicode.IsLetter(char) {
				pattern += "[" + string(unicode.ToLower(char)) + string(unicode.ToUpper(char)) + "]"
			} else {
				pattern += string(char)
			}
		}
		var matches []string
		if strings.ContainsAny(word, "*?") {
			matches, _ = filepath.Glob(pattern) // the pattern is well formed
		}
		if len(matches) == 0 {
			matches = []string{word}
		}
		paths = append(paths, matches...)
	}
	return paths
}
