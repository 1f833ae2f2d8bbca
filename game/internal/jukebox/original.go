package jukebox

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"slices"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// An original is a song in a file of this player's. The file is never copied.
type original struct {
	source   Source
	path     string // the system's, if it has one
	track    wire.Track
	manifest *wire.Manifest
	details  wire.Details
	found    wire.Chart // the beat that Shoal heard; the details have the player's fix of it
}

// readOriginal decodes a whole file, and so is for a worker.
func readOriginal(ctx context.Context, source Source, fixes Fixes, progress func(share float64)) (*original, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	file, size, err := source.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := io.NewSectionReader(&blocks{File: file, size: size}, 0, size)
	info, err := song.Inspect(ctx, content, source.Name, progress)
	if err != nil {
		return nil, err
	}
	length := info.Chart.Length
	o := &original{
		source: source, path: source.systemPath(), found: toWire(info.Chart),
		manifest: &wire.Manifest{Size: int(size), Length: length},
		details:  wire.Details{Length: length, Artist: wire.Clean(info.Artist, wire.MaxArtist), Cover: info.Cover},
	}
	if info.FirstReleasePlays {
		o.manifest.Chart, o.details.Guide = o.found, info.Guide.Encode()
	} else {
		o.manifest.Guide = info.Guide.Encode()
	}
	if err := hashPieces(ctx, content, o.manifest); err != nil {
		return nil, err
	}
	// The owner takes the manifest as a peer will read it, with its figures rounded.
	encoded := o.manifest.Encode()
	if o.manifest, err = wire.DecodeManifest(encoded); err != nil {
		return nil, err
	}
	o.track = wire.Track{
		Hash: sha256.Sum256(encoded), Size: int(size), Title: wire.Clean(info.Title, wire.MaxTitle), Length: length,
	}
	o.setChart(o.found)
	if fixes != nil {
		if fix, err := wire.DecodeDetails(fixes.Beat(o.content())); err == nil && fix.Length == length {
			o.setChart(fix.Chart)
		}
	}
	return o, nil
}

var errChangedWhileRead = errors.New("the file changed while it was being read: add it again")

func hashPieces(ctx context.Context, content io.ReaderAt, m *wire.Manifest) error {
	buffer := make([]byte, m.PieceSize())
	for piece := 1; piece <= m.PieceAt(m.Size-1); piece++ {
		offset, size := m.Span(piece)
		if n, _ := content.ReadAt(buffer[:size], int64(offset)); n < size || ctx.Err() != nil {
			return errChangedWhileRead
		}
		m.Hashes = append(m.Hashes, sha256.Sum256(buffer[:size]))
	}
	return nil
}

// content names the file's bytes. A track's hash will not do for that, since it
// changes whenever a later version hears the beat differently.
func (o *original) content() [32]byte {
	hash := sha256.New()
	for _, piece := range o.manifest.Hashes {
		hash.Write(piece[:])
	}
	return [32]byte(hash.Sum(nil))
}

func (o *original) setChart(chart wire.Chart) {
	o.details.Chart = chart
	o.track.Details = sha256.Sum256(o.details.Encode())
}

// fixed reports whether the player has changed the beat.
func (o *original) fixed() bool { return !slices.Equal(o.details.Chart.Beats, o.found.Beats) }

// maxOriginals is how many brought songs are remembered, queued or not.
const maxOriginals = 4 * wire.MaxQueue

// originals is the songs that this player has brought, oldest first.
type originals []*original

func (all *originals) find(hash [32]byte) *original {
	if i := slices.IndexFunc(*all, func(o *original) bool { return o.track.Hash == hash }); i >= 0 {
		return (*all)[i]
	}
	return nil
}

func (all *originals) forget(hash [32]byte) {
	*all = slices.DeleteFunc(*all, func(o *original) bool { return o.track.Hash == hash })
}

// remember keeps an original, in place of the oldest that is not queued if there are too many.
func (all *originals) remember(o *original, queue []wire.Track) {
	all.forget(o.track.Hash)
	*all = append(*all, o)
	unqueued := func(old *original) bool {
		return !slices.ContainsFunc(queue, func(t wire.Track) bool { return t.Hash == old.track.Hash })
	}
	if i := slices.IndexFunc(*all, unqueued); i >= 0 && len(*all) > maxOriginals {
		*all = slices.Delete(*all, i, i+1)
	}
}
