package pipe

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"

	"shoal/net/internal/iceurl"
)

// A Server is a STUN or TURN server that Pion will accept.
type Server struct{ uri stun.URI }

// NewServer checks a URL as RFC 7064 and RFC 7065 write it, and its credentials.
func NewServer(url, username, password string) (Server, error) {
	uri, err := iceurl.Parse(url)
	if err != nil {
		return Server{}, err
	}
	uri.Username, uri.Password = username, password
	s := Server{*uri}
	if s.Relays() && (username == "" || password == "") {
		return Server{}, errors.New("needs a user and a password")
	}
	return s, nil
}

// ParseServer reads a URL as a player gives it, with any credentials inside:
// turn:USER:PASSWORD@host:port. USER may itself hold colons, as expiring ones do.
func ParseServer(text string) (Server, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), ":")
	credentials, address := cutLast(strings.TrimPrefix(rest, "//"), "@")
	username, password := cutLast(credentials, ":")
	s, err := NewServer(scheme+":"+address, username, password)
	if err != nil {
		_, shown := cutLast(text, "@")
		return s, fmt.Errorf("the ICE server %.80q %w: write it like stun:example.org:3478 or turn:USER:PASSWORD@example.org:3478", shown, err)
	}
	return s, nil
}

// cutLast cuts s at its last sep. If there is none, all of s comes after.
func cutLast(s, sep string) (before, after string) {
	i := strings.LastIndex(s, sep)
	if i < 0 {
		return "", s
	}
	return s[:i], s[i+len(sep):]
}

// Relays reports whether s is a TURN server.
func (s Server) Relays() bool {
	return s.uri.Scheme == stun.SchemeTypeTURN || s.uri.Scheme == stun.SchemeTypeTURNS
}

// String returns the URL, without credentials.
func (s Server) String() string { return s.uri.String() }

func (s Server) forPion() webrtc.ICEServer {
	return webrtc.ICEServer{URLs: []string{s.String()}, Username: s.uri.Username, Credential: s.uri.Password}
}
