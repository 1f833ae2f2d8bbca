package invite

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed words.txt
var wordList string

// words holds the 1,024 words in order. No two are one typo apart, so a slip
// of the finger is noticed instead of leading to another room.
var words = strings.Fields(wordList)

// nearest returns the word of the list that is fewest typos from typed.
func nearest(typed string) string {
	if _, found := slices.BinarySearch(words, typed); found {
		return typed
	}
	best, fewest := words[0], typos(typed, words[0])
	for _, word := range words[1:] {
		if n := typos(typed, word); n < fewest {
			best, fewest = word, n
		}
	}
	return best
}

// typos counts the letters that must be added, dropped, changed, or swapped
// with a neighbour to turn a into b: the optimal string alignment distance.
func typos(a, b string) int {
	// The last three rows of the table: row[j] is the distance from a[:i] to b[:j].
	n := len(b) + 1
	cells := make([]int, 3*n)
	older, old, row := cells[:n], cells[n:2*n], cells[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			changed := old[j-1]
			if a[i-1] != b[j-1] {
				changed++
			}
			row[j] = min(changed, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
