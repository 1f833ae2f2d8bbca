package codec

import (
	"encoding/binary"
	"math"
	"math/bits"

	"shoal/sound/song/internal/media"
)

// An Encoding is a way to store one uncompressed sample.
type Encoding uint8

// The encodings.
const (
	Signed Encoding = iota
	Unsigned
	Float
	ALaw
	MuLaw
)

// Samples describes uncompressed sound, with its channels interleaved.
type Samples struct {
	Rate, Channels int
	Encoding       Encoding
	Width          int // in bytes
	BigEndian      bool
	Speakers       uint32 // a WAV file's channel mask, or 0
}

type pcm struct {
	Samples
	described
	gains  []frame
	scale  float32
	values []float32
	out    []frame
}

// NewPCM fails if there is no such kind of sample.
func NewPCM(s Samples) (Codec, error) {
	known := s.Encoding <= MuLaw && s.Width == 1
	switch s.Encoding {
	case Signed:
		known = s.Width >= 1 && s.Width <= 4
	case Float:
		known = s.Width == 4 || s.Width == 8
	}
	if !known || s.Channels < 1 {
		return nil, media.ErrDamaged
	}
	return newPCM(s), nil
}

// A pcmHeader is Samples as a setup holds them.
type pcmHeader struct {
	Rate, Speakers uint32
	Channels       uint16
	Encoding       Encoding
	Width          uint8
	BigEndian      bool
}

func decodePCMHeader(header []byte) (Codec, error) {
	var h pcmHeader
	if _, err := binary.Decode(header, binary.BigEndian, &h); err != nil {
		return nil, media.ErrDamaged
	}
	return NewPCM(Samples{int(h.Rate), int(h.Channels), h.Encoding, int(h.Width), h.BigEndian, h.Speakers})
}

func newPCM(s Samples) *pcm {
	header, _ := binary.Append(nil, binary.BigEndian, pcmHeader{uint32(s.Rate), s.Speakers, uint16(s.Channels), s.Encoding, uint8(s.Width), s.BigEndian})
	p := &pcm{Samples: s, described: describe(s.Rate, kindPCM, header), gains: gains(waveLayouts, s.Channels), scale: 1}
	const maskOrder = "LRCElrLRclrCLCRlcr"
	if mask := s.Speakers; s.Channels > 2 && bits.OnesCount32(mask) == s.Channels && bits.Len32(mask) <= len(maskOrder) {
		for i := range p.gains {
			p.gains[i], mask = speakerGains[maskOrder[bits.TrailingZeros32(mask)]], mask&(mask-1)
		}
	}
	return p
}

func (p *pcm) Strip(packet []byte) (sound []byte, frames int) {
	stride := p.Width * p.Channels
	return packet[:len(packet)-len(packet)%stride], len(packet) / stride
}

func (p *pcm) Decode(packet []byte) []frame {
	if p.out = silence(p.out, len(packet)/(p.Width*p.Channels)); len(p.out) == 0 {
		return nil
	}
	p.values = p.values[:0]
	for i := range len(p.out) * p.Channels {
		p.values = append(p.values, p.value(packet[i*p.Width:][:p.Width]))
	}
	for c, gain := range p.gains {
		mixIn(p.out, p.values[c:], p.Channels, gain, p.scale)
	}
	return p.out
}

func (p *pcm) value(b []byte) float32 {
	var top uint64 // the sample, at the top of the word
	for _, next := range b {
		top = top>>8 | uint64(next)<<56
	}
	if p.BigEndian {
		top = bits.ReverseBytes64(top) << (64 - 8*len(b))
	}
	switch p.Encoding {
	case Signed:
		return float32(int32(top>>32)) / (1 << 31)
	case Unsigned:
		return (float32(b[0]) - 128) / 128
	case ALaw:
		return aLaw(b[0]) / (1 << 15)
	case MuLaw:
		return muLaw(b[0]) / (1 << 15)
	}
	v := float32(math.Float64frombits(top))
	if len(b) == 4 {
		v = math.Float32frombits(uint32(top >> 32))
	}
	if finite := v >= -math.MaxFloat32 && v <= math.MaxFloat32; !finite { // mixing would spread it to the other side
		return 0
	}
	return v
}

// aLaw and muLaw expand the two kinds of byte of ITU-T G.711 to 16 bits.
func aLaw(b byte) float32 {
	b ^= 0x55
	size := int(b&15)<<4 + 8
	if exponent := b >> 4 & 7; exponent > 0 {
		size = (size + 256) << (exponent - 1)
	}
	return float32(size * (int(b>>7)*2 - 1))
}

func muLaw(b byte) float32 {
	const bias = 132
	b = ^b
	size := (int(b&15)<<3+bias)<<(b>>4&7) - bias
	return float32(size * (1 - int(b>>7)*2))
}
