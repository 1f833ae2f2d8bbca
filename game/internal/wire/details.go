package wire

import "time"

// Details is what travels ahead of a song's sound. It is named by the SHA-256 of
// its bytes, apart from the sound, so that a new chart costs no new transfer.
type Details struct {
	Length time.Duration
	Artist string
	Cover  []byte  // a JPEG, or empty
	Gain   float64 // levels the sound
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

	maxCover = 16 << 10
	maxGain  = 16
)

func (h *Chart) code(c *coder, length time.Duration) {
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
		c.amount(&b.Energy, 0, 0.01, 1)
		c.flags(&b.Downbeat, &b.Section)
	})
	c.require(len(h.Beats) > 0 && at < length && length-at <= MaxBeatGap)
}

func (d *Details) code(c *coder) {
	count(c, &d.Length, MaxSongLength)
	c.text(&d.Artist, MaxArtist)
	c.bytes(&d.Cover, maxCover)
	c.amount(&d.Gain, 0, 1e-4, maxGain)
	d.Chart.code(c, d.Length)
}

// Encode returns the details' bytes.
func (d *Details) Encode() []byte { return writeWhole(nil, d) }

// DecodeDetails is the inverse of Encode.
func DecodeDetails(data []byte) (*Details, error) { return readWhole(data, new(Details)) }

// A FixedBeat is a song's chart as its owner fixed it by ear. It is stored, so its bytes must not change.
type FixedBeat struct {
	Length time.Duration
	Chart  Chart
}

func (f *FixedBeat) code(c *coder) {
	version := 1
	count(c, &version, 1)
	c.require(version == 1)
	count(c, &f.Length, MaxSongLength)
	var unused [4]byte // zeros
	c.raw(unused[:3])
	f.Chart.code(c, f.Length)
	c.raw(unused[3:])
}

// Encode returns the fixed beat's bytes.
func (f *FixedBeat) Encode() []byte { return writeWhole(nil, f) }

// DecodeFixedBeat is the inverse of Encode.
func DecodeFixedBeat(data []byte) (*FixedBeat, error) { return readWhole(data, new(FixedBeat)) }
