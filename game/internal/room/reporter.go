package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// urgentHeartbeats go each step until the clock is in sync: 50 round trips in a sixth of a
	// second. The path to a nearby host has no jitter to sample, so there they go in two steps.
	urgentHeartbeats, nearbyHeartbeats = 5, 25
	nearby                             = 10 * time.Millisecond
)

// A reporter fills the fast lane: to each peer a heartbeat, this player's fish and,
// from a host, all that it moves.
//
// A fish is reported when its copies would go wrong. Only some peers need a
// steady heartbeat besides: a host and its followers, whose election and clock rest
// on it.
type reporter struct {
	*core
	hosting *hosting
	water   *water
	me      *swimmer

	shadow   replica.Shadow
	reported pond.Tick      // when everyone last had a packet
	lastSent wire.Heartbeat // the heartbeat in that packet
	rest     []byte
}

// flush sends what is due on both lanes, or everything.
func (r *reporter) flush(all bool) {
	heartbeat, steady := r.election.Heartbeat(r.now.local()), r.post.flush(all)
	everyone := r.due(heartbeat, steady) || all
	for p := range r.roster.Everyone {
		if steady && r.needsSteady(p) || everyone && p.ID() != r.self {
			r.report(p, heartbeat, steady)
		}
	}
	if everyone {
		r.reported, r.lastSent = r.now.tick, heartbeat
		r.shadow.Reported(r.me.fish, r.now.tick)
	}
	if host := r.roster.Find(r.hostID()); !r.now.clock.Sure() && host != nil && host.Live(r.now.At) {
		heartbeat.Urgent = true
		burst := urgentHeartbeats
		if trip := host.RoundTrip(); trip > 0 && trip < nearby {
			burst = nearbyHeartbeats
		}
		for i := 0; i < burst && !host.Congested(); i++ {
			r.post.heartbeat(host, heartbeat, nil)
		}
	}
}

// due reports whether every peer should have a packet now.
func (r *reporter) due(heartbeat wire.Heartbeat, steady bool) bool {
	hosts, since := r.hosting.host != nil, r.now.tick-r.reported
	switch {
	case steady && (hosts || !heartbeat.HearsHost): // an election may be coming
		return true
	case hosts && len(r.roster.Others()) >= smallRoom: // its upload is the room's largest already
		return false
	case since < 0 || since >= pond.TickAt(roster.MaxInterval) || heartbeat.Follows != r.lastSent.Follows || heartbeat.HearsHost != r.lastSent.HearsHost:
		return true
	}
	rest, tolerance := pond.Tick(2), 2.0
	if len(r.roster.Others()) >= smallRoom { // where fish jostle all the time, and each report costs more
		rest, tolerance = 3, 4
	}
	return since >= rest && r.me.inWater() && r.shadow.Astray(r.me.fish, r.now.tick, tolerance)
}

// needsSteady includes any peer while a song is on its way to either end, since
// the jukebox paces itself by the round trips.
func (r *reporter) needsSteady(p *roster.Peer) bool {
	fetching := min(p.Status().Progress, r.roster.Self().Status().Progress) < 100
	return p.ID() == r.self || p.ID() == r.hostID() || fetching
}

func (r *reporter) report(to *roster.Peer, heartbeat wire.Heartbeat, steady bool) {
	r.rest = r.rest[:0]
	if to.ID() != r.self && r.hosting.admitted && r.seated() && r.me.inWater() {
		r.rest = wire.Append(r.rest, r.self, &wire.Swim{Tick: r.now.tick, Fish: r.me.fish})
	}
	if to.ID() == r.hostID() {
		r.rest = r.water.appendPushes(r.rest)
	}
	if host := r.hosting.host; host != nil && steady {
		r.rest = host.AppendMotion(r.rest, to.ID(), r.post.heartbeats)
	}
	if to.ID() == r.self {
		r.post.transmit(r.self, link.Fast, r.rest)
	} else {
		r.post.heartbeat(to, heartbeat, r.rest)
	}
}
