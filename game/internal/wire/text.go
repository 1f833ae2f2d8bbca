package wire

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The longest texts, in characters.
const (
	MaxName  = 20
	MaxChat  = 120
	MaxTitle = 100
)

// Clean returns text as it may be shown to another player: on one line, with
// no control, invisible or direction-changing characters, no tower of accents,
// and at most that many characters.
func Clean(text string, most int) string {
	const mostMarks = 2
	marks := 0
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r) || r == unicode.ReplacementChar:
			return -1
		case unicode.IsMark(r):
			if marks++; marks > mostMarks {
				return -1
			}
		default:
			marks = 0
		}
		return r
	}, norm.NFC.String(text))
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return strings.TrimSpace(string(runes[:min(len(runes), most)]))
}
