package mesh

import (
	"slices"
	"testing"

	"shoal/net/internal/signal"
)

func TestAServersUnusableAndSurplusOffersAreLeftOut(t *testing.T) {
	got := environment{}.iceServers([]signal.ICEServer{
		{URLs: []string{"http://x", "stun:a:1", "turn:without-a-login:1"}},
		{URLs: slices.Repeat([]string{"turn:b:1?transport=tcp"}, 100), Username: "u", Credential: "c"},
	})
	if len(got) != maxOffered || got[0].Host != "a" || got[1].Host != "b" {
		t.Errorf("got %v", got)
	}
}
