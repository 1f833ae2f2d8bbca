package beattest

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Sound is mono samples at Rate.
type Sound []float64

// Silence returns that many seconds of it.
func Silence(seconds float64) Sound { return make(Sound, int(seconds*Rate)) }

// Between returns the part between two times.
func (s Sound) Between(from, to float64) Sound { return slices.Clone(s[int(from*Rate):int(to*Rate)]) }

// Faded returns the sound with a fade-out of that many seconds.
func (s Sound) Faded(seconds float64) Sound {
	faded := slices.Clone(s)
	for i := range faded {
		faded[i] *= math.Pow(min(float64(len(s)-i)/(seconds*Rate), 1), 2)
	}
	return faded
}

// Frames returns the sound in stereo, at another rate.
func (s Sound) Frames(rate int) [][2]float32 {
	frames := make([][2]float32, int64(len(s))*int64(rate)/Rate)
	for i := range frames {
		v := float32(s[int64(i)*Rate/int64(rate)])
		frames[i] = [2]float32{v, v}
	}
	return frames
}

// InRoom returns the sound as a microphone hears it at a party: with about 0.6 s
// of reverberation as loud as itself, and three people who talk 10 dB below that.
func (s Sound) InRoom() Sound {
	const reflections, reverberation = 200, 0.6
	random, heard := rand.New(rand.NewPCG(3, 4)), slices.Clone(s)
	for range reflections {
		delay := 0.01 + reverberation*random.Float64()
		gain := 0.3 * random.NormFloat64() * math.Pow(1000, -delay/reverberation)
		floats.AddScaled(heard[int(delay*Rate):], gain, s[:len(s)-int(delay*Rate)])
	}
	chatter := make(Sound, len(s))
	for voice := range uint64(3) {
		floats.Add(chatter, Speech(float64(len(s))/Rate+1, voice)[:len(s)])
	}
	floats.AddScaled(heard, floats.Norm(heard, 2)/floats.Norm(chatter, 2)/math.Sqrt(10), chatter)
	return heard
}

// Speech returns something like a voice: syllables of uneven length, each a
// hiss and then a vowel whose pitch glides, in phrases with breaths between.
func Speech(seconds float64, voice uint64) Sound {
	random, sound := rand.New(rand.NewPCG(voice, 5)), Silence(seconds)
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	usualPitch := between(100, 220)
	for at := 0.0; at < seconds; {
		length, level := between(0.1, 0.32), between(0.02, 0.1)
		pitch, glide := usualPitch*between(0.8, 1.3), between(-0.25, 0.25)
		formants := [2]float64{between(300, 800), between(900, 2300)}
		var harmonics [16]float64
		for h := range harmonics {
			for _, formant := range formants {
				harmonics[h] += 1 / (1 + math.Pow((float64(h+1)*pitch-formant)/120, 2))
			}
		}
		syllable := sound[int(at*Rate):min(int((at+length)*Rate), len(sound))]
		for i := range syllable {
			t := float64(i) / Rate
			sin, cos := math.Sincos(2 * math.Pi * pitch * t * (1 + glide*t/length/2))
			var vowel, lower float64
			for _, strength := range harmonics {
				vowel, sin, lower = vowel+strength*sin, 2*cos*sin-lower, sin
			}
			syllable[i] = level * (vowel*math.Sin(math.Pi*t/length) + 0.3*random.NormFloat64()*math.Exp(-50*t))
		}
		if at += length + between(0, 0.06); random.IntN(7) == 0 {
			at += between(0.2, 0.7)
		}
	}
	return sound
}

// Score returns the F-measure of found beats against true ones, at ±70 ms and
// from 5 s on. Half and double time are forgiven.
func Score(truth, found []float64) (best float64) {
	const tolerance, leadIn = 0.07, 5
	var halves [2][]float64
	doubled := slices.Clone(truth)
	for i, t := range truth {
		if halves[i%2] = append(halves[i%2], t); i > 0 {
			doubled = append(doubled, (truth[i-1]+t)/2)
		}
	}
	scored := func(beats []float64) []float64 {
		return slices.DeleteFunc(slices.Clone(beats), func(t float64) bool { return t < leadIn || t > truth[len(truth)-1]+tolerance })
	}
	found = scored(found)
	for _, beats := range [][]float64{truth, halves[0], halves[1], doubled} {
		hits, beats := 0, scored(beats)
		for _, t := range beats {
			if slices.ContainsFunc(found, func(at float64) bool { return math.Abs(at-t) <= tolerance }) {
				hits++
			}
		}
		best = max(best, 2*float64(hits)/float64(len(beats)+len(found)))
	}
	return best
}
