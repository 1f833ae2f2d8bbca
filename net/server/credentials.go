package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"net/netip"
	"strings"

	"shoal/net/internal/signal"
)

// A secret is made afresh each time that the server starts. With it the server
// recognises its own TURN credentials, and so stores none.
type secret [32]byte

func (s *secret) mac(message string) string {
	mac := hmac.New(sha256.New, s[:])
	mac.Write([]byte(message))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:18])
}

// A roomID stands for a topic. It is also the TURN username, which crosses the
// network in the clear, so it says nothing of the topic.
type roomID string

func (s *secret) roomOf(topic []byte) roomID { return roomID(s.mac("room " + string(topic))) }

// addressOf gives nobody another's address without that client's secret.
func (s *secret) addressOf(room roomID, clientSecret string) signal.Address {
	half := len(signal.Address{}) / 2
	return signal.Address([]byte(s.mac("server " + string(room))[:half] + s.mac("client " + clientSecret)[:half]))
}

// A user is one client in one room.
type user struct {
	room   roomID
	client netip.Prefix
}

// password depends on the client's address, so it is wrong from any other.
func (s *secret) password(u user) string { return s.mac("password " + u.String()) }

func (u user) String() string { return u.client.String() + " " + string(u.room) }

func parseUser(text string) (u user, ok bool) {
	address, room, _ := strings.Cut(text, " ")
	client, err := netip.ParsePrefix(address)
	return user{roomID(room), client}, err == nil
}
