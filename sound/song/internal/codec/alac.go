package codec

import (
	"cmp"
	"math/bits"
	"slices"

	"shoal/sound/song/internal/media"
)

// alac decodes Apple Lossless. A packet is a run of elements, as in AAC, each
// of one channel or a pair. A channel is the errors of a predictor that learns
// as it goes, in a Rice code that does too.
type alac struct {
	described
	depth        int
	packetFrames int
	rice         alacRice
	gains        []frame
	pair         [2][]int32
	out          []frame
}

// alacRice tunes the code to a running mean of the values before.
type alacRice struct{ pace, firstMean, widest int }

// NewALAC takes an ALACSpecificConfig.
func NewALAC(config []byte) (Codec, error) {
	const mostFrames = 1 << 16 // sixteen times what Apple's encoder uses
	b, a := media.Bits{Data: config}, &alac{}
	a.packetFrames, _, a.depth = b.Take(32), b.Take(8), b.Take(8)
	a.rice = alacRice{b.Take(8), b.Take(8), b.Take(8)}
	a.gains = gains(mpegLayouts, b.Take(8))
	b.At += 80 // the longest run, the largest packet and the bit rate
	rate := b.Take(32)
	if b.Overrun() || a.packetFrames > mostFrames || a.depth < 16 || a.depth > 32 || a.rice.widest < 1 || a.rice.widest > 32 {
		return nil, media.ErrDamaged
	}
	a.described = describe(rate, kindALAC, config[:b.At/8])
	return a, nil
}

// An alacHeader begins an element.
type alacHeader struct {
	channels, frames int
	lowBits          int // of each sample, which are too noisy to predict and are stored apart
	plain            bool
}

func (a *alac) header(b *media.Bits) alacHeader {
	h := alacHeader{channels: [8]int{aacSingle: 1, aacPair: 2, aacLowEffects: 1}[b.Take(3)], frames: a.packetFrames}
	b.At += 16
	partial := b.Flag()
	h.lowBits, h.plain = 8*b.Take(2), b.Flag()
	if partial {
		h.frames = min(b.Take(32), a.packetFrames)
	}
	return h
}

// Strip drops whatever follows the last channel, and the whole of a packet that makes no sense.
func (a *alac) Strip(packet []byte) (sound []byte, frames int) {
	return packet[:a.read(packet, false)], a.header(&media.Bits{Data: packet}).frames
}

func (a *alac) Decode(packet []byte) []frame {
	a.read(packet, true)
	return a.out
}

// read returns how many bytes a packet's channels take. Unless it is to decode them, it only passes over them.
func (a *alac) read(packet []byte, decode bool) int {
	a.out = silence(a.out, a.header(&media.Bits{Data: packet}).frames)
	b := media.Bits{Data: packet}
	for gains := a.gains; len(gains) > 0; {
		h := a.header(&b)
		if h.channels == 0 || h.channels > len(gains) || h.frames != len(a.out) || !a.readElement(&b, h, decode) || b.Overrun() {
			return 0
		}
		for c := 0; c < h.channels && decode; c++ {
			mixIn(a.out, a.pair[c], 1, gains[c], fullScale(a.depth))
		}
		gains = gains[h.channels:]
	}
	return (b.At + 7) / 8
}

func (a *alac) readElement(b *media.Bits, h alacHeader, decode bool) bool {
	channels := a.pair[:h.channels]
	for c := range channels {
		channels[c] = slices.Grow(channels[c][:0], h.frames)[:h.frames]
	}
	if h.plain {
		for i := range h.frames {
			for _, samples := range channels {
				samples[i] = int32(b.Signed(a.depth))
			}
		}
		return true
	}

	depth := a.depth - h.lowBits + h.channels - 1
	if depth < 1 || depth > 32 {
		return false
	}
	mixShift, mixWeight := b.Take(8), int32(b.Signed(8))
	var predictors [2]alacPredictor
	for c := range channels {
		predictors[c].read(b)
	}
	low := *b
	b.At += h.frames * h.channels * h.lowBits
	for c, samples := range channels {
		rice := a.rice
		rice.pace = rice.pace * predictors[c].quarters / 4
		rice.read(b, samples, depth)
	}
	if !decode {
		return true
	}
	for c, samples := range channels {
		predictors[c].restore(samples, depth)
	}
	if h.channels == 2 && mixWeight != 0 {
		for i, side := range channels[1] {
			right := channels[0][i] - side*mixWeight>>mixShift
			channels[0][i], channels[1][i] = right+side, right
		}
	}
	if h.lowBits > 0 {
		for i := range h.frames {
			for _, samples := range channels {
				samples[i] = samples[i]<<h.lowBits | int32(low.Take(h.lowBits))
			}
		}
	}
	return true
}

