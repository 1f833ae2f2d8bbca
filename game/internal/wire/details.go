package wire

import "time"

// Details is what travels ahead of a song's file. It is named by the SHA-256 of
// its bytes, apart from the Manifest, so that a fixed beat costs no new transfer.
type Details struct {
	Length time.Duration
	Artist string
	Cover  []byte // a JPEG, or empty
	Guide  []byte // see song.Guide; empty if the manifest has it
	Chart  Chart
}

// A Chart is a song's beats.
type Chart struct {
	BPM   float64
	Beats []Beat
}

// A Beat is a moment in a song, to the millisecond, and how strong the music is then.
type Beat struct {
	At     time.Duration
	Energy float64 // from 0 to 1

	// A manifest has neither of these.
	Downbeat bool // it begins a bar
	Section  bool // it begins a section
}

// A feast feeds the fish on the beat, so a chart may neither flood nor starve them.
const (
	MinBeatGap = 200 * time.Millisecond
	MaxBeatGap = 3 * time.Second
)

const (
	// MaxDetails is more than the size of the largest details.
	MaxDetails = 192 << 10
	// MaxArtist is the longest name of an artist, in characters.
	MaxArtist = 60

	maxCover       = 16 << 10
	detailsVersion = 1
)

func (h *Chart) code(c *coder, length time.Duration, bars bool) {
	c.amount(&h.BPM, float64(time.Minute/MaxBeatGap), 0.01, float64(time.Minute/MinBeatGap))
	var at, least time.Duration
	list(c, &h.Beats, int(MaxSongLength/MinBeatGap), func(b *Beat, c *coder) {
		millis := (b.At - at).Milliseconds()
		count(c, &millis, MaxBeatGap.Milliseconds())
		at += time.Duration(millis) * time.Millisecond
		c.require(at >= least)
		least = at + MinBeatGap
		if c.reading {
			b.At = at
		}
		if c.amount(&b.Energy, 0, 0.01, 1); bars {
			c.flags(&b.Downbeat, &b.Section)
		}
	})
	c.require(len(h.Beats) > 0 && at < length && length-at <= MaxBeatGap)
}

func (d *Details) code(c *coder) {
	version := detailsVersion
	count(c, &version, detailsVersion)
	c.require(version == detailsVersion)
	count(c, &d.Length, MaxSongLength)
	c.text(&d.Artist, MaxArtist)
	c.bytes(&d.Cover, maxCover)
	c.bytes(&d.Guide, maxGuide)
	d.Chart.code(c, d.Length, true)
	var reserved []byte // empty in version 1, which is also how a fixed beat is stored
	c.bytes(&reserved, 0)
}

// Encode returns the details' bytes.
func (d *Details) Encode() []byte {
	var c coder
	d.code(&c)
	return c.buf
}

// DecodeDetails is the inverse of Encode.
func DecodeDetails(data []byte) (*Details, error) {
	d := new(Details)
	if err := readWhole(data, d.code); err != nil {
		return nil, err
	}
	return d, nil
}
