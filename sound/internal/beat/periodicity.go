package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// The onsets that are compared: each register with itself, so that a drum is not taken for
	// the echo of a hi-hat; their sum, so that a snare is still like a kick; and the notes.
	channels = registers + 4

	// lags reaches past eight of the longest beats, in frames.
	lags = 8*(longestPeriod*stepFrames+2) + 2

	// tempoFrames is how often the tempo is judged: about four times a second.
	tempoFrames = 24
)

// A periodicity is the running autocorrelation of the onsets.
type periodicity struct {
	power    runningMean
	recent   []float64 // channels for each frame
	products [lags]runningMean
	likeness [lags]float64 // by lag: how like itself the music is, from -1 to 1
}

// add takes the next frame's onsets, and reports whether likeness has changed.
func (p *periodicity) add(o *onsets) bool {
	const (
		leastPower = 2e-5
		memory     = 6 * frameRate / tempoFrames
		// A lag that has been seen only a few times counts for less. A long one is then
		// taken to be like its half, or the first seconds would favour the quickest beats.
		doubt   = 2
		longLag = 128
	)
	v := [channels]float64{registers: o[anyAttack] / 2, o[bassRise] / 2, o[middleRise] / 2, o[trebleRise] / 2}
	copy(v[:registers], o[:])
	floats.Scale(1/math.Sqrt(max(p.power.add(floats.Dot(v[:], v[:]), 2*frameRate), leastPower)), v[:])
	p.recent = append(p.recent, v[:]...)
	frames := len(p.recent) / channels
	if frames%tempoFrames != 0 {
		return false
	}
	for lag := range lags {
		mean, guess := &p.products[lag], 0.0
		if from := max(frames-tempoFrames, lag); from < frames {
			mean.add(floats.Dot(p.recent[from*channels:], p.recent[(from-lag)*channels:(frames-lag)*channels])/tempoFrames, memory)
		}
		if lag >= longLag {
			guess = p.at(float64(lag) / 2)
		}
		p.likeness[lag] = (mean.sum + doubt*guess) / (mean.weight + doubt)
	}
	floats.Scale(1/max(p.likeness[0], 0.3), p.likeness[:])
	if frames > lags+tempoFrames {
		p.recent = slices.Delete(p.recent, 0, tempoFrames*channels)
	}
	return true
}

func (p *periodicity) at(lag float64) float64 { return at(p.likeness[:], lag) }

// bars returns the likeness after one and two bars, of four beats or of three.
func (p *periodicity) bars(period float64) float64 {
	return max(p.at(4*period)+p.at(8*period), threeIsRarer*(p.at(3*period)+p.at(6*period)))
}

// refine returns the period near that one, in frames, at which the music is most
// like itself, and the mean likeness after one beat, two beats and whole bars.
func (p *periodicity) refine(around int) (period, likeness float64) {
	const reach, precision = 1.25, 0.125
	likeness = math.Inf(-1)
	for try := float64(around) - reach; try <= float64(around)+reach; try += precision {
		if v := (p.at(try) + p.at(2*try) + p.bars(try)) / 4; v > likeness {
			period, likeness = try, v
		}
	}
	return period, likeness
}
