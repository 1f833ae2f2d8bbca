package listen

import (
	"math"
	"testing"
	"time"

	"shoal/sound/internal/beat/beattest"
	"shoal/sound/internal/device"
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
