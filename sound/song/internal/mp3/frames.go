package mp3

import (
	"encoding/binary"

	"shoal/sound/song/internal/media"
)

// A Header is the first four bytes of a frame.
type Header uint32

// HeaderSize is the length of a Header, in bytes.
const HeaderSize = 4

func (h Header) field(shift, width int) int { return int(h>>shift) & (1<<width - 1) }

func (h Header) version() int    { return h.field(19, 2) } // 3 is MPEG-1, 2 is MPEG-2, 0 is MPEG 2.5
func (h Header) mpeg1() bool     { return h.version() == 3 }
func (h Header) midSide() bool   { return h.field(6, 2) == 1 && h.field(5, 1) == 1 }
func (h Header) intensity() bool { return h.field(6, 2) == 1 && h.field(4, 1) == 1 }

// Valid reports whether h begins a Layer III frame that states its bit rate.
func (h Header) Valid() bool {
	return h.field(21, 11) == 0x7ff && h.version() != 1 && h.field(17, 2) == 1 && h.kbps() != 0 && h.Rate() != 0
}

// Rate returns the samples in each second.
func (h Header) Rate() int {
	return [4]int{44100, 48000, 32000}[h.field(10, 2)] >> [4]int{2, 0, 1, 0}[h.version()]
}

func (h Header) kbps() int {
	if h.mpeg1() {
		return [16]int{1: 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h.field(12, 4)]
	}
	return [16]int{1: 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h.field(12, 4)]
}

// Channels returns 1 or 2.
func (h Header) Channels() int {
	if h.field(6, 2) == 3 {
		return 1
	}
	return 2
}

func (h Header) granules() int {
	if h.mpeg1() {
		return 2
	}
	return 1
}

// Samples returns how many the frame holds for each channel.
func (h Header) Samples() int { return h.granules() * granuleLines }

// Size returns the length of the whole frame in bytes.
func (h Header) Size() int {
	return h.Samples()/8*h.kbps()*1000/h.Rate() + h.field(9, 1)
}

// sideStart is where the side information begins: after the checksum, if there is one.
func (h Header) sideStart() int { return HeaderSize + 2*(1-h.field(16, 1)) }

func (h Header) sideSize() int {
	return [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.Channels()-1]
}

// HeaderOf returns the header that would begin b, which may not be valid.
func HeaderOf(b []byte) Header {
	if len(b) < HeaderSize {
		return 0
	}
	return Header(binary.BigEndian.Uint32(b))
}

// A Xing is what an encoder says in a silent first frame: a Xing, Info or VBRI header.
type Xing struct {
	Frames     int // that follow it
	Head, Tail int // samples at each end that are not the song's
}

// ReadXing reports whether a frame is such a header, and what it says.
func ReadXing(frame []byte) (p Xing, found bool) {
	const (
		fraunhoferAt = 36
		decoderDelay = 529
	)
	if media.HasAt(frame, fraunhoferAt, "VBRI") {
		return p, true
	}
	b := media.Bits{Data: frame, At: 8 * (HeaderSize + HeaderOf(frame).sideSize())}
	named := func(name string) bool { return media.HasAt(frame, b.At/8, name) }
	if !named("Xing") && !named("Info") {
		return p, false
	}
	b.At += 32 + 28 // the name, and flags that are unused
	present := b.Take(4)
	if present&1 != 0 {
		p.Frames = b.Take(32)
	}
	for i, size := range [...]int{4, 100, 4} { // the byte count, the seek table, the quality
		b.At += 8 * size * (present >> (i + 1) & 1)
	}
	if named("LAME") || named("Lavf") || named("Lavc") {
		b.At += 8 * 21
		p.Head = b.Take(12) + decoderDelay
		p.Tail = max(b.Take(12)-decoderDelay, 0)
	}
	return p, true
}
