package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const (
	// urgentHeartbeats go each step while the clock is unsure: 50 trips in a sixth of a second.
	// A nearby host's line has no jitter to wait out, so there they go in two steps.
	urgentHeartbeats, nearbyHeartbeats = 5, 25
	nearby                             = 10 * time.Millisecond
	// restingEvery is the longest between packets to a peer that needs no steady
	// heartbeat. Three in a row can be lost before it takes this player for gone.
	restingEvery = pond.Second / 5
)

// A reporter fills the fast lane: to each peer a heartbeat, this player's fish and,
// from a host, all that it moves.
//
// A fish is reported when its copies would go wrong. Only some peers need a
// steady heartbeat besides: a host and its followers, whose election and clock rest
// on it.
type reporter struct {
	now     *moment
	roster  *roster
	post    *post
	hosting *hosting
	water   *water
	me      *swimmer

	shadow   replica.Shadow
	reported pond.Tick      // when everyone last had a packet
	stance   wire.Heartbeat // what that said of the election
	rest     []byte
}

// flush sends what is due on both lanes, or everything.
func (r *reporter) flush(all bool) {
	heartbeat, steady := r.hosting.heartbeat(), r.post.flush(all)
	everyone := r.due(heartbeat, steady) || all
	for p := range r.roster.everyone {
		if steady && r.needsSteady(p) || everyone && p != r.roster.self {
			r.report(p, heartbeat, steady)
		}
	}
	if everyone {
		r.reported, r.stance = r.now.tick, heartbeat
		r.shadow.Reported(r.me.fish, r.now.tick)
	}
	if host := r.roster.find(r.post.term.Host); !r.now.clock.Sure() && host != nil && host.live(r.now.At) {
		heartbeat.Urgent = true
		burst := urgentHeartbeats
		if trip := host.stats.roundTrip; trip > 0 && trip < nearby {
			burst = nearbyHeartbeats
		}
		for i := 0; i < burst && !host.stats.crowded(); i++ {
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
	case hosts && len(r.roster.others) >= smallRoom: // its upload is the room's largest already
		return false
	case since < 0 || since >= restingEvery || heartbeat.Follows != r.stance.Follows || heartbeat.HearsHost != r.stance.HearsHost:
		return true
	}
	rest, tolerance := pond.Tick(2), 2.0
	if len(r.roster.others) >= smallRoom { // where fish jostle all the time, and each report costs more
		rest, tolerance = 3, 4
	}
	return since >= rest && r.me.inWater() && r.shadow.Astray(r.me.fish, r.now.tick, tolerance)
}

// needsSteady includes any peer while a song is on its way to either end, since
// the jukebox paces itself by the round trips.
func (r *reporter) needsSteady(p *peer) bool {
	fetching := min(p.status.Progress, r.roster.self.status.Progress) < 100
	return p == r.roster.self || p.id == r.post.term.Host || fetching
}

func (r *reporter) report(to *peer, heartbeat wire.Heartbeat, steady bool) {
	self := r.roster.self
	r.rest = r.rest[:0]
	if to != self && r.hosting.admitted && r.roster.seated(self) && r.me.inWater() {
		r.rest = wire.Append(r.rest, self.id, &wire.Swim{Tick: r.now.tick, Fish: r.me.fish})
	}
	if to.id == r.post.term.Host {
		r.rest = r.water.appendPushes(r.rest)
	}
	if host := r.hosting.host; host != nil && steady {
		r.rest = host.AppendMotion(r.rest, to.id, r.post.heartbeats)
	}
	if to == self {
		r.post.transmit(to, link.Fast, r.rest)
	} else {
		r.post.heartbeat(to, heartbeat, r.rest)
	}
}
