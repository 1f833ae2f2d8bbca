package link

import (
	"context"
	"crypto/ed25519"

	"shoal/internal/lang"
)

// A Dial opens or joins a room. Opening returns at once. Joining returns when
// the first peer has arrived, or within 15 seconds with the reason why none
// did. The context bounds the call, not the Link that it returns.
type Dial func(context.Context, Call) (Link, error)

// A Call says which room to dial, and as whom.
type Call struct {
	Code     string // as typed; empty opens a new room
	Name     string // the player's, for the leader of a locked room
	Key      ed25519.PrivateKey
	Server   string      // from the player's settings: a shoal serve, or a turn: URL; may be empty
	Progress func(Stage) // may be nil; must not block
	// Reopen opens the room of that Code, after a short look, if nobody is in it.
	// Players who do so at the same time meet soon after.
	Reopen bool
}

// A Stage is how far a join has come.
type Stage uint8

// The stages, in order.
const (
	Looking Stage = iota
	Found
	Connecting
)

// Why a join fails. Each names the cause and the next step, for a player to read.
var (
	ErrNoNetwork = lang.Errorf("there is no network: check the Wi-Fi or the cable, then try again")
	ErrNoRoom    = lang.Errorf("nobody answers to that code: check the words, and that your friend's room is still open")
	ErrNoRoute   = lang.Errorf("found the room, but no route to it: try another network, or have someone run shoal serve")
	ErrFull      = lang.Errorf("that room is full: try again when somebody has left")
	ErrLocked    = lang.Errorf("that room is locked: its leader has been told, and can let you in")
)

// A VersionError says that the room speaks another protocol.
type VersionError struct{ Ours, Theirs int }

func (e VersionError) Error() string { return e.message().String() }

// Local implements lang.Error.
func (e VersionError) Local() string { return e.message().Local() }

func (e VersionError) message() lang.Message {
	if e.Theirs > e.Ours {
		return lang.M("that room runs a newer Shoal (protocol %d, yours is %d): you must update, and meanwhile your friend's link works in a browser", e.Theirs, e.Ours)
	}
	return lang.M("that room runs an older Shoal (protocol %d, yours is %d): your friend must update, and meanwhile their link works in a browser", e.Theirs, e.Ours)
}
