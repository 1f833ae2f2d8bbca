package room

import (
	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/wire"
)

// A body is the copy of a pearl, a jellyfish, a clam or a pike, kept in step by the technique that suits its kind.
type body struct {
	wire.Body
	pearl   *replica.Pearl // predicted
	track   replica.Track  // a jellyfish, interpolated
	pike    replica.Pike   // replayed
	latest  pond.Motion    // a clam, as last heard
	heard   pond.Tick
	moved   bool // until its first motion it is invisible
	removed bool
	gape    float64
	opacity float64
}

// solid reports whether the body is there to be touched.
func (b *body) solid() bool { return b.moved && !b.removed }

// motion returns any body but the pearl as this player sees it.
func (b *body) motion(ahead float64) pond.Motion {
	switch b.Kind {
	case pond.Jellyfish:
		return b.track.Picture(ahead)
	case pond.Pike:
		return b.pike.Picture(ahead)
	default:
		return b.latest
	}
}

// move takes a snapshot. A repeat or a stale one does nothing.
func (b *body) move(m *wire.Move, now pond.Tick) {
	switch {
	case b.Kind == pond.Jellyfish:
		b.track.Add(m.Tick, m.Motion, now)
		b.moved = b.track.Known()
	case b.Kind == pond.Pike:
		b.pike.Correct(m.Tick, m.Motion, now)
		b.moved = b.pike.Known()
	case b.Kind == pond.Pearl && b.moved:
		b.pearl.Correct(m.Tick, m.Motion, m.Pushed)
	case b.Kind == pond.Pearl:
		b.pearl, b.moved = replica.NewPearl(m.Tick, m.Motion, now), true
	case m.Tick >= b.heard:
		b.latest, b.heard, b.moved = m.Motion, m.Tick, true
	}
}

func (b *body) step(now pond.Tick) {
	if !b.moved {
		return
	}
	if b.pearl != nil {
		b.pearl.Step(now)
	}
	if b.Kind == pond.Pike {
		b.pike.Step(now)
	}
	b.track.Step(now)
	b.opacity = approach(b.opacity, !b.removed, dissolve)
	b.gape = approach(b.gape, b.latest.Open, dissolve)
}

// state returns the body as it must be by now, for a new host to carry on from.
func (b *body) state(now pond.Tick) host.Body {
	heir := pond.Body{Kind: b.Kind, Born: b.Born, Motion: b.latest}
	switch b.Kind {
	case pond.Pearl:
		heir.Motion = b.pearl.Now.Motion
	case pond.Jellyfish:
		var tick pond.Tick
		tick, heir.Motion = b.track.Newest()
		for tick = max(tick, now-lingers); tick < now; tick++ {
			heir.Step(tick + 1)
		}
	case pond.Pike:
		heir.Motion = b.pike.Now.Motion
	case pond.Clam:
	}
	return host.Body{Name: b.Name, Body: heir}
}

// approach moves a share one tick toward one, or toward zero, at the rate that covers the whole range in span.
func approach(share float64, up bool, span pond.Tick) float64 {
	if up {
		return min(1, share+1/float64(span))
	}
	return max(0, share-1/float64(span))
}
