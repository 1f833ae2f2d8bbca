package beat

import "math"

const (
	// A beat is announced this many seconds before it is due, and never with less than leastNotice.
	notice, leastNotice = 0.7, 0.6

	// The quickest and the slowest beat that is announced, in seconds.
	quickestBeat, slowestBeat = 0.25, 1.5

	calmPeriod = 1
)

// An announcer turns a rhythm that may change at any time into beats that never
// jump within a bar. It bends towards a rhythm that is near, and otherwise keeps
// its own until the bar line.
type announcer struct {
	last, gap    float64 // the last beat, and the time from the one before
	place, metre int     // of the last beat
	calm         bool    // it was not a beat of the music
	disputed     int     // beats in a row that the rhythm has put elsewhere in the bar
	asked        float64 // a beat that a player asked for, until it has been taken up
}

// next returns the next beat, if it is time to announce one. The beats are
// stride periods of the rhythm apart. With a zero rhythm, they are calm.
func (a *announcer) next(now float64, r rhythm, stride float64) (b Beat, due bool) {
	calm := r.period == 0
	at, jumps := max(a.last+calmPeriod, now+leastNotice), false
	if !calm {
		at, jumps = a.aim(now, r, stride)
	}
	if at > now+notice {
		return b, false
	}
	a.gap = at - a.last
	if jumps {
		a.gap = max(r.period*stride, quickestBeat)
	}
	a.count(at, r, stride)
	a.last, a.calm, a.asked = at, calm, 0
	return Beat{At: at, Downbeat: a.place == 0, Calm: calm}, true
}

// obey takes up the rhythm at once, in step with a beat at that time: a player has changed it.
func (a *announcer) obey(beat float64) { a.asked = beat }

// aim returns when the next beat should be, and whether that is a jump.
func (a *announcer) aim(now float64, r rhythm, stride float64) (at float64, jumps bool) {
	const (
		nearTempo, nearPhase = 0.12, 0.2 // of a period: any further, and it waits for the bar
		pull                 = 0.8       // the share of its error that one beat makes up
		maxBend              = 0.08      // of the gap before
	)
	period := r.period * stride
	r.period = min(r.period, period) // a halved beat may keep to either half
	_, late := r.nearest(a.last + period)
	switch free := a.calm || a.asked != 0; {
	case !free && math.Abs(period/a.gap-1) < nearTempo && math.Abs(late) < nearPhase*r.period:
		gap := min(max(period-pull*late, a.gap*(1-maxBend), quickestBeat), a.gap*(1+maxBend))
		return max(a.last+gap, now+leastNotice), false
	case free || a.place+1 >= a.metre:
		earliest := max(a.last+max(0.6*period, quickestBeat), now+leastNotice)
		if a.asked != 0 {
			beats, _ := r.nearest(a.asked)
			r.beat, r.period = r.beat+float64(beats)*r.period, period
		}
		return r.beat + math.Ceil((earliest-r.beat)/r.period)*r.period, true
	}
	return a.last + a.gap, false
}

// count finds the place in the bar of a new beat. It moves the bar line only once the rhythm has insisted.
func (a *announcer) count(at float64, r rhythm, stride float64) {
	const insisted = 4 // beats
	if a.place++; a.place >= a.metre {
		a.place = 0
	}
	if r.period == 0 || stride != 1 {
		a.metre = 4
		return
	}
	beats, _ := r.nearest(at)
	place := (r.place + beats) % r.metre
	if a.disputed++; place == a.place && r.metre == a.metre {
		a.disputed = 0
	}
	// No bar is cut to a single beat.
	if a.calm || a.disputed >= insisted && place == 0 && a.place != 1 {
		a.place, a.metre, a.disputed = place, r.metre, 0
	}
}
