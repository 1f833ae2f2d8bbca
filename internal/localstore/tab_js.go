package localstore

import (
	"encoding/base64"
	"encoding/json"
	"path"
	"strings"
	"sync"
	"syscall/js"

	"shoal/internal/browser"
	"shoal/internal/lang"
	"shoal/net/invite"
)

// A Tab holds the files of the player that the loader has leased to this tab.
type Tab struct {
	Items
	Player string // the folder of the files' names

	encrypted *Encrypted // nil over HTTPS
	salt      string
	answers   []string // from KeyHeader; none unless a friend's game serves the page
}

// ThisTab opens the tab's files, once. It waits for a room's key, so an event's handler must not be the first to call it.
var ThisTab = sync.OnceValues(func() (*Tab, error) {
	storage := browser.Loader().Get("storage")
	if storage.IsNull() {
		return nil, lang.Errorf("the browser lets this page store nothing")
	}
	t := &Tab{Items: Local{}, Player: storage.Get("player").String()}
	if js.Global().Get("location").Get("protocol").String() == "https:" {
		return t, nil
	}
	t.salt, t.answers = storage.Get("salt").String(), strings.Fields(strings.ReplaceAll(storage.Get("answers").String(), ",", " "))
	address := browser.Loader().Get("address")
	codes := []string{address.Get("storageCode").String(), address.Get("code").String()}
	for _, code := range codes {
		if secret, ok := t.secretFor(code); ok {
			if t.encrypted = Unlock(Local{}, t.Player, secret); t.encrypted != nil {
				t.Items = t.encrypted
				return t, t.Enter(code)
			}
		}
	}
	t.encrypted = New(Local{}, t.Player)
	t.Items = t.encrypted
	return t, t.Enter(codes[1])
})

// Enter lets the files be unlocked with a room's code, if that leads to a secret.
func (t *Tab) Enter(code string) error {
	if t.encrypted == nil {
		return nil
	}
	secret, ok := t.secretFor(code)
	if !ok {
		return nil
	}
	first := !t.encrypted.Saved()
	if err := t.encrypted.Allow(secret); err != nil {
		return err
	}
	browser.Loader().Get("address").Call("rememberForStorage", code)
	if first && len(t.answers) == 0 {
		go t.allowKeptRooms()
	}
	return nil
}

// allowKeptRooms lets the link of any room that version 1 kept lead back to its player.
func (t *Tab) allowKeptRooms() {
	var settings struct{ Rooms []struct{ Code string } }
	text, _ := t.Get(path.Join(t.Player, "settings.json"))
	_ = json.Unmarshal([]byte(text), &settings) // Missing or damaged settings have no rooms.
	for _, room := range settings.Rooms {
		if secret, ok := t.secretFor(room.Code); ok {
			_ = t.encrypted.Allow(secret) // The profile reports a full disk at its own next save.
		}
	}
}

func (t *Tab) secretFor(text string) (Secret, bool) {
	code, err := invite.Parse(text)
	if err != nil {
		return Secret{}, false
	}
	_, roomKey := code.Keys()
	if len(t.answers) == 0 {
		return RoomSecret(roomKey), true
	}
	for _, text := range t.answers {
		answer, _ := base64.StdEncoding.DecodeString(text) // What is not base64 does not open.
		if secret, ok := OpenGuestSecret(answer, t.salt, roomKey); ok {
			return secret, true
		}
	}
	return Secret{}, false
}
