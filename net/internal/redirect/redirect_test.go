package redirect

import (
	"bytes"
	"crypto/ed25519"
	"testing"

	"shoal/net/link"
)

func player(seed byte) (ed25519.PrivateKey, link.ID) {
	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return key, link.IDOf(key.Public().(ed25519.PublicKey))
}

var (
	annKey, ann   = player(1)
	awayKey, away = player(2)
	removedKey, _ = player(3)
	codes         = link.Codes{Current: "the-new-secret-code", Members: []link.ID{ann, away}}
)

// ask returns a caller's request, and what Ann answers at the code "old".
func ask(c *Caller) (asked, answered []byte) {
	a := NewAnswerer(annKey, "old")
	asked = c.Hear(a.Answer([]byte("a knock"), codes)).Send
	return asked, a.Answer(asked, codes)
}

func TestAMemberLearnsTheNewCodeAndAListenerDoesNot(t *testing.T) {
	member := NewCaller(awayKey, "old")
	_, answer := ask(member)
	if got := member.Hear(answer).Redirected; got == nil || *got != (link.Redirected{By: ann, Code: codes.Current}) {
		t.Errorf("the member got %+v", got)
	}
	if got := NewCaller(removedKey, "old").Hear(answer); got.Redirected != nil || bytes.Contains(answer, []byte("secret")) {
		t.Errorf("a listener got %+v from %q", got, answer)
	}
}

func TestARemovedPlayerIsRefused(t *testing.T) {
	removed := NewCaller(removedKey, "old")
	_, answer := ask(removed)
	if got := removed.Hear(answer); !got.Refused || got.Redirected != nil {
		t.Errorf("got %+v", got)
	}
	if NewCaller(awayKey, "old").Hear(answer).Refused {
		t.Error("a member took the refusal for its own")
	}
}

func TestAMembersRequestCannotBeAlteredOrUsedInAnotherRoom(t *testing.T) {
	asked, _ := ask(NewCaller(awayKey, "old"))
	copy(asked[len(asked)-boxKeySize:], NewCaller(removedKey, "old").public[:])
	if answer := NewAnswerer(annKey, "old").Answer(asked, codes); answer != nil {
		t.Error("a request with somebody else's X25519 key was answered")
	}
	if _, answer := ask(NewCaller(awayKey, "another room")); answer != nil {
		t.Error("a request from another room was answered")
	}
}

func TestTwoAnswerersDoNotAnswerEachOther(t *testing.T) {
	_, answer := ask(NewCaller(awayKey, "old"))
	for _, message := range [][]byte{NewAnswerer(annKey, "old").Notice(), answer} {
		if NewAnswerer(awayKey, "old").Answer(message, codes) != nil {
			t.Errorf("%q drew an answer", message)
		}
	}
}

func FuzzMessages(f *testing.F) {
	asked, answer := ask(NewCaller(removedKey, "old"))
	f.Add(asked)
	f.Add(answer)
	f.Add([]byte(prefix))
	f.Fuzz(func(t *testing.T, message []byte) {
		if Is(message) && NewCaller(awayKey, "old").Hear(message).Redirected != nil {
			t.Error("a new caller was redirected by a message that was made before it")
		}
		if answer := NewAnswerer(annKey, "old").Answer(message, codes); answer != nil && answer[len(prefix)] == reply {
			t.Error("the code went to somebody who is no member")
		}
	})
}
