package codec

import (
	"encoding/binary"
	"slices"

	aacpcm "github.com/tphakala/go-aac/pcm"

	"shoal/sound/song/internal/media"
)

const (
	aacFrames = 1024
	// sbrDelay is how many of the core's frames late the sound of a full HE-AAC
	// decoder is. Containers count it in their priming.
	sbrDelay = 481
)

var aacRates = [...]int{96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350}

// aac decodes AAC-LC, and the core of HE-AAC, which lacks the top octave. The
// library takes only a packet of one channel or one pair and nothing else, so
// any other packet is cut into its elements, and each has a decoder to itself.
type aac struct {
	described
	rateIndex, channels int
	// decoders are for the single channels and for the pairs, in the order that they come.
	decoders [2][]*aacpcm.FrameDecoder
	cutting  bool
	cutter   aacCutter
	late     []frame // the last sbrDelay frames; nil unless the sound is HE-AAC

	stripped, element, raw []byte
	values                 []int16
	out                    []frame
}

// NewAAC takes an AudioSpecificConfig (ISO/IEC 14496-3, section 1.6.2.1).
func NewAAC(config []byte) (Codec, error) {
	const lowComplexity, sbr, parametricStereo, escape, usac = 2, 5, 29, 31, 42
	b := media.Bits{Data: config}
	profile := func() int {
		n := b.Take(5)
		if n == escape {
			n = 32 + b.Take(6)
		}
		return n
	}
	rateIndex := func() int {
		i := b.Take(4)
		if i == 15 {
			i = slices.Index(aacRates[:], b.Take(24))
		}
		return i
	}
	kind := profile()
	a := &aac{rateIndex: rateIndex(), channels: b.Take(4)}
	if kind == sbr || kind == parametricStereo {
		rateIndex()
		kind = profile()
	}
	switch shortFrames := b.Flag(); {
	case b.Overrun():
		return nil, media.ErrDamaged
	case kind == usac:
		return nil, media.Unsupported("xHE-AAC")
	case kind != lowComplexity || shortFrames || a.rateIndex < 0 || a.rateIndex >= len(aacRates):
		return nil, media.UnsupportedKind("AAC")
	}
	a.described = describe(aacRates[a.rateIndex], kindAAC, AACConfig(kind, a.rateIndex, a.channels))
	if a.channels == 0 || a.channels >= 7 { // listed elsewhere, and known from each packet anyway
		a.channels = 8
	}
	a.cutting = a.channels > 2
	a.cutter.long, a.cutter.short = aacLongBands[a.rateIndex], aacShortBands[a.rateIndex]
	return a, nil
}

// AACConfig returns the AudioSpecificConfig of those three fields.
func AACConfig(profile, rateIndex, channels int) []byte {
	packed := profile<<11 | rateIndex<<7 | channels<<3
	return []byte{byte(packed >> 8), byte(packed)}
}

// Strip keeps the elements that hold channels. Fill and data elements go, and
// so does SBR, but for one byte which says that the sound had it.
func (a *aac) Strip(packet []byte) (sound []byte, frames int) {
	elements, hasSBR := a.cutter.cut(packet)
	a.stripped = aacPacket(a.stripped[:0], packet, elements, hasSBR)
	return a.stripped, aacFrames
}

func (a *aac) Decode(packet []byte) []frame {
	a.out = silence(a.out, aacFrames)
	if a.cutting || !a.mix(packet, 0, waveLayouts[a.channels]) {
		a.mixElements(packet)
	}
	if a.late != nil {
		a.out = slices.Insert(a.out, 0, a.late...)
		copy(a.late, a.out[aacFrames:])
	}
	return a.out[:aacFrames]
}

func (a *aac) mixElements(packet []byte) {
	elements, hasSBR := a.cutter.cut(packet)
	if a.cutting = a.cutting || len(elements) > 0; hasSBR && a.late == nil {
		a.late = make([]frame, sbrDelay)
	}
	var singles, pairs int
	for i, e := range elements {
		a.element = aacPacket(a.element[:0], packet, elements[i:i+1], false)
		switch {
		case len(elements) == 1 && e.kind == aacSingle:
			a.mix(a.element, 0, "M")
		case e.kind == aacSingle:
			a.mix(a.element, singles, [...]layout{"C", "c"}[min(singles, 1)])
			singles++
		case e.kind == aacPair:
			a.mix(a.element, pairs, [...]layout{"LR", "lr"}[min(pairs, 1)])
			pairs++
		}
	}
}

// mix decodes a packet of one element with the nth decoder of its width.
func (a *aac) mix(packet []byte, nth int, speakers layout) bool {
	const lowComplexity = 2
	width := len(speakers)
	decoders := &a.decoders[width-1]
	if nth == len(*decoders) {
		d, _ := aacpcm.NewRawDecoder(AACConfig(lowComplexity, a.rateIndex, width)) // a nil one decodes nothing
		*decoders = append(*decoders, d)
	}
	var err error
	if a.raw, _, err = (*decoders)[nth].DecodeFrame(a.raw[:0], packet); err != nil {
		return false
	}
	a.values = slices.Grow(a.values[:0], len(a.raw)/2)[:len(a.raw)/2]
	_, _ = binary.Decode(a.raw, binary.LittleEndian, a.values) // fails only if raw is too short
	for c := range width {
		mixIn(a.out, a.values[c:], width, speakerGains[speakers[c]], fullScale(16))
	}
	return true
}
