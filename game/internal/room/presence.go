package room

import (
	"slices"
	"time"

	"shoal/game/internal/room/internal/roster"
	"shoal/internal/lang"
	"shoal/net/link"
)

// listedWithin is how long a peer can be in the room without a fish before it is listed anyway.
const listedWithin = 10 * time.Second

// presence tells this player who has come, is ready or has starved.
type presence struct {
	now    *moment
	roster *roster.Roster
	names  *names
	news   *news
	water  *water

	told     map[link.ID]told // those who are in the list of players
	lostByUs []link.ID        // those who only seemed to go, because this machine was frozen or cut off
}

// told is what this player last heard of another.
type told struct{ ready, starved bool }

// step is given the mark of the song that the room is getting ready for.
func (s *presence) step(song uint32) {
	for p := range s.roster.Everyone {
		s.notice(p, song)
	}
}

func (s *presence) notice(p *roster.Peer, song uint32) {
	id, status := p.ID(), p.Status()
	was, listed := s.told[id]
	if !listed {
		if !s.visible(p) {
			return
		}
		was.starved = status.Starved
		s.welcome(p)
	}
	is := told{ready: status.Ready && status.Song == song, starved: status.Starved}
	if is.ready && !was.ready {
		s.news.logPlayer("ready", id)
	}
	if is.starved && !was.starved {
		s.news.logPlayer("starved", id)
	}
	s.told[id] = is
}

// visible reports whether it is time to list a peer: its fish shows, or it has
// none to show. Nobody can listen in unlisted.
func (s *presence) visible(p *roster.Peer) bool {
	fishless := p.HasStatus() && (p.Status().Watching || p.Status().Starved) || s.now.At.Sub(p.Arrived()) > listedWithin
	return p.HasStatus() && s.water.fishOf(p.ID()) != nil || s.now.sync == synced && fishless
}

// reset lists only this player, as not ready, so that a room that opens logs their readiness afresh.
func (s *presence) reset() { s.told = map[link.ID]told{s.roster.Self().ID(): {}} }

func (s *presence) listed(id link.ID) bool {
	_, listed := s.told[id]
	return listed
}

func (s *presence) ready(id link.ID) bool { return s.told[id].ready }

// allReady reports whether a song could start with nobody left behind.
func (s *presence) allReady() bool {
	for p := range s.roster.Everyone {
		if s.listed(p.ID()) && !s.ready(p.ID()) && !p.Status().Away && !s.roster.Absent(p, s.now.At) {
			return false
		}
	}
	return true
}

func (s *presence) welcome(p *roster.Peer) {
	s.news.joined(p)
	switch id := p.ID(); {
	case p.Departure() != link.Lost:
		s.news.update(id.String(), lang.M("%s is here", s.names.called(id)))
	case slices.Contains(s.lostByUs, id):
		s.news.update(connectionTopic, lang.M("You are back in the room"))
	default:
		s.news.update(id.String(), lang.M("%s is back", s.names.called(id)))
	}
	s.lostByUs = slices.DeleteFunc(s.lostByUs, func(id link.ID) bool { return id == p.ID() })
}

// depart takes a player off the list. CutOff says that this machine's own connection is down.
func (s *presence) depart(id link.ID, why link.Reason, cutOff bool) {
	if !s.listed(id) {
		return
	}
	delete(s.told, id)
	s.news.left(id, why)
	switch topic, name := id.String(), s.names.called(id); {
	case why == link.Goodbye:
		s.news.update(topic, lang.M("%s left", name))
	case why == link.Removed:
		s.news.update(topic, lang.M("%s was removed", name))
	case why == link.Flooding:
		s.news.update(topic, lang.M("%s was disconnected for sending too much data", name))
	case cutOff || s.now.justWoke():
		s.lostByUs = appendNewest(s.lostByUs, id, link.MaxPlayers)
	default:
		s.news.update(topic, lang.M("%s lost the connection", name))
	}
}

// passLead tells the player that the lead has passed.
func (s *presence) passLead(from, to link.ID) {
	s.news.logPlayer("leader", to)
	switch nobody := (link.ID{}); {
	case from == nobody || to == nobody:
	case s.roster.Stranded(s.now.At): // it may be this player who is cut off
	case to == s.roster.Self().ID():
		s.news.update(leadTopic, lang.M("You lead the room now"))
	default:
		s.news.update(leadTopic, lang.M("%s leads the room now", s.names.called(to)))
	}
}
