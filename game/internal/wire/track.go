package wire

import (
	"encoding/binary"
	"hash/crc32"
	"time"
)

// A Track names a song without holding it: a built-in one by its name, and a
// player's by the hash of its Manifest. It may be only a part of a long song.
type Track struct {
	Builtin string
	Hash    [32]byte
	Size    int
	Title   string
	Length  time.Duration // of what is to be played

	From, Rest time.Duration // how much of the song comes before that, and after it
	Details    [32]byte      // the hash of its Details, or zero
}

// The limits on a song, with room to spare over what a player may bring.
const (
	MaxSongLength = 2*time.Hour + time.Minute
	MaxSongSize   = 512 << 20
)

const (
	// A song longer than this is played in parts.
	longSong = 15 * time.Minute
	// PartLength is how much of a long song one feast takes.
	PartLength = 4 * time.Minute
)

// Whole returns the length of the song that the track is all or part of.
func (t Track) Whole() time.Duration { return t.From + t.Length + t.Rest }

// Long reports whether the song is too long for one feast.
func (t Track) Long() bool { return t.Whole() > longSong }

// Part returns what one feast takes of the track. A tail too short for a feast
// of its own goes with it.
func (t Track) Part() Track {
	if t.Long() && t.Length > PartLength*3/2 {
		t.Length, t.Rest = PartLength, t.Rest+t.Length-PartLength
	}
	return t
}

// IsMinute reports whether the track is a song's best minute.
func (t Track) IsMinute() bool { return t.Length == time.Minute && t.Whole() > t.Length }

// After returns all of the song that follows the first d of the track.
func (t Track) After(d time.Duration) Track {
	t.From, t.Length, t.Rest = t.From+d, t.Length+t.Rest-d, 0
	return t
}

// Mark is a short stand-in for a track, enough to say which one a player is ready for.
func (t Track) Mark() uint32 {
	name := append(t.Hash[:], t.Builtin...)
	if t.From != 0 {
		name = binary.AppendUvarint(name, uint64(t.From))
	}
	return crc32.ChecksumIEEE(name)
}

func (t *Track) code(c *coder) {
	c.text(&t.Builtin, MaxName)
	if t.Builtin == "" {
		c.raw(t.Hash[:])
		count(c, &t.Size, MaxSongSize)
		c.raw(t.Details[:])
	}
	c.text(&t.Title, MaxTitle)
	count(c, &t.From, MaxSongLength)
	count(c, &t.Rest, MaxSongLength)
	count(c, &t.Length, MaxSongLength)
	c.require(t.Whole() <= MaxSongLength)
}

// Revise asks the host to give the sender's song other Details, wherever it is
// queued or playing. It is how a beat that was fixed by ear reaches the room.
type Revise struct {
	Song, Details [32]byte
}

func (r *Revise) code(c *coder) {
	c.raw(r.Song[:])
	c.raw(r.Details[:])
}

// MaxPlayed is how many of an evening's songs are remembered.
const MaxPlayed = 2 * MaxQueue

// Played tells a player who arrives which songs the room has had, the latest last, so that they can queue one again.
type Played struct{ Tracks []Track }

func (p *Played) code(c *coder) { list(c, &p.Tracks, MaxPlayed, (*Track).code) }
