package room

import "time"

const (
	// A host and a follower who miss six heartbeats in a row have fallen silent to each other.
	fallsSilent = 300 * time.Millisecond
	// After this long, others may be about to replace a host.
	seriousOutage = hostSilence * 2 / 3
	// aftermath is how long it takes to learn what the others did during an outage.
	aftermath = 500 * time.Millisecond
	// shakyFor is how long a line that has dropped out counts against its player as a host.
	shakyFor = time.Minute
)

// An outage watches for this machine hearing nobody at all. When two or more
// fall silent together, the likelier fault is this machine's own line.
type outage struct {
	roster *roster

	heard   time.Time // when anybody last was
	ongoing bool
	ours    bool // the latest is put down to this machine's line
	began   time.Time
	ended   time.Time
	blamed  time.Time // when the last serious one of ours ended
}

// step reports whether this machine's line has just come back, after a while of being good.
func (o *outage) step(now time.Time) (news bool) {
	for _, p := range o.roster.others {
		if !p.status.Away && p.heard.After(o.heard) {
			o.heard = p.heard
		}
	}
	together := 0
	for _, p := range o.roster.others {
		if !p.status.Away && o.heard.Sub(p.heard) < fallsSilent+restingEvery.Time() {
			together++
		}
	}
	switch {
	case together == 0:
		o.heard, o.ongoing, o.ours = now, false, false
	case now.Sub(o.heard) > fallsSilent && !o.ongoing:
		o.ongoing, o.ours, o.began = true, together > 1, o.heard
	case now.Sub(o.heard) <= fallsSilent && o.ongoing:
		if o.ongoing, o.ended = false, now; o.ours && o.serious() {
			news, o.blamed = !o.shaky(now), now
		}
	}
	return news
}

// excuse says that this machine was not listening until now, so that the silence was no line's fault.
func (o *outage) excuse(now time.Time) { *o = outage{roster: o.roster, heard: now, blamed: o.blamed} }

func (o *outage) serious() bool { return o.ended.Sub(o.began) > seriousOutage }

// cutOff reports whether this machine's own line seems to be down.
func (o *outage) cutOff() bool { return o.ongoing && o.ours }

// recovering reports whether its line has only just come back.
func (o *outage) recovering(now time.Time) bool { return now.Sub(o.blamed) < 2*aftermath }

// shaky reports whether its line has dropped out lately.
func (o *outage) shaky(now time.Time) bool { return now.Sub(o.blamed) < shakyFor }

// sureUntil returns up to when a host here can be sure that it had not been
// replaced. After a long silence it takes the others for gone, and carries on.
func (o *outage) sureUntil(now time.Time) time.Time {
	switch {
	case o.ongoing && now.Sub(o.began) > longSilence:
		return now
	case o.ongoing || o.serious() && now.Sub(o.ended) < aftermath:
		return o.began
	}
	return o.heard
}
