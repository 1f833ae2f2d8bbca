package beat

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The tracker considers a beat at every step, with every period from 56 to 201 beats a minute.
const (
	stepFrames = 2
	stepRate   = frameRate / stepFrames

	shortestPeriod, longestPeriod = 14, 50 // steps
	periods                       = longestPeriod - shortestPeriod + 1
)

// periodSteps and periodFrames return the length of period number p.
func periodSteps(p int) int  { return shortestPeriod + p }
func periodFrames(p int) int { return periodSteps(p) * stepFrames }

// The signs of a beat that depend on its period.
const (
	backbeatSign = iota // the attacks differ from beat to beat, and repeat every two, as kick and snare do
	halfSign            // an attack halfway from the last beat
	quarterSign         // attacks at the quarters, which suggest that the true beat is quicker
	chordSign           // one for each of changeSpans
	melodySign   = chordSign + len(changeSpans)
	rhythmSigns  = melodySign + len(changeSpans)
)

// The signs of a tempo.
const (
	barsSign     = iota // the music is like itself after whole bars
	thirdsSign          // and after a third of a beat, as it is if the period is a beat and a half
	quartersSign        // and after a quarter, which suggests that the true beat is quicker
	rankSign            // its likeness after beats and bars, against that of the best period
	slownessSign        // octaves below 112 beats a minute
	extremeSign         // the square of that
	tempoSigns
)

// The weights of the signs. They were fitted to music whose beats are known, and then
// rounded: see docs/dev/beat.md. A score is the logarithm of a relative probability.
var (
	onsetWeights = onsets{
		1, 0.6, 1.7, 0, 0, 1.2, 1.2, // the middle registers have guitars and keys, which play off the beat as often as on it
		anyAttack: 2.3, softAttack: 0.8, bassRise: 0.7, trebleRise: 0.4, entrance: 1, bassEntrance: 1.5,
	}
	rhythmWeights = [rhythmSigns]float64{
		backbeatSign: 1.1, halfSign: 0.7, quarterSign: -0.6,
		chordSign: 1.8, 0.9, 0.7,
		melodySign: 0, 0.8, 0.8,
	}
	tempoWeights = [tempoSigns]float64{barsSign: 7, thirdsSign: -3.8, quartersSign: -4.3, rankSign: 6.8, slownessSign: -4.8, extremeSign: -2.8}
)

// changePrice is what a path's score pays for a beat of period p that follows one of period before.
func changePrice(before, p int) float64 {
	const (
		rounding = 0.15 // an even beat alternates between the two nearest periods
		drift    = 28.0
	)
	if before == p {
		return 0
	}
	return rounding + drift*(math.Abs(float64(p-before))-0.75)/float64(periodSteps(p))
}

// A tempo is what the last few seconds say of one period.
type tempo struct {
	score    float64
	frames   float64 // the period, to a fraction of a frame
	likeness float64
}

// A tracker scores beats and tempos as the music arrives. It never looks more than lookahead blocks ahead.
type tracker struct {
	meter       *onsetMeter
	harmony     *harmonyMeter
	periodicity periodicity
	onsets      history[onsets] // scaled, by frame
	usual       [periods]struct {
		backbeat      runningMean
		chord, melody [len(changeSpans)]scaler
	}

	tempos [periods]tempo // the latest
}

func newTracker() *tracker {
	return &tracker{meter: newOnsetMeter(), harmony: newHarmonyMeter(), onsets: newHistory[onsets](512)}
}

// add takes the next block. For each step that can now be judged, it calls
// scored with the score of a beat there, for each period.
func (t *tracker) add(b *block, scored func(*[periods]float64)) {
	t.harmony.add(t.meter.add(b))
	for frame := t.onsets.count; frame < t.meter.raw.count-lookahead*blockFrames; frame++ {
		centred, scaled := t.meter.measure(frame)
		t.onsets.add(scaled)
		if t.periodicity.add(&centred) {
			for p, signs := range t.tempoSigns() {
				t.tempos[p].score = floats.Dot(signs[:], tempoWeights[:])
			}
		}
		if frame%stepFrames != 0 {
			continue
		}
		var scores [periods]float64
		accent := floats.Dot(scaled[:], onsetWeights[:])
		for p := range scores {
			signs := t.rhythmSigns(frame, p)
			scores[p] = accent + floats.Dot(signs[:], rhythmWeights[:])
		}
		scored(&scores)
	}
}

// rhythmSigns must be called once for each step and period.
func (t *tracker) rhythmSigns(frame, p int) (signs [rhythmSigns]float64) {
	const memory = levelMemory * stepRate
	period, usual := periodFrames(p), &t.usual[p]
	if frame >= 3*period {
		a, b, c, d := t.onsets.at(frame), t.onsets.at(frame-period), t.onsets.at(frame-2*period), t.onsets.at(frame-3*period)
		var swing float64
		for r := range registers {
			swing += math.Abs(a[r]-b[r]+c[r]-d[r]) / (2 * registers)
		}
		signs[backbeatSign] = swing - usual.backbeat.add(swing, memory)
	}
	attack := func(ago int) float64 { return t.onsets.at(frame - ago)[anyAttack] }
	signs[halfSign] = attack(period / 2)
	signs[quarterSign] = (attack(period/4) + attack(3*period/4)) / 2
	for i, beats := range changeSpans {
		if c := t.harmony.peak(frame, beats, period); c != (change{}) {
			signs[chordSign+i] = usual.chord[i].scale(c.chord, leastChords/float64(beats), memory)
			signs[melodySign+i] = usual.melody[i].scale(c.melody, leastMelody/float64(beats), memory)
		}
	}
	return signs
}

// tempoSigns also refines the period and likeness of each tempo.
func (t *tracker) tempoSigns() (signs [periods][tempoSigns]float64) {
	const (
		usualPeriod   = 60 * frameRate / 112
		leastLikeness = 0.075
	)
	best, like := leastLikeness, &t.periodicity
	for p := range t.tempos {
		t.tempos[p].frames, t.tempos[p].likeness = like.refine(periodFrames(p))
		best = max(best, t.tempos[p].likeness)
	}
	for p, tempo := range t.tempos {
		beat := tempo.frames
		slowness := math.Log2(beat / usualPeriod)
		signs[p] = [tempoSigns]float64{
			barsSign:     like.bars(beat) / 2,
			thirdsSign:   (like.at(beat/3) + like.at(2*beat/3)) / 2,
			quartersSign: like.at(beat / 4),
			rankSign:     tempo.likeness / best,
			slownessSign: slowness,
			extremeSign:  slowness * slowness,
		}
	}
	return signs
}
