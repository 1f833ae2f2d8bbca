package mesh

import (
	"crypto/ed25519"
	"slices"
	"strings"
	"testing"

	"shoal/internal/lang"
	"shoal/net/internal/signal"
	"shoal/net/link"
)

func TestAServersUnusableAndSurplusOffersAreLeftOut(t *testing.T) {
	got := environment{}.iceServers([]signal.ICEServer{
		{URLs: []string{"http://x", "stun:a:1", "turn:without-a-login:1"}},
		{URLs: slices.Repeat([]string{"turn:b:1?transport=tcp"}, 100), Username: "u", Credential: "c"},
	})
	if len(got) != maxOffered || got[0].String() != "stun:a:1" || got[1].String() != "turn:b:1?transport=tcp" {
		t.Errorf("got %v", got)
	}
}

func TestAMistypedServerIsExplainedInThePlayersLanguage(t *testing.T) {
	german, _ := lang.Find("de")
	german.Use()
	defer lang.Languages[0].Use()
	for address, want := range map[string]string{"127.0.0.1": "hat keinen Port", "ftp://127.0.0.1": "ws:// oder wss://", "turn:127.0.0.1": "Benutzer und Passwort"} {
		if err := chosenServer(address).Validate(); err == nil || !strings.Contains(lang.Explain(err), want) {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestSettingsNameAServerOrARelay(t *testing.T) {
	const relay = "TURN:ann:secret@127.0.0.1:3478"
	if got := chosenServer(" " + relay); got.Server != "" || !slices.Equal(got.ICE, []string{relay}) {
		t.Errorf("a relay was read as %+v", got)
	}
	_, key, _ := ed25519.GenerateKey(nil)
	c := Config{NoLAN: true, NoPublic: true}
	if _, err := c.Dial(t.Context(), link.Call{Key: key, Server: "turn:127.0.0.1"}); err == nil || !strings.Contains(err.Error(), "in Settings") {
		t.Errorf("a relay with no login gave %v", err)
	}
	room, err := c.Dial(t.Context(), link.Call{Key: key, Server: "127.0.0.1:1"})
	if err != nil {
		t.Fatal(err)
	}
	if _ = room.Close(); !strings.HasSuffix(room.Code(), "@127.0.0.1:1") {
		t.Errorf("the code is %s", room.Code())
	}
}
