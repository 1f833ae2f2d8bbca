package sound

import (
	"math"
	"runtime"
	"testing"
	"time"

	"shoal/sound/internal/device"
	"shoal/sound/song"
)

// dial returns a song whose two channels are the hands of a clock that turns
// hz times a second. Any frame of it tells where it came from and how loud it is.
func dial(hz float64, length time.Duration) *clip {
	samples := make([]int16, 2*int(frames(length)))
	for i := 0; i < len(samples); i += 2 {
		sin, cos := math.Sincos(2 * math.Pi * hz * float64(i/2) / song.Rate)
		samples[i], samples[i+1] = int16(math.Round(dialLevel*cos/fullScale)), int16(math.Round(dialLevel*sin/fullScale))
	}
	return &clip{samples}
}

const dialLevel = 0.9

var (
	// slow tells the time to a few microseconds, within each second.
	slow = dial(1, 30*time.Second)
	// tone is a steady note, in which any click stands out.
	tone    = dial(220, 30*time.Second)
	silence = &clip{make([]int16, 2*song.Rate)}
)

// An ear is a sound device in virtual time, and someone listening to it.
type ear struct {
	*Mixer
	t        testing.TB
	streams  map[*clip]*song.Stream
	began    time.Time
	elapsed  float64 // seconds of local time
	cardRate float64 // how fast the card really runs, as a share of song.Rate
	settling bool
	timeline Timeline
	last     [3][2]float64 // the latest frames, newest first
	buffer   []float32
}

// newEar returns a mixer at full volume and room time 0, whose loop is silent.
func newEar(t testing.TB) *ear {
	e := &ear{Mixer: newMixer(), t: t, streams: map[*clip]*song.Stream{}, began: time.Now(), cardRate: 1, buffer: make([]float32, 2*500)}
	e.kit.Store(&kit{loop: silence, clicks: silence})
	e.SetLevels(Levels{Music: 1, Effects: 1})
	e.follow(0, 1)
	return e
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func (e *ear) now() time.Time { return e.began.Add(seconds(e.elapsed)) }

func (e *ear) follow(roomTime time.Duration, rate float64) {
	e.timeline = Timeline{At: e.now(), Time: roomTime, Rate: rate}
	e.Follow(e.timeline)
}

func (e *ear) roomTime() time.Duration {
	return e.timeline.Time + time.Duration(float64(e.now().Sub(e.timeline.At))*e.timeline.Rate)
}

// heard is what an ear made of a stretch of sound.
type heard struct {
	peak  float64 // the largest sample
	click float64 // the furthest that tone strayed from its own curve
}

func (e *ear) listen(length time.Duration) (h heard) {
	curve := 2 * math.Cos(2*math.Pi*220/song.Rate)
	for count := int(math.Round(frames(length))); count > 0; count -= len(e.buffer) / 2 {
		out := e.buffer[:min(len(e.buffer), 2*count)]
		e.decode()
		e.read(out, device.Moment{Heard: e.now(), Settling: e.settling})
		e.elapsed += float64(len(out)/2) / song.Rate / e.cardRate
		for i := 0; i < len(out); i += 2 {
			e.last = [3][2]float64{{float64(out[i]), float64(out[i+1])}, e.last[0], e.last[1]}
			for side, x := range e.last[0] {
				h.peak = max(h.peak, math.Abs(x))
				h.click = max(h.click, math.Abs(x-curve*e.last[1][side]+e.last[2][side]))
			}
		}
	}
	return h
}

// level is how loud a dial was in the last frame, from 0 to 1.
func (e *ear) level() float64 { return math.Hypot(e.last[0][0], e.last[0][1]) / dialLevel }

// ahead is how far the last frame of slow was ahead of room time, if it started on a whole second.
func (e *ear) ahead() time.Duration {
	read := math.Atan2(e.last[0][1], e.last[0][0]) / (2 * math.Pi)
	return seconds(math.Remainder(read-e.roomTime().Seconds()+1.0/song.Rate, 1))
}

func (e *ear) requireInStep(t *testing.T, within time.Duration) {
	t.Helper()
	if e.level() < 0.99 || e.ahead().Abs() > within {
		t.Fatalf("at %v the music is %v ahead at level %.3f; want within %v at full level", e.roomTime(), e.ahead(), e.level(), within)
	}
}

// smooth fails if there was a click in a tone. Cutting it off scores about 0.9.
func (h heard) smooth(t *testing.T, when string) {
	t.Helper()
	if h.click > 0.005 {
		t.Errorf("a click of %.4f %s", h.click, when)
	}
}

// playing returns a programme of a song, or of one that is not loaded yet.
func (e *ear) playing(s *clip, starts time.Duration) Programme {
	return Programme{Stream: e.stream(s), Starts: starts, Ends: starts + 30*time.Second}
}

// stream returns the same one each time for a song, until the test ends.
func (e *ear) stream(s *clip) *song.Stream {
	if s != nil && e.streams[s] == nil {
		e.streams[s] = streamOf(s, nil)
		e.t.Cleanup(e.streams[s].Close)
	}
	return e.streams[s]
}

// decode stands in for the real time in which a stream of e.stream's would keep ahead.
func (e *ear) decode() {
	p := e.orders.programme
	for _, s := range e.streams {
		if s == p.Stream {
			// A little past the place too, or it could stop being ready within one read.
			for _, ahead := range []time.Duration{200 * ms, 0} {
				for s.Cue(p.From + max(e.roomTime()-p.Starts, 0) + ahead); !s.Ready(); {
					runtime.Gosched()
				}
			}
		}
	}
}
