// Package text words and quotes text for a person.
package text

import (
	"strconv"
	"strings"
)

// Capitalize starts a sentence with a capital letter.
func Capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// Number is a count with its thousands set off, as in 1,322.
func Number(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Plural is a count with its noun, as in "1 ply" and "1,322 boards".
func Plural(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return Number(count) + " " + noun
}

// List joins items as in "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
