package listen

import (
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"shoal/sound/internal/beat/beattest"
	"shoal/sound/internal/device"
	"shoal/sound/internal/synth"
)

var epoch = time.Unix(1e9, 0)

func after(seconds float64) time.Time {
	return epoch.Add(time.Duration(seconds * float64(time.Second)))
}

// A card gives a stream 20 ms of rock at a time.
type card struct {
	speed   float64               // of its crystal
	latency float64               // seconds until a packet arrives
	loses   func(at float64) bool // whether the packet at that place in the music never arrives
}

// play returns a report for each packet's time. The music's beats are at 0.137 s, and every half second after.
func (c card) play(seconds float64) (reports []Report) {
	const packet = device.Rate / 50
	sound, _ := beattest.Perform(beattest.Styles["rock"], seconds, beattest.Steady(120))
	s, frames := newStream(epoch), sound.Frames(device.Rate)
	for first := 0; first+packet <= len(frames); first += packet {
		at := float64(first) / device.Rate
		if c.loses == nil || !c.loses(at) {
			s.write(frames[first:first+packet], after(at/c.speed))
		}
		reports = append(reports, s.report(after(at/c.speed+0.02+c.latency)))
	}
	return reports
}

func TestBeatsAreAnnouncedForWhenTheyAreHeard(t *testing.T) {
	for name, c := range map[string]card{
		"a slow crystal":    {speed: 0.997, latency: 0.01},
		"a slow microphone": {speed: 1, latency: 0.15},
		"lost packets":      {speed: 1, latency: 0.01, loses: func(at float64) bool { return at > 6.2 && at < 6.5 }},
	} {
		beats := 0
		for _, r := range c.play(14) {
			for _, b := range r.Beats {
				if at := b.At.Sub(epoch).Seconds() * c.speed; at > 5 {
					if beats++; b.Calm || math.Abs(math.Remainder(at-0.137, 0.5)) > 0.025 {
						t.Errorf("%s: a beat at %.3f s: %+v", name, at, b)
					}
				}
			}
		}
		if beats < 18 {
			t.Errorf("%s: only %d beats", name, beats)
		}
	}
}

func TestADeviceThatSendsNothingIsSilence(t *testing.T) {
	reports := card{speed: 1, loses: func(at float64) bool { return at > 8 }}.play(16)
	if playing := reports[7*50]; playing.State != Playing || playing.Effects == 0 {
		t.Errorf("during the music: %+v", playing)
	}
	calm := 0
	for _, r := range reports[11*50:] {
		if calm += len(r.Beats); r.State != Paused || r.Effects != 0 {
			t.Fatalf("after it: %+v", r)
		}
	}
	if calm != 5 {
		t.Errorf("%d calm beats came in 5 s", calm)
	}
}

// A player dashes on each beat that is announced, and eats soon after. The speakers play those effects a little late, into the recording.
func TestShoalsOwnEffectsDoNotDragTheBeat(t *testing.T) {
	const packet, seconds = device.Rate / 50, 24
	effects := map[time.Duration][]int16{}
	for late, score := range map[time.Duration]synth.Score{90 * time.Millisecond: synth.OnBeat()[3], 91 * time.Millisecond: synth.Dash(), 230 * time.Millisecond: synth.Gulp()} {
		samples, err := score.Render(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		effects[late] = samples
	}
	sound, truth := beattest.Perform(beattest.Styles["piano"], seconds, beattest.Steady(108))
	floats.Scale(0.2, sound) // it is playing softly
	score := func(gain func(Report) float64) float64 {
		s, frames := newStream(epoch), sound.Frames(device.Rate)
		var found []float64
		for first := 0; first+packet <= len(frames); first += packet {
			s.write(frames[first:first+packet], after(float64(first)/device.Rate))
			r := s.report(after(float64(first+packet) / device.Rate))
			for _, b := range r.Beats {
				found = append(found, b.At.Sub(epoch).Seconds())
				for late, samples := range effects {
					mix(frames, samples, b.At.Add(late).Sub(epoch), gain(r))
				}
			}
		}
		return beattest.Score(truth, found)
	}
	if limited, full := score(func(r Report) float64 { return r.Effects }), score(func(Report) float64 { return 1 }); limited < 0.95 || full > 0.6 {
		t.Errorf("the beat scores %.2f with the effects limited, and %.2f with them at full volume", limited, full)
	}
}

func mix(frames [][2]float32, samples []int16, at time.Duration, gain float64) {
	frames = frames[min(int(at.Seconds()*device.Rate), len(frames)):]
	for i, sample := range samples[:min(len(samples), 2*len(frames))] {
		frames[i/2][i%2] += float32(gain) * float32(sample) / math.MaxInt16
	}
}
