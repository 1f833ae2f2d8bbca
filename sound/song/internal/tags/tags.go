// Package tags reads what a file says of its song, and makes it fit to show.
//
// Tags are read as streams, so a picture of any size is passed over without
// being held in memory, and does not hide the tags that follow it.
package tags

import (
	"cmp"
	"io"
	"strconv"
	"strings"
)

// The sizes of the largest text and picture that are read, in bytes.
const (
	MaxText    = 16 << 10
	MaxPicture = 16 << 20
)

// Tags describe a song. Each is zero if the file does not say.
type Tags struct {
	Title, Artist, Album string
	Disc, Track          int
	Picture              []byte // as the file has it
}

// Or fills in what t lacks from other.
func (t Tags) Or(other Tags) Tags {
	if t.Picture == nil {
		t.Picture = other.Picture
	}
	return Tags{
		cmp.Or(t.Title, other.Title), cmp.Or(t.Artist, other.Artist), cmp.Or(t.Album, other.Album),
		cmp.Or(t.Disc, other.Disc), cmp.Or(t.Track, other.Track), t.Picture,
	}
}

// Set fills in the tag that Vorbis or Matroska calls key, unless it has a value already.
func (t *Tags) Set(key, value string) {
	switch strings.ToUpper(key) {
	case "TITLE":
		t.Title = cmp.Or(t.Title, Clean(value))
	case "ARTIST":
		t.Artist = cmp.Or(t.Artist, Clean(value))
	case "ALBUM":
		t.Album = cmp.Or(t.Album, Clean(value))
	case "TRACKNUMBER", "PART_NUMBER":
		t.Track = cmp.Or(t.Track, ordinal(value))
	case "DISCNUMBER", "DISC":
		t.Disc = cmp.Or(t.Disc, ordinal(value))
	}
}

// SetPicture keeps the first picture, or the one that ID3 and FLAC call the front cover.
func (t *Tags) SetPicture(front bool, size int64, picture io.Reader) {
	if size > 0 && size <= MaxPicture && (t.Picture == nil || front) {
		t.Picture = take(picture, size)
	}
}

// frontCover is the kind of picture that ID3 and FLAC use for one.
const frontCover = 3

// ordinal reads "3", "03" or "3/12".
func ordinal(value string) int {
	value, _, _ = strings.Cut(Clean(value), "/")
	n, _ := strconv.ParseUint(strings.TrimSpace(value), 10, 16)
	return int(n)
}

// take returns the next n bytes, or as many as there are. It allocates only for
// those that there are, since n is a file's claim.
func take(r io.Reader, n int64) []byte {
	data, _ := io.ReadAll(io.LimitReader(r, n)) // a tag that is cut short counts as far as it goes
	return data
}

// skip passes over the next n bytes.
func skip(r io.Reader, n int64) { _, _ = io.CopyN(io.Discard, r, n) }
