package song

import (
	"io"
	"math"
	"math/bits"

	"github.com/jfreymuth/vorbis"
)

func openVorbis(file *io.SectionReader) (*stream, error) {
	const prefix = len("\x01vorbis")
	var (
		s       stream
		decoder vorbis.Decoder
	)
	packets := newOggReader(file)
	for i := range 3 {
		p, err := packets.nextPacket()
		switch {
		case err != nil:
		case i == 0 && !marked(p, 0, "\x01vorbis"):
			return nil, unsupported("an Ogg file of something other than Vorbis")
		case i == 1 && marked(p, 0, "\x03vorbis"):
			s.title = commentTitle(p[prefix:])
		case i == 0, i == 2 && marked(p, 0, "\x05vorbis") && modestCodebooks(p[prefix:]):
			err = decoder.ReadHeader(p)
		default:
			err = errDamaged
		}
		if err != nil {
			return nil, errDamaged
		}
	}
	s.rate, s.channels, s.frames = decoder.SampleRate(), decoder.Channels(), oggFrames(file)

	raw, block := make([]float32, decoder.BufferSize()), make([]frame, decoder.BufferSize())
	s.next = func() ([]frame, error) {
		p, err := packets.nextPacket()
		if err != nil {
			return nil, err
		}
		samples, err := decoder.DecodeInto(p, raw)
		n := len(samples) / s.channels
		for i := range n {
			block[i] = frame{samples[i*s.channels], samples[(i+1)*s.channels-1]}
		}
		return block[:n], err
	}
	return &s, nil
}

// modestCodebooks walks the codebooks of a setup header (Vorbis I, section
// 3.2.1). The decoder allocates whatever they ask for and loops for ever on an
// empty one, and neither can be recovered from as a panic can.
func modestCodebooks(setup []byte) bool {
	const (
		// Each is several times what the reference encoder uses.
		mostEntries = 1 << 14
		mostValues  = 1 << 21
	)
	b, values := lowBits{data: setup}, 0
	for range b.take(8) + 1 {
		b.take(24) // the sync pattern
		dimensions, entries := b.take(16), b.take(24)
		values += dimensions * entries
		if dimensions == 0 || entries > mostEntries || values > mostValues || !b.skipCodeLengths(entries) {
			return false
		}
		if lookup := b.take(4); lookup != 0 {
			b.at += 64 // the least value, and the step
			width, count := b.take(4)+1, dimensions*entries
			if lookup == 1 { // worked out as the decoder does, to stay in step with it
				count = int(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			b.at += 1 + width*count
		}
	}
	return b.at <= 8*len(setup)
}

// lowBits reads data from the least significant bit up, and zeros past its end.
type lowBits struct {
	data []byte
	at   int
}

func (b *lowBits) take(n int) (v int) {
	for i := range n {
		if b.at/8 < len(b.data) {
			v |= int(b.data[b.at/8]>>(b.at%8)&1) << i
		}
		b.at++
	}
	return v
}

// skipCodeLengths reports whether they are well formed and give any entry a code.
func (b *lowBits) skipCodeLengths(entries int) bool {
	const longestCode = 32
	coded := 0
	if ordered := b.take(1) == 1; ordered {
		for length := b.take(5) + 1; coded < entries && length <= longestCode; length++ {
			coded += b.take(bits.Len(uint(entries - coded)))
		}
		return coded > 0 && coded == entries
	}
	sparse := b.take(1) == 1
	for range entries {
		if !sparse || b.take(1) == 1 {
			b.at += 5
			coded++
		}
	}
	return coded > 0
}
