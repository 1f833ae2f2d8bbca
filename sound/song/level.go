package song

import (
	"math"
	"slices"
)

const (
	targetLUFS = -18
	// ceiling leaves room for the peaks between samples. A song whose peaks
	// would pass it stays quieter than the target, and is never compressed.
	ceiling = 0.95
	// mostGain, 24 dB, keeps a recording of near silence from becoming a roar.
	mostGain = 16
	// stretchFrames is 100 ms, the step of the loudness measure.
	stretchFrames = Rate / 10
)

// A leveller measures a song's loudness as ITU-R BS.1770 does, and brings it to
// the target. The gain is not known until the end, and floats would double the
// memory, so until then each stretch is stored scaled to its own peak.
type leveller struct {
	samples   []int16
	stretches []stretch
	pending   []frame
	weighting [2][2]biquad // by side
}

type stretch struct {
	peak  float32
	power float64 // as the ear weighs it, both sides together
}

func newLeveller(frames int) *leveller {
	// The standard's two stages at 48 kHz: the head, then a cut of the deep bass.
	k := [2]biquad{
		{b0: 1.53512485958697, b1: -2.69169618940638, b2: 1.19839281085285, a1: -1.69065929318241, a2: 0.73248077421585},
		{b0: 1, b1: -2, b2: 1, a1: -1.99004745483398, a2: 0.99007225036621},
	}
	return &leveller{
		samples:   make([]int16, 0, 2*frames),
		pending:   make([]frame, 0, stretchFrames),
		weighting: [2][2]biquad{k, k},
	}
}

func (l *leveller) write(in []frame) {
	for len(in) > 0 {
		n := min(len(in), stretchFrames-len(l.pending))
		l.pending, in = append(l.pending, in[:n]...), in[n:]
		if len(l.pending) == stretchFrames {
			l.store()
		}
	}
}

func (l *leveller) store() {
	// A trace of direct current keeps the filters from decaying into
	// subnormal numbers, which are a hundred times slower.
	const trace = 1e-12
	s := stretch{peak: trace}
	for _, f := range l.pending {
		for side, v := range f {
			weighed := l.weighting[side][1].step(l.weighting[side][0].step(float64(v) + trace))
			s.power += weighed * weighed / stretchFrames
			if size := float32(math.Abs(float64(v))); size > s.peak {
				s.peak = size
			}
		}
	}
	scale := math.MaxInt16 / s.peak
	for _, f := range l.pending {
		l.samples = append(l.samples, nearest(f[0]*scale), nearest(f[1]*scale))
	}
	l.stretches, l.pending = append(l.stretches, s), l.pending[:0]
}

func (l *leveller) finish() []int16 {
	l.store()
	gain := float32(mostGain)
	if power := l.gatedPower(); power > 0 {
		gain = min(gain, float32(math.Sqrt(powerAt(targetLUFS)/power)))
	}
	for _, s := range l.stretches {
		gain = min(gain, ceiling/s.peak)
	}
	i := 0
	for samples := range slices.Chunk(l.samples, 2*stretchFrames) {
		scale := gain * l.stretches[i].peak
		for j, v := range samples {
			samples[j] = nearest(float32(v) * scale)
		}
		i++
	}
	return l.samples
}

// gatedPower is the mean over 400 ms blocks, leaving out silence and then the
// blocks that are 10 dB below the rest.
func (l *leveller) gatedPower() float64 {
	const (
		blockStretches = 4
		silenceLUFS    = -70
	)
	meanAbove := func(gate float64) float64 {
		var sum, n float64
		for i := range max(len(l.stretches)-blockStretches, 1) {
			var power float64
			for _, s := range l.stretches[i:min(i+blockStretches, len(l.stretches))] {
				power += s.power / blockStretches
			}
			if power > gate {
				sum, n = sum+power, n+1
			}
		}
		return sum / max(n, 1)
	}
	silence := powerAt(silenceLUFS)
	return meanAbove(max(silence, meanAbove(silence)/10))
}

func powerAt(lufs float64) float64 { return math.Pow(10, (lufs+0.691)/10) }

// nearest rounds a value that fits in 16 bits.
func nearest(v float32) int16 { return int16(int32(v+(1<<15+0.5)) - 1<<15) }

type biquad struct{ b0, b1, b2, a1, a2, z1, z2 float64 }

func (f *biquad) step(x float64) float64 {
	y := f.b0*x + f.z1
	f.z1, f.z2 = f.b1*x-f.a1*y+f.z2, f.b2*x-f.a2*y
	return y
}
