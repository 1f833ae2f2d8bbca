// Package iceurl reads the address of a STUN or TURN server that a player or a
// server has given, and that Pion's own parser cannot safely be handed.
package iceurl

import (
	"errors"
	"strings"

	"github.com/pion/stun/v4"
)

var errUnreadable = errors.New("cannot be read")

// Parse reads a URL as RFC 7064 and RFC 7065 write it.
func Parse(url string) (*stun.URI, error) {
	// stun.ParseURI mends a missing port by appending one and calling itself.
	// With anything else behind an IPv6 address's bracket, that never ends.
	if _, rest, _ := strings.Cut(url, "]"); rest != "" && rest[0] != ':' && rest[0] != '?' {
		return nil, errUnreadable
	}
	uri, err := stun.ParseURI(url)
	if err != nil || uri.Port < 1 || uri.Port > 65535 {
		return nil, errUnreadable
	}
	return uri, nil
}
