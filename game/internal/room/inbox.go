package room

import (
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// maxEvents is the most that one step reads, so that no flood can stall the room.
const maxEvents = 2048

// An inbox brings the parts their messages. It alone writes the room state.
type inbox struct {
	now       *moment
	state     *wire.RoomState
	post      *post
	admission *admission
	roster    *roster
	election  *election
	hosting   *hosting
	round     *round
	water     *water
	me        *swimmer
	playlist  *playlist
	presence  *presence
	keptRoom  *keptRoom
	chat      *chat
	news      *news

	unreadable int // packets
}

// receive hands what has come since the last step to the parts that it is for.
func (in *inbox) receive() {
	for _, packet := range in.post.collect() { // what these give rise to waits for the next step
		in.unpack(packet)
	}
	for i := 0; in.post.link != nil && i < maxEvents; i++ {
		select {
		case e := <-in.post.link.Events():
			switch e := e.(type) {
			case link.Arrived:
				in.arrived(e)
			case link.Departed:
				in.departed(e)
			case link.Packet:
				in.unpack(e)
			}
		default:
			return
		}
	}
}

func (in *inbox) arrived(e link.Arrived) {
	if p := in.roster.find(e.Peer); p != nil && p.announced && p.route != e.Route {
		in.news.rerouted(p.id, e.Route)
	}
	p := in.roster.arrive(e, in.now.At)
	in.playlist.jukebox.Arrived(p.id)
	in.post.send(p, &in.roster.self.status) // whatever was in flight to it may have been lost
	in.post.heartbeat(p, in.hosting.heartbeat(), nil)
	if p.id == in.election.term.Host {
		in.now.clock.Follow()
		in.hosting.register()
	}
}

func (in *inbox) departed(e link.Departed) {
	p := in.roster.find(e.Peer)
	if p == nil || !p.connected {
		return
	}
	told := e.Reason
	if in.admission.bars(p.id) { // told so, it says goodbye before the door shuts
		told = link.Removed
	}
	in.presence.depart(p, e.Reason, told)
	in.playlist.jukebox.Departed(p.id)
	if host := in.hosting.host; host != nil && e.Reason == link.Goodbye {
		host.Farewell(p.id)
	}
}

func (in *inbox) unpack(packet link.Packet) {
	p := in.roster.find(packet.From)
	if p == nil || !p.connected {
		return
	}
	if packet.Lane == link.Bulk {
		in.playlist.jukebox.Receive(packet)
		return
	}
	messages, err := wire.Decode(packet)
	if err != nil {
		in.unreadable++
	}
	for i, m := range messages {
		switch m := m.(type) {
		case *wire.Heartbeat:
			if i == 0 && p != in.roster.self {
				in.heartbeat(p, m, packet.At)
			}
		case *wire.Swim:
			in.water.swim(p, m)
		case *wire.Status:
			p.setStatus(*m, in.now.At)
		case *wire.Say:
			in.chat.hear(p, m)
		case *wire.Award:
			in.awarded(p, m)
		case *wire.Scores:
			in.hosting.request(p, m)
			in.fromHost(p, m)
		case *wire.Register, *wire.Bite, *wire.Push, *wire.Stung, *wire.Keep, *wire.Enqueue, *wire.Revise, *wire.Order:
			in.hosting.request(p, m)
		default:
			in.fromHost(p, m)
		}
	}
}

func (in *inbox) heartbeat(p *peer, heartbeat *wire.Heartbeat, at time.Time) {
	p.hear(heartbeat, at)
	if trip, ok := p.stats.trip(heartbeat, at); ok && p.id == in.election.term.Host && heartbeat.Weight > 0 {
		in.now.clock.Observe(trip)
	}
	if heartbeat.Urgent && in.hosting.host != nil {
		in.post.heartbeat(p, in.hosting.heartbeat(), nil)
	}
}

// awarded takes an award from the host, or a late one from the host before,
// which the new host may have missed.
func (in *inbox) awarded(from *peer, a *wire.Award) {
	switch from.id {
	case in.election.term.Host:
	case in.election.former:
		in.post.tellHost(&wire.Scores{Rows: a.Rows()})
		if p := in.water.pellet(a.Pellet); p != nil && in.hosting.host != nil {
			in.hosting.host.Withdraw(p.Name)
		}
	default:
		return
	}
	in.water.confirm(a)
	points := in.round.award(a)
	if fish := in.water.fishOf(a.Row.Player); fish != nil && points != 0 {
		in.news.show(view.Happening{Kind: view.Score, Fish: a.Row.Player, Place: fish.Place, Points: points})
	}
}

// fromHost takes a message that only the host may send.
func (in *inbox) fromHost(from *peer, m wire.Message) {
	if from.id != in.election.term.Host || !in.now.settled {
		return
	}
	switch m := m.(type) {
	case *wire.RoomState:
		in.adopt(m)
	case *wire.Scores:
		in.round.scores.Merge(m.Rows...)
	case *wire.Food:
		if in.water.stock(m); m.Whole {
			in.hosting.brief()
		}
	case *wire.Bodies:
		in.water.populate(m.List)
	case *wire.Move:
		in.water.move(m)
	case *wire.Welcome:
		if !in.hosting.admitted {
			in.me.fish.Girth, in.me.fish.Length = m.Girth, m.Length
		}
	case *wire.Handover:
		if in.hosting.host == nil {
			in.hosting.takeOver(m)
		}
	}
}

// adopt takes the host's room state, and lets each part act on what has changed.
func (in *inbox) adopt(c *wire.RoomState) {
	was := *in.state
	if *in.state = *c; c.Leader() != was.Leader() {
		in.presence.passLead(was.Leader(), c.Leader())
	}
	in.keptRoom.follow()
	if in.round.follow(&was) {
		in.me.called()
	}
	in.playlist.adopt(&was)
	in.admission.follow(c, in.now.At)
}
