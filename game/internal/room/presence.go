package room

import (
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// lurking is how long a peer can be in the room without a fish before it is listed anyway.
const lurking = 10 * time.Second

// presence tells the others how this player is, and tells this player what has changed in them.
type presence struct {
	now      *moment
	roster   *roster
	election *election
	hosting  *hosting
	post     *post
	news     *news
	me       *swimmer
	playlist *playlist
	lineup   *lineup

	shared wire.Abilities // as the player was last told
}

func (s *presence) step() {
	s.tellHello()
	s.tellStatus()
	for p := range s.roster.everyone {
		s.notice(p)
	}
}

// introduce says everything again: whatever was in flight to the peer may have been lost.
func (s *presence) introduce(to *peer) {
	s.post.hello(to)
	s.post.send(to, &s.roster.self.status)
}

func (s *presence) tellHello() {
	self := s.roster.self
	hello := self.hello
	if hello.Screen, hello.Away, hello.Shaky = s.me.screen, s.me.away, s.election.outage.shaky(s.now.At); hello != self.hello {
		self.greet(hello, s.now.At)
		for _, p := range s.roster.others {
			s.post.hello(p)
		}
	}
}

func (s *presence) tellStatus() {
	me, self := s.me, s.roster.self
	const progressStep = 5 // percent; each step is a message to everyone
	status := wire.Status{
		Name: me.name, Look: me.look, Calibrating: me.calibrating && !me.away,
		Starved: me.life == view.Starved || me.life == view.Reviving, Watching: me.life == view.Watching || me.out(),
		Song: s.playlist.mark, Progress: uint8(100*s.playlist.progress()) / progressStep * progressStep,
		WholeSong: s.playlist.awaited.WholeMark(), Skip: s.playlist.skip,
	}
	// A Start that a first-release host took just as it yielded would be lost.
	settled := s.hosting.admitted && s.roster.seated(self) && s.now.clock.Sure() && !s.election.challenging(s.now.At)
	status.Ready = settled && (s.playlist.ready() || me.away)
	if status != self.status {
		self.status = status
		s.post.tellOthers(&status)
	}
}

// notice makes news of a player's coming, readiness and starving.
func (s *presence) notice(p *peer) {
	if !p.announced && s.noticeable(p) {
		p.announced, p.starved = true, p.status.Starved
		s.news.joined(p, s.lineup.called(p.id))
		p.went = ""
		if shared := s.roster.shared(); !shared.Has(s.shared) {
			s.shared = shared
			s.news.update(versionsTopic, s.lineup.cast().heldBack())
		}
	}
	if !p.announced {
		return
	}
	ready := p.status.Ready && p.status.Song == s.playlist.mark || s.playlist.cannotPlay(p)
	if ready && !p.ready {
		s.news.ready(p.id)
	}
	if p.status.Starved && !p.starved {
		s.news.starved(p.id)
	}
	p.ready, p.starved = ready, p.status.Starved
}

// noticeable reports whether it is time to tell the player of a peer: its fish
// shows, or it has none to show. Nobody can listen in unlisted.
func (s *presence) noticeable(p *peer) bool {
	fishless := p.known && (p.status.Watching || p.status.Starved || s.roster.sidelined(p)) || s.now.At.Sub(p.came) > lurking
	return p.known && p.fish.Opacity() > 0 || s.now.settled && fishless
}

// depart takes a peer off the roster, and tells the player.
func (s *presence) depart(p *peer, why, told link.Reason) {
	if p.announced {
		s.news.left(p.id, s.lineup.called(p.id), told)
	}
	s.roster.depart(p, why)
	s.shared |= s.roster.shared()
}

// passLead tells the player that the lead has passed.
func (s *presence) passLead(from, to link.ID) {
	s.news.leader(to)
	switch nobody := (link.ID{}); {
	case from == nobody || to == nobody:
	case s.roster.stranded(s.now.At): // it may be this player who is cut off
	case to == s.roster.self.id:
		s.news.update(leadTopic, "You lead the room now")
	default:
		s.news.update(leadTopic, s.lineup.called(to)+" leads the room now")
	}
}

// declineLead passes on the lead that a first-release host has left with a screen.
func (s *presence) declineLead(c *wire.RoomState) {
	if !s.me.screen || c.Leader() != s.roster.self.id {
		return
	}
	for _, seat := range c.Seats {
		if p := s.roster.find(seat.ID); seat.Present && p != nil && !p.hello.Screen {
			s.post.tellHost(&wire.Order{Verb: wire.PassLead, Player: p.id})
			return
		}
	}
}
