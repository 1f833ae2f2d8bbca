package synth

import (
	"context"
	"math"
	"slices"

	"shoal/sound/internal/turn"
)

// A score is mixed a chunk at a time, so that only its 16-bit result is ever
// in memory whole.
const chunkFrames = 1024

// A bus is a chunk of the mix.
type bus [chunkFrames]frame

// A frame is an instant of the mix, with what is sent to the hall and the echo.
type frame struct{ left, right, reverb, echo float32 }

// Render plays the score, and returns stereo samples at song.Rate.
func (s Score) Render(ctx context.Context) ([]int16, error) {
	notes, err := s.perform()
	if err != nil {
		return nil, err
	}
	var (
		length  = s.barFrames() + frames(s.tail)
		fade    = float32(frames(s.tail / 2))
		out     = make([]int16, 0, 2*length)
		sampler = newSampler(notes)
		echo    = newEcho(s.seconds(0.75))
		hall    = newHall(s.hall)
	)
	turn.Take()
	defer turn.End()
	for first := 0; first < length; first += chunkFrames {
		turn.Pass()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var mix bus
		sampler.play(&mix, first)
		echo.play(&mix)
		hall.play(&mix)
		for i, f := range mix[:min(chunkFrames, length-first)] {
			gain := float32(math.MaxInt16)
			if remaining := float32(length - first - i - 1); remaining < fade {
				gain *= remaining / fade
			}
			out = append(out, quantise(gain*round(f.left)), quantise(gain*round(f.right)))
		}
	}
	if s.looped {
		tail := out[2*s.barFrames():]
		out = out[:2*s.barFrames()]
		for i, sample := range tail {
			out[i] = quantise(float32(out[i]) + float32(sample))
		}
	}
	return out, nil
}

// round bends over the few peaks at which every player strikes at once.
func round(x float32) float32 {
	const knee, room = 0.7, 0.22
	if -knee <= x && x <= knee {
		return x
	}
	over := math.Abs(float64(x)) - knee
	return float32(math.Copysign(knee+room*math.Tanh(over/room), float64(x)))
}

func quantise(x float32) int16 {
	return int16(max(-math.MaxInt16, min(int32(math.RoundToEven(float64(x))), math.MaxInt16)))
}

// A sampler plays notes, and keeps each sample from its first use to its last.
type sampler struct {
	waiting  []note
	uses     map[sample]int
	sounds   map[sample]wave
	sounding []sounding
}

type sounding struct {
	note
	sound wave
}

func newSampler(notes []note) *sampler {
	s := &sampler{waiting: notes, uses: map[sample]int{}, sounds: map[sample]wave{}}
	for _, n := range notes {
		s.uses[n.sample]++
	}
	return s
}

// play adds to mix the chunk that begins at the frame first.
func (s *sampler) play(mix *bus, first int) {
	for ; len(s.waiting) > 0 && s.waiting[0].start < first+chunkFrames; s.waiting = s.waiting[1:] {
		s.sounding = append(s.sounding, sounding{s.waiting[0], s.take(s.waiting[0].sample)})
	}
	for _, n := range s.sounding {
		n.addTo(mix[max(0, n.start-first):], n.sound[max(0, first-n.start):])
	}
	s.sounding = slices.DeleteFunc(s.sounding, func(n sounding) bool { return n.start+len(n.sound) <= first+chunkFrames })
}

func (s *sampler) take(key sample) wave {
	sound, ok := s.sounds[key]
	if !ok {
		sound = key.synthesise()
		s.sounds[key] = sound
	}
	if s.uses[key]--; s.uses[key] == 0 {
		delete(s.sounds, key)
	}
	return sound
}

func (n note) addTo(mix []frame, sound wave) {
	sin, cos := math.Sincos((max(-1, min(n.pan, 1)) + 1) * math.Pi / 4)
	left, right := float32(n.gain*cos), float32(n.gain*sin)
	reverb, echo := float32(n.gain*n.player.reverb), float32(n.gain*n.player.echo)
	for i, x := range sound[:min(len(sound), len(mix))] {
		f := &mix[i]
		f.left += x * left
		f.right += x * right
		f.reverb += x * reverb
		f.echo += x * echo
	}
}
