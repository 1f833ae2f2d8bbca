package codec

import (
	"encoding/binary"
	"math"

	"github.com/pion/opus"

	"shoal/sound/song/internal/media"
)

const (
	opusRate = 48000
	// opusLongest is the most frames in a packet: 120 ms.
	opusLongest = 5760
)

// opusCodec follows RFC 7845. Surround sound is several streams of one or two
// channels, whose packets lie one after another.
type opusCodec struct {
	described
	streams []opusStream
	scale   float32
	packet  []byte
	values  [2 * opusLongest]float32
	out     []frame
}

type opusStream struct {
	decoder opus.Decoder
	gains   []frame
}

// NewOpus takes an OpusHead packet, and also returns how many frames of priming it declares.
func NewOpus(head []byte) (c Codec, priming int, err error) {
	const (
		tableAt     = 21
		mostStreams = 16
	)
	if len(head) < 19 || head[9] == 0 {
		return nil, 0, media.ErrDamaged
	}
	le := binary.LittleEndian
	channels := int(head[9])
	o := &opusCodec{scale: float32(math.Pow(10, float64(int16(le.Uint16(head[16:])))/256/20))}
	size, streams, coupled, table := 19, 1, channels-1, []byte{0, 1}
	switch family := head[18]; {
	case family == 2 || family == 3:
		return nil, 0, media.UnsupportedKind("Opus")
	case family != 0 && len(head) >= tableAt:
		size, streams, coupled, table = tableAt+channels, int(head[19]), int(head[20]), head[tableAt:]
	}
	if streams < 1 || streams > mostStreams || coupled > streams || len(table) < channels {
		return nil, 0, media.ErrDamaged
	}
	o.described = describe(opusRate, kindOpus, head[:size])

	decoded := make([]frame, streams+coupled) // the gain of each channel of each stream
	for c, gain := range gains(vorbisLayouts, channels) {
		if i := int(table[c]); i < len(decoded) {
			decoded[i] = frame{decoded[i][0] + gain[0], decoded[i][1] + gain[1]}
		}
	}
	o.streams = make([]opusStream, streams)
	for i := range o.streams {
		s, width := &o.streams[i], 1
		if i < coupled {
			width = 2
		}
		s.gains, decoded = decoded[:width], decoded[width:]
		if s.decoder, err = opus.NewDecoderWithOutput(opusRate, width); err != nil {
			return nil, 0, err
		}
	}
	return o, int(le.Uint16(head[10:])), nil
}

// Strip blanks each stream's padding, which may hold anything.
func (o *opusCodec) Strip(packet []byte) (sound []byte, frames int) {
	o.packet = append(o.packet[:0], packet...)
	rest := o.packet
	for i := range o.streams {
		own, ok := measureOpus(rest, i < len(o.streams)-1)
		if !ok {
			return nil, opusFrames(packet)
		}
		clear(rest[own.end-own.padding : own.end])
		rest = rest[own.end:]
	}
	return o.packet, opusFrames(packet)
}

// opusFrames reads a packet's first byte or two (RFC 6716, section 3.1).
func opusFrames(packet []byte) int {
	if len(packet) == 0 {
		return 0
	}
	var each int
	switch config := packet[0] >> 3; {
	case config < 12:
		each = [...]int{480, 960, 1920, 2880}[config%4]
	case config < 16:
		each = 480 << (config % 2)
	default:
		each = 120 << (config % 4)
	}
	parts := [...]int{1, 2, 2, 0}[packet[0]&3]
	if parts == 0 && len(packet) > 1 {
		parts = int(packet[1] & 63)
	}
	return min(parts*each, opusLongest)
}

func (o *opusCodec) Decode(packet []byte) []frame {
	o.out = silence(o.out, opusFrames(packet))
	for i := range o.streams {
		s, own := &o.streams[i], packet
		if i < len(o.streams)-1 {
			at, _ := measureOpus(packet, true)
			o.packet = append(append(o.packet[:0], packet[:at.header]...), packet[at.body:at.end]...)
			own, packet = o.packet, packet[at.end:]
		}
		if n, err := s.decoder.DecodeToFloat32(own, o.values[:]); err == nil {
			for c, gain := range s.gains {
				mixIn(o.out[:min(n, len(o.out))], o.values[c:], len(s.gains), gain, o.scale)
			}
		}
	}
	return o.out
}

// An opusLayout says where the parts of one stream's packet are. Between the
// header and the body is the extra length of a packet that delimits itself.
type opusLayout struct{ header, body, end, padding int }

// measureOpus reads the packet that begins data. Unless that delimits itself
// (RFC 6716, appendix B), it is all of data.
func measureOpus(data []byte, delimited bool) (l opusLayout, ok bool) {
	b := media.Bits{Data: data}
	length := func() int {
		n := b.Take(8)
		if n >= 252 {
			n += 4 * b.Take(8)
		}
		return n
	}
	size, alike := 0, 1 // the extra length is that of the last parts, which are alike
	switch b.Take(8) & 3 {
	case 1:
		alike = 2
	case 2:
		size = length()
	case 3:
		varied, padded, parts := b.Flag(), b.Flag(), b.Take(6)
		for padded {
			n := b.Take(8)
			l.padding, padded = l.padding+min(n, 254), n == 255
		}
		if !varied {
			alike = parts
		}
		for range parts - alike {
			size += length()
		}
	}
	l.header, l.body, l.end = b.At/8, b.At/8, len(data)
	if delimited {
		size += alike * length()
		l.body, l.end = b.At/8, b.At/8+size+l.padding
	}
	if l.body+size+l.padding > len(data) {
		return opusLayout{}, false
	}
	return l, true
}
