package jukebox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"shoal/game/internal/wire"
	"shoal/sound/song"
)

const (
	// maxReading bounds the files that wait to be read.
	maxReading = 1000
	// maxOriginals is how many brought songs are remembered, queued or not.
	maxOriginals = 4 * wire.MaxQueue
	// maxComplaints is how many of a folder's files are named as unplayable.
	maxComplaints = 3
)

// Brought is a song that has been read and can be queued, or why it cannot.
type Brought struct {
	Track wire.Track
	Err   error // names the file, the cause and the next step
}

// An original is a song in a file of this player's. The file is never copied.
type original struct {
	hash   [32]byte
	sleeve *wire.Sleeve
	source Source
}

func (j *Jukebox) original(hash [32]byte) *original {
	if i := slices.IndexFunc(j.originals, func(o *original) bool { return o.hash == hash }); i >= 0 {
		return j.originals[i]
	}
	return nil
}

// Bring starts reading a file, or the songs in a folder.
func (j *Jukebox) Bring(source Source) {
	if j.reading >= maxReading {
		j.refuse(source, errors.New("too many files are still being read: wait, then add it again"))
		return
	}
	j.reading++
	j.crew.give(&j.reader, func() {
		defer j.crew.report(func() { j.reading-- })
		if source.isFolder() {
			j.readFolder(source)
		} else if err := j.readSong(source); err != nil {
			j.crew.report(func() { j.refuse(source, err) })
		}
	})
}

// Brought returns what has been read since it was last called, in order.
func (j *Jukebox) Brought() []Brought {
	brought := j.brought
	j.brought = nil
	return brought
}

// Reading returns how many files Brought has yet to tell of.
func (j *Jukebox) Reading() int { return j.reading + j.laterFiles + len(j.brought) }

func (j *Jukebox) refuse(source Source, err error) {
	j.brought = append(j.brought, Brought{Err: source.explain(err)})
}

// readFolder runs on the reader. Covers, playlists and the like are passed over in silence.
func (j *Jukebox) readFolder(folder Source) {
	files, err := folder.files(j.ctx)
	songs, complaints := 0, 0
	for i, file := range files {
		j.crew.report(func() { j.laterFiles = len(files) - i - 1 })
		if songs == wire.MaxQueue {
			err = fmt.Errorf("the queue holds %d songs, so the rest were left out: add them later", wire.MaxQueue)
			break
		}
		switch err := j.readSong(file); {
		case err == nil:
			songs++
		case !errors.Is(err, song.ErrNotSound) && complaints < maxComplaints:
			complaints++
			j.crew.report(func() { j.refuse(file, err) })
		}
	}
	if err == nil && songs+complaints == 0 {
		err = errors.New("there are no songs in it: " + song.Supported)
	}
	j.crew.report(func() {
		if j.laterFiles = 0; err != nil {
			j.refuse(folder, err)
		}
	})
}

// readSong runs on the reader.
func (j *Jukebox) readSong(source Source) error {
	if err := j.ctx.Err(); err != nil {
		return err
	}
	file, size, err := source.open()
	if err != nil {
		return err
	}
	defer file.Close()
	content := io.NewSectionReader(file, 0, size)
	s, err := song.Survey(j.ctx, content, source.Name)
	if err != nil {
		return err
	}
	sleeve, err := newSleeve(j.ctx, content, s.Chart)
	if err != nil {
		return err
	}
	o := &original{hash: sha256.Sum256(sleeve.Encode()), sleeve: sleeve, source: source}
	track := wire.Track{Hash: o.hash, Size: sleeve.Size, Title: wire.Clean(s.Title, wire.MaxTitle), Length: sleeve.Length}
	j.crew.report(func() {
		j.remember(o)
		j.brought = append(j.brought, Brought{Track: track})
	})
	return nil
}

// remember keeps an original, in place of the oldest that is not queued if there are too many.
func (j *Jukebox) remember(o *original) {
	j.originals = append(slices.DeleteFunc(j.originals, func(old *original) bool { return old.hash == o.hash }), o)
	if i := slices.IndexFunc(j.originals, func(old *original) bool { return j.holdings[old.hash] == nil }); i >= 0 && len(j.originals) > maxOriginals {
		j.originals = slices.Delete(j.originals, i, i+1)
	}
	j.plan()
}

// newSleeve returns the sleeve as a peer will read it, with its figures rounded.
func newSleeve(ctx context.Context, content *io.SectionReader, chart song.Chart) (*wire.Sleeve, error) {
	sleeve := &wire.Sleeve{Size: int(content.Size()), Length: chart.Length, BPM: chart.BPM}
	for i, at := range chart.Beats {
		sleeve.Beats = append(sleeve.Beats, wire.Beat{At: at, Energy: float64(chart.Energy[i])})
	}
	buffer := make([]byte, sleeve.PieceSize())
	for left := sleeve.Size; left > 0; left -= len(buffer) {
		piece := buffer[:min(left, len(buffer))]
		if _, err := io.ReadFull(content, piece); err != nil || ctx.Err() != nil {
			return nil, errors.New("the file changed while it was being read: add it again")
		}
		sleeve.Hashes = append(sleeve.Hashes, sha256.Sum256(piece))
	}
	return wire.DecodeSleeve(sleeve.Encode())
}
