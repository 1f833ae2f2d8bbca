package host

import (
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
)

// Next returns the song that the next round will play. That is the first of: live music while
// somebody listens along, more of a long song that is playing on, the head of the queue, and a built-in song.
func Next(c *wire.RoomState) wire.Track {
	switch {
	case c.Listener != link.ID{}:
		return wire.LiveTrack
	case playsOnLong(c):
		return c.Round.Track
	case len(c.Queue.Entries) > 0:
		return c.Queue.Entries[0].Track
	}
	return nextBuiltin(c)
}

func playsOnLong(c *wire.RoomState) bool {
	return c.Round.ID != 0 && !c.Round.Mode.Scored() && c.Round.Track.Long()
}

// takeNext takes the next song off the queue, at that room time. A scored round
// takes only a part of a long song, and the rest waits for its owner's next turn.
func takeNext(c *wire.RoomState, scored bool, now time.Duration) wire.Track {
	const leastPart = time.Minute
	q, track := &c.Queue, Next(c)
	var rest wire.EntryID
	switch {
	case track.Live() && c.Listener != link.ID{}:
	case playsOnLong(c):
		track, rest = track.After(max(0, min(c.Round.Position(now), track.Length-leastPart))), wire.EntryID(c.Round.ID)
	case len(q.Entries) > 0:
		head := q.Entries[0]
		q.Remove(head.ID)
		q.LastOwner, rest = head.Owner, head.ID+1 // two hosts of a split room give the rest one id
	default:
		q.LastOwner = link.ID{}
	}
	notePlayed(&c.Builtin, track)
	if !scored {
		return track
	}
	part := track.Part()
	if part.Rest > 0 {
		q.Add(wire.Entry{ID: rest, Owner: q.LastOwner, Track: part.After(part.Length)})
	}
	return part
}

// enqueue adds a player's song. In a full queue it takes the place of one whose
// owner has more than a share. The day's song goes first, if the leader adds it.
func enqueue(c *wire.RoomState, owner link.ID, m *wire.Enqueue) {
	q := &c.Queue
	if q.Knows(m.ID) {
		return
	}
	if len(q.Entries) == wire.MaxQueue {
		if i := q.Surplus(owner); i >= 0 {
			q.Orphan(q.Entries[i].ID)
		}
	}
	q.Add(wire.Entry{ID: m.ID, Owner: owner, Track: m.Track})
	if i := q.Index(m.ID); i > 0 && owner == c.Leader() && m.Track.Daily() {
		move(q.Entries, i, 0)
	}
}

// revise gives a song new details, wherever its owner has put it.
func revise(c *wire.RoomState, owner link.ID, m *wire.Revise) {
	if c.Queue.LastOwner == owner && c.Round.Track.Hash == m.Song {
		c.Round.Track.Details = m.Details
	}
	for i := range c.Queue.Entries {
		if e := &c.Queue.Entries[i]; e.Owner == owner && e.Track.Hash == m.Song {
			e.Track.Details = m.Details
		}
	}
}

// SkipVotes returns how many guests vote to skip that round, and how many it
// takes: more than half of those who are here.
func SkipVotes(guests []Guest, round wire.RoundID) (votes, needed int) {
	voters := 0
	for _, g := range guests {
		if g.Absent {
			continue
		}
		if voters++; round != 0 && g.Status.Skip == round {
			votes++
		}
	}
	return votes, voters/2 + 1
}

// votedOff reports whether the room has had enough of the song that is on, and
// if so takes the rest of a long one off the queue.
func votedOff(c *wire.RoomState, guests []Guest) bool {
	if votes, needed := SkipVotes(guests, c.Round.ID); votes < needed {
		return false
	}
	part := c.Round.Track
	isRest := func(e wire.Entry) bool { return part.Long() && e.Track.Hash == part.Hash && e.Track.From > part.From }
	if i := slices.IndexFunc(c.Queue.Entries, isRest); i >= 0 {
		c.Queue.Remove(c.Queue.Entries[i].ID)
	}
	return true
}
