// Package mp3 decodes Layer III of MPEG-1, MPEG-2 and MPEG 2.5.
//
// A frame holds one or two granules, each of 576 frequency lines for each
// channel. They pass through these stages:
//
//	frames.go    read the frame's header
//	granule.go   read how its lines are packed, then the lines
//	stereo.go    split joint stereo into left and right
//	filter.go    turn lines into 32 subbands, and subbands into samples
//
// Damage is never an error: a frame that makes no sense still takes up its
// time, so the length of a file depends on its headers alone.
//
// The tables in tables.go are those of ISO/IEC 11172-3 and 13818-3, with the
// band edges of the MPEG 2.5 extension.
package mp3

import (
	"slices"

	"shoal/sound/song/internal/media"
)

const (
	granuleLines = 576
	// maxReservoir is how far back a frame's data may begin.
	maxReservoir = 511
)

// A Decoder reads one run of frames, which are all at one rate.
type Decoder struct {
	rate      int
	layouts   [3][]band
	reservoir []byte
	stripped  []byte
	channels  [2]channel
	out       [2 * granuleLines][2]float32
}

// NewDecoder returns a decoder for frames that follow first.
func NewDecoder(first Header) *Decoder {
	return &Decoder{rate: first.Rate(), layouts: bandEdges[first.Rate()].layouts()}
}

// split returns a frame's parts, unless it is not of this run.
func (d *Decoder) split(frame []byte) (h Header, s side, data []byte, ok bool) {
	if h = HeaderOf(frame); !h.Valid() || h.Rate() != d.rate || len(frame) < h.sideStart()+h.sideSize() {
		return h, s, nil, false
	}
	return h, readSide(h, &media.Bits{Data: frame, At: 8 * h.sideStart()}, &d.layouts), frame[h.sideStart()+h.sideSize():], true
}

// Strip takes each frame of a file in turn. A frame's data may begin in the
// frames before it, and any bytes may lie between its data and the next one's.
// Strip returns the header and the side information followed by just the frame's
// own data, as in RFC 5219, valid until it is called again.
func (d *Decoder) Strip(frame []byte) (sound []byte, samples int) {
	h, side, data, ok := d.split(frame)
	if !ok {
		return nil, 0
	}
	d.reservoir = slices.Delete(d.reservoir, 0, max(len(d.reservoir)-maxReservoir, 0))
	begin := len(d.reservoir) - side.back
	d.reservoir = append(d.reservoir, data...)
	d.stripped = append(d.stripped[:0], frame[:len(frame)-len(data)]...)
	if begin >= 0 { // otherwise its data is in a frame that the file lacks
		bits := side.granules[0][0].size + side.granules[0][1].size + side.granules[1][0].size + side.granules[1][1].size
		d.stripped = append(d.stripped, d.reservoir[begin:min(begin+(bits+7)/8, len(d.reservoir))]...)
	}
	return d.stripped, h.Samples()
}

// Decode returns a stripped frame's samples, left and right, valid until it is called again.
func (d *Decoder) Decode(sound []byte) [][2]float32 {
	h, side, own, ok := d.split(sound)
	if !ok {
		return nil
	}
	data := media.Bits{Data: own}
	for i := range h.granules() {
		granules := side.granules[i][:h.Channels()]
		for c := range granules {
			ch := &d.channels[c]
			clear(ch.lines[:])
			if len(own) > 0 {
				ch.read(&granules[c], &data)
			}
		}
		if len(granules) == 2 {
			splitStereo(h, &granules[1], &d.channels[0], &d.channels[1])
		}
		out := d.out[i*granuleLines:][:granuleLines]
		for c := range granules {
			d.channels[c].filter(&granules[c], out, c)
		}
		if len(granules) == 1 {
			for t := range out {
				out[t][1] = out[t][0]
			}
		}
	}
	return d.out[:h.granules()*granuleLines]
}

// A channel is the left or the right of a stream, and what it remembers
// between granules.
type channel struct {
	factors   [39]int // a scale factor for each band
	lines     [granuleLines]float32
	overlap   [subbands]row
	synthesis [subbands][windowTaps - 1 + slots]float32
}
