package room

import (
	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// A hostEnv is this machine as the Host that runs on it sees it. It implements host.Room.
type hostEnv struct {
	now      *moment
	roster   *roster
	post     *post
	me       *swimmer
	playlist *playlist

	guests []host.Guest
}

func (v *hostEnv) Guests() []host.Guest {
	v.guests = v.guests[:0]
	for p := range v.roster.everyone {
		if !p.known {
			continue
		}
		g := host.Guest{ID: p.id, Status: &p.status, Delay: p.stats.roundTrip / 2, Absent: v.roster.absent(p, v.now.At)}
		switch {
		case p == v.roster.self && v.me.swimming():
			g.Fish = &v.me.fish
		case p.fish.Swimming():
			g.Fish = &p.fish.Now
		}
		if since, ok := p.heldUpSince(v.now.At); ok && p != v.roster.self && !g.Status.Watching {
			g.HeldUp = pond.TickAt(v.now.TimeAt(since))
		}
		v.guests = append(v.guests, g)
	}
	return v.guests
}

func (v *hostEnv) Chart(t wire.Track) song.Chart { return v.playlist.chart(t) }

func (v *hostEnv) Send(to link.ID, m wire.Message) { v.post.send(v.roster.find(to), m) }

func (v *hostEnv) Broadcast(m wire.Message) { v.post.broadcast(m) }
