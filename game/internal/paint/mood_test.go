package paint

import (
	"math"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/view"
)

var themes = []string{"", "lantern", "current", "moonpool"}

// listen plays music at that tempo to a mood, from one room time to another.
func listen(m *mood, from, to time.Duration, rate int, bpm float64, reduced bool, each func()) {
	step := time.Second / time.Duration(rate)
	for now := from; now <= to; now += step {
		m.follow(now, view.Music{Theme: "lantern", Beat: now.Minutes() * bpm, Energy: 1}, step.Seconds(), reduced)
		each()
	}
}

func TestTheLightNeverPulsesMoreThanThreeTimesASecond(t *testing.T) {
	for _, bpm := range []float64{60, 120, 184, 300} {
		m := newMood("lantern")
		pulses, last, rising := 0, 0.0, false
		listen(&m, 0, 10*time.Second, 200, bpm, false, func() {
			if rising && m.swell < last {
				pulses++
			}
			last, rising = m.swell, m.swell > last
		})
		if pulses < 4 || pulses > 30 {
			t.Errorf("at %v beats a minute it pulsed %d times in ten seconds", bpm, pulses)
		}
	}
}

func TestPlantsSwayTogetherOnEveryScreen(t *testing.T) {
	early, late := newMood(""), newMood("lantern")
	listen(&early, 0, time.Minute, 200, 120, false, func() {})
	listen(&late, 57*time.Second, time.Minute, 50, 120, false, func() {})
	for x := 0.0; x < pondSize.X; x += 100 {
		if a, b := early.current(x, 1, 0), late.current(x, 1, 0); math.Abs(a-b) > 0.02 {
			t.Errorf("at %v they lean %.3f and %.3f", x, a, b)
		}
	}
}

func TestReducedMotionHoldsTheSceneryStill(t *testing.T) {
	g := plantGarden()
	for _, reduced := range []bool{false, true} {
		md := newMood("lantern")
		var pictures [2]mesh
		for i := range pictures {
			m := &pictures[i]
			m.fit = Fit{Scale: 1}
			listen(&md, time.Duration(i)*time.Second, time.Duration(i+1)*time.Second, 50, 100, reduced, func() {})
			g.near.draw(m, &md)
			for _, l := range floatLilies(&md) {
				l.addStem(m, &md)
				l.addPad(m, &md)
			}
			addMotes(m, &md)
			addVentBubbles(m, &md)
		}
		if still := slices.Equal(pictures[0].vertices, pictures[1].vertices); still != reduced {
			t.Errorf("with reduced motion %v, stillness is %v", reduced, still)
		}
	}
}

func TestEachSongEasesIntoAPaletteOfItsOwn(t *testing.T) {
	m := newMood("moonpool")
	seen := map[palette]bool{}
	for _, theme := range themes {
		for range 3 * 60 {
			before := m.shallow
			m.follow(0, view.Music{Theme: theme}, 1.0/60, false)
			if step := apart(before, m.shallow); step > 0.02 {
				t.Fatalf("going to %q, the water jumped by %.3f", theme, step)
			}
		}
		if apart(m.shallow, paletteOf(theme).shallow) > 1e-6 || seen[paletteOf(theme)] {
			t.Errorf("%q did not reach a palette of its own", theme)
		}
		seen[paletteOf(theme)] = true
	}
}

// apart returns the distance between two colours, each channel being 0 to 1.
func apart(c, d tint) float64 {
	return math.Hypot(math.Hypot(float64(c.r-d.r), float64(c.g-d.g)), float64(c.b-d.b))
}
