package paint

import (
	"math"
	"time"

	"shoal/game/internal/view"
)

// A mood is what the scenery moves to: the time, the beat and the song's palette.
type mood struct {
	palette
	time    float64 // room time in seconds, held at zero while motion is reduced
	reduced bool    // motion is reduced
	swell   float64 // 0 to 1, highest on the beat
	sway    vec     // circles once a bar, as widely as the music is strong

	before, after palette // the last song's, and this one's
	faded         float64 // how far the palette has gone from one to the other, 0 to 1

	song  view.Song // the last that a player brought
	guest palette   // and its palette, which is too slow to make at each frame
}

// paletteFade is how many seconds one song's palette takes to become the next's.
const paletteFade = 2.5

func newMood(theme string) mood {
	p := paletteOf(theme)
	return mood{palette: p, after: p, faded: 1}
}

// follow moves the mood on by dt seconds, to that room time and music.
func (m *mood) follow(now time.Duration, music view.Music, dt float64, reduced bool) {
	if p := m.paletteFor(music); p != m.after {
		m.before, m.after, m.faded = m.palette, p, 0
	}
	m.faded, m.palette = min(1, m.faded+dt/paletteFade), m.after
	if m.faded < 1 {
		m.palette = m.before.mix(m.after, m.share())
	}

	m.time, m.reduced = now.Seconds(), reduced
	if reduced {
		m.time, music.Energy = 0, 0
	}
	// The light swells on every other beat, which keeps any tempo that a song
	// can have under three flashes a second. The short lags hide the jump
	// when a song is skipped.
	fall := 1 - fract(music.Beat/2+0.04)
	m.swell = lerp(m.swell, music.Energy*fall*fall, closing(dt, 0.07))
	sin, cos := math.Sincos(music.Beat * math.Pi / 2)
	m.sway = m.sway.Lerp(xy(cos, sin).Scale(music.Energy), closing(dt, 0.15))
}

// share returns how much of the present palette is this song's, from 0 to 1.
func (m *mood) share() float64 { return ramp(0, 1, m.faded) }

func (m *mood) paletteFor(music view.Music) palette {
	if music.Theme != view.Guest {
		return paletteOf(music.Theme)
	}
	if music.Song != m.song || m.guest == (palette{}) {
		m.song, m.guest = music.Song, coverPalette(music.Song)
	}
	return m.guest
}

// current returns how far the water leans a plant at x, at that share of its
// height, from about -1 to 1. Waves run across the pond and up the plant.
func (m *mood) current(x, height, own float64) float64 {
	sin, cos := math.Sincos(x/260 + height*2.4)
	return 0.7*math.Sin(m.time*0.62-x/310-height*3.4+own) + 0.5*(m.sway.Y*cos-m.sway.X*sin)
}
