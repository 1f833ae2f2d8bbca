package election

import (
	"time"

	"shoal/game/internal/room/internal/roster"
)

const (
	// After seriousOutage, others may be about to replace a host.
	seriousOutage = roster.Timeout * 2 / 3
	// aftermath is how long it takes to learn what the others did during an outage.
	aftermath = 500 * time.Millisecond
	// shakyFor is how long an outage counts against a player as a host.
	shakyFor = time.Minute
)

// An outage is a time in which this machine hears nobody at all. When two or more
// peers fall silent together, the likelier fault is this machine's own connection.
type outage struct {
	heard        time.Time // when anybody last was
	ongoing      bool
	ours         bool // the latest is put down to this machine's connection
	began, ended time.Time
	lastSerious  time.Time // when the last serious one of ours ended
}

// Watch looks for an outage, and reports whether one has just ended that is the first for a while.
func (o *outage) Watch(peers []*roster.Peer, now time.Time) (first bool) {
	for _, p := range peers {
		if !p.Status().Away && p.Heard().After(o.heard) {
			o.heard = p.Heard()
		}
	}
	together := 0
	for _, p := range peers {
		if !p.Status().Away && o.heard.Sub(p.Heard()) < roster.Dropout+roster.MaxInterval {
			together++
		}
	}
	switch silent := now.Sub(o.heard) > roster.Dropout; {
	case together == 0:
		o.heard, o.ongoing, o.ours = now, false, false
	case silent && !o.ongoing:
		o.ongoing, o.ours, o.began = true, together > 1, o.heard
	case !silent && o.ongoing:
		if o.ongoing, o.ended = false, now; o.ours && o.serious() {
			first, o.lastSerious = !o.Shaky(now), now
		}
	}
	return first
}

func (o *outage) serious() bool { return o.ended.Sub(o.began) > seriousOutage }

// CutOff reports whether this machine's own connection seems to be down.
func (o *outage) CutOff() bool { return o.ongoing && o.ours }

// recovering reports whether its connection has only just come back.
func (o *outage) recovering(now time.Time) bool { return now.Sub(o.lastSerious) < 2*aftermath }

// Shaky reports whether this machine's connection has dropped out lately.
func (o *outage) Shaky(now time.Time) bool { return now.Sub(o.lastSerious) < shakyFor }
