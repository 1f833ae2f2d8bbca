package jukebox

import (
	"context"
	"crypto/sha256"
	"slices"
	"time"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// firstAnalysis is how much of a long song is charted before it is queued. The rest is charted ahead of the play.
const firstAnalysis = 40 * time.Second

// An original is a song in a file of this player's. The file is never copied.
type original struct {
	// These never change, so workers may read them.
	*song.Original
	source Source
	path   string // the system's, if it has one

	track    wire.Track
	details  wire.Details
	analysed time.Duration // of the song
	// The details' chart is the one that was kept, or else the one that was found, with the changes made to it.
	found, kept wire.Chart
	changes     []func(song.Chart) song.Chart
}

// readOriginal reads a whole file, and so is for a worker.
func readOriginal(ctx context.Context, source Source, profile Profile, progress func(share float64)) (*original, error) {
	file, closer, err := source.open()
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	found, err := song.Scan(ctx, file, source.Name)
	if err != nil {
		return nil, err
	}
	m := found.Manifest
	o := &original{
		Original: found, source: source, path: source.systemPath(),
		track:   wire.Track{Hash: m.Hash(), Size: m.Size(), Title: wire.Clean(found.Title, wire.MaxTitle), Length: m.Length()},
		details: wire.Details{Length: m.Length(), Artist: wire.Clean(found.Artist, wire.MaxArtist), Cover: found.Cover},
	}
	upTo := m.Length()
	if o.track.Long() {
		upTo = firstAnalysis
	}
	analysis, err := found.Analyse(ctx, file, upTo, progress)
	if err != nil {
		return nil, err
	}
	o.kept = decodeFix(profile.Beat(o.track.Hash), m.Length())
	o.setAnalysis(analysis, upTo)
	return o, nil
}

func (o *original) extractor() *song.Extractor { return o.Extractor(o.source.open) }

// setAnalysis takes what has been heard in that much of the song. The first
// feast's beats stay once they are known, since it may be under way.
func (o *original) setAnalysis(a song.Analysis, upTo time.Duration) {
	chart := toWire(a.Chart)
	if o.analysed >= wire.PartLength {
		chart = splice(o.found, chart, wire.PartLength, o.details.Length)
	}
	o.found, o.analysed, o.details.Gain = chart, upTo, float64(a.Gain)
	o.remakeChart()
}

func (o *original) remakeChart() {
	if o.details.Chart = o.kept; o.kept.Beats == nil {
		o.details.Chart = o.found
	}
	for _, change := range o.changes {
		o.details.Chart = toWire(change(*fromWire(o.details.Chart, 0, o.details.Length)))
	}
	o.track.Details = sha256.Sum256(o.details.Encode())
}

// retime changes the beat, or with nil puts back the one that was found.
func (o *original) retime(change func(song.Chart) song.Chart) {
	if o.changes = append(o.changes, change); change == nil {
		o.kept, o.changes = wire.Chart{}, nil
	}
	o.remakeChart()
}

// fixed reports whether the player has changed the beat.
func (o *original) fixed() bool { return !slices.Equal(o.details.Chart.Beats, o.found.Beats) }

// maxOriginals is how many brought songs are remembered, queued or not.
const maxOriginals = 4 * wire.MaxQueue

// originals is the songs that this player has brought, oldest first.
type originals []*original

func (all originals) find(hash [32]byte) *original {
	if i := slices.IndexFunc(all, func(o *original) bool { return o.track.Hash == hash }); i >= 0 {
		return all[i]
	}
	return nil
}

func (all originals) without(hash [32]byte) originals {
	return slices.DeleteFunc(all, func(o *original) bool { return o.track.Hash == hash })
}

// with adds an original, in place of the oldest that is not queued if there are too many.
func (all originals) with(o *original, queue []wire.Track) originals {
	all = append(all.without(o.track.Hash), o)
	unqueued := func(old *original) bool {
		return !slices.ContainsFunc(queue, func(t wire.Track) bool { return t.Hash == old.track.Hash })
	}
	if i := slices.IndexFunc(all, unqueued); i >= 0 && len(all) > maxOriginals {
		all = slices.Delete(all, i, i+1)
	}
	return all
}
