package mesh

import (
	"slices"
	"time"

	"shoal/net/link"
)

const (
	// nextCallPause is about what a connection takes to open. A newcomer calls one
	// more member each time that it passes, so the hub seldom carries two calls.
	nextCallPause = 700 * time.Millisecond
	// callPause is how long querying stops once a member has been called.
	callPause = 2 * time.Second
	// reopenOverlap is how long a player who reopens a room queries even if it has
	// found somebody, since others may have found each other at the same moment.
	reopenOverlap = 5 * time.Second
)

// A search uses the hub: to find the room at first, and later to find peers
// that vanished. A settled room publishes nothing.
type search struct {
	join      *join
	peers     *peers
	admission *admission
	signaler  *signaler

	queried    time.Time
	queryDue   time.Time
	responders []responder
	callDue    time.Time
}

// A responder is a member that answered a query by the hub, with its token and its addresses.
type responder struct {
	id        link.ID
	token     nonce
	addresses []byte
}

// hurry brings the next query forward, when something has changed that may let it be heard.
func (s *search) hurry() {
	if soonest := s.queried.Add(time.Second); soonest.Before(s.queryDue) {
		s.queryDue = soonest
	}
}

// restart makes the next query due now, for a hub that has just opened.
func (s *search) restart() { s.queryDue = time.Time{} }

// add queues a responder, or renews its token.
func (s *search) add(r responder) {
	if i := slices.IndexFunc(s.responders, func(old responder) bool { return old.id == r.id }); i >= 0 {
		s.responders[i] = r
	} else if len(s.responders) < link.MaxPlayers {
		s.responders = append(s.responders, r)
	}
}

// next takes a responder from the queue, if a call is due.
func (s *search) next() (r responder, due bool) {
	if len(s.responders) == 0 || time.Now().Before(s.callDue) {
		return responder{}, false
	}
	r, s.responders = s.responders[0], s.responders[1:]
	return r, true
}

// called gives a call that has just been placed time to open.
func (s *search) called() {
	now := time.Now()
	s.callDue, s.queryDue = now.Add(nextCallPause), now.Add(callPause)
}

// queryIfDue queries by the hub, if anyone is missing.
func (s *search) queryIfDue() {
	if now := time.Now(); !now.Before(s.queryDue) {
		if sought, pause := s.plan(); pause > 0 {
			if len(sought) == 0 {
				s.signaler.queryAnyone(s.join.name)
			} else {
				s.signaler.query(link.ID{}, byHub, sought)
			}
			s.queried, s.queryDue = now, now.Add(pause)
		}
	}
}

// plan returns the ids to ask for, or none for anyone, and how long to wait
// before asking again: the longer they have been missing, the longer. The wait
// is zero if there is nobody to ask for.
func (s *search) plan() (sought []byte, pause time.Duration) {
	var lastLoss time.Time
	alone, suspecting := true, false
	for _, p := range s.peers.all {
		alone = alone && !p.reachable()
		suspecting = suspecting || p.active != nil && p.active.suspect
		if p.lost() && s.admission.admits(p.id) {
			sought = append(sought, p.id[:]...)
			if p.lostAt.After(lastLoss) {
				lastLoss = p.lostAt
			}
		}
	}
	clamp := func(d, least, most time.Duration) time.Duration { return min(max(d, least), most) }
	switch age := time.Since(s.join.began); {
	case !s.join.member, s.join.reopening && age < reopenOverlap:
		return nil, clamp(age/2, 400*time.Millisecond, 2*time.Second)
	case alone && suspecting:
		return nil, time.Second
	case alone && sought != nil: // It is likely our own network that is down. Ask for anyone, and often.
		return nil, clamp(time.Since(lastLoss)/15, 2*time.Second, 4*time.Second)
	case sought != nil:
		return sought, clamp(time.Since(lastLoss)/15, 2*time.Second, 30*time.Second)
	case alone && s.join.reopening && age < seekFor: // The room may be open behind a path that is down, or locked for now.
		return nil, clamp(age/2, 2*time.Second, 30*time.Second)
	}
	return nil, 0
}
