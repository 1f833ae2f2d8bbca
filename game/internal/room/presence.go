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

	reluctant bool // this game would rather not host
}

func (s *presence) step() {
	s.tellStatus()
	for p := range s.roster.everyone {
		s.notice(p)
	}
}

func (s *presence) tellStatus() {
	me, self := s.me, s.roster.self
	const progressStep = 5 // percent; each step is a message to everyone
	status := wire.Status{
		Name: me.name, Look: me.look, Calibrating: me.calibrating && !me.away,
		Starved: me.life == view.Starved || me.life == view.Reviving, Watching: me.life == view.Watching || me.out(),
		Song: s.playlist.mark, Progress: uint8(100*s.playlist.progress()) / progressStep * progressStep,
		Skip:      s.playlist.skip,
		Reluctant: s.reluctant, Screen: me.screen, Away: me.away, Shaky: s.election.outage.shaky(s.now.At),
	}
	settled := s.hosting.admitted && s.roster.seated(self) && s.now.clock.Sure()
	status.Ready = settled && (s.playlist.ready() || me.away)
	if status != self.status {
		self.setStatus(status, s.now.At)
		s.post.tellOthers(&status)
	}
}

// notice makes news of a player's coming, readiness and starving.
func (s *presence) notice(p *peer) {
	if !p.announced && s.noticeable(p) {
		p.announced, p.starved = true, p.status.Starved
		s.news.joined(p, s.lineup.called(p.id))
		p.went = ""
	}
	if !p.announced {
		return
	}
	ready := p.status.Ready && p.status.Song == s.playlist.mark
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
	fishless := p.known && (p.status.Watching || p.status.Starved) || s.now.At.Sub(p.came) > lurking
	return p.known && p.fish.Opacity() > 0 || s.now.settled && fishless
}

// depart takes a peer off the roster, and tells the player.
func (s *presence) depart(p *peer, why, told link.Reason) {
	if p.announced {
		s.news.left(p.id, s.lineup.called(p.id), told)
	}
	s.roster.depart(p, why)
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
