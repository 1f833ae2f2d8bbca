package invite

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
)

//go:embed words.txt
var wordList string

// words holds the 1,024 words in order. No two are one typo apart, so a slip
// of the finger is noticed instead of leading to another room.
var words = strings.Fields(wordList)

// nearest returns the word of the list that is fewest typos from typed. A typo is
// a letter added, dropped, changed, or swapped with its neighbour.
func nearest(typed string) string {
	if _, found := slices.BinarySearch(words, typed); found {
		return typed
	}
	return slices.MinFunc(words, func(a, b string) int {
		return edlib.OSADamerauLevenshteinDistance(typed, a) - edlib.OSADamerauLevenshteinDistance(typed, b)
	})
}
