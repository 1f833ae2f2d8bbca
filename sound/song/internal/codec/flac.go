package codec

import (
	"bytes"
	"io"
	"math/bits"
	"slices"

	flacpcm "github.com/tphakala/go-flac/pcm"
	"github.com/tphakala/simd/crc"

	"shoal/sound/song/internal/media"
)

// FLAC takes the frames of RFC 9639. The library decodes only whole files, so
// it is shown a file's header and then one frame at a time.
type FLAC struct {
	described
	channels, depth int

	decoder *flacpcm.Decoder // nil before the first frame, and after a damaged one
	input   bytes.Reader
	raw     []byte
	pcm     *pcm
}

// FLACInfoSize is the length of a STREAMINFO block.
const FLACInfoSize = 34

// NewFLAC takes a STREAMINFO block.
func NewFLAC(info []byte) (*FLAC, error) {
	if len(info) < FLACInfoSize {
		return nil, media.ErrDamaged
	}
	b := media.Bits{Data: info[10:]}
	rate, channels, depth := b.Take(20), b.Take(3)+1, b.Take(5)+1
	// Any size of block, those three fields, and no length or checksum.
	plain := slices.Concat([]byte{0, 16, 0xff, 0xff, 9: 0}, info[10:13], []byte{info[13] & 0xf0}, make([]byte, 20))
	f := &FLAC{described: describe(rate, kindFLAC, plain), channels: channels, depth: depth}
	f.pcm = newPCM(Samples{Rate: rate, Channels: channels, Width: (depth + 7) / 8})
	f.pcm.scale = float32(int(1) << (8*f.pcm.Width - depth))
	return f, nil
}

// MaxSize returns a bound on the size of a frame. No encoder makes one twice the size of its samples.
func (f *FLAC) MaxSize(h FLACHeader) int { return h.Frames*f.channels*f.depth/4 + 1<<10 }

// Strip implements Codec. A frame states no size, so one that is followed by
// anything else has to be decoded to find its end.
func (f *FLAC) Strip(packet []byte) (sound []byte, frames int) {
	frames = f.Header(packet).Frames
	// The checksum comes to zero over a whole frame, and stays so over zeros that follow it.
	if frames > 0 && crc.Checksum16(packet) == 0 && packet[len(packet)-1] != 0 {
		return packet, frames
	}
	frames = len(f.Decode(packet))
	if frames == 0 {
		return nil, 0
	}
	return packet[:len(packet)-f.input.Len()], frames
}

// Decode implements Codec.
func (f *FLAC) Decode(sound []byte) []media.Frame {
	size := f.Header(sound).Frames * f.channels * f.pcm.Width
	if size == 0 || f.decoder == nil && !f.start() {
		return nil
	}
	f.input.Reset(sound)
	f.raw = slices.Grow(f.raw[:0], size)[:size]
	if _, err := io.ReadFull(f.decoder, f.raw); err != nil {
		f.decoder = nil
		return nil
	}
	return f.pcm.Decode(f.raw)
}

func (f *FLAC) start() bool {
	const fileHeader = "fLaC\x80\x00\x00\x22" // and then STREAMINFO, as the only block
	f.input.Reset(append([]byte(fileHeader), f.format.Setup[1:]...))
	f.decoder, _ = flacpcm.NewDecoder(&f.input)
	return f.decoder != nil
}

// A FLACHeader begins a frame.
type FLACHeader struct {
	Frames int   // of sound; 0 if this is no header
	Number int64 // of this frame, or else of its first sample
}

// MaxFLACHeader is the longest that a frame's header can be.
const MaxFLACHeader = 16

// Header reads the header that begins data, if it is intact and of this stream.
func (f *FLAC) Header(data []byte) (h FLACHeader) {
	const sync, firstStereo, lastStereo = 0x7ffc, 8, 10
	b := media.Bits{Data: data}
	if b.Take(16)>>1 != sync {
		return FLACHeader{}
	}
	sizeCode, rateCode, arrangement := b.Take(4), b.Take(4), b.Take(4)
	depth := [...]int{f.depth, 8, 12, 0, 16, 20, 24, 32}[b.Take(4)>>1]

	extra := max(bits.LeadingZeros64(^b.Peek())-1, 0) // the number is spelt as in UTF-8
	if extra > 6 {
		return FLACHeader{}
	}
	h.Number = int64(b.Take(8) & (0x7f >> extra))
	for range extra {
		h.Number = h.Number<<6 | int64(b.Take(8)&63)
	}
	switch {
	case sizeCode >= 8:
		h.Frames = 1 << sizeCode
	case sizeCode >= 6:
		h.Frames = b.Take(8*(sizeCode-5)) + 1
	default:
		h.Frames = [...]int{0, 192, 576, 1152, 2304, 4608}[sizeCode]
	}
	b.At += [16]int{12: 8, 16, 16}[rateCode] + 8

	channels := arrangement + 1
	if arrangement >= firstStereo && arrangement <= lastStereo {
		channels = 2
	}
	if b.Overrun() || channels != f.channels || depth != f.depth || crc8(data[:b.At/8]) != 0 {
		return FLACHeader{}
	}
	return h
}

// crc8 comes to zero over bytes that end in their own checksum.
func crc8(data []byte) (sum byte) {
	for _, b := range data {
		sum ^= b
		for range 8 {
			sum = sum<<1 ^ sum>>7*0x07
		}
	}
	return sum
}
