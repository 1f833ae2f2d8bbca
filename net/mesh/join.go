package mesh

import (
	"errors"
	"fmt"
	"time"

	"shoal/net/internal/signal"
	"shoal/net/link"
)

const (
	// joinWait leaves time to close, and still say why within 15 seconds.
	joinWait = 13 * time.Second
	// secondOpinion is how long a refusal waits for another member to say yes.
	// A lock that was just opened, or a seat just left, takes a moment to be known.
	secondOpinion = 500 * time.Millisecond
)

// A join is the time from a Dial to its first peer. Until it ends the node
// answers no knock, so newcomers who hear only each other do not become a room.
type join struct {
	began     time.Time
	stage     link.Stage
	progress  func(link.Stage)
	refusal   error
	refusedAt time.Time
	outcome   chan error
}

func (j *join) report() {
	if j.progress != nil {
		j.progress(j.stage)
	}
}

// reach moves a join on to a later stage. Like refuse, it does nothing to the
// nil join of a member.
func (j *join) reach(stage link.Stage) {
	if j != nil && stage > j.stage {
		j.stage = stage
		j.report()
	}
}

func (j *join) refuse(why error) {
	if j != nil && j.refusal == nil {
		j.refusal, j.refusedAt = why, time.Now()
	}
}

// end tells Dial how it went, unless it has been told.
func (j *join) end(err error) {
	select {
	case j.outcome <- err:
	default:
	}
}

// giveUpIfRefused ends a join that one member refused and no other is taking up.
func (n *node) giveUpIfRefused() {
	if j := n.join; j != nil && j.refusal != nil && n.calls == 0 && time.Since(j.refusedAt) >= secondOpinion {
		j.end(j.refusal)
	}
}

// failure says why a join ran out of time.
func (j *join) failure(h hub) error {
	switch {
	case j.refusal != nil:
		return j.refusal
	case j.stage > link.Looking:
		return link.ErrNoRoute
	case h == nil: // This machine is so busy that it is still stretching the code.
		return link.ErrNoRoom
	}
	return unanswered(h.Paths())
}

// unanswered tells a room that is not there from one that could not have heard us.
func unanswered(paths []signal.PathState) error {
	var lan *signal.PathState
	var down []string
	for _, path := range paths {
		switch {
		case path.Name == "LAN":
			lan = &path
		case path.Up:
			return link.ErrNoRoom
		default:
			down = append(down, path.Name)
		}
	}
	unreached := "the internet"
	if len(down) == 1 {
		unreached = down[0]
	}
	switch {
	case lan == nil || !lan.Up:
		if len(down) == 1 {
			return fmt.Errorf("%s cannot be reached, so %w", unreached, link.ErrNoNetwork)
		}
		return link.ErrNoNetwork
	case errors.Is(lan.Err, signal.ErrLoopbackOnly):
		return fmt.Errorf("nobody on this machine answers to that code, and %w", link.ErrNoNetwork)
	case len(down) > 0:
		return fmt.Errorf("%s cannot be reached, and on this LAN %w", unreached, link.ErrNoRoom)
	}
	return link.ErrNoRoom
}
