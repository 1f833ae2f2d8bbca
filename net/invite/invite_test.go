package invite

import (
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hbollon/go-edlib"
)

const clean = "otter-mango-piano-river"

func TestACodeIsReadAsPeopleReallyWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		clean:                                   clean,
		"Otter MANGO piano River":               clean,
		"  otter,  mango, piano,river.\r\n":     clean,
		"otter – mango — piano ‑ river":         clean,
		`"otter-mango-piano-river".`:            clean,
		"“Otter mango piano river.”":            clean,
		"‘otter−mango_piano\triver’":            clean,
		"«\u00a0otter mango piano river\u00a0»": clean,
		"\ufeff`otter\u200b-mango-piano-river`": clean,
		"「ｏｔｔｅｒ　ｍａｎｇｏ、ｐｉａｎｏ－ｒｉｖｅｒ」。":                   clean,
		"OTTER mango piano river@My-Host.org:7273":     clean + "@My-Host.org:7273",
		"“otter mango piano river @ My-Host:7273”.":    clean + "@My-Host:7273",
		clean + "@[2001:db8::1]:7273,":                 clean + "@[2001:db8::1]:7273",
		clean + "@wss://[2001:db8::1]":                 clean + "@wss://[2001:db8::1]",
		clean + "@wss://me@Example.org/Shoal_pond-1/.": clean + "@wss://me@Example.org/Shoal_pond-1/",
	} {
		if code, err := Parse(text); err != nil || code.String() != want {
			t.Errorf("%q was read as %q, %v; want %q", text, code, err, want)
		}
	}
}

func TestWhatIsNotACodeSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "has 0",
		"otter mango piano":           "has 3",
		"the code is " + clean:        "has 7",
		clean + "@":                   "address",
		clean + "@my host":            "address",
		clean + "@host\x1b[2J":        "address",
		strings.Repeat("a ", 1<<20):   "too long",
		"otter mango piano \x1b[2J":   `"\x1b[2j" is not`,
		"otter mango piano \xff\xfeÿ": "is not a room code word",
	} {
		if code, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || code != (Code{}) {
			t.Errorf("%.40q gave %q and %v, want an error with %q", text, code, err, want)
		}
	}
}

func TestAMisspeltWordIsNamedWithTheNearest(t *testing.T) {
	_, err := Parse("Otter mnago pianno river@Host:1")
	got, _ := errors.AsType[UnknownWordError](err)
	if want := (UnknownWordError{"mnago", "mango", 1, clean + "@Host:1"}); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestNewCodesDifferAndUseEveryWord(t *testing.T) {
	codes, used := map[Code]bool{}, map[string]bool{}
	for range 10_000 { // A word is missed once in 10^14 runs.
		code := New("host:1")
		if again, err := Parse(code.String()); err != nil || again != code || code.Server() != "host:1" {
			t.Fatalf("%q was read back as %q, %v", code, again, err)
		}
		codes[code] = true
		for word := range strings.SplitSeq(code.words, "-") {
			used[word] = true
		}
	}
	if len(codes) < 9_998 || len(used) != len(words) {
		t.Errorf("%d different codes used %d words", len(codes), len(used))
	}
}

// Other versions and other clients depend on these values. They were worked out
// apart from this code, with the Python package cryptography.
func TestKeysNeverChangeAndIgnoreTheServer(t *testing.T) {
	topic, key := Code{clean, "host:1"}.Keys()
	if got, want := hex.EncodeToString(topic[:]), "f89ba3acae6c389079601c711b8ac073"; got != want {
		t.Errorf("the topic is %s, want %s", got, want)
	}
	if got, want := hex.EncodeToString(key[:]), "0e55dd2c0dec87c45b031ccc674278e85ce0fdcccb92a6cf2d6fd3f833830635"; got != want {
		t.Errorf("the key is %s, want %s", got, want)
	}
}

func TestTheWordsAreShortAndHardToMistake(t *testing.T) {
	if len(words) != 1024 || !slices.IsSorted(words) {
		t.Fatalf("there are %d words, want 1,024 in order", len(words))
	}
	plain := regexp.MustCompile(`^[a-z]{3,7}$`)
	for i, word := range words {
		if !plain.MatchString(word) || slices.Contains([]string{"bot", "serve", "doctor", "song", "version", "help"}, word) {
			t.Errorf("%q is not short and plain, or is a sub-command", word)
		}
		for _, other := range words[:i] {
			if edlib.OSADamerauLevenshteinDistance(word, other) < 2 {
				t.Errorf("%q is one typo from %q", word, other)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("“Otter, mnago – piano river.”")
	f.Add(clean + "@wss://Example.org/a-b")
	f.Fuzz(func(t *testing.T, text string) {
		code, err := Parse(text)
		printed := code.String()
		if unknown, ok := errors.AsType[UnknownWordError](err); ok {
			printed = unknown.Corrected
		} else if err != nil {
			return
		}
		if again, err := Parse(printed); err != nil || again.String() != printed {
			t.Errorf("%q became %q, which is read as %q, %v", text, printed, again, err)
		}
	})
}
