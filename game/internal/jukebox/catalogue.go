package jukebox

import (
	"image"
	"slices"

	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// A catalogue has the details of the queue's songs. They are small, so it keeps them in memory.
type catalogue struct {
	byHash map[[32]byte]*details
	// bySong has the last that came for each song. It stands in while a new chart is on its way.
	bySong map[[32]byte]*details
	fresh  bool // some have come since keep
}

// details is one song's wire.Details, here or on their way. It is their swarm.Store.
type details struct {
	catalogue *catalogue
	piece     *swarm.Song
	data      []byte

	*wire.Details // nil until they have come, or if they make no sense
	cover         image.Image
}

// keep has the queue's details fetched or served, forgets the rest, and returns
// what the swarm is to share.
func (c *catalogue) keep(queue []wire.Track, mine originals) (shared []*swarm.Song) {
	byHash, bySong := map[[32]byte]*details{}, map[[32]byte]*details{}
	for _, t := range queue {
		if last := c.bySong[t.Hash]; last != nil && bySong[t.Hash] == nil {
			bySong[t.Hash] = last
		}
		// Details that go by a song's hash would be sent that song's pieces.
		isSong := slices.ContainsFunc(queue, func(other wire.Track) bool { return other.Hash == t.Details })
		if t.Details == [32]byte{} || byHash[t.Details] != nil || isSong {
			continue
		}
		d, o := c.byHash[t.Details], mine.find(t.Hash)
		held := o != nil && o.track.Details == t.Details
		if d == nil || held && d.data == nil {
			d = &details{catalogue: c}
			if d.piece = swarm.Details(t.Details, d, held); held {
				d.Put(0, o.details.Encode())
			}
		}
		if byHash[t.Details], shared = d, append(shared, d.piece); d.describes(t) {
			bySong[t.Hash] = d
		}
	}
	c.byHash, c.bySong, c.fresh = byHash, bySong, false
	return shared
}

// find returns the best details that there are for a track, or nil.
func (c *catalogue) find(t wire.Track) *details {
	for _, d := range [...]*details{c.byHash[t.Details], c.bySong[t.Hash]} {
		if d.describes(t) {
			return d
		}
	}
	return nil
}

// gain returns what levels a song, unless its details may yet come.
func (c *catalogue) gain(t wire.Track, s *swarm.Swarm) (gain float32, known bool) {
	const usual = 0.5 // of a recording that is sold
	if d := c.find(t); d != nil {
		return float32(d.Gain), true
	}
	d := c.byHash[t.Details]
	return usual, d == nil || d.data != nil || s.Unavailable(d.piece)
}

func (d *details) describes(t wire.Track) bool {
	return d != nil && d.Details != nil && t.Whole() <= d.Length
}

// Put does without whatever part cannot be read: a song plays with no details at all.
func (d *details) Put(_ int, data []byte) {
	d.data, d.catalogue.fresh = slices.Clone(data), true // data has room for the largest
	if d.Details, _ = wire.DecodeDetails(data); d.Details == nil {
		return
	}
	if cover, err := song.DecodeCover(d.Cover); err == nil {
		d.cover = cover
	}
}

func (d *details) Load(_ int, loaded func([]byte)) { loaded(d.data) }

func (*details) Drop([]int) {}

func (*details) Busy() bool { return false }
