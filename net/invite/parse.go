package invite

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"shoal/internal/lang"
)

// maxText leaves room for four words and the longest host name, in a URL.
const maxText = 512

// An UnknownWordError reports a word that is in no room code.
type UnknownWordError struct {
	Word      string // the first such word
	Nearest   string // the real word that is fewest typos from it
	Others    int    // how many more such words there are
	Corrected string // the whole code, with each such word replaced by its nearest
}

func (e UnknownWordError) Error() string {
	return fmt.Sprintf("%q is not a room code word: did you mean %q?", e.Word, e.Nearest)
}

// Parse reads a code as a person types or pastes it: in any letter case, with
// spaces, hyphens, dashes or commas between the words, in quotes, or with a
// full stop after it. A server's address after an "@" is kept as it stands.
// A link to the page, alone or in a sentence, gives the code that it carries.
// A misspelt word gives an [UnknownWordError].
func Parse(text string) (Code, error) {
	if len(text) > maxText {
		return Code{}, lang.Errorf("that is too long to be a room code: enter only the four words")
	}
	// NFKC turns the full-width letters of an East Asian keyboard into plain ones.
	text, err := unlink(norm.NFKC.String(text))
	if err != nil {
		return Code{}, err
	}
	phrase, server, hasServer := strings.Cut(text, "@")

	typed := strings.FieldsFunc(strings.ToLower(phrase), separates)
	if len(typed) != length {
		return Code{}, lang.Errorf("a room code has four words, and that has %d: ask your friend for the code", len(typed))
	}
	server = strings.TrimFunc(server, surrounds)
	if hasServer && (server == "" || strings.ContainsFunc(server, notInAddress)) {
		return Code{}, lang.Errorf(`a server's address must follow the "@", as in @example.org:7273: check the end of the code`)
	}

	var unknown UnknownWordError
	for i, word := range typed {
		switch typed[i] = nearest(word); {
		case typed[i] == word:
		case unknown.Word == "":
			unknown = UnknownWordError{Word: word, Nearest: typed[i]}
		default:
			unknown.Others++
		}
	}
	code := Code{strings.Join(typed, "-"), server}
	if unknown.Word != "" {
		unknown.Corrected = code.String()
		return Code{}, unknown
	}
	return code, nil
}

// surrounds reports whether a sentence or a chat program might put r around a
// code: a space, a quote, a stop, a bracket, or something invisible.
func surrounds(r rune) bool {
	return unicode.In(r, unicode.White_Space, unicode.Quotation_Mark, unicode.Cf) || strings.ContainsRune(".,;!?`*()<>。、", r)
}

// separates reports whether r might stand between two words of a code.
func separates(r rune) bool {
	return surrounds(r) || r == '_' || r == '#' || unicode.Is(unicode.Dash, r)
}

func notInAddress(r rune) bool {
	return r == ' ' || !unicode.IsPrint(r) || r == unicode.ReplacementChar
}
