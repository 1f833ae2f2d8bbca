package pipe

import (
	"cmp"
	"net"
	"net/url"
	"strconv"
	"strings"

	"shoal/internal/lang"
)

var errUnreadable = lang.Errorf("cannot be read")

var defaultPorts = map[string]string{"stun": "3478", "turn": "3478", "stuns": "5349", "turns": "5349"}

// A Server is a STUN or TURN server that WebRTC will accept.
type Server struct {
	scheme, address    string
	tcp                bool
	username, password string
}

// Relays reports whether s is a TURN server.
func (s Server) Relays() bool { return strings.HasPrefix(s.scheme, "turn") }

// String returns the URL, with no credentials and nothing left to a default.
func (s Server) String() string {
	switch text := s.scheme + ":" + s.address; {
	case !s.Relays():
		return text
	case s.tcp:
		return text + "?transport=tcp"
	default:
		return text + "?transport=udp"
	}
}

// NewServer checks a URL as RFC 7064 and RFC 7065 write it, and its credentials. Pion's
// parser would bring TLS into the page, and never returns from some mistyped addresses.
func NewServer(text, username, password string) (Server, error) {
	u, err := url.Parse(strings.Replace(text, ":", "://", 1))
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" || u.User != nil || u.Path != "" {
		return Server{}, errUnreadable
	}
	port := cmp.Or(u.Port(), defaultPorts[u.Scheme])
	s := Server{u.Scheme, net.JoinHostPort(u.Hostname(), port), strings.HasSuffix(u.Scheme, "s"), username, password}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || !strings.HasPrefix(s.address, u.Host) {
		return Server{}, errUnreadable
	}
	if s.Relays() && (u.RawQuery == "transport=udp" || u.RawQuery == "transport=tcp") {
		s.tcp = u.RawQuery == "transport=tcp"
	} else if u.RawQuery != "" {
		return Server{}, errUnreadable
	}
	if s.Relays() && (username == "" || password == "") {
		return Server{}, lang.Errorf("needs a user and a password")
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
		return s, lang.Errorf("the ICE server %.80q %w: write it like stun:example.org:3478 or turn:USER:PASSWORD@example.org:3478", shown, err)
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
