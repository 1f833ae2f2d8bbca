package tags

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// UTF8 returns text as it is if it is UTF-8, and otherwise decodes it from an older character set.
func UTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return decode([]byte(text))
}

// Clean makes text one short printable line of UTF-8.
func Clean(text string) string {
	const longest = 200
	text, _, _ = strings.Cut(text, "\x00")
	// Joiners are part of the spelling in Persian and in India's scripts, and of emoji.
	words := strings.FieldsFunc(norm.NFC.String(UTF8(text)), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r)
	})
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}
