// Package jukebox gets the room's songs onto this machine, ready to play.
//
//	a file ─ bring.go ─→ a Track, for the room to queue
//	the queue ─ holding.go ─→ pieces, from the cache or from the swarm
//	the first two ─ deck.go ─→ samples
//
// A Jukebox is for one goroutine, and only Close ever waits. Whatever is slow
// runs on workers, whose results Step takes in.
package jukebox

import (
	"context"
	"errors"
	"slices"
	"time"

	"shoal/game/internal/jukebox/shelf"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// Config says how a Jukebox keeps songs.
type Config struct {
	Cache  string // the folder for songs that others bring; empty keeps them only in memory
	Silent bool   // fetch, serve and chart songs, but make no samples
}

// A Jukebox holds the songs that this player has brought or is about to hear.
type Jukebox struct {
	silent bool
	ctx    context.Context
	cancel context.CancelFunc
	crew   crew
	// There are three, so that a folder being read holds up neither the next
	// song's samples nor a piece that a peer is waiting for.
	reader, decoder, disk worker

	reading    int // sources
	laterFiles int // in the folder that is being read
	brought    []Brought
	originals  []*original // oldest first

	queue    []wire.Track
	holdings map[[32]byte]*holding
	decks    []*deck
	swarm    *swarm.Swarm
	cache    *shelf.Cache // nil if there is none
	diskless bool         // the last piece could not be saved
	diskJobs int
}

// New returns a jukebox that is alone and wants nothing.
func New(config Config) *Jukebox {
	j := &Jukebox{silent: config.Silent, holdings: map[[32]byte]*holding{}, swarm: swarm.New(), diskless: config.Cache == ""}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	if config.Cache != "" {
		j.cache = shelf.NewCache(config.Cache, cacheLimit)
	}
	return j
}

// Close stops the workers and waits for them.
func (j *Jukebox) Close() {
	j.cancel()
	j.swarm.Attach(nil)
	j.Want(nil)
	j.crew.running.Wait()
}

// Want names the song that is playing and those to come, in order. It costs
// little when they have not changed.
func (j *Jukebox) Want(queue []wire.Track) {
	if !slices.Equal(queue, j.queue) {
		j.queue = slices.Clone(queue)
		j.plan()
	}
}

// Progress returns how much of a song is on this machine, from 0 to 1.
func (j *Jukebox) Progress(t wire.Track) float64 {
	if _, ok := builtins()[t.Builtin]; ok {
		return 1
	}
	return j.holding(t).progress()
}

// Ready reports whether a song can be played now.
func (j *Jukebox) Ready(t wire.Track) bool {
	if j.silent {
		return j.Progress(t) == 1 && j.Failed(t) == nil
	}
	return j.Song(t) != nil
}

// Song returns nil unless the song is ready and has samples.
func (j *Jukebox) Song(t wire.Track) *song.Song {
	if d := j.deck(t); d != nil && j.Failed(t) == nil {
		return d.song
	}
	return nil
}

// Chart returns a song's chart, which comes ahead of its sound. It must not be changed.
func (j *Jukebox) Chart(t wire.Track) (song.Chart, bool) {
	if b, ok := builtins()[t.Builtin]; ok {
		return b.Chart, true
	}
	if h := j.holding(t); h != nil && h.chart != nil && !h.belies(t) {
		return *h.chart, true
	}
	return song.Chart{}, false
}

var (
	errNoSuchBuiltin = errors.New("this version of Shoal does not have it: update, or skip it")
	errLost          = errors.New("its file has changed or gone: add the song again")
	errMislabelled   = errors.New("it is not the song that it was said to be: skip it")
)

// Failed says why a song will not play, however long it is waited for.
func (j *Jukebox) Failed(t wire.Track) error {
	if _, known := builtins()[t.Builtin]; t.Builtin != "" && !known {
		return errNoSuchBuiltin
	}
	switch h, d := j.holding(t), j.deck(t); {
	case d != nil && d.err != nil:
		return d.err
	case h == nil || h.song == nil:
		return nil
	case h.lost && j.swarm.Stranded(h.song):
		return errLost
	case h.belies(t):
		return errMislabelled
	}
	return nil
}

// Attach gives the jukebox the link of a new room, or nil when it is alone.
func (j *Jukebox) Attach(l link.Link) { j.swarm.Attach(l) }

// Arrived is to be called for each link.Arrived.
func (j *Jukebox) Arrived(peer link.ID) { j.swarm.Arrived(peer) }

// Departed is to be called for each link.Departed.
func (j *Jukebox) Departed(peer link.ID) { j.swarm.Departed(peer) }

// Receive takes a packet from the Bulk lane.
func (j *Jukebox) Receive(p link.Packet) { j.swarm.Receive(p) }

// Step is to be called about 60 times a second. rtt gives a peer's latest round
// trip on the fast lane, or zero if there has been none.
func (j *Jukebox) Step(now time.Time, rtt func(link.ID) time.Duration) {
	j.crew.collect()
	j.swarm.Step(now, rtt)
}
