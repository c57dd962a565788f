package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Suggest returns the candidate that word is most likely a slip for, or "" if
// none is near. The order of the candidates does not matter. To ask of one long
// list again and again, use [Names].
func Suggest(word string, candidates []string) string {
	const longest = 200 // comparing takes the square of the length
	typed := []rune(strings.ToLower(word))
	if len(typed) > longest {
		return ""
	}
	best, least := "", max(1, (len(typed)+1)/3)+1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if gap := len(typed) - len(meant); gap > least || -gap > least {
			continue
		}
		d := distance(typed, meant)
		if d < len(typed) && (d < least || d == least && candidate < best) {
			best, least = candidate, d
		}
	}
	return best
}

// Hint returns the end of a message about an unknown word: the nearest
// candidate, or else all of them if they are few, or else nothing.
func Hint(word string, candidates []string) string {
	const few = 12
	if nearest := Suggest(word, candidates); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(candidates) > few {
		return ""
	}
	return Choices(candidates)
}

// Choices returns the end of a message that lists what may be written, if anything may.
func Choices(candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	return "; choose from " + strings.Join(slices.Compact(slices.Sorted(slices.Values(candidates))), ", ")
}

// Unknown returns a message such as: no action "firebolr"; did you mean "firebolt"?
func Unknown(noun, word string, candidates []string) string {
	if len(candidates) == 0 {
		return fmt.Sprintf("no %s %q, nor any other", noun, word)
	}
	return fmt.Sprintf("no %s %q%s", noun, word, Hint(word, candidates))
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b.
func distance(a, b []rune) int {
	var short [3 * 32]int // most names need no allocation
	width := len(b) + 1
	rows := slices.Grow(short[:0], 3*width)[:3*width]
	older, old, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
