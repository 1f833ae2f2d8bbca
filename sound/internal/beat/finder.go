package beat

import (
	"math"
	"slices"
)

// A long piece is analysed a passage at a time, so that memory does not grow
// with it. Each passage overlaps its neighbours by a margin. Both are in seconds.
const passageLength, passageMargin = 300, 20

// A Finder finds the beats of a whole piece.
type Finder struct {
	spectrometer *spectrometer
	passage      passage
	found        findings
}

// NewFinder returns a Finder for music of that many samples a second.
func NewFinder(rate int) *Finder { return &Finder{spectrometer: newSpectrometer(rate)} }

// Write takes the next samples, left and right. Like Pulse, it needs a turn: see package turn.
func (f *Finder) Write(samples [][2]float32) { f.spectrometer.write(samples, f.add) }

func (f *Finder) add(b *block) {
	p, length, margin := &f.passage, blocksIn(passageLength), blocksIn(passageMargin)
	if p.blocks = append(p.blocks, *b); len(p.blocks) == length+2*margin {
		f.found.add(p.analyse(), float64(p.began)/frameRate, passageLength+passageMargin)
		p.drop(length)
	}
}

// Pulse ends the piece. It returns nil if that has no clear pulse.
func (f *Finder) Pulse() *Pulse {
	const shortest = 4 // seconds: a few beats prove nothing
	if len(f.passage.blocks) < blocksIn(shortest) {
		return nil
	}
	f.found.add(f.passage.analyse(), float64(f.passage.began)/frameRate, math.Inf(1))
	return f.found.pulse()
}

// An analysis is the best reading of a passage, whether or not that has a pulse.
type analysis struct {
	beats []summary
	clear bool
}

func (p *passage) analyse() analysis {
	heard := p.attacks()
	spacings, likeness := findTempo(&heard.onsets)
	beats := p.summarise(align(p.findBeats(heard, spacings, likeness), heard.all))
	findBars(beats)
	return analysis{beats, p.hasPulse(heard, likeness)}
}

// findBeats chooses between the grid method and the tracker, and returns the frames of the beats.
func (p *passage) findBeats(heard *attacks, spacings []float64, likeness float64) []float64 {
	const (
		machineLike = 0.4
		agreed      = 0.85 // of the tracker's beats are on the grid's pulse
		excerpt     = 40   // seconds, which are enough to tell the tempo from its double
	)
	pulse, strengths := p.gridBeats(heard, spacings)
	var tracked []float64
	if likeness >= machineLike {
		spare := max(len(p.blocks)-blocksIn(excerpt), 0) / 2
		tracked = bestPath(p.blocks[spare : len(p.blocks)-spare])
	} else if tracked = bestPath(p.blocks); shareOn(tracked, pulse) < agreed {
		return tracked
	}
	// A ballad may be slower than slowest. Dance music that seems so has only a strong backbeat.
	half := 2 * usualGap(pulse)
	if math.Abs(usualGap(tracked)/half-1) < 0.05 && (likeness < machineLike || 60*frameRate/half >= slowest) {
		return everySecond(pulse, strengths)
	}
	return pulse
}

// shareOn returns the share of some beats that fall on others. All are frames.
func shareOn(beats, others []float64) float64 {
	const tolerance = 0.05 * frameRate
	on := 0
	for _, beat := range beats {
		if i, _ := slices.BinarySearch(others, beat-tolerance); i < len(others) && others[i] <= beat+tolerance {
			on++
		}
	}
	return float64(on) / float64(len(beats))
}

// hasPulse tells music from speech, noise, drones and wind chimes. Sharp attacks must
// repeat. Bowed and sung music has too few of them to show its pulse, so it only needs a melody.
func (p *passage) hasPulse(heard *attacks, likeness float64) bool {
	const (
		// Speech resembles itself by chance, and by more the shorter it is.
		leastLikeness, chance = 0.1, 0.6
		// The spread of the attacks. Below ripple, they are only the beating of a held chord.
		ripple, soft = 0.01, 0.025
	)
	seconds, sharpness := float64(p.frames())/frameRate, deviation(smooth(smooth(heard.all, 2), 2))
	if sharpness >= ripple && likeness > max(leastLikeness, chance/math.Sqrt(seconds)) {
		return true
	}
	var melody melodyMeter
	for i := range p.blocks {
		melody.add(&p.blocks[i], math.Inf(1))
	}
	return sharpness < soft && melody.strength() >= leastMelodic
}