func (r alacRice) read(b *media.Bits, values []int32, depth int) {
	const (
		meanShift = 9 // the mean has that many bits of fraction
		quiet     = 128
		largest   = 0xffff
	)
	mean, afterZeros := r.firstMean, 0
	for i := 0; i < len(values); i++ {
		folded := r.code(b, bits.Len(uint(mean>>meanShift+3))-1, depth) + afterZeros
		values[i], afterZeros = int32(folded>>1^-(folded&1)), 0
		if mean += folded*r.pace - mean*r.pace>>meanShift; folded > largest {
			mean = largest
		}
		if mean < quiet && i+1 < len(values) {
			zeros := r.code(b, 8-bits.Len(uint(mean))+(mean+16)>>6, 16)
			if zeros < largest {
				afterZeros = 1 // the next value cannot be zero, so it is stored less one
			}
			clear(values[i+1 : min(i+1+zeros, len(values))])
			i, mean = i+zeros, 0
		}
	}
}

// code reads a multiple of 2ᵏ-1 in unary and then a remainder, or else a value in full.
func (r alacRice) code(b *media.Bits, k, depth int) int {
	const escape = 9
	k = min(k, r.widest)
	word := b.Peek()
	ones := bits.LeadingZeros64(^word)
	if ones >= escape {
		b.At += escape
		return b.Take(depth)
	}
	remainder := int(word << (ones + 1) >> (64 - k))
	if b.At += ones + k; remainder < 2 { // no remainder is a bit shorter
		return ones<<k - ones
	}
	b.At++
	return ones<<k - ones + remainder - 1
}

type alacPredictor struct {
	twice    bool // the errors are themselves stored as differences
	shift    int
	quarters int // of the Rice code's pace
	order    int
	weights  [31]int32 // oldest first
}

func (p *alacPredictor) read(b *media.Bits) {
	p.twice, p.shift, p.quarters, p.order = b.Take(4) != 0, b.Take(4), b.Take(3), b.Take(5)
	for i := range p.order {
		p.weights[p.order-1-i] = int32(b.Signed(16))
	}
}

// restore turns errors into samples.
func (p *alacPredictor) restore(samples []int32, depth int) {
	spare, shift := uint(32-depth)&31, uint(p.shift)&31
	accumulate := func(values []int32) {
		for i := 1; i < len(values); i++ {
			values[i] = (values[i] + values[i-1]) << spare >> spare
		}
	}
	if p.twice {
		accumulate(samples)
	}
	switch p.order {
	case 0:
		return
	case len(p.weights): // stands for plain differences
		accumulate(samples)
		return
	}
	accumulate(samples[:min(p.order+1, len(samples))])
	weights := p.weights[:p.order]
	for i := p.order + 1; i < len(samples); i++ {
		base, recent, miss := samples[i-p.order-1], samples[i-p.order:][:len(weights)], samples[i]
		sum := int32(1) << shift >> 1
		for j, v := range recent {
			sum += (v - base) * weights[j]
		}
		samples[i] = (base + sum>>shift + miss) << spare >> spare

		// Each weight takes one step towards what would have done better, until that explains the miss.
		sign := int32(cmp.Compare(miss, 0))
		for j := 0; j < len(weights) && miss*sign > 0; j++ {
			gap := base - recent[j]
			step := (gap>>31 | int32(uint32(-gap)>>31)) * sign
			weights[j] -= step
			miss -= gap * step >> shift * int32(j+1)
		}
	}
}
