// Package room is one player's place in a room. Swimming alone is a room with
// no peers.
//
// A Room has no goroutine or lock. Its owner calls Step once a tick, and it
// composes a few small machines, each fed messages and the time:
//
//	roster    who is here, and the line to each
//	election  who hosts; while this machine does, a host.Host runs inside
//	water     the copies of what the host owns
//	swimmer   this player's own fish
//	playlist  the songs that this machine needs, and those that it brought
package room

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/clock"
	"shoal/net/link"
)

// Config is who the player is, and what the room runs on.
type Config struct {
	Self    link.ID
	Name    string
	Look    pond.Look
	Jukebox *jukebox.Jukebox
	Log     *slog.Logger
	Now     func() time.Time
	Rand    *rand.Rand
}

// A Room is the world as one player has it.
type Room struct {
	self link.ID
	time func() time.Time
	rand *rand.Rand
	link link.Link // nil when alone

	clock   *clock.Clock
	reading clock.Reading // at this step
	tick    pond.Tick
	settled bool // it has had this room's time
	lag     time.Duration

	roster   roster
	election election
	host     *host.Host // nil unless this machine hosts
	guests   []host.Guest
	pledged  time.Time
	briefed  bool // the host has answered that pledge
	charter  wire.Charter
	scores   wire.Scores
	shutAt   time.Time // when the newly barred are to be dropped

	water    water
	me       swimmer
	playlist playlist
	talk     talk
	news     news
	post     post
}

// New returns a player's own pond.
func New(c Config) *Room {
	now := c.Now()
	r := &Room{
		self: c.Self, time: c.Now, rand: c.Rand, clock: clock.New(now),
		me:       swimmer{fish: pond.NewFish(c.Rand), opacity: 1, name: wire.Clean(c.Name, wire.MaxName), look: c.Look},
		playlist: playlist{jukebox: c.Jukebox},
		news:     news{log: c.Log},
	}
	r.reading = r.clock.Reading(now)
	r.reset(nil)
	return r
}

// reset forgets the room that was, but for the player's fish and songs.
func (r *Room) reset(l link.Link) {
	r.playlist.reclaim(&r.charter.Queue, r.self)
	r.playlist.jukebox.Attach(l)
	r.water.clear(&r.me)
	r.link, r.host, r.settled = l, nil, l == nil
	r.roster = newRoster(r.self)
	r.election = election{self: r.self, hostSeen: r.reading.At}
	r.charter, r.scores, r.talk = wire.Charter{}, wire.Scores{}, talk{}
	r.playlist.follow(&r.charter)
}

// Open makes the player's own pond a room that others can enter.
func (r *Room) Open(l link.Link) {
	r.link = l
	r.playlist.jukebox.Attach(l)
	r.news.opened(l.Code(), r.self)
	r.news.host(r.election.term.Host)
	r.news.leader(r.charter.Leader())
	r.roster.self.ready = false // and so is logged again, for this room
}

// Enter leaves the player's own pond for a room that is already open.
func (r *Room) Enter(l link.Link) {
	r.reset(l)
	r.clock.Doubt()
	r.news.opened(l.Code(), r.self)
}

// Leave returns to the player's own pond, handing over first if this machine
// hosts. The caller closes the link.
func (r *Room) Leave() {
	if r.link == nil {
		return
	}
	r.abdicate(r.successor())
	r.flush(true)
	r.reset(nil)
}

// Wake says that the machine may have slept, and its clock with it.
func (r *Room) Wake() {
	if r.link != nil {
		r.election.adrift = true
		r.abdicate(r.successor())
	}
}

// Removed reports whether the leader has put this player out.
func (r *Room) Removed() bool { return r.barred(r.self) }

// Step brings the room up to the present, and returns when to call it again.
func (r *Room) Step() time.Time {
	now := r.time()
	if now.Sub(r.reading.At) > hostSilence {
		r.thaw(now)
	}
	jumped := r.clock.Advance(now)
	r.reading = r.clock.Reading(now)
	present := pond.TickAt(r.reading.Time)
	if jumped || present > r.tick+pond.Second {
		r.renumber(present, jumped)
	}
	due := r.reading.Instant((r.tick + 1).Time())
	for r.tick < present {
		r.tick++
		r.simulate()
	}
	r.receive()
	r.elect()
	r.tend()
	r.flush(false)
	r.lag += (min(r.time().Sub(due), hostSilence) - r.lag) / 120
	const rounding = 10 * time.Microsecond // so that the tick has surely come by then
	return r.reading.Instant((r.tick + 1).Time() + rounding)
}

// simulate moves everything on by one tick.
func (r *Room) simulate() {
	for _, p := range r.roster.all {
		if !p.connected || p.status.Watching {
			p.fish.Dismiss()
		}
		p.fish.Step(r.tick)
	}
	r.water.step(r.tick, &r.me)
	r.swim()
	r.foresee()
	if r.host != nil {
		r.host.Step(r.tick)
	}
}

// renumber carries the room over a gap in its ticks: a jump of room time, or a long freeze.
func (r *Room) renumber(present pond.Tick, jumped bool) {
	by := present - r.tick
	r.tick = present
	r.me.shift(by)
	r.news.happenings = nil
	if !jumped {
		return
	}
	r.settled, r.election.adrift = true, false
	for _, p := range r.roster.all {
		p.fish.Shift(by)
	}
	r.water.clear(&r.me)
	r.pledge()
}

// tend does what is due at each step, however many ticks it covered.
func (r *Room) tend() {
	now := r.reading.At
	r.tendSongs()
	r.tellStatus()
	r.greet()
	r.roster.prune(now)
	if !r.shutAt.IsZero() && now.After(r.shutAt) {
		r.shutAt = time.Time{}
		r.setDoor()
	}
}
