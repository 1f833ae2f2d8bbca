// Package mp3 decodes Layer III of MPEG-1, MPEG-2 and MPEG 2.5.
//
// A frame holds one or two granules, each of 576 frequency lines for each
// channel. They pass through these stages:
//
//	frames.go    find the frame
//	granule.go   read how its lines are packed, then the lines
//	stereo.go    part joint stereo into left and right
//	filter.go    turn lines into 32 subbands, and subbands into samples
//
// Damage is never an error: a frame that makes no sense still takes up its
// time, so the length of a file depends on its headers alone.
//
// It exists because the usual decoder without cgo, github.com/hajimehoshi/go-mp3,
// refuses MPEG 2.5, turns some 22 kHz files into noise, and is too slow for a
// song to be ready in time. The tables in tables.go are those of ISO/IEC 11172-3
// and 13818-3, with the band edges of the MPEG 2.5 extension.
package mp3

import (
	"io"
	"slices"
)

const (
	granuleLines = 576
	// maxReservoir is how far back a frame's data may begin.
	maxReservoir = 511
)

// A Decoder reads one file from start to end.
type Decoder struct {
	Rate   int   // samples a second
	Length int64 // samples, without the encoder's padding

	frames    *scanner
	skip      int // samples yet to drop from the start
	layouts   [3][]band
	reservoir []byte
	channels  [2]channel
	out       [2 * granuleLines][2]float32
}

// Open measures the file by walking its frames, and stops measuring once it is
// longer than maxSeconds. It returns nil if there is no MP3 in it.
func Open(file *io.SectionReader, maxSeconds int) *Decoder {
	walk := newScanner(file)
	first := walk.next()
	if first == nil {
		return nil
	}
	h := headerOf(first)
	d := &Decoder{Rate: h.rate(), frames: newScanner(file), layouts: bandEdges[h.rate()].layouts()}
	count := 1
	preface, found := readPreface(first)
	if found {
		d.frames.next()
		count = 0
	}
	perFrame := h.granules() * granuleLines
	for count*perFrame <= (maxSeconds+2)*d.Rate && walk.next() != nil {
		count++
	}
	if count != preface.frames {
		preface.tail = 0 // the end that it describes is not this file's
	}
	d.skip = preface.head
	d.Length = int64(max(count*perFrame-preface.head-preface.tail, 0))
	return d
}

// Next returns the next samples, left and right, valid until it is called
// again. It runs a little past Length, and then returns io.EOF.
func (d *Decoder) Next() ([][2]float32, error) {
	frame := d.frames.next()
	if frame == nil {
		return nil, io.EOF
	}
	out := d.decode(frame)
	drop := min(d.skip, len(out))
	d.skip -= drop
	return out[drop:], nil
}

func (d *Decoder) decode(frame []byte) [][2]float32 {
	h := headerOf(frame)
	side := readSide(h, &bits{data: frame, at: 8 * h.sideStart()}, &d.layouts)

	d.reservoir = slices.Delete(d.reservoir, 0, max(len(d.reservoir)-maxReservoir, 0))
	begin := len(d.reservoir) - side.back
	d.reservoir = append(d.reservoir, frame[min(h.sideStart()+h.sideSize(), len(frame)):]...)
	data := bits{data: d.reservoir[max(begin, 0):]}

	for i := range h.granules() {
		granules := side.granules[i][:h.channels()]
		for c := range granules {
			ch := &d.channels[c]
			clear(ch.lines[:])
			if begin >= 0 { // otherwise its data is in a frame that the file lacks
				ch.read(&granules[c], &data)
			}
		}
		if len(granules) == 2 {
			partStereo(h, &granules[1], &d.channels[0], &d.channels[1])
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
