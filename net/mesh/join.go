package mesh

import (
	"errors"
	"time"

	"shoal/internal/lang"
	"shoal/net/link"
)

const (
	// joinWait leaves time to close, and still say why within 15 seconds.
	joinWait = 13 * time.Second
	// refusalGrace is how long a refusal waits for another member to say yes.
	// A lock that was just opened, or a seat just left, takes a moment to be known.
	refusalGrace = 500 * time.Millisecond
)

// A join is how a player gets into the room, from Dial to its first peer.
type join struct {
	name string // the player's
	// member is set for one who opened the room, or has had a peer in it. Only a
	// member answers a query, so newcomers who hear only each other do not become a room.
	member    bool
	reopening bool // it opened a room that may be open already
	met       bool // it has had a peer
	began     time.Time
	stage     link.Stage
	progress  func(link.Stage)
	refusal   error
	refusedAt time.Time
	removed   bool // since it last met anybody, it has been turned away from a room that it was in
	outcome   chan error
}

func newJoin(call link.Call) *join {
	j := &join{name: call.Name, began: time.Now(), outcome: make(chan error, 1), reopening: call.Code != "" && call.Reopen}
	if j.member = call.Code == "" || j.reopening; !j.member {
		j.progress = call.Progress
		j.report()
	}
	return j
}

func (j *join) report() {
	if j.progress != nil {
		j.progress(j.stage)
	}
}

// reach moves a join on to a later stage.
func (j *join) reach(stage link.Stage) {
	if !j.member && stage > j.stage {
		j.stage = stage
		j.report()
	}
}

func (j *join) refuse(why error) {
	if !j.met && j.refusal == nil {
		j.refusal, j.refusedAt = why, time.Now()
	}
	// A room that has moved redirects everyone who was in it, but for those that it has removed.
	j.removed = j.removed || j.met && (errors.Is(why, link.ErrMoved) || errors.Is(why, link.ErrRemoved))
}

// redirect forgets what was heard at the code that the room has left.
func (j *join) redirect() { j.refusal = nil }

func (j *join) succeed() {
	j.member, j.met, j.refusal, j.removed = true, true, nil, false
	j.end(nil)
}

// giveUpIfRefused ends a join that a member has refused. No connection may be pending.
func (j *join) giveUpIfRefused() {
	if j.refusal != nil && time.Since(j.refusedAt) >= refusalGrace {
		j.end(j.refusal)
	}
}

// end tells Dial how it went, unless it has been told.
func (j *join) end(err error) {
	select {
	case j.outcome <- err:
	default:
	}
}

// failure says why a join ran out of time, or returns nil if nobody answered at all.
func (j *join) failure() error {
	if j.refusal == nil && j.stage > link.Looking {
		return link.ErrNoRoute
	}
	return j.refusal
}

// advice says why a player who reopened a room is not with those who were there first,
// or why one who lost the connection is not getting back.
func (j *join) advice() error {
	if j.removed {
		return lang.Errorf("the leader removed you from the room while your connection was down")
	}
	if j.refusal == nil {
		return nil
	}
	return lang.Errorf("friends are in this room already, but %w", j.refusal)
}
