package cli

import "strings"

// guess finds what a mistyped command was meant to be.
func (p Program) guess(word string) (meant string, ok bool) {
	spellings := map[string]string{"help": "help", "version": "-version", "solve": "FILE"}
	for _, command := range p.Commands {
		spellings[command.Name] = command.Name
	}
	best, bestDistance := "", 3
	for name := range spellings {
		distance := editDistance(strings.ToLower(word), name)
		if len(word) > 2 && (strings.HasPrefix(name, word) || strings.HasPrefix(word, name)) {
			distance = 1
		}
		nearer := distance < bestDistance || distance == bestDistance && name < best
		if nearer && distance <= len(name)/2 {
			best, bestDistance = name, distance
		}
	}
	meant, ok = spellings[best]
	return meant, ok
}

// editDistance is the fewest bytes to add, drop or change to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
