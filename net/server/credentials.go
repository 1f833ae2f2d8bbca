package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
)

const realm = "shoal"

// A mint issues TURN credentials and knows its own, without storing any. A
// username is an expiry and the client to charge, and its password is their MAC.
type mint struct{ secret [32]byte }

func (m *mint) issue(client netip.Prefix, expires time.Time) (username, password string) {
	username = fmt.Sprintf("%d:%s", expires.Unix(), client)
	return username, m.password(username)
}

func (m *mint) password(username string) string {
	mac := hmac.New(sha256.New, m.secret[:])
	mac.Write([]byte(username))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// check returns the client that a request claims to be, and the key that it must
// be signed with. Expired credentials open no allocation, but still keep up the
// ones that they opened: WebRTC cannot swap them in the middle of a game.
func (m *mint) check(request *turn.RequestAttributes, now time.Time) (client string, key []byte, ok bool) {
	expiry, client, _ := strings.Cut(request.Username, ":")
	expires, err := strconv.ParseInt(expiry, 10, 64)
	if err != nil || request.Method == stun.MethodAllocate && now.Unix() >= expires {
		return "", nil, false
	}
	return client, turn.GenerateAuthKey(request.Username, realm, m.password(request.Username)), true
}
