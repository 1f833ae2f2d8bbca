package link

import "shoal/internal/lang"

// Codes says under which codes a room is found. A room moves to a new code when a
// player is removed. Each code is four words, and the room's server stays the same.
type Codes struct {
	Current string
	// Nobody is let in by a former code. One of Members who calls there is told
	// the current code, in secret, and anybody else that the room has moved.
	Former  []string
	Members []ID
}

// Redirected says that a player who holds this room's code claims that the room
// has moved to another. The Link does nothing about it.
type Redirected struct {
	By   ID
	Code string // four words
}

func (Redirected) event() {}

// Why a join fails after a removal.
var (
	ErrMoved   = lang.Errorf("that room has moved to a new code: ask a friend in it for the new one")
	ErrRemoved = lang.Errorf("you were removed from that room: open one of your own, or join another")
)
