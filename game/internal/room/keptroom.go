package room

import (
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A keptRoom brings to a room what this player wants of it: the rules that they
// lead by and, for a kept room, all that they remember of it.
type keptRoom struct {
	self   link.ID
	now    *moment
	state  *wire.RoomState
	post   *post
	prefer func(*wire.Rules) // may be nil

	memory wire.Keep
	told   time.Time
	leads  bool
}

func (k *keptRoom) recall(memory wire.Keep) { k.memory = memory }

// setRules asks the host to change the rules, and says when, so that kept copies can tell whose are the latest.
func (k *keptRoom) setRules(rules wire.Rules) {
	k.post.order(wire.Order{Verb: wire.SetRules, Rules: rules, At: k.now.At.Unix()})
}

// name asks the host to keep the room under that name.
func (k *keptRoom) name(name string) {
	k.post.tellHost(&wire.Keep{Kept: wire.Kept{Name: wire.Clean(name, wire.MaxRoomName)}, Rules: k.state.Rules})
}

// addBests takes scores for the days' songs that the room may not know.
func (k *keptRoom) addBests(bests []wire.Best) {
	k.memory.Bests, _ = wire.UniteBests(k.memory.Bests, bests)
}

// follow acts on a new room state.
func (k *keptRoom) follow() {
	c := k.state
	if c.Kept.Name != "" {
		k.memory.Learn(c.Kept, c.Rules)
	}
	leads := c.Leader() == k.self
	if leads && !k.leads && k.prefer != nil {
		rules := c.Rules
		k.prefer(&k.memory.Rules)
		if k.prefer(&rules); rules != c.Rules {
			k.setRules(rules)
		}
	}
	k.leads = leads
}

// step reminds the host of whatever the room state lacks.
func (k *keptRoom) step() {
	const every = time.Second
	if k.memory.Name == "" || k.state.Seat(k.self) < 0 || k.now.At.Sub(k.told) < every {
		return
	}
	k.told = k.now.At
	_, newWins := wire.Unite(k.state.Kept.Wins, k.memory.Wins)
	_, newBests := wire.UniteBests(k.state.Kept.Bests, k.memory.Bests)
	if newWins || newBests || k.state.Kept.Name == "" || k.memory.RulesSet > k.state.Kept.RulesSet {
		k.post.tellHost(&k.memory)
	}
}
