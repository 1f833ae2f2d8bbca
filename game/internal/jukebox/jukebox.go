// Package jukebox gets the room's songs onto this machine, ready to play.
//
//	importer   turns this player's files into tracks, for the room to queue
//	analyst    finishes their charts, and keeps the beats that the player fixes
//	library    has the sound of the queue's songs, in the cache or on their way
//	catalogue  has their details: artist, cover and chart
//	swarm      passes both between players, in pieces
//	decks      decode the first two, just ahead of the music
//
// Each part owns its state, and is fed messages and the time on one goroutine.
// What is slow goes to a worker, and its result is taken in at a later
// Step. Only Close and Settle ever wait.
package jukebox

import (
	"context"
	"image"
	"slices"
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/song"
)

// Config says how a Jukebox keeps songs.
type Config struct {
	Cache   string  // the folder for songs that others bring; empty keeps them only in memory
	Profile Profile // keeps the beats that the player fixes
	Silent  bool    // fetch, serve and chart songs, but make no samples
}

// A Jukebox holds the songs that this player has brought or is about to hear.
type Jukebox struct {
	silent      bool
	detailsOnly bool
	cancel      context.CancelFunc

	queue     []wire.Track
	played    time.Duration // of the first
	plan      map[wire.Track]*planned
	plannedAt time.Time
	now       time.Time // of the last Step

	importer  *importer
	analyst   *analyst
	originals originals
	library   *library
	catalogue catalogue
	swarm     *swarm.Swarm
	decks     decks
}

// New returns a jukebox that is alone and wants nothing.
func New(config Config) *Jukebox {
	ctx, cancel := context.WithCancel(context.Background())
	im := &importer{ctx: ctx, profile: config.Profile}
	j := &Jukebox{
		silent: config.Silent, cancel: cancel, importer: im, analyst: &analyst{ctx: ctx, profile: config.Profile, complain: im.complain},
		library: newLibrary(ctx, config.Cache), swarm: swarm.New(),
	}
	if config.Cache != "" {
		j.analyst.slow.run(func() { store.Migrate(ctx, config.Cache, config.Profile.RenameSong) })
	}
	return j
}

// Close stops the workers and waits for them.
func (j *Jukebox) Close() {
	j.cancel()
	j.swarm.Attach(nil)
	j.Want(nil, 0)
	j.Settle()
}

// Settle waits until the workers have nothing to do. It is for a caller in
// virtual time, which must stand still while they work.
func (j *Jukebox) Settle() {
	j.importer.worker.wait()
	j.library.disk.wait()
	j.decks.closer.wait()
	j.analyst.quick.wait()
	j.analyst.slow.wait()
}

// Bring starts reading a file, or the songs in a folder or a playlist.
func (j *Jukebox) Bring(source Source) { j.importer.add(source) }

// Brought returns what has been read since it was last called, in order.
func (j *Jukebox) Brought() (brought []Brought) {
	brought, j.importer.brought = j.importer.brought, nil
	return brought
}

// Reading returns how many files Brought has yet to tell of.
func (j *Jukebox) Reading() int {
	return j.importer.sources + j.importer.files + len(j.importer.brought)
}

// ReadShare returns how much has been read of the first of those files, from 0 to 1.
func (j *Jukebox) ReadShare() float64 { return j.importer.share }

// Want names the song that is playing and those to come, in order, and says how
// much of the first has been played. It costs little when they have not changed.
func (j *Jukebox) Want(queue []wire.Track, played time.Duration) {
	if j.played = played; !slices.Equal(queue, j.queue) {
		j.queue = slices.Clone(queue)
		j.replan()
	}
}

// SetDetailsOnly is for a player who hears the music from another machine: songs are
// ready once their charts have come, and no sound is fetched or made. The player's own songs are still served.
func (j *Jukebox) SetDetailsOnly(on bool) {
	j.detailsOnly = on
	j.replan()
}

// Progress returns how much is on this machine of what it takes to begin a song,
// from 0 to 1. That is all of most songs, and the opening of a longer one.
func (j *Jukebox) Progress(t wire.Track) float64 {
	if _, ok := sound.BuiltinNamed(t.Builtin); ok || j.detailsOnly && j.Chart(t) != nil {
		return 1
	}
	if f, p := j.library.file(t), j.plan[t]; f != nil && f.manifest != nil && p != nil {
		return f.pieces.Progress(p.opening)
	}
	return 0
}

// Ready reports whether a song can be begun now.
func (j *Jukebox) Ready(t wire.Track) bool {
	d := j.decks.find(t)
	return (j.silent || j.detailsOnly || d != nil && d.ready) && j.Progress(t) == 1 && j.Failed(t) == nil
}

// Stream returns a song's sound, or nil. It is silent wherever the song has not come.
func (j *Jukebox) Stream(t wire.Track) *song.Stream {
	if d := j.decks.find(t); d != nil && j.Failed(t) == nil {
		return d.stream
	}
	return nil
}

// Chart returns a track's chart, counted from the track's own start, or nil
// until it has come. It comes ahead of the sound, and must not be changed.
func (j *Jukebox) Chart(t wire.Track) *song.Chart {
	if p := j.plan[t]; p != nil {
		return p.chart(t)
	}
	if b, ok := sound.BuiltinNamed(t.Builtin); ok && !t.IsMinute() {
		return &b.Chart
	}
	return nil
}

