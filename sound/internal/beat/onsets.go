package beat

import "math"

// The kinds of onset. The first few are the attacks in each register.
const (
	anyAttack  = registers + iota // in all the registers together
	softAttack                    // the same in decibels, where a quiet instrument counts as much as a loud one
	bassRise                      // notes that grow louder, which finds those that have no attack
	middleRise
	trebleRise
	entrance // notes that are louder than at any time in the last second
	bassEntrance
	onsetKinds

	noteKinds = onsetKinds - bassRise
)

// onsets has the strength of each kind of onset in one frame.
type onsets [onsetKinds]float64

// leastOnsets is the least deviation that each kind is measured against: a little below that of ordinary music.
var leastOnsets = onsets{0.002, 0.002, 0.002, 0.002, 0.002, 0.002, 0.002, 0.01, 0.02, 0.004, 0.004, 0.004, 0.005, 0.003}

const (
	// levelMemory is the time over which loudness is evened out, in seconds.
	levelMemory = 4
	// lookahead is how many later blocks it takes to measure a block's onsets.
	lookahead = 2
)

// An onsetMeter finds where notes begin.
type onsetMeter struct {
	bandLevel, noteLevel runningMean
	lastBands            [2][bands]float32       // an attack takes two frames to enter the window
	tones                history[[notes]float64] // each note's loudness, by block
	rises                history[[noteKinds]float64]
	raw                  history[onsets] // by frame

	means   [onsetKinds]runningMean
	scalers [onsetKinds]scaler
}

func newOnsetMeter() *onsetMeter {
	return &onsetMeter{tones: newHistory[[notes]float64](32), rises: newHistory[[noteKinds]float64](4), raw: newHistory[onsets](16)}
}

// add takes the next block, and returns the loudness of its notes.
func (o *onsetMeter) add(b *block) *[notes]float64 {
	for i := range b.bands {
		o.raw.add(o.attacks(&b.bands[i]))
	}
	level := max(o.noteLevel.add(meanOf(b.notes[:]), levelMemory*blockRate), silence)
	var tones [notes]float64
	for note, v := range b.notes {
		tones[note] = math.Sqrt(float64(v) / level) // loudness grows about as the square root of amplitude
	}
	o.tones.add(tones)
	o.rises.add(o.noteRises())
	return o.tones.at(o.tones.count - 1)
}

func (o *onsetMeter) attacks(amplitudes *[bands]float32) (found onsets) {
	const noiseFloor = 0.05 // of the mean amplitude
	level := max(o.bandLevel.add(meanOf(amplitudes[:]), levelMemory*frameRate), silence)
	before := &o.lastBands[o.raw.count%2]
	for band, v := range amplitudes {
		if now, was := float64(v)/level, float64(before[band])/level; now > was && o.raw.count >= 2 {
			rise := (math.Sqrt(now) - math.Sqrt(was)) / bands
			found[band/registerBands] += rise
			found[anyAttack] += rise
			found[softAttack] += math.Log((now+noiseFloor)/(was+noiseFloor)) / bands
		}
	}
	*before = *amplitudes
	return found
}

// noteRises measures the kinds from bassRise on, around the last block but one.
func (o *onsetMeter) noteRises() (found [noteKinds]float64) {
	const memory = 25 // blocks: a second
	last := o.tones.count - 1
	if last < 3 {
		return found
	}
	var loudest [notes]float64
	for i := last - memory; i <= last-3; i++ {
		for note, v := range o.tones.at(i) {
			if v > loudest[note] {
				loudest[note] = v
			}
		}
	}
	for note, v := range o.tones.at(last) {
		found[note/bassNotes] += max(v-o.tones.at(last - 2)[note], 0) / notes
		fresh := max(v-loudest[note], 0)
		found[entrance-bassRise] += fresh * fresh / notes
		if note < bassNotes {
			found[bassEntrance-bassRise] += fresh * fresh / notes
		}
	}
	return found
}

// measure returns a frame's onsets, less their recent means: as they are, and
// scaled. It takes each frame in turn, once the lookahead has been added.
func (o *onsetMeter) measure(frame int) (centred, scaled onsets) {
	const meanMemory = frameRate / 2
	for kind := range centred {
		// Blurring forgives a player who is a little early or late.
		v := (o.rawAt(frame-1, kind) + o.rawAt(frame, kind) + o.rawAt(frame+1, kind)) / 3
		centred[kind] = v - o.means[kind].add(v, meanMemory)
		scaled[kind] = o.scalers[kind].scale(centred[kind], leastOnsets[kind], levelMemory*frameRate)
	}
	return centred, scaled
}

// attackSpread is the recent standard deviation of the attacks.
func (o *onsetMeter) attackSpread() float64 { return math.Sqrt(o.scalers[anyAttack].power.mean()) }

func (o *onsetMeter) rawAt(frame, kind int) float64 {
	if kind < bassRise {
		return o.raw.at(frame)[kind]
	}
	i, share := frame/blockFrames+1, float64(frame%blockFrames)/blockFrames
	return (1-share)*o.rises.at(i)[kind-bassRise] + share*o.rises.at(i + 1)[kind-bassRise]
}

func meanOf(amplitudes []float32) (mean float64) {
	for _, v := range amplitudes {
		mean += float64(v)
	}
	return mean / float64(len(amplitudes))
}
