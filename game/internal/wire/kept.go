package wire

import (
	"cmp"
	"math"
	"slices"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// Kept is what a room remembers from one evening to the next. Every player
// stores a copy, and copies unite, so it does not matter who comes first.
type Kept struct {
	Name  string // empty for a room that is not kept
	Wins  []Win  // oldest first
	Bests []Best // for the days' songs, the latest first
	// RulesSet is when the rules were last changed, in Unix seconds by the clock of
	// whoever did it, and in any case later than the change before.
	RulesSet int64
}

// A Win is one match that was won in a room.
type Win struct {
	Number uint32 // above that of every win known at the time
	Lot    uint32 // the ID of its last round, which tells it from another evening's win of that number
	Player link.ID
	Name   string
	Look   pond.Look
}

// Limits on a kept room.
const (
	MaxRoomName = 24
	MaxWins     = 100 // the latest
	maxUnixTime = 1 << 40
)

func (w Win) compare(x Win) int {
	return cmp.Or(cmp.Compare(w.Number, x.Number), cmp.Compare(w.Lot, x.Lot))
}

// Unite returns the wins of both, in a new slice if there is any news.
func Unite(ours, theirs []Win) (all []Win, news bool) {
	all = slices.Concat(ours, theirs)
	slices.SortStableFunc(all, Win.compare)
	all = slices.CompactFunc(all, func(w, x Win) bool { return w.compare(x) == 0 })
	if all = all[max(0, len(all)-MaxWins):]; slices.Equal(all, ours) {
		return ours, false
	}
	return all, true
}

// Keep tells a host what the sender remembers of the room. From the leader it
// also names the room, and gives one that had no name its rules. From anyone,
// rules that were set later replace the room's.
type Keep struct {
	Kept
	Rules Rules
}

// Learn adds what a kept room says of itself, with the rules that it has now.
func (k *Keep) Learn(room Kept, rules Rules) {
	if k.Name = room.Name; room.RulesSet >= k.RulesSet {
		k.Rules, k.RulesSet = rules, room.RulesSet
	}
	k.Wins, _ = Unite(k.Wins, room.Wins)
	k.Bests, _ = UniteBests(room.Bests, k.Bests)
}

func (k *Keep) code(c *coder) {
	k.Kept.code(c)
	k.Rules.code(c)
}

func (k *Kept) code(c *coder) {
	c.text(&k.Name, MaxRoomName)
	list(c, &k.Wins, MaxWins, (*Win).code)
	list(c, &k.Bests, maxBests, (*Best).code)
	count(c, &k.RulesSet, maxUnixTime)
}

func (w *Win) code(c *coder) {
	count(c, &w.Number, math.MaxInt32)
	count(c, &w.Lot, math.MaxUint32)
	c.id(&w.Player)
	c.text(&w.Name, MaxName)
	c.look(&w.Look)
}
