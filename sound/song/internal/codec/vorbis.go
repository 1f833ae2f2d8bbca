package codec

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"github.com/jfreymuth/vorbis"

	"shoal/sound/song/internal/media"
)

type vorbisCodec struct {
	described
	decoder   vorbis.Decoder
	blocks    []int // the size of each mode's
	lastBlock int   // that was stripped
	gains     []frame
	values    []float32
	out       []frame
}

const vorbisIdentitySize = 30

// NewVorbis takes the first and the third of a stream's three headers.
func NewVorbis(identity, setup []byte) (Codec, error) {
	const (
		channelsAt, bitRatesAt, blockSizesAt = 11, 16, 28

		mostChannels = 16        // the decoder allocates for each
		mostSetup    = 256 << 10 // forty times the reference encoder's
	)
	if len(identity) < vorbisIdentitySize || identity[channelsAt] > mostChannels || len(setup) > mostSetup || !media.HasAt(setup, 0, "\x05vorbis") {
		return nil, media.ErrDamaged
	}
	v, setup := &vorbisCodec{}, bytes.TrimRight(setup, "\x00")
	for _, long := range vorbisModes(setup) {
		v.blocks = append(v.blocks, 1<<(identity[blockSizesAt]>>(4*long)&15))
	}
	safe, ok := safeCodebooks(setup)
	if !ok || len(v.blocks) == 0 || v.decoder.ReadHeader(identity) != nil || v.decoder.ReadHeader(safe) != nil || v.decoder.Channels() < 1 {
		return nil, media.ErrDamaged
	}
	header := slices.Concat(identity[:vorbisIdentitySize], setup)
	clear(header[bitRatesAt:blockSizesAt])
	v.described = describe(v.decoder.SampleRate(), kindVorbis, header)
	v.gains, v.values = gains(vorbisLayouts, v.decoder.Channels()), make([]float32, v.decoder.BufferSize())
	return v, nil
}

// Strip drops headers, such as comments. Blocks overlap, so a packet gives the
// frames from the middle of the last block to the middle of its own.
func (v *vorbisCodec) Strip(packet []byte) (sound []byte, frames int) {
	b := lowBits{data: packet}
	if isHeader := b.take(1) == 1; isHeader || len(packet) == 0 {
		return nil, 0
	}
	block := v.blocks[b.take(bits.Len(uint(len(v.blocks)-1)))%len(v.blocks)]
	if v.lastBlock > 0 {
		frames = (v.lastBlock + block) / 4
	}
	v.lastBlock = block
	return packet, frames
}

func (v *vorbisCodec) Decode(packet []byte) []frame {
	values, err := v.decoder.DecodeInto(packet, v.values)
	if err != nil || len(values) == 0 {
		return nil
	}
	v.out = silence(v.out, len(values)/len(v.gains))
	for c, gain := range v.gains {
		mixIn(v.out, values[c:], len(v.gains), gain, 1)
	}
	return v.out
}

// vorbisModes returns 1 for each mode whose blocks are long, and 0 for the
// others. The modes end the setup header, so they are read backwards: each is
// that flag, 32 zeros and a byte, and six bits before the first count them.
func vorbisModes(setup []byte) (modes []int) {
	const modeBits = 41
	var found []int
	end := 8*len(setup) - 1 - bits.LeadingZeros8(setup[len(setup)-1]) // a final one follows them
	for at := end - modeBits; at >= 6 && len(found) < 64; at -= modeBits {
		b := lowBits{data: setup, at: at - 6}
		count, long := b.take(6)+1, b.take(1)
		if b.take(32) != 0 {
			break
		}
		if found = slices.Insert(found, 0, long); count == len(found) {
			modes = slices.Clone(found)
		}
	}
	return modes
}

// safeCodebooks walks the codebooks of a setup header (Vorbis I, section 3.2.1).
// The decoder allocates whatever they ask for, so large ones are refused. It
// loops for ever on one with no codes, which libVorbis 1.0.1 wrote and never
// used, so such a book is given a code.
func safeCodebooks(setup []byte) (safe []byte, ok bool) {
	const (
		// Each is several times what the reference encoder uses.
		mostEntries = 1 << 14
		mostValues  = 1 << 21
	)
	b, values := lowBits{data: setup, at: 8 * len("\x05vorbis")}, 0
	for range b.take(8) + 1 {
		b.take(24) // the sync pattern
		dimensions, entries := b.take(16), b.take(24)
		values += dimensions * entries
		if dimensions == 0 || entries > mostEntries || values > mostValues || !b.skipCodeLengths(entries) {
			return nil, false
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
	return b.data, b.at <= 8*len(b.data)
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

// insertZeros puts n zero bits after those that have been read, in a copy of the data.
func (b *lowBits) insertZeros(n int) {
	longer := make([]byte, len(b.data)+(n+7)/8)
	for from := range 8 * len(b.data) {
		to := from
		if from >= b.at {
			to += n
		}
		longer[to/8] |= b.data[from/8] >> (from % 8) & 1 << (to % 8)
	}
	b.data, b.at = longer, b.at+n
}

// skipCodeLengths reports whether they are well formed. If no entry has a code, the last is given one.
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
	if last := b.at - 1; coded == 0 && entries > 0 && last < 8*len(b.data) {
		b.insertZeros(5) // a length of one bit
		b.data[last/8] |= 1 << (last % 8)
		coded++
	}
	return coded > 0
}
