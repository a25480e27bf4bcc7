package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Quote puts the start of untrusted text in quotes, with everything escaped
// that could drive a terminal.
func Quote(s string) string {
	if start := fmt.Sprintf("%.32s", s); start != s {
		return Quote(start) + "..."
	}
	return strings.ReplaceAll(strconv.Quote(s), `\\`, `\`) // a backslash is shown as it was typed
}

// Escape is s with the same escapes as Quote, but whole and without quotes.
// Tabs stay as they are. A line feed does not, since it could forge a line of ours.
func Escape(s string) string {
	var out strings.Builder
	for s != "" {
		char, size := utf8.DecodeRuneInString(s)
		if char == '\t' || char != utf8.RuneError && strconv.IsPrint(char) {
			out.WriteRune(char)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return out.String()
}
