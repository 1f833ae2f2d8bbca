package localstore

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const first = "shoal/player-1"

type memory map[string]string

func (m memory) Get(name string) (string, bool) { text, ok := m[name]; return text, ok }
func (m memory) Set(name, text string) error    { m[name] = text; return nil }
func (m memory) Remove(name string)             { delete(m, name) }
func (m memory) Names() []string                { return slices.Sorted(maps.Keys(m)) }

type full struct{ memory }

func (full) Set(string, string) error { return errors.New("QuotaExceededError") }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// released returns what release 721230b stored in a browser, and a second tab's player.
func released(t *testing.T) (storage memory) {
	text, err := os.ReadFile("../../game/internal/released/testdata/721230b/localStorage.json")
	must(t, err)
	must(t, json.Unmarshal(text, &storage))
	storage["shoal/player-2/identity.json"] = `{"seed": "of the second tab"}`
	storage["shoal/player-2/beat-9a90a4b5.json"] = `{"chart": "fixed by ear"}`
	return storage
}

func TestVersion1IsEncryptedWholeAndNothingStaysReadable(t *testing.T) {
	before, storage, secret := released(t), released(t), Secret{1}
	must(t, New(storage, first).Allow(secret))

	want := []string{first + "/encrypted-1", first + "/lease", "shoal/player-2/encrypted-1"}
	if !slices.Equal(storage.Names(), want) {
		t.Fatalf("the storage holds %q", storage.Names())
	}
	for name, text := range before {
		if got, _ := Unlock(storage, path.Dir(name), secret).Get(name); got != text && path.Base(name) != leaseName {
			t.Errorf("%s is now %q", name, got)
		}
	}
	var r record
	must(t, json.Unmarshal([]byte(storage[want[0]]), &r))
	for _, mark := range []string{"WLwYx1", "paprika", "Guppy", "settings.json"} {
		if strings.Contains(storage[want[0]]+string(r.Files), mark) {
			t.Errorf("%q can be read", mark)
		}
	}
}

func TestVersion1IsKeptUntilItsEncryptedCopyIsSaved(t *testing.T) {
	storage := released(t)
	e := New(full{storage}, first)
	must(t, e.Set(first+"/settings.json", "only in memory, for want of a secret"))
	if err := e.Allow(Secret{1}); err == nil || !maps.Equal(storage, released(t)) {
		t.Errorf("on a full disk it gave %v, and left %q", err, storage.Names())
	}
}

func TestEachFriendAtOneAddressUnlocksOnlyTheirOwnGuest(t *testing.T) {
	storage := memory{}
	friends := map[string]Secret{"at Ann's": {1}, "at Bob's": {2}}
	for name, secret := range friends {
		if Unlock(storage, first, secret) != nil {
			t.Fatal("a new friend's secret unlocked something")
		}
		e := New(storage, first)
		must(t, e.Allow(secret))
		must(t, e.Set("name", name))
	}
	for name, secret := range friends {
		if got, _ := Unlock(storage, first, secret).Get("name"); got != name {
			t.Errorf("%s the player is %q", name, got)
		}
	}
}

func TestAnyRoomThatThePlayerEnteredUnlocksThem(t *testing.T) {
	storage, monday, friday := memory{}, RoomSecret([32]byte{1}), RoomSecret([32]byte{2})
	e := New(storage, first)
	must(t, errors.Join(e.Set("name", "Cat"), e.Allow(monday), e.Allow(friday), e.Allow(monday)))
	for _, secret := range []Secret{monday, friday} {
		again := Unlock(storage, first, secret)
		if name, _ := again.Get("name"); name != "Cat" || len(again.keys) != 2 {
			t.Errorf("the player is %q, with %d keys", name, len(again.keys))
		}
	}
}

func TestAnItemThatCannotBeReadIsLeftAlone(t *testing.T) {
	for _, text := range []string{"", "{", `{"version":3,"keys":["AA=="]}`, `{"version":2,"keys":["AA=="]}`} {
		storage := memory{first + "/encrypted-1": text}
		if Unlock(storage, first, Secret{}) != nil {
			t.Errorf("%q opened", text)
		}
		if must(t, New(storage, first).Allow(Secret{})); storage[first+"/encrypted-1"] != text {
			t.Errorf("%q was overwritten", text)
		}
	}
}

func TestAGuestsSecretNeedsTheFriendTheSaltAndTonightsCode(t *testing.T) {
	ann, bob := ed25519.NewKeyFromSeed(make([]byte, 32)), ed25519.NewKeyFromSeed([]byte(strings.Repeat("b", 32)))
	tonight, lastWeek := [32]byte{1}, [32]byte{2}
	ask := func(friend ed25519.PrivateKey, salt string, room [32]byte) Secret {
		secret, ok := OpenGuestSecret(GuestSecret(friend, salt, room), salt, room)
		if !ok {
			t.Fatal("a guest with the code cannot read the answer")
		}
		return secret
	}
	mine := ask(ann, "mine", tonight)
	if mine != ask(ann, "mine", lastWeek) || mine == ask(bob, "mine", tonight) || mine == ask(ann, "another guest's", tonight) {
		t.Error("the secret must depend on the friend and the guest, and not on the room")
	}
	if _, ok := OpenGuestSecret(GuestSecret(ann, "mine", tonight), "mine", lastWeek); ok {
		t.Error("an old code reads tonight's answer")
	}
	// What is stored depends on this never changing.
	if got := base64.StdEncoding.EncodeToString(mine[:]); got != "2rB84YWXR2aXdKWO6trLl4JwfvcqsUGbkh+2immbB/o=" {
		t.Errorf("the secret is now %s", got)
	}
}

func TestAnItemOfVersion2AlwaysOpens(t *testing.T) {
	storage := memory{first + "/encrypted-1": `{"version":2,"keys":["BEx1uhPAPNpQlZKFw48HV/02ObzD9cOKwoLVUlP2QHjRwveXOfC2VQmMayHnDginu8ktkZ1m7Fw/+FNZHZZnsQIlfwdssAuJ"],"files":"eAUbpGz5xh+9cOJSt3Y2xAOp11iDZ7SJqzbdNFk3D1xDgoII1M2hOrRncebjbvME9ZfvAG1y"}`}
	if name, _ := Unlock(storage, first, RoomSecret([32]byte{7})).Get("name"); name != "Cat" {
		t.Errorf("the player is %q", name)
	}
}
