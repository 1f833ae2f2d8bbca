package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"shoal/internal/turn"
)

// A passage is a stretch of a spectrogram, at most a few minutes long.
type passage struct {
	began  int // its first frame, counted from the start of the piece
	blocks []block
}

func (p *passage) frames() int { return len(p.blocks) * blockFrames }

func (p *passage) bands(frame int) *[bands]float32 {
	return &p.blocks[frame/blockFrames].bands[frame%blockFrames]
}

// drop forgets that many blocks at the start.
func (p *passage) drop(blocks int) {
	p.blocks, p.began = slices.Delete(p.blocks, 0, blocks), p.began+blocks*blockFrames
}

// framesIn and blocksIn return how many there are in that many seconds.
func framesIn(seconds float64) int { return int(seconds * frameRate) }
func blocksIn(seconds float64) int { return int(seconds * blockRate) }

// attacks are where notes begin, at each frame.
type attacks struct {
	onsets [registers][]float64
	all    []float64
}

// attacks finds where each register grows louder, against the passage's mean.
func (p *passage) attacks() *attacks {
	const attack = 2 // frames that an attack takes to enter the window
	mean := silence
	for frame := range p.frames() {
		mean += meanOf(p.bands(frame)[:]) / float64(p.frames())
	}

	heard := &attacks{all: make([]float64, p.frames())}
	for r := range heard.onsets {
		raw := make([]float64, p.frames())
		var recent [attack][registerBands]float64
		for t := range p.frames() {
			before := &recent[t%attack]
			for i, v := range p.bands(t)[r*registerBands:][:registerBands] {
				// Loudness grows about as the square root of amplitude. A logarithm
				// would let a faint hi-hat off the beat outweigh the drum on it.
				now := math.Sqrt(float64(v) / mean)
				raw[t] += max(now-before[i], 0) / bands
				before[i] = now
			}
		}
		raw[0], raw[1] = raw[0]/4, raw[1]/4 // any sound at all is an onset at the start
		floats.Add(heard.all, raw)
		heard.onsets[r] = raw
		turn.Pass()
	}

	// Even out loud and soft stretches by half, so that a quiet verse still has a say.
	usual := average(heard.all)
	for t, around := range smooth(heard.all, framesIn(2)) {
		gain := math.Sqrt(usual / max(around, usual/4, silence))
		heard.all[t] *= gain
		for _, onsets := range heard.onsets {
			onsets[t] *= gain
		}
	}
	for t, around := range smooth(heard.all, framesIn(0.25)) {
		heard.all[t] = max(heard.all[t]-around, 0)
	}
	return heard
}

// first returns the frame of the first attack.
func (heard *attacks) first() float64 {
	usual := quantile(heard.all, 0.9)
	first := max(slices.IndexFunc(heard.all, func(v float64) bool { return v > usual }), 0)
	return float64(first + floats.MaxIdx(heard.all[first:min(first+3, len(heard.all))]))
}

// tones returns each note's loudness at each tone step of the grid.
func (p *passage) tones(g grid) [][notes]float64 {
	mean := p.noteLevel()
	tones := make([][notes]float64, len(g)/toneSteps)
	for i := range tones {
		// Each stands for the time from its step to the next one's.
		x := min(max(g[i*toneSteps+toneSteps/2]/blockFrames, 0), float64(len(p.blocks)-1))
		before, after := &p.blocks[int(x)].notes, &p.blocks[min(int(x)+1, len(p.blocks)-1)].notes
		_, share := math.Modf(x)
		tone := tones[i][:]
		for n := range tone {
			tone[n] = math.Sqrt((float64(before[n])*(1-share) + float64(after[n])*share) / mean)
		}
		if i%256 == 0 {
			turn.Pass()
		}
	}
	return tones
}

// noteLevel returns the mean amplitude of the notes.
func (p *passage) noteLevel() float64 {
	mean := silence
	for i := range p.blocks {
		mean += meanOf(p.blocks[i].notes[:]) / float64(len(p.blocks))
	}
	return mean
}
