package jukebox

import (
	"cmp"
	"slices"

	"shoal/game/internal/jukebox/shelf"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

const (
	cacheLimit = 1 << 30
	// How many bytes of the queue are fetched ahead. The songs on the decks are
	// fetched whatever their size.
	aheadOnDisk   = cacheLimit / 2
	aheadInMemory = 24 << 20
	// maxDiskJobs keeps a slow disk from piling up pieces in memory.
	maxDiskJobs = 128
)

// A holding is a player's song that is on this machine, or on its way. It is
// that song's swarm.Store.
type holding struct {
	jukebox *Jukebox
	hash    [32]byte
	record  *shelf.Record // only the disk worker sets it
	song    *swarm.Song   // nil until the disk has been searched
	chart   *song.Chart
	own     bool // it is read from the file that this player brought
	whole   bool // every piece is in the record
	lost    bool // it takes the place of one whose file changed
}

func (j *Jukebox) holding(t wire.Track) *holding {
	if t.Builtin != "" {
		return nil
	}
	return j.holdings[t.Hash]
}

func (h *holding) progress() float64 {
	if h == nil || h.song == nil {
		return 0
	}
	return h.song.Progress()
}

// belies reports whether the song's sleeve has come, and is not what the track promised.
func (h *holding) belies(t wire.Track) bool {
	sleeve := h.song.Sleeve()
	return h.song.Err() != nil || sleeve != nil && (sleeve.Size != t.Size || sleeve.Length != t.Length)
}

// plan brings the holdings, the swarm and the decks into line with the queue.
func (j *Jukebox) plan() {
	queue := slices.DeleteFunc(slices.Clone(j.queue), func(t wire.Track) bool { return t == wire.Track{} })
	budget := aheadOnDisk
	if j.diskless {
		budget = aheadInMemory
	}
	var shared []*swarm.Song
	kept := map[[32]byte]*holding{}
	for i, t := range queue {
		if t.Builtin != "" {
			continue
		}
		h, mine := cmp.Or(kept[t.Hash], j.holdings[t.Hash]), j.original(t.Hash)
		if mine == nil && kept[t.Hash] == nil {
			if budget -= t.Size; budget < 0 && i >= decks {
				continue
			}
		}
		if h == nil || mine != nil && !h.own && !h.whole {
			h = j.hold(t.Hash, mine, false)
		}
		if kept[t.Hash] = h; h.song != nil && !h.belies(t) && !slices.Contains(shared, h.song) {
			shared = append(shared, h.song)
		}
	}
	for hash, h := range j.holdings {
		if kept[hash] != h {
			h.release()
		}
	}
	j.holdings = kept
	j.swarm.Share(shared)
	j.cue(queue[:min(decks, len(queue))])
}

// hold looks for a song in the file that it was brought from, or else in the cache.
func (j *Jukebox) hold(hash [32]byte, mine *original, lost bool) *holding {
	h := &holding{jukebox: j, hash: hash, own: mine != nil, lost: lost}
	h.onDisk(func() func() {
		var found *swarm.Song
		switch {
		case mine != nil:
			file, _, err := mine.source.open()
			if err != nil {
				h.record = shelf.InMemory()
				return h.lose
			}
			h.record = shelf.Original(file, mine.sleeve)
			found = swarm.Brought(hash, h, mine.sleeve)
		case j.cache != nil && !lost:
			record, sleeve, intact := j.cache.Find(j.ctx, hash)
			var pieces swarm.Pieces
			for _, piece := range intact {
				pieces = pieces.With(piece)
			}
			h.record, found = record, swarm.Fetched(hash, h, sleeve, pieces)
		default:
			h.record, found = shelf.InMemory(), swarm.Fetched(hash, h, nil, swarm.Pieces{})
		}
		return func() {
			h.song, h.chart, h.whole = found, chartOf(found.Sleeve()), found.Progress() == 1
			j.plan()
		}
	})
	return h
}

// onDisk has the disk worker do a job, and then runs what the job returns on
// the room's goroutine, unless the holding has been let go by then.
func (h *holding) onDisk(job func() (then func())) {
	j := h.jukebox
	j.diskJobs++
	j.crew.give(&j.disk, func() {
		then := job()
		j.crew.report(func() {
			if j.diskJobs--; j.holdings[h.hash] == h {
				then()
			}
		})
	})
}

func (h *holding) release() { h.jukebox.crew.give(&h.jukebox.disk, func() { h.record.Close() }) }

// lose gives up on a file that no longer holds what it did, and turns to the peers.
func (h *holding) lose() {
	j := h.jukebox
	j.originals = slices.DeleteFunc(j.originals, func(o *original) bool { return o.hash == h.hash })
	h.release()
	j.holdings[h.hash] = j.hold(h.hash, nil, true)
	j.plan()
}

func (h *holding) Put(piece int, data []byte) {
	j, last := h.jukebox, h.song.Progress() == 1
	if piece == 0 {
		h.chart = chartOf(h.song.Sleeve())
	}
	h.onDisk(func() func() {
		saved := h.record.Put(piece, data)
		return func() {
			// Each new song tries the disk again, and any failure counts.
			diskless := !saved || j.diskless && !last
			if piece == 0 || last || diskless != j.diskless {
				h.whole, j.diskless = last, diskless
				j.plan()
			}
		}
	})
}

func (h *holding) Get(piece int, then func([]byte)) {
	h.onDisk(func() func() {
		data, err := h.record.Get(piece)
		if err != nil {
			return h.lose
		}
		return func() { then(data) }
	})
}

func (h *holding) Busy() bool { return h.jukebox.diskJobs >= maxDiskJobs }

func chartOf(sleeve *wire.Sleeve) *song.Chart {
	if sleeve == nil {
		return nil
	}
	chart := &song.Chart{Length: sleeve.Length, BPM: sleeve.BPM}
	for _, beat := range sleeve.Beats {
		chart.Beats = append(chart.Beats, beat.At)
		chart.Energy = append(chart.Energy, float32(beat.Energy))
	}
	return chart
}
