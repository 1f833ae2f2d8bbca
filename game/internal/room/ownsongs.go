package room

import (
	"math/rand/v2"
	"path"
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
)

// ownSongs gets this player's songs into the room's queue, and keeps them there.
// It asks again at each room state for whatever that lacks, so a lost request or a
// change of host loses nothing.
type ownSongs struct {
	self    link.ID
	rand    *rand.Rand
	state   *wire.RoomState
	post    *post
	news    *news
	jukebox *jukebox.Jukebox

	offered []wire.Enqueue // those that the room state does not show

	wantsToday bool // today's song is to be queued on gaining the lead, until it has been played
	leads      bool
}

func (o *ownSongs) bring(i intent.Bring) {
	source := jukebox.File(i.Path)
	if i.FS != nil {
		source = jukebox.Source{Name: path.Base(i.Path), FS: i.FS, Path: i.Path}
	}
	o.jukebox.Bring(source)
}

func (o *ownSongs) addBuiltin(name string) {
	if track, ok := host.BuiltinTrack(name); ok {
		o.add(track)
	}
}

func (o *ownSongs) addComposed(style int) {
	o.addBuiltin(sound.SeedName(sound.SeedInStyle(o.rand.Uint32(), style)))
}

func (o *ownSongs) wantToday() { o.wantsToday, o.leads = true, false }

// offerToday queues the day's song if the player has just gained the lead, and asked for that.
func (o *ownSongs) offerToday(now time.Time) {
	if o.wantsToday = o.wantsToday && !o.state.Round.Track.Daily(); !o.wantsToday {
		return
	}
	leads := o.state.Leader() == o.self
	queued := slices.ContainsFunc(o.state.Queue.Entries, func(e wire.Entry) bool { return e.Track.Daily() })
	if leads && !o.leads && !queued {
		o.addBuiltin(sound.DayName(now))
	}
	o.leads = leads
}

// step offers the songs that have been read, and reports whether there were any.
func (o *ownSongs) step() (added bool) {
	for _, b := range o.jukebox.Brought() {
		if b.Err != nil {
			o.news.refusal(lang.M("%v", b.Err))
			continue
		}
		o.add(b.Track)
		added = true
	}
	if o.jukebox.Revised() {
		o.revise()
	}
	return added
}

func (o *ownSongs) add(t wire.Track) {
	if len(o.offered)+o.state.Queue.Owned(o.self) >= wire.MaxQueue {
		o.news.refusal(lang.M("The queue holds %d songs at most: add “%s” when it has room", wire.MaxQueue, t.Title))
		return
	}
	if o.offered = append(o.offered, o.entry(t)); o.waiting() == 0 {
		o.post.tellHost(&o.offered[len(o.offered)-1])
	}
}

func (o *ownSongs) entry(t wire.Track) wire.Enqueue {
	return wire.Enqueue{ID: wire.EntryID(o.rand.Uint64()), Track: t}
}

// adopt acts on a new room state. Songs that the host has handed back, because this
// player was away or had more than a share of a full queue, are offered again.
func (o *ownSongs) adopt(was *wire.Queue) {
	q := &o.state.Queue
	var back []wire.Enqueue
	for _, e := range was.Entries {
		if e.Owner == o.self && slices.Contains(q.Orphaned, e.ID) {
			if _, held := o.jukebox.Own(e.Track); held || e.Track.Builtin != "" {
				back = append(back, o.entry(e.Track))
			}
		}
	}
	o.offered = slices.Concat(back, slices.DeleteFunc(o.offered, func(e wire.Enqueue) bool { return q.Knows(e.ID) }))
	o.offer()
	o.revise()
}

// offer asks the host for each song that the queue lacks and has room for.
func (o *ownSongs) offer() {
	for i := range len(o.offered) - o.waiting() {
		o.post.tellHost(&o.offered[i])
	}
}

// waiting returns how many of the offered songs the queue has no room for.
func (o *ownSongs) waiting() int {
	if len(o.offered) == 0 {
		return 0
	}
	q := &o.state.Queue
	room := wire.MaxQueue - len(q.Entries)
	if room == 0 && q.Surplus(o.self) >= 0 {
		room = 1
	}
	return max(0, len(o.offered)-room)
}

// bringing returns how many songs are on their way to the queue.
func (o *ownSongs) bringing() int { return o.jukebox.Reading() + len(o.offered) - o.waiting() }

// revise tells the host of each song whose details are not what the room state says.
func (o *ownSongs) revise() {
	check := func(owner link.ID, t wire.Track) {
		if own, ok := o.jukebox.Own(t); ok && owner == o.self && own.Details != t.Details {
			o.post.tellHost(&wire.Revise{Song: t.Hash, Details: own.Details})
		}
	}
	check(o.state.Queue.LastOwner, o.state.Round.Track)
	for _, e := range o.state.Queue.Entries {
		check(e.Owner, e.Track)
	}
}

// withdrawLost takes off the queue those of this player's songs that it has no copy of.
func (o *ownSongs) withdrawLost() {
	for _, e := range o.state.Queue.Entries {
		if _, own := o.jukebox.Own(e.Track); e.Owner == o.self && !own && o.jukebox.Progress(e.Track) < 1 {
			o.post.tellHost(&wire.Order{Verb: wire.Unqueue, Entry: e.ID})
		}
	}
}

// reclaim takes the songs out of a room that the player is leaving, to offer to the next.
func (o *ownSongs) reclaim() {
	var queued []wire.Enqueue
	for _, e := range o.state.Queue.Entries {
		if e.Owner == o.self {
			queued = append(queued, wire.Enqueue{ID: e.ID, Track: e.Track})
		}
	}
	// Today's song is for a room that this player leads, which the next may not be.
	o.offered = slices.DeleteFunc(append(queued, o.offered...), func(e wire.Enqueue) bool { return o.wantsToday && e.Track.Daily() })
	o.leads = false
}
