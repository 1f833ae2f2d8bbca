package sound

import (
	"math"

	"shoal/sound/song"
)

// maxVoices is how many effects can sound at once.
const maxVoices = 32

// voices are the effects that are sounding.
type voices [maxVoices]voice

// A voice plays an effect once. The effect's middle is panned, while its
// sides, which are mostly reverberation, stay wide.
type voice struct {
	samples            []int16
	played             int
	left, right, sides float32
}

// start sounds an effect on the voice that has least left to play.
func (vs *voices) start(effect []int16, cue Cue) {
	// Copies that start together would add up to one bang, or to a comb filter.
	const tooSoon = 2 * song.Rate * 25 / 1000 // samples
	if len(effect) == 0 || cue.Gain == 0 {
		return
	}
	angle := (cue.Pan + 1) * math.Pi / 4
	gain := cue.Gain * fullScale
	fresh := voice{
		samples: effect,
		left:    float32(gain * math.Sqrt2 * math.Cos(angle)),
		right:   float32(gain * math.Sqrt2 * math.Sin(angle)),
		sides:   float32(gain * (1 - math.Abs(cue.Pan))),
	}
	spare := &vs[0]
	for i := range vs {
		v := &vs[i]
		if v.remaining() > 0 && &v.samples[0] == &effect[0] && v.played < tooSoon && v.power() >= 0.99*fresh.power() {
			return
		}
		if v.remaining() < spare.remaining() {
			spare = v
		}
	}
	*spare = fresh
}

func (vs *voices) play(out *block) {
	for i := range vs {
		v := &vs[i]
		samples := v.samples[v.played:][:min(len(out), v.remaining())]
		for j := 0; j < len(samples); j += 2 {
			left, right := float32(samples[j]), float32(samples[j+1])
			middle, side := (left+right)/2, (left-right)/2*v.sides
			out[j] += middle*v.left + side
			out[j+1] += middle*v.right - side
		}
		v.played += len(samples)
	}
}

func (v *voice) remaining() int { return len(v.samples) - v.played }
func (v *voice) power() float32 { return v.left*v.left + v.right*v.right }
