package replica

import "shoal/game/internal/pond"

// A Track shows a body a little in the past, on a curve through its snapshots.
// It stays just far enough behind that two in a row can be lost.
type Track struct {
	snaps [10]snapshot // oldest first
	count int
	tick  pond.Tick

	interval float64 // ticks between snapshots
	lateness float64 // ticks that the slower snapshots take to come
	delay    float64 // ticks behind the present
	correction
}

type snapshot struct {
	tick            pond.Tick
	place, velocity pond.Vec
}

// NewTrack returns a track whose snapshots are sent that many ticks apart.
func NewTrack(interval pond.Tick) Track { return Track{interval: float64(interval)} }

// Add takes a snapshot, in any order. A repeated or impossible one is ignored.
func (t *Track) Add(tick pond.Tick, m pond.Motion, now pond.Tick) {
	if tick > now+early || tick < now-2*maxReplay {
		return
	}
	at := t.count
	for at > 0 && t.snaps[at-1].tick >= tick {
		at--
	}
	if at < t.count && t.snaps[at].tick == tick || at == 0 && t.count == len(t.snaps) {
		return
	}
	// Lateness rises at once and is forgotten slowly, so it rides the peaks of the jitter.
	late := float64(now - tick)
	t.lateness = max(late, t.lateness+(late-t.lateness)/50)
	first := t.count == 0
	if first {
		t.tick, t.delay = now, t.wanted()
	}
	before := t.Picture(0)
	if t.count == len(t.snaps) {
		copy(t.snaps[:], t.snaps[1:])
		t.count, at = t.count-1, at-1
	}
	copy(t.snaps[at+1:], t.snaps[at:t.count])
	t.snaps[at] = snapshot{tick, m.Place, m.Velocity}
	t.count++
	if !first {
		t.hide(before, t.Picture(0))
	}
}

func (t *Track) wanted() float64 { return t.lateness + 3*t.interval }

// Step moves the track on by one tick, to now.
func (t *Track) Step(now pond.Tick) {
	const warp = 0.08 // how much faster or slower than life it may play while the buffer adapts
	t.tick = now
	t.delay += max(-warp, min(t.wanted()-t.delay, warp))
	t.correction = t.after(1)
}

// Known reports whether there is anything to show.
func (t *Track) Known() bool { return t.count > 0 }

// Shown returns the tick, whole or not, that the picture is of.
func (t *Track) Shown(ahead float64) float64 { return float64(t.tick) + ahead - t.delay }

// Newest returns the latest snapshot.
func (t *Track) Newest() (pond.Tick, pond.Motion) {
	s := t.snaps[max(0, t.count-1)]
	return s.tick, pond.Motion{Place: s.place, Velocity: s.velocity}
}

// Picture returns the body to draw. Past either end of the buffer it coasts.
func (t *Track) Picture(ahead float64) pond.Motion {
	at, next := t.Shown(ahead), 0
	for next < t.count && float64(t.snaps[next].tick) <= at {
		next++
	}
	var m pond.Motion
	if next == 0 || next == t.count {
		m = t.snaps[max(0, next-1)].coast(at)
	} else {
		m = hermite(t.snaps[next-1], t.snaps[next], at)
	}
	m.Place = m.Place.Add(t.after(ahead).offset)
	return m
}

func (s snapshot) coast(at float64) pond.Motion {
	const furthest = 1.5 // seconds: as long as a room goes without a host
	seconds := min((at-float64(s.tick))/float64(pond.Second), furthest)
	return pond.Motion{Place: s.place.Add(s.velocity.Scale(seconds)), Velocity: s.velocity}
}

// hermite returns the point of the cubic that has both snapshots' places and velocities.
func hermite(a, b snapshot, at float64) pond.Motion {
	span := (b.tick - a.tick).Seconds()
	u := (at - float64(a.tick)) / float64(b.tick-a.tick)
	place := a.place.Lerp(b.place, u*u*(3-2*u)).
		Add(a.velocity.Scale(span * u * (1 - u) * (1 - u))).
		Sub(b.velocity.Scale(span * u * u * (1 - u)))
	return pond.Motion{Place: place, Velocity: a.velocity.Lerp(b.velocity, u)}
}
