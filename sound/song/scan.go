package song

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"path/filepath"
	"strings"
	"time"

	"shoal/internal/lang"
	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

var (
	errTooBig  = lang.Errorf("the sound is over the limit of %d MB: convert it to MP3, M4A or Opus", MaxSize>>20)
	errTooLong = lang.Errorf("the song is over the limit of %d hours: choose a shorter one, or cut it", int(MaxLength.Hours()))
	errTooMany = lang.Errorf("too many songs are joined in this file: cut it, or convert it to MP3")
)

// Tags are what a file says of its song. Each text is one short printable line.
type Tags struct {
	Title         string // the file's name, if it has no title
	Artist, Album string
	Disc, Track   int // from 1, or 0
}

// ReadTags reads only a file's tags. Any file has at least a title.
func ReadTags(file *io.SectionReader, name string) Tags {
	var found tags.Tags
	if track, err := container.Open(media.NewFile(file)); err == nil {
		found = track.Tags()
	}
	return newTags(found, name)
}

func newTags(found tags.Tags, name string) Tags {
	title := cmp.Or(found.Title, tags.Clean(strings.TrimSuffix(name, filepath.Ext(name))))
	return Tags{title, found.Artist, found.Album, max(found.Disc, 0), max(found.Track, 0)}
}

// An Original is a song as it is found in a file. It never changes.
type Original struct {
	Tags
	Cover    []byte // a square JPEG of at most MaxCover bytes, or nil
	Manifest *Manifest

	recipes []recipe // for each piece
}

// A recipe is what it takes to make one piece from the file.
type recipe struct {
	start   cursor
	packets int
	header  []byte
}

// Scan reads a whole file, and decodes none of it. The file's name serves only
// as a title when there is no tag.
func Scan(ctx context.Context, file *io.SectionReader, name string) (*Original, error) {
	o := &Original{Manifest: &Manifest{make([]manifestEntry, 1)}, recipes: make([]recipe, 1)}
	err := readInTurns(ctx, file, func(track *container.Track, packets packets) error {
		switch {
		case track.Size > MaxSize:
			return errTooBig
		case track.Frames > int64(MaxLength/time.Second)*int64(track.Codec.Format().Rate):
			return errTooLong
		}
		if err := o.cut(packets); err != nil {
			return err
		}
		found := track.Tags()
		o.Tags, o.Cover = newTags(found, name), newCover(found.Picture)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return o, nil
}

// cut shares the packets out into pieces, and lists those in the manifest.
func (o *Original) cut(packets packets) error {
	var (
		piece     []byte
		entry     manifestEntry
		partStart int64 // in frames at Rate
		frames    int64 // of that part so far, at its own rate
		size      int
	)
	finishPiece := func() {
		if len(piece) > 0 {
			entry.Size, entry.Hash = uint32(len(piece)), sha256.Sum256(piece)
			o.Manifest.entries = append(o.Manifest.entries, entry)
		}
	}
	for p := range packets {
		format := p.codec.Format()
		if p.first || len(piece) >= pieceSize(len(o.recipes)-1) {
			finishPiece()
			var setup []byte
			if entry.HasSetup = p.first; p.first {
				setup, partStart, frames = format.Setup, int64(entry.End), 0
			}
			header := appendHeader(nil, frames, setup)
			o.recipes, piece = append(o.recipes, recipe{start: p.cursor, header: header}), append(piece[:0], header...)
		}
		o.recipes[len(o.recipes)-1].packets++
		piece, frames, size = appendPacket(piece, p.packet), frames+int64(p.keep), size+len(p.sound)
		entry.End = uint32(partStart + (frames*Rate+int64(format.Rate)-1)/int64(format.Rate))
		switch {
		case size > MaxSize:
			return errTooBig
		case entry.End > maxFrames:
			return errTooLong
		case len(o.recipes)-1 > MaxPieces:
			return errTooMany
		}
	}
	if finishPiece(); entry.End == 0 {
		return media.ErrDamaged
	}
	return nil
}
