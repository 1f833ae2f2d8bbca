package wire

import (
	"cmp"
	"fmt"
	"time"

	"shoal/net/link"
)

// A Term is one spell of hosting. The zero Term is none.
type Term struct {
	Number uint32
	Host   link.ID
}

// Compare orders terms by number, then by host.
func (t Term) Compare(u Term) int {
	return cmp.Or(cmp.Compare(t.Number, u.Number), t.Host.Compare(u.Host))
}

// A Name names a pellet or a body. No two hosts share a term, so no name is
// used twice in a room.
type Name struct {
	Term   Term
	Serial uint32
}

func (n Name) String() string { return fmt.Sprintf("%d.%s.%d", n.Term.Number, n.Term.Host, n.Serial) }

// A Track names a song without holding it: a built-in one by its name, and a
// player's by its hash.
type Track struct {
	Builtin string
	Hash    [32]byte
	Size    int
	Title   string
	Length  time.Duration
}

// An EntryID names a place in the song queue. Whoever adds the song draws it at random.
type EntryID uint64

// Rules are the leader's switches.
type Rules struct {
	Locked   bool
	NoHunger bool // in free swim
	PlayOn   bool // the queue plays on through free swim
}

// An Emote is a feeling, on the number key of its value. Zero is none.
type Emote uint8

// The emotes.
const (
	Heart Emote = iota + 1
	Laugh
	Wow
	Sad
	Note
	Star

	Emotes = iota // how many there are
)
