package jukebox

import (
	"context"
	"crypto/sha256"
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// A Profile is what a player has stored about songs. It is called from workers, and may wait on the disk.
type Profile interface {
	// Beat returns what was kept for a song, or nil.
	Beat(song [32]byte) []byte
	// KeepBeat replaces that. With nil it forgets the song.
	KeepBeat(song [32]byte, beat []byte) error
	// RenameSong says that a song which an earlier release named by one hash now goes by another.
	RenameSong(old, now [32]byte)
}

// An analyst finishes the charts of this player's songs after they are queued, and keeps the beats that the player fixes.
type analyst struct {
	ctx     context.Context
	profile Profile
	quick   tasks // a second or two each
	slow    tasks // up to a minute each

	complain func(error) // of a beat that could not be kept
	revised  bool        // a song has new details
}

// finish starts on what is still to be found out about a song.
func (a *analyst) finish(o *original) {
	if o.track.Long() {
		a.analyse(&a.quick, o, wire.PartLength*3/2)
		a.quick.run(func() { a.analyse(&a.slow, o, o.Manifest.Length()) }) // one after the other, since each takes much memory
	}
	if o.kept.Beats == nil {
		a.migrateFix(o)
	}
}

func (a *analyst) analyse(worker *tasks, o *original, upTo time.Duration) {
	worker.run(func() {
		file, closer, err := o.source.open()
		if err != nil { // playing it will say so
			return
		}
		defer closer.Close()
		analysis, err := o.Analyse(a.ctx, file, upTo, nil)
		worker.post(func() {
			if err == nil && upTo > o.analysed {
				o.setAnalysis(analysis, upTo)
				if a.revised = true; len(o.changes) > 0 {
					a.keep(o)
				}
			}
		})
	})
}

// migrateFix looks for a beat that a release before 0.2 kept, under a hash of the song's whole file.
func (a *analyst) migrateFix(o *original) {
	a.quick.run(func() {
		file, closer, err := o.source.open()
		if err != nil {
			return
		}
		defer closer.Close()
		if file.Size() > song.MaxSize { // which those releases refused
			return
		}
		hashes, _ := store.FileHashes(a.ctx, file)
		old := sha256.Sum256(hashes)
		beat := a.profile.Beat(old)
		if beat == nil {
			return
		}
		if a.profile.KeepBeat(o.Manifest.Hash(), beat) == nil {
			_ = a.profile.KeepBeat(old, nil) // or a reset would bring it back
		}
		a.quick.post(func() {
			o.kept, a.revised = decodeFix(beat, o.details.Length), true
			o.remakeChart()
		})
	})
}

// keep stores a song's beat if the player has fixed it, and otherwise forgets any fix.
func (a *analyst) keep(o *original) {
	var beat []byte
	if o.fixed() {
		beat = (&wire.FixedBeat{Length: o.details.Length, Chart: o.details.Chart}).Encode()
	}
	a.quick.run(func() {
		if err := a.profile.KeepBeat(o.Manifest.Hash(), beat); err != nil {
			a.quick.post(func() { a.complain(err) })
		}
	})
}

// step takes in what has been found out.
func (a *analyst) step() {
	a.quick.finish()
	a.slow.finish()
}

// decodeFix returns the chart that was kept, fitted to the song's length, or one with no beats.
func decodeFix(beat []byte, length time.Duration) wire.Chart {
	fix, err := wire.DecodeFixedBeat(beat)
	if err != nil {
		return wire.Chart{}
	}
	return toWire(*fromWire(fix.Chart, 0, length))
}
