package web

import (
	"crypto/ed25519"
	"encoding/base64"
	"net/http"
	"sync"

	"shoal/internal/localstore"
	"shoal/internal/site"
	"shoal/net/invite"
	"shoal/net/link"
)

// storageKeys serves a page, and with its site.json the secret that unlocks what
// a guest's browser has stored at this address. See package localstore.
type storageKeys struct {
	page     http.Handler
	identity ed25519.PrivateKey
	room     link.Link

	mu sync.Mutex
	// The keys of the codes that guests have come by, since a sleeping phone may miss a change of code.
	roomKeys map[string][32]byte
}

func (s *storageKeys) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if salt := r.URL.Query().Get("salt"); salt != "" && r.URL.Path == "/"+site.OptionsFile {
		s.answer(w.Header(), salt)
	}
	s.page.ServeHTTP(w, r)
}

func (s *storageKeys) answer(header http.Header, salt string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current := s.room.Code()
	if _, known := s.roomKeys[current]; !known {
		if code, err := invite.Parse(current); err == nil {
			_, s.roomKeys[current] = code.Keys()
		}
	}
	for _, key := range s.roomKeys {
		header.Add(localstore.KeyHeader, base64.StdEncoding.EncodeToString(localstore.GuestSecret(s.identity, salt, key)))
	}
}
