package wire

import (
	"math/rand/v2"
	"slices"

	"shoal/net/link"
)

// A Queue is the room's songs to come. It remembers what has left it, so that
// uniting two queues does not bring back a song that was played or removed.
type Queue struct {
	Entries []Entry
	Gone    []EntryID // oldest first

	Orphaned  []EntryID // those of Gone that were handed back to their owners
	LastOwner link.ID   // of the song that is on, or was on last; zero if nobody chose it
}

// An Entry is one song in the queue.
type Entry struct {
	ID    EntryID
	Owner link.ID
	Track Track
}

// MaxQueue is the most songs in a queue.
const MaxQueue = 50

const maxGone = 4 * MaxQueue

// Clone returns a copy that can be changed freely.
func (q *Queue) Clone() Queue {
	return Queue{slices.Clone(q.Entries), slices.Clone(q.Gone), slices.Clone(q.Orphaned), q.LastOwner}
}

// Index returns an entry's place in the queue, or -1.
func (q *Queue) Index(id EntryID) int {
	return slices.IndexFunc(q.Entries, func(e Entry) bool { return e.ID == id })
}

// Knows reports whether the entry is in the queue, or has been.
func (q *Queue) Knows(id EntryID) bool { return q.Index(id) >= 0 || slices.Contains(q.Gone, id) }

// Add queues an entry that is new, if there is room. Owners take turns: a
// player's nth song goes ahead of everybody's (n+1)th. The next song stays next,
// since the room is getting ready for it.
func (q *Queue) Add(e Entry) {
	if len(q.Entries) >= MaxQueue || q.Knows(e.ID) {
		return
	}
	ahead := map[link.ID]int{q.LastOwner: 1} // how many songs each owner has before this place
	place := len(q.Entries)
	for i, other := range q.Entries {
		switch {
		case other.Owner == e.Owner:
			place = len(q.Entries) // an owner's songs keep their order
		case i > 0 && i < place && ahead[other.Owner] > ahead[e.Owner]:
			place = i
		}
		ahead[other.Owner]++
	}
	q.Entries = slices.Insert(q.Entries, place, e)
}

// Owned returns how many of the songs are that player's.
func (q *Queue) Owned(owner link.ID) (n int) {
	for _, e := range q.Entries {
		if e.Owner == owner {
			n++
		}
	}
	return n
}

// Surplus returns the place of the song that would give way in a full queue to
// one of that player's: the last of whoever has most. It is -1 if the player
// has a fair share already.
func (q *Queue) Surplus(player link.ID) int {
	place, most := -1, q.Owned(player)+1
	for i, e := range slices.Backward(q.Entries) {
		if n := q.Owned(e.Owner); n > most {
			place, most = i, n
		}
	}
	return place
}

// Shuffle puts the songs in a random order, in which owners still take turns.
func (q *Queue) Shuffle(r *rand.Rand) {
	r.Shuffle(len(q.Entries), func(i, j int) { q.Entries[i], q.Entries[j] = q.Entries[j], q.Entries[i] })
	owned, nth := map[link.ID]int{}, map[EntryID]int{}
	for _, e := range q.Entries {
		nth[e.ID] = owned[e.Owner]
		owned[e.Owner]++
	}
	slices.SortStableFunc(q.Entries, func(a, b Entry) int { return nth[a.ID] - nth[b.ID] })
}

// Remove takes an entry out for good.
func (q *Queue) Remove(id EntryID) {
	if i := q.Index(id); i >= 0 {
		q.Entries = slices.Delete(q.Entries, i, i+1)
	}
	q.Gone = remember(q.Gone, id, maxGone)
}

// Orphan is Remove for a song that its owner is to offer again: one that nobody
// else had when its owner left, or that gave way in a full queue.
func (q *Queue) Orphan(id EntryID) {
	q.Remove(id)
	q.Orphaned = remember(q.Orphaned, id, MaxQueue)
}

// remember adds an id to the most recent ones.
func remember(ids []EntryID, id EntryID, most int) []EntryID {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids[max(0, len(ids)+1-most):], id)
}

// Unite adds the other queue's songs to its own, without those that either has seen go.
func (q *Queue) Unite(other Queue) {
	for _, id := range other.Gone {
		q.Remove(id)
	}
	for _, id := range other.Orphaned {
		q.Orphan(id)
	}
	for _, e := range other.Entries {
		q.Add(e)
	}
}

func (q *Queue) code(c *coder) {
	list(c, &q.Entries, MaxQueue, (*Entry).code)
	list(c, &q.Gone, maxGone, (*EntryID).code)
	list(c, &q.Orphaned, MaxQueue, (*EntryID).code)
	c.id(&q.LastOwner)
}

func (e *Entry) code(c *coder) {
	e.ID.code(c)
	c.id(&e.Owner)
	e.Track.code(c)
}
