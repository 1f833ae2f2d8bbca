package synth

import (
	"context"
	"math"
	"slices"

	"shoal/internal/turn"
	"shoal/sound/song"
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
	p, err := s.playFrom(0)
	if err != nil {
		return nil, err
	}
	out := make([]int16, 0, 2*(s.frames()+chunkFrames))
	turn.Take()
	defer turn.End()
	for len(out) < 2*s.frames() {
		turn.Pass()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		out = append(out, p.next()...)
	}
	out = out[:2*s.frames()]
	if s.looped {
		tail := out[2*s.barFrames():]
		out = out[:2*s.barFrames()]
		for i, sample := range tail {
			out[i] = quantise(float32(out[i]) + float32(sample))
		}
	}
	return out, nil
}

// Open plays a score that is not looped from any point, as it is needed.
func (s Score) Open() *song.Stream {
	// Begun this long before the point, the hall and the echo are as full as if they had heard it all.
	const leadIn = 5 * rate
	var (
		p        *playing
		ready    []int16
		position int // of ready
	)
	return song.NewStream(int64(s.frames()), func(ctx context.Context, out []int16, first int64) (err error) {
		want := int(first)
		if p == nil || want < position || want > position+leadIn {
			position, ready = max(want-leadIn, 0), nil
			if p, err = s.playFrom(position); err != nil {
				return err
			}
		}
		for len(out) > 0 && ctx.Err() == nil {
			if len(ready) == 0 {
				turn.Yield()
				ready = p.next()
			}
			n := min(len(ready), 2*(want-position))
			if n <= 0 {
				n = copy(out, ready)
				out = out[n:]
			}
			ready, position = ready[n:], position+n/2
		}
		return ctx.Err()
	})
}

// frames is the length of the score with its tail.
func (s Score) frames() int { return s.barFrames() + frames(s.tail) }

// playing is a score on its way through the sampler, the echo and the hall.
type playing struct {
	first, length int // frames
	fade          float32
	sampler       *sampler
	echo          *echo
	hall          *hall
	out           [2 * chunkFrames]int16
}

func (s Score) playFrom(first int) (*playing, error) {
	const longestRing = 4 * rate // that any note sounds after it is let go
	notes, err := s.perform()
	notes = slices.DeleteFunc(notes, func(n note) bool { return n.start+n.sample.held+longestRing < first })
	return &playing{
		first: first, length: s.frames(), fade: float32(frames(s.tail / 2)),
		sampler: newSampler(notes), echo: newEcho(s.seconds(0.75)), hall: newHall(s.hall),
	}, err
}

// next returns the next chunk, valid until it is called again.
func (p *playing) next() []int16 {
	var mix bus
	p.sampler.play(&mix, p.first)
	p.echo.play(&mix)
	p.hall.play(&mix)
	for i, f := range &mix {
		gain := float32(math.MaxInt16)
		if remaining := float32(max(p.length-p.first-i-1, 0)); remaining < p.fade {
			gain *= remaining / p.fade
		}
		p.out[2*i], p.out[2*i+1] = quantise(gain*round(f.left)), quantise(gain*round(f.right))
	}
	p.first += chunkFrames
	return p.out[:]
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
		n.addTo(mix[max(0, n.start-first):], n.sound[min(max(0, first-n.start), len(n.sound)):])
	}
	s.sounding = slices.DeleteFunc(s.sounding, func(n sounding) bool { return n.start+len(n.sound) <= first+chunkFrames })
}

func (s *sampler) take(key sample) wave {
	sound, ok := s.sounds[key]
	if !ok {
		turn.Yield()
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
