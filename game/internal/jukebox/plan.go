package jukebox

import (
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/wire"
	"shoal/sound"
	"shoal/sound/song"
)

const (
	// replanEvery moves on the stretch that is fetched of the song that is playing.
	replanEvery = time.Second
	// fetchAhead is how much of a long song is fetched beyond what has been played.
	// It covers this feast and the next, and no more of a mix that may be skipped.
	fetchAhead = 10 * time.Minute

	// A song that is played as it comes can begin with leastOpening, provided that
	// it has come safeSpeed times as fast as it will play, or else with a feast's worth.
	leastOpening = 10 * time.Second
	safeSpeed    = 3
)

// planned is what is known of one track of the queue, and what is needed of it.
type planned struct {
	at      time.Duration // the place in the song from which it is still to be played
	opening []int         // the pieces that it takes to begin; nil is all

	beats *wire.Chart // of the whole song
	part  *song.Chart // of the track, once it has been asked for
}

// newPlan works out what is needed of each track, and tells each file which
// pieces to fetch first. It keeps those charts of the last plan that still hold.
func newPlan(now time.Time, queue []wire.Track, played time.Duration, last map[wire.Track]*planned, l *library, c *catalogue) map[wire.Track]*planned {
	plan, wanted := map[wire.Track]*planned{}, map[*songFile][]int{}
	for i, t := range queue {
		if plan[t] != nil {
			continue
		}
		p, f := &planned{at: t.From}, l.file(t)
		if plan[t] = p; i == 0 {
			p.at += min(played, t.Length)
		}
		if d := c.find(t); d != nil {
			p.beats = &d.Chart
		}
		if f != nil && f.manifest != nil && !f.contradicts(t) {
			if f.since.IsZero() {
				f.since = now
			}
			wanted[f] = append(wanted[f], p.choosePieces(t, f, now.Sub(f.since))...)
		}
		if was := last[t]; was != nil && was.beats == p.beats {
			p.part = was.part
		}
	}
	for f, pieces := range wanted {
		if f.pieces.Prefer(pieces); f.inMemory && f.manifest.Size() > store.MostHeld {
			f.pieces.DropUnwanted()
		}
	}
	return plan
}

// choosePieces sets the opening, and returns the pieces that are worth fetching, soonest first.
func (p *planned) choosePieces(t wire.Track, f *songFile, waited time.Duration) (pieces []int) {
	m, end := f.manifest, t.From+t.Length
	if t.Long() || t.Length > wire.PartLength*3/2 {
		p.opening = m.Needs(p.at, min(p.at+min(max(safeSpeed*waited, leastOpening), wire.PartLength), end))
	}
	if t.Long() {
		pieces = m.Needs(p.at, p.at+fetchAhead)
	} else {
		pieces = append(m.Needs(p.at, end), m.Needs(0, t.Whole())...) // and then all the rest, for the cache
	}
	if f.inMemory && m.Size() > store.MostHeld {
		pieces = firstBytes(m, pieces, store.MostHeld)
		if half := firstBytes(m, pieces, store.MostHeld/2); p.opening == nil || len(half) < len(p.opening) {
			p.opening = half
		}
	}
	return pieces
}

// firstBytes returns as many of the pieces as fit in that size, but enough to play from.
func firstBytes(m *song.Manifest, pieces []int, size int) []int {
	const fewest = 4 // the codec's setup, the lead-in, the one that is playing and the next
	for i, piece := range pieces {
		if size -= m.PieceSize(piece); size < 0 && i >= fewest {
			return pieces[:i]
		}
	}
	return pieces
}

func (p *planned) chart(t wire.Track) *song.Chart {
	switch b, builtin := sound.BuiltinNamed(t.Builtin); {
	case p.part != nil:
	case builtin && t.IsMinute():
		p.part = fromWire(toWire(b.Chart), t.From, t.Length)
	case builtin:
		p.part = new(b.Chart)
	case p.beats != nil:
		p.part = fromWire(*p.beats, t.From, t.Length)
	}
	return p.part
}
