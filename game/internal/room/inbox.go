package room

import (
	"cmp"
	"time"

	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// maxEvents is the most that one step reads, so that no flood can stall the room.
const maxEvents = 2048

// receive hands what has come since the last step to the parts that it is for.
func (r *Room) receive() {
	for _, packet := range r.post.collect() { // what these give rise to waits for the next step
		r.unpack(packet)
	}
	for i := 0; r.post.link != nil && i < maxEvents; i++ {
		select {
		case e := <-r.post.link.Events():
			r.admission.members.Notice(e)
			switch e := e.(type) {
			case link.Arrived:
				r.arrived(e)
			case link.Departed:
				r.departed(e)
			case link.TurnedAway:
				r.post.send(cmp.Or(r.state.Leader(), r.self), &wire.Caller{ID: e.Peer, Name: wire.Clean(e.Name, wire.MaxName)})
			case link.Packet:
				r.unpack(e)
			}
		default:
			return
		}
	}
}

// arrived greets a peer afresh: it may have restarted, and whatever was in flight to it may have been lost.
func (r *Room) arrived(e link.Arrived) {
	if r.presence.listed(e.Peer) && r.roster.Find(e.Peer).Route() != e.Route {
		r.news.rerouted(e.Peer, e.Route)
	}
	p := r.roster.Arrive(e, r.now.At)
	r.election.SetRegistered(e.Peer, false)
	r.playlist.jukebox.Arrived(e.Peer)
	r.post.send(e.Peer, r.roster.Self().Status())
	if played := r.playlist.played.inRoom; r.hosting.host != nil && len(played) > 0 {
		r.post.send(e.Peer, &wire.Played{Tracks: played})
	}
	r.post.heartbeat(p, r.election.Heartbeat(r.now.local()), nil, nil)
	if e.Peer == r.post.host {
		r.now.clock.Follow()
		r.hosting.register()
	}
}

func (r *Room) departed(e link.Departed) {
	p := r.roster.Find(e.Peer)
	if p == nil || !p.Connected() {
		return
	}
	why := e.Reason
	if r.admission.bars(e.Peer) { // a removed player says goodbye before the link drops them
		why = link.Removed
	}
	r.presence.depart(e.Peer, why, r.election.CutOff())
	r.roster.Depart(p, e.Reason)
	r.election.SetRegistered(e.Peer, false)
	r.post.discard(e.Peer)
	r.playlist.jukebox.Departed(e.Peer)
	if e.Reason == link.Goodbye {
		r.water.farewell(e.Peer)
		if host := r.hosting.host; host != nil {
			host.Farewell(e.Peer)
		}
	}
}

func (r *Room) unpack(packet link.Packet) {
	from, p := packet.From, r.roster.Find(packet.From)
	if p == nil || !p.Connected() {
		return
	}
	if packet.Lane == link.Bulk {
		r.playlist.jukebox.Receive(packet)
		return
	}
	messages, err := wire.Decode(packet)
	if err != nil {
		r.unreadable++
	}
	for i, m := range messages {
		if !p.Allow(m, r.now.At) {
			continue
		}
		switch m := m.(type) {
		case *wire.Heartbeat:
			if i == 0 && from != r.self {
				r.heartbeat(p, m, packet.At)
			}
		case *wire.Swim:
			r.water.swim(from, m)
		case *wire.Status:
			p.SetStatus(*m, r.now.At)
		case *wire.Say:
			r.hear(from, *m)
		case *wire.Caller:
			r.hearCaller(*m)
		case *wire.Played:
			r.playlist.played.hear(m)
		case *wire.Membership:
			r.admission.members.Hear(from, m)
		case *wire.Live:
			r.hosting.request(from, m)
			if from == r.state.Listener {
				r.round.Hear(m, r.now.tick)
			}
		case *wire.Award:
			r.awarded(from, m)
		case *wire.Scores:
			r.hosting.request(from, m)
			r.fromHost(from, m)
		case *wire.Register, *wire.Evening, *wire.Confirm, *wire.Bite, *wire.Push, *wire.Stung, *wire.Keep, *wire.Enqueue, *wire.Revise, *wire.Order:
			r.hosting.request(from, m)
		default:
			r.fromHost(from, m)
		}
	}
}

func (r *Room) heartbeat(p *roster.Peer, h *wire.Heartbeat, at time.Time) {
	if trip, ok := p.Hear(h, at); ok && p.ID() == r.post.host && h.Weight > 0 {
		r.now.clock.Observe(trip)
	}
	if h.Urgent && r.hosting.host != nil {
		r.post.heartbeat(p, r.election.Heartbeat(r.now.local()), nil, nil)
	}
}

func (r *Room) hear(from link.ID, s wire.Say) {
	if s == (wire.Say{}) || !r.chat.add(said{s, from, r.names.called(from), r.now.At}) {
		return
	}
	cue := sound.Cue{Effect: sound.Chat, Gain: 0.8}
	if fish := r.fishOf(from); fish != nil {
		cue.Pan = pan(fish.Place)
	}
	r.news.cue(cue)
}

// hearCaller shows the leader somebody whom the lock keeps out.
func (r *Room) hearCaller(c wire.Caller) {
	leads := r.state.Leader() == r.self || r.state.Leader() == link.ID{}
	if leads && r.state.Rules.Locked && r.state.Seat(c.ID) < 0 && !r.admission.bars(c.ID) && r.callers.add(c, r.now.At) {
		r.news.cue(sound.Cue{Effect: sound.Chat, Gain: 1})
	}
}

// awarded takes an award from the host, or a late one from the host before,
// which the new host may have missed.
func (r *Room) awarded(from link.ID, a *wire.Award) {
	switch from {
	case r.post.host:
	case r.election.Former():
		r.post.tellHost(&wire.Scores{Rows: a.Rows()})
		if host := r.hosting.host; host != nil {
			host.LateAward(a, cmp.Or(r.water.pellet(a.Pellet), &pellet{}).Name)
		}
	default:
		return
	}
	fish := r.fishOf(a.Row.Player)
	r.water.confirm(a, fish)
	if points := r.round.Award(a); fish != nil && points != 0 {
		r.news.show(view.Happening{Kind: view.Score, Fish: a.Row.Player, Place: fish.Place, Points: points})
	}
}

// fromHost takes a message that only the host may send.
func (r *Room) fromHost(from link.ID, m wire.Message) {
	if from != r.post.host || r.now.sync != synced {
		return
	}
	switch m := m.(type) {
	case *wire.RoomState:
		r.adopt(m)
	case *wire.Scores:
		r.round.Merge(m)
	case *wire.Food:
		if r.water.stock(m); m.Whole {
			r.hosting.answer()
		}
	case *wire.Bodies:
		r.water.populate(m.List)
	case *wire.Move:
		r.water.move(m)
	case *wire.Refusal:
		r.news.refused(*m, r.names.called(r.state.Leader()))
	case *wire.Welcome:
		if !r.hosting.admitted {
			r.me.restore(m)
		}
	case *wire.Handover:
		if r.hosting.host == nil {
			r.hosting.takeOver(m)
		}
	}
}

// adopt takes the host's room state, and lets each part act on what has changed.
func (r *Room) adopt(is *wire.RoomState) {
	was := r.state
	if r.state = *is; is.Leader() != was.Leader() {
		r.presence.passLead(was.Leader(), is.Leader())
	}
	r.keptRoom.follow()
	change := r.round.Follow(is, r.names.shown)
	if change.Ended {
		r.news.result(&is.Result)
	}
	if is.Round.Closed {
		r.post.tellHost(&wire.Confirm{Round: is.Round.ID})
	}
	if is.Waiting != was.Waiting || is.Round.Closed != was.Round.Closed {
		r.news.waiting(is)
	}
	if len(is.Vote.For) > 0 && len(was.Vote.For) == 0 {
		r.news.cue(sound.Cue{Effect: sound.Chat, Gain: 1})
	} else if len(is.Vote.For) == 0 && !is.Grants(was.Vote) {
		r.news.voteEnded(was.Vote)
	}
	if change.Began {
		r.news.song(is.Round)
		r.me.joinRound()
	}
	r.playlist.adopt(&was)
	r.admission.follow()
}
