package room

import (
	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/election"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// A hostEnv is this machine as the Host that runs on it sees it. It implements host.Room.
type hostEnv struct {
	now      *moment
	roster   *roster.Roster
	election *election.Election
	post     *post
	playlist *playlist
	water    *water
	me       *swimmer

	guests []host.Guest
}

func (e *hostEnv) Guests() []host.Guest {
	e.guests = e.guests[:0]
	for p := range e.roster.Everyone {
		if !p.HasStatus() {
			continue
		}
		g := host.Guest{ID: p.ID(), Status: p.Status(), Delay: p.RoundTrip() / 2, Absent: e.roster.Absent(p, e.now.At)}
		g.Silent = p != e.roster.Self() && p.Silent(e.now.At)
		if e.election.Registered(g.ID) && p.Heartbeat().Follows == wire.PrefixOf(e.post.host) {
			g.Followed = pond.TickAt(e.now.TimeAt(p.Heard()))
		}
		if p == e.roster.Self() && e.me.swimming() {
			g.Fish = &e.me.fish
		} else if fish := e.water.copyOf(g.ID); fish != nil && fish.Swimming() {
			g.Fish = &fish.Now
		}
		if from, to := p.LastDropout(e.now.At); e.now.At.Sub(to) < host.LatestBite.Time() && p != e.roster.Self() && !g.Status.Watching {
			g.HeldUp = pond.TickAt(e.now.TimeAt(from))
		}
		e.guests = append(e.guests, g)
	}
	return e.guests
}

func (e *hostEnv) Left(id link.ID) bool {
	p := e.roster.Find(id)
	return p != nil && !p.Connected() && p.Departure() == link.Goodbye
}

func (e *hostEnv) Chart(t wire.Track) song.Chart { return *e.playlist.chart(t) }

func (e *hostEnv) Send(to link.ID, m wire.Message) { e.post.send(to, m) }

func (e *hostEnv) Broadcast(m wire.Message) { e.post.broadcast(m) }

func (e *hostEnv) BroadcastToOthers(m wire.Message) { e.post.broadcastToOthers(m) }
