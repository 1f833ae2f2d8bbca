package pipe

import (
	"strings"
	"testing"

	"github.com/pion/stun/v4"
)

func TestAServerIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string][3]string{
		"stun:example.org":                           {"stun:example.org:3478"},
		"STUN://example.org:19302\r\n":               {"stun:example.org:19302"},
		"stun:[2001:db8::1]:3478":                    {"stun:[2001:db8::1]:3478"},
		"turn:koi:hunter2@example.org":               {"turn:example.org:3478?transport=udp", "koi", "hunter2"},
		"turn://koi:p@ss@192.0.2.1:80?transport=tcp": {"turn:192.0.2.1:80?transport=tcp", "koi", "p@ss"},
		"turns:1700000000:koi:a+b/c=@example.org":    {"turns:example.org:5349?transport=tcp", "1700000000:koi", "a+b/c="},
	} {
		s, err := ParseServer(text)
		if got := [3]string{s.String(), s.username, s.password}; err != nil || got != want {
			t.Errorf("%q was read as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestABadServerIsRefusedWithoutShowingItsPassword(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "cannot be read",
		"example.org:3478":                   "cannot be read",
		"https://koi:hunter2@example.org":    "cannot be read",
		"turn:koi:hunter2@example.org:70000": "cannot be read",
		"stun:[::1]t3478":                    "cannot be read",
		"stun:[::1]]":                        "cannot be read",
		"stun:[::1]/":                        "cannot be read",
		"stun:2001:db8::1":                   "cannot be read",
		"stun:example.org:0":                 "cannot be read",
		"turn:example.org":                   "needs a user and a password",
		"turn:hunter2@example.org":           "needs a user and a password",
	} {
		if _, err := ParseServer(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

// What we accept, Pion must: one server that it refuses would fail every connection.
func FuzzParseServer(f *testing.F) {
	f.Add("stun:example.org:3478")
	f.Add("turn:koi:hunter2@[::1]:3478?transport=tcp")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseServer(text)
		if err != nil {
			return
		}
		if _, err := stun.ParseURI(s.String()); err != nil {
			t.Errorf("%q is handed on as %q, which %v", text, s, err)
		}
	})
}