// Details returns a song's artist and cover, as far as it has them and they have come.
func (j *Jukebox) Details(t wire.Track) (artist string, cover image.Image) {
	if d := j.catalogue.find(t); d != nil {
		return d.Artist, d.cover
	}
	return "", nil
}

// Stalled reports whether a song that is needed has stopped arriving.
func (j *Jukebox) Stalled(t wire.Track) bool {
	f := j.library.file(t)
	return f != nil && f.pieces != nil && j.Failed(t) == nil && j.swarm.Stalled(f.pieces)
}

// LostBy reports whether nobody has the rest of a song, not even the peer who brought it.
func (j *Jukebox) LostBy(t wire.Track, owner link.ID) bool {
	f := j.library.file(t)
	return f != nil && f.pieces != nil && j.swarm.Unavailable(f.pieces) && j.swarm.Lacks(owner, f.pieces)
}

var (
	errNoSuchBuiltin = lang.Errorf("this version of Shoal does not have it: update, or skip it")
	errMislabelled   = lang.Errorf("it is not the song that it was said to be: skip it")
)

// ErrLost is why a song fails whose file changed before another player had it.
var ErrLost = lang.Errorf("its file has changed or gone: add the song again")

// Failed says why a song will not play, however long it is waited for.
func (j *Jukebox) Failed(t wire.Track) error {
	if _, known := sound.BuiltinNamed(t.Builtin); t.Builtin != "" && !known {
		return errNoSuchBuiltin
	}
	switch f, d := j.library.file(t), j.decks.find(t); {
	case d != nil && d.err != nil:
		return d.err
	case f == nil || f.pieces == nil:
		return nil
	case f.lost && j.swarm.Unavailable(f.pieces):
		return ErrLost
	case f.contradicts(t):
		return errMislabelled
	}
	return nil
}

// Exchanging reports whether pieces of a song are on their way to or from a peer.
func (j *Jukebox) Exchanging(peer link.ID) bool { return j.swarm.Exchanging(peer) }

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
	j.now = now
	j.decks.step()
	due, changed := j.library.step()
	due = due || j.catalogue.fresh || now.Sub(j.plannedAt) > replanEvery
	for _, hash := range changed {
		j.originals = j.originals.without(hash)
	}
	for _, o := range j.importer.step() {
		j.originals, due = j.originals.with(o, j.queue), true
		j.analyst.finish(o)
	}
	j.analyst.step()
	if due {
		j.plannedAt = now
		j.replan()
	}
	j.swarm.Step(now, rtt)
}

// replan brings every part into line with the queue.
func (j *Jukebox) replan() {
	queue := slices.DeleteFunc(slices.Clone(j.queue), func(t wire.Track) bool { return t == wire.Track{} })
	withSound := queue
	if j.detailsOnly {
		withSound = slices.DeleteFunc(slices.Clone(queue), func(t wire.Track) bool { return j.originals.find(t.Hash) == nil })
	}
	// Details go first: they are small, and say which pieces are needed soonest.
	j.swarm.Share(append(j.catalogue.keep(queue, j.originals), j.library.keep(withSound, j.originals)...))
	j.plan = newPlan(j.now, queue, j.played, j.plan, j.library, &j.catalogue)
	if j.silent || j.detailsOnly {
		queue = nil
	}
	j.cue(queue[:min(deckCount, len(queue))])
}

// cue empties the decks of all but those tracks, and loads any that it now can.
func (j *Jukebox) cue(tracks []wire.Track) {
	j.decks.unload(func(d *deck) bool {
		return j.library.file(d.track) != d.file || !slices.ContainsFunc(tracks, func(t wire.Track) bool { return sameSound(t, d.track) })
	})
	for _, t := range tracks {
		_, builtin := sound.BuiltinNamed(t.Builtin)
		gain, known := j.catalogue.gain(t, j.swarm)
		switch f, d := j.library.file(t), j.decks.find(t); {
		case d != nil:
			d.gain.Store(&gain)
		case builtin || known && f != nil && f.manifest != nil && !f.contradicts(t):
			j.decks.load(t, j.plan[t].at, f, gain)
		}
	}
}

// Own is what only the player who brought a song knows of it.
type Own struct {
	Name    string   // of the file
	Path    string   // the system's, if the file has one
	Details [32]byte // the hash of its latest details
}

// Own reports whether a track is in a file of this player's.
func (j *Jukebox) Own(t wire.Track) (Own, bool) {
	if o := j.originals.find(t.Hash); o != nil {
		return Own{o.source.Name, o.path, o.track.Details}, true
	}
	return Own{}, false
}

// Revised reports whether a song of this player's has had new details, other than by Retime, since it was last called.
func (j *Jukebox) Revised() (revised bool) {
	revised, j.analyst.revised = j.analyst.revised, false
	return revised
}

// OwnChart returns the chart that this player has given a track of theirs, which
// the room may not have yet, and whether it differs from the one that was found.
func (j *Jukebox) OwnChart(t wire.Track) (chart *song.Chart, fixed bool) {
	o := j.originals.find(t.Hash)
	if o == nil {
		return nil, false
	}
	return fromWire(o.details.Chart, t.From, t.Length), o.fixed()
}

// Retime changes the beat of a song of this player's, or with nil puts back the
// one that was found. The song then has new details, and the fix is kept.
func (j *Jukebox) Retime(t wire.Track, change func(song.Chart) song.Chart) {
	if o := j.originals.find(t.Hash); o != nil {
		o.retime(change)
		j.analyst.keep(o)
	}
}
