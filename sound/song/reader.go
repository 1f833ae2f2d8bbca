package song

import (
	"cmp"
	"context"
	"errors"
	"math"

	"shoal/internal/turn"
	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/resample"
)

// ErrNotArrived is for Pieces to return when they do not have one yet.
var ErrNotArrived = errors.New("that part of the song has not arrived")

// Pieces are a song's sound, wherever it is kept.
type Pieces interface {
	// Piece returns one that matches the manifest, which must not be changed.
	Piece(number int) ([]byte, error)
	Close()
}

// Open returns at once, and starts decoding a song from its beginning. The stream's
// goroutine calls pieces and gain, and closes pieces. A change of gain is followed gradually.
func Open(m *Manifest, pieces Pieces, gain func() float32) *Stream {
	return newStream(m.frames(), (&reader{manifest: m, pieces: pieces, wantedGain: gain}).read, pieces.Close)
}

// A reader makes any stretch of a song's samples, as a Source does. It is
// quick when each stretch follows the last.
type reader struct {
	manifest   *Manifest
	pieces     Pieces
	wantedGain func() float32
	gain       float32

	part     *part // nil until the first read, and after a failure
	position int64 // of ready, at Rate
	ready    []frame
	missing  int // the piece that the last read lacked, or 0
}

// read is a Source.
func (r *reader) read(ctx context.Context, out []int16, first int64) (err error) {
	if r.missing != 0 && max(first-r.position, r.position-first) < Rate {
		if _, err := r.piece(r.missing); err != nil { // there is no use in decoding up to it again
			return err
		}
	}
	if first != r.position {
		r.part, r.position = nil, first
	}
	r.followGain()
	for len(out) > 0 && r.position < r.manifest.frames() && err == nil {
		switch {
		case r.part == nil || r.position == r.manifest.end(r.part.last):
			r.ready = nil
			r.part, err = r.openPart()
		case len(r.ready) == 0:
			turn.Yield()
			r.ready, err = r.part.next(r.piece)
			err = cmp.Or(err, ctx.Err())
		default:
			n := min(len(r.ready), len(out)/2, int(r.manifest.end(r.part.last)-r.position))
			for i, f := range r.ready[:n] {
				out[2*i], out[2*i+1] = quantise(f[0]*r.gain), quantise(f[1]*r.gain)
			}
			out, r.ready, r.position = out[2*n:], r.ready[n:], r.position+int64(n)
		}
	}
	if clear(out); err != nil {
		r.part = nil
	}
	return err
}

// followGain moves by at most 0.1 dB for each stretch, unless the music has been interrupted.
func (r *reader) followGain() {
	const step = 1.012
	if r.part == nil || r.gain == 0 {
		r.gain = r.wantedGain()
	}
	r.gain = min(max(r.wantedGain(), r.gain/step), r.gain*step)
}

func (r *reader) piece(number int) (pieceReader, error) {
	data, err := r.pieces.Piece(number)
	if r.missing = 0; errors.Is(err, ErrNotArrived) {
		r.missing = number
	}
	return data, err
}

// openPart makes ready to decode from the reader's position.
func (r *reader) openPart() (*part, error) {
	at := r.manifest.pieceAt(r.position)
	first, last := r.manifest.partOf(at)
	piece, err := r.piece(first)
	if err != nil {
		return nil, err
	}
	p := &part{number: first, last: last, left: piece}
	_, setup := p.left.header()
	if leadsIn := at - 1; leadsIn > first {
		p.number, p.left = leadsIn-1, nil
	}
	survived := media.Survives(func() { p.codec, err = codec.New(setup) })
	if !survived || err != nil || checkRate(p.codec) != nil {
		return nil, errBadManifest
	}
	p.convert = resample.New(p.codec.Format().Rate, Rate)
	p.from = p.convert.MoveTo(r.position - r.manifest.end(first-1))
	return p, nil
}

// A part is a run of pieces that one codec decodes. Only an Ogg chain has more than one.
type part struct {
	codec   codec.Codec
	convert *resample.Converter
	decoded []frame

	number, last int         // of the piece that is being read, and of the part's last
	left         pieceReader // of that piece
	// These are at the part's own rate, from its start.
	position int64 // of the next packet
	from     int64 // the first frame that is wanted
}

// next takes in one packet, and returns frames at Rate, which may be none. Silence follows the last piece.
func (p *part) next(load func(number int) (pieceReader, error)) (_ []frame, err error) {
	if len(p.left) == 0 && p.number == p.last {
		return p.convert.Convert(make([]frame, 1024)), nil
	}
	if len(p.left) == 0 {
		p.number++
		p.left, err = load(p.number)
		p.position, _ = p.left.header()
		return nil, err
	}
	packet, start := p.left.packet(), p.position
	if p.position += int64(packet.keep); p.position < p.from-leadIn {
		return nil, nil
	}
	p.decoded = packet.decode(p.codec, p.decoded)
	return p.convert.Convert(p.decoded[min(max(p.from-start, 0), int64(packet.keep)):]), nil
}

// quantise clips the few peaks that a change of rate can raise past full scale.
func quantise(v float32) int16 {
	const half = 1 << 15
	return int16(min(max(int32(v*math.MaxInt16+(half+0.5))-half, -math.MaxInt16), math.MaxInt16))
}
