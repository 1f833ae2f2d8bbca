// Package membership makes a removal last. A removed player still has the room's
// code, so the room moves to a new one.
//
// Each player keeps a record of the room's codes, of which member holds which,
// and of who was removed. Players send their records to each other, and believe
// only the leader's. So the leader picks the new code, and the host, who may be
// the one removed, never decides it. A member who was away holds a former code,
// and the link redirects it when it calls there. See docs/dev/removal.md.
package membership

import (
	"maps"
	"slices"

	"shoal/game/internal/wire"
	"shoal/net/invite"
	"shoal/net/link"
)

// A Tracker keeps one player's record during one visit to a room. It sends its
// own messages, and tells the link the room's codes.
type Tracker struct {
	self   link.ID
	link   link.Link
	record record
	left   []string // the codes that the room has left during this visit

	peers    map[link.ID]*record // the latest from each connected peer; nil until one comes
	leader   link.ID
	unmerged bool   // a record has come, or the leader has changed, since the last Step
	redirect string // where a member has said that the room is now
}

// New begins a visit to the room of a link, with what the player remembers of it, if anything.
func New(self link.ID, l link.Link, remembered wire.Membership) *Tracker {
	code, _ := invite.Parse(l.Code()) // A link's own code is always valid.
	t := &Tracker{self: self, link: l, peers: map[link.ID]*record{}}
	if !record(remembered).wellFormed() { // as in a file that was edited
		remembered.Codes = nil
	}
	t.record = record(remembered).skippedTo(code.Words()).withHolder(self)
	t.tellLink()
	return t
}

// Record returns the player's record. The Tracker never changes what it has returned.
func (t *Tracker) Record() wire.Membership { return wire.Membership(t.record) }

// Notice takes each of the link's events. It leaves packets to Hear.
func (t *Tracker) Notice(event link.Event) {
	switch e := event.(type) {
	case link.Arrived:
		t.peers[e.Peer] = nil
		t.send(e.Peer)
	case link.Departed: // It stays a member.
		delete(t.peers, e.Peer)
	case link.Redirected:
		t.redirected(e)
	}
}

// Hear takes a peer's record, for the next Step.
func (t *Tracker) Hear(peer link.ID, m *wire.Membership) {
	if _, connected := t.peers[peer]; connected && record(*m).wellFormed() {
		t.peers[peer], t.unmerged = (*record)(m), true
	}
}

// Step merges the records that have come, and reports whether the room has moved.
func (t *Tracker) Step(leader link.ID) (moved bool) {
	if !t.unmerged && leader == t.leader {
		return false
	}
	t.leader, t.unmerged = leader, false
	ours := t.record
	switch theirs := t.peers[leader]; {
	case theirs == nil || t.removed(leader):
		return t.adopt(ours)
	case ours.index(theirs.current()) > 0: // The leader has missed a move, and will be redirected.
		return t.adopt(ours)
	case theirs.holds(t.self, ours.current()): // So its record has every removal since our code.
		return t.adopt(ours.movedTo(theirs.current()).with(*theirs))
	default:
		return t.adopt(ours.skippedTo(theirs.current()).with(*theirs))
	}
}

// Remove removes another player and moves the room to a new code, unless that
// player was removed already. Only the leader may call it.
func (t *Tracker) Remove(player link.ID) (moved bool) {
	return !t.removed(player) && t.adopt(t.record.movedTo(invite.New("").Words()).with(record{Removed: []link.ID{player}}))
}

// adopt replaces the record, and reports whether its code is new.
func (t *Tracker) adopt(next record) (moved bool) {
	next = next.withHolder(t.self)
	for peer, theirs := range t.peers {
		if theirs != nil && theirs.current() == next.current() && !next.holds(peer, next.current()) {
			next = next.withHolder(peer)
		}
	}
	was := t.record.current()
	if t.record, moved = next, next.current() != was; moved {
		t.left = append(t.left, was)
		for _, peer := range slices.SortedFunc(maps.Keys(t.peers), link.ID.Compare) {
			t.send(peer)
		}
	}
	t.tellLink()
	return moved
}

func (t *Tracker) removed(id link.ID) bool { return slices.Contains(t.record.Removed, id) }

func (t *Tracker) send(peer link.ID) {
	if !t.removed(peer) {
		t.link.Send(peer, link.Reliable, wire.Append(nil, t.self, new(t.Record())))
	}
}

// tellLink has the link listen back to the oldest code that a member holds, since
// a removed player may have led that member on to any later one. It also listens
// at those left during this visit, where invited friends may yet call.
func (t *Tracker) tellLink() {
	codes := link.Codes{Current: t.record.current(), Members: t.record.members()}
	for _, c := range slices.Backward(t.record.Codes[1:]) {
		if len(codes.Former) > 0 || len(c.Holders) > 0 || slices.Contains(t.left, c.Words) {
			codes.Former = append(codes.Former, c.Words)
		}
	}
	t.link.SetCodes(codes)
}

// redirected takes a claim that the room has moved. It is believed if it comes
// from a member, or if this player knows of no other member.
func (t *Tracker) redirected(claim link.Redirected) {
	members := t.record.members()
	believed := slices.Contains(members, claim.By) || len(members) == 1 && !t.removed(claim.By)
	if believed && isWords(claim.Code) && t.record.index(claim.Code) < 0 {
		t.redirect = claim.Code
	}
}

// Redirect returns the code that the player should dial instead, with the room's server, or "".
func (t *Tracker) Redirect() string {
	if t.redirect == "" {
		return ""
	}
	here, _ := invite.Parse(t.link.Code())
	there, _ := invite.Parse(t.redirect)
	return there.At(here.Server()).String()
}
