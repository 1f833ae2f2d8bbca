package wire

import (
	"cmp"
	"fmt"
	"math"

	"shoal/game/internal/pond"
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

// An EntryID names a place in the song queue. Whoever adds the song draws it at random.
type EntryID uint64

// Rules are the leader's switches.
type Rules struct {
	Locked   bool
	NoHunger bool // in free swim
	PlayOn   bool // the queue plays on through free swim

	Match int  // how many songs make a match; zero is no match
	Mix   bool // its songs are played in different modes

	Mode     pond.Mode  // for the next Start; see NextMode
	Skill    pond.Skill // the wild koi's
	NoTwists bool
	Minute   bool // a scored round plays only the song's best minute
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

	Emotes = iota // how many have a key

	// Here asks every screen to point out the player's fish.
	Here Emote = Emotes + 1
)

// WildKoi is how many wild koi there can be.
const WildKoi = pond.Company - 1

// WildID returns the ID of a wild koi, numbered from 1. No key hashes to it.
func WildID(n uint8) link.ID { return link.ID{len(link.ID{}) - 1: n} }

// Wild returns the number of the wild koi that has that ID, or zero.
func Wild(id link.ID) uint8 {
	if n := id[len(id)-1]; n <= WildKoi && id == WildID(n) {
		return n
	}
	return 0
}

func (t *Term) code(c *coder) {
	// The lowest bit says that the host is not the sender, and follows.
	packed := uint64(t.Number) << 1
	if t.Host != c.sender {
		packed |= 1
	}
	count(c, &packed, math.MaxUint32)
	if c.reading {
		*t = Term{uint32(packed >> 1), c.sender}
	}
	if packed&1 != 0 {
		c.id(&t.Host)
	}
}

func (n *Name) code(c *coder) {
	n.Term.code(c)
	count(c, &n.Serial, math.MaxUint32)
}

func (id *EntryID) code(c *coder) { count(c, id, math.MaxUint64) }

func (r *Rules) code(c *coder) {
	c.flags(&r.Locked, &r.NoHunger, &r.PlayOn)
	count(c, &r.Match, MaxMatch)
	c.flags(&r.Mix)
	count(c, &r.Mode, pond.Modes-1)
	count(c, &r.Skill, pond.Skills-1)
	c.flags(&r.NoTwists, &r.Minute)
}

func codeID(id *link.ID, c *coder) { c.id(id) }

func (c *coder) look(l *pond.Look) {
	count(c, &l.Pattern, pond.AllPatterns-1)
	count(c, &l.Main, pond.Colours-1)
	count(c, &l.Accent, pond.Colours-1)
	count(c, &l.Seed, math.MaxUint8)
	c.flags(&l.Chosen)
}
