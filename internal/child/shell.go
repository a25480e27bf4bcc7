package child

import "strings"

// Quote is a command as it is typed in the system's shell.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// isPlain reports whether a word needs no quotes, given what else the shell allows.
func isPlain(word, allowed string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"
	return word != "" && strings.Trim(word, plain+allowed) == ""
}
