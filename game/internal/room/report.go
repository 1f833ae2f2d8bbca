package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// send ends a step by sending what is due, or everything. Each packet on the fast
// lane holds a heartbeat, this player's fish and, from a host, all that it moves.
//
// Every peer gets one when its copy of the fish would go wrong. A host and its
// followers also exchange them at a steady rate, for the election and the clock.
// A peer's two packets leave one after the other, so that SCTP can put them in one datagram.
func (r *Room) send(all bool) {
	heartbeat, due := r.election.Heartbeat(r.now.local()), r.post.schedule(all)
	everyone := all || r.dueToEveryone(heartbeat, due.heartbeats)
	r.post.flush(r.self, due)
	if due.steady {
		r.post.transmit(r.self, link.Fast, r.bodiesFor(r.self, due))
	}
	for _, p := range r.roster.Others() {
		bodies := r.bodiesFor(p.ID(), due)
		fast := everyone || due.heartbeats && p.ID() == r.post.host || due.steady && (len(bodies) > 0 || r.pacesSongs(p))
		if r.post.flush(p.ID(), due); fast {
			r.post.heartbeat(p, heartbeat, r.ownFish(), bodies)
		}
	}
	if everyone {
		r.reports.sent(heartbeat, r.me.fish, r.now.tick)
	}
	if host := r.roster.Find(r.post.host); !r.now.clock.Sure() && host != nil && host.Live(r.now.At) {
		r.askTime(host, heartbeat)
	}
}

func (r *Room) dueToEveryone(heartbeat wire.Heartbeat, steady bool) bool {
	hosts, crowded := r.hosting.host != nil, len(r.roster.Others()) >= smallRoom
	switch {
	case hosts && (steady || crowded): // in a crowd its upload is the room's largest already
		return steady
	case steady && !crowded && !heartbeat.HearsHost: // an election may be coming
		return true
	case len(r.roster.Others()) >= largeRoom && r.now.overloaded():
		return r.reports.stale(heartbeat, r.now.tick)
	}
	return r.reports.stale(heartbeat, r.now.tick) || r.me.inWater() && r.reports.astray(r.me.fish, r.water.rivals, r.now.tick, crowded)
}

// pacesSongs reports whether the jukebox needs steady round trips to a peer: while a song is on
// its way to either end or, in a crowd, only while pieces pass between the two.
func (r *Room) pacesSongs(p *roster.Peer) bool {
	fetching := min(p.Status().Progress, r.roster.Self().Status().Progress) < 100
	return fetching && (len(r.roster.Others()) < smallRoom || r.playlist.jukebox.Exchanging(p.ID()))
}

// ownFish returns the report of this player's fish, or nil if the others are to see none.
func (r *Room) ownFish() *wire.Swim {
	if !r.hosting.admitted || !r.seated() || !r.me.inWater() {
		return nil
	}
	return &wire.Swim{Tick: r.now.tick, Fish: r.me.fish}
}

// bodiesFor returns this player's pushes, for the host, and at the steady rate what a host moves.
// They are valid until the next call.
func (r *Room) bodiesFor(to link.ID, due schedule) []byte {
	r.scratch = r.scratch[:0]
	if to == r.post.host {
		r.scratch = r.water.appendPushes(r.scratch)
	}
	if host := r.hosting.host; host != nil && due.steady {
		r.scratch = host.AppendMotion(r.scratch, to, r.post.heartbeats)
	}
	return r.scratch
}

// askTime sends the host heartbeats to answer at once, so that the clock has its 50 round trips
// in ten steps. The path to a nearby host has no jitter to sample, so there it takes two.
// It asks for no more than it needs, since a whole room may be asking a slow host at once.
func (r *Room) askTime(host *roster.Peer, heartbeat wire.Heartbeat) {
	const nearby = 10 * time.Millisecond
	burst := 5
	if trip := host.RoundTrip(); trip > 0 && trip < nearby {
		burst = 25
	}
	heartbeat.Urgent = true
	for range min(burst, r.now.clock.Needed()-host.Unanswered()) {
		r.post.heartbeat(host, heartbeat, nil, nil)
	}
}

// tellStatus tells the others how this player is, if that has changed.
func (r *Room) tellStatus() {
	const progressStep = 5 // percent; each step is a message to everyone
	me := &r.me
	status := wire.Status{
		Name: me.name, Look: me.look, Calibrating: me.calibrating && !me.away,
		Starved: me.life == view.Starved || me.life == view.Reviving, Watching: me.life == view.Watching || me.out(),
		Ready: r.hosting.admitted && r.seated() && r.now.clock.Sure() && (r.playlist.ready() || me.away),
		Song:  r.playlist.mark, Progress: uint8(100*r.playlist.progress()) / progressStep * progressStep, Skip: r.playlist.skip, Team: me.team,
		Assisted: me.assist.On(), Reluctant: me.reluctant, Screen: me.screen, Away: me.away, Shaky: r.election.Shaky(r.now.At),
	}
	if self := r.roster.Self(); status != *self.Status() {
		self.SetStatus(status, r.now.At)
		r.post.tellOthers(&status)
	}
}

// reports remembers what was last sent to every peer, and so knows when that is out of date.
type reports struct {
	at        pond.Tick
	heartbeat wire.Heartbeat
	shadow    replica.Shadow
}

func (s *reports) sent(h wire.Heartbeat, fish pond.Fish, now pond.Tick) {
	s.at, s.heartbeat = now, h
	s.shadow.Reported(fish, now)
}

// stale reports whether the peers need a new heartbeat.
func (s *reports) stale(h wire.Heartbeat, now pond.Tick) bool {
	return now < s.at || now >= s.at+pond.TickAt(roster.MaxInterval) || h.Follows != s.heartbeat.Follows || h.HearsHost != s.heartbeat.HearsHost
}

// astray reports whether the peers should hear of the fish.
func (s *reports) astray(fish pond.Fish, rivals []*pond.Fish, now pond.Tick, crowded bool) bool {
	age := now - s.at
	if !crowded {
		return age >= 2 && s.shadow.Astray(fish, rivals, now, 2)
	}
	// In a crowd each report costs more. So the sooner
	// one follows another, the larger the error that it must mend.
	const settled = 10 // ticks
	early := max(1, settled/float64(age))
	return age >= 3 && s.shadow.Astray(fish, rivals, now, 4*early*early)
}
