package paint

import (
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// addHappening adds what a gulp, a dash or the like leaves in the water. All of it
// is a function of its age, so nothing needs remembering.
func addHappening(m *mesh, h *view.Happening, md *mood) {
	s := splash{m, h.Place, h.Age.Seconds(), random(int64(h.Place.X)<<16 + int64(h.Place.Y))}
	switch h.Kind {
	case view.Gulp:
		s.ripple(48+3*float64(min(h.Streak, 8)), 0.6, md.sun)
		s.scatter(7, 44, 2.3, foodTint, pelletForm)
		s.bubbles(2, 14)
	case view.GoldenGulp:
		s.bloom(70, goldTint)
		s.ripple(84, 0.8, goldTint)
		s.scatter(7, 44, 2.8, goldTint, pelletForm)
		s.scatter(8, 78, 12, goldTint.glow(0.9), starForm)
	case view.Dash:
		s.ripple(52, 0.45, md.shallow)
		if s.bubbles(9, 42); h.Run > 0 {
			s.ripple(90, 0.5, goldTint.mix(white, 0.4))
			s.scatter(3+min(h.Run, pond.FullRun), 80, 13, goldTint.glow(0.9), starForm)
		}
	case view.Sting:
		s.bloom(70, stingTint)
		s.ripple(66, 0.5, stingTint)
		s.scatter(9, 62, 12, hex(0xf0a0ff).glow(0.9), starForm)
	case view.Bump:
		s.ripple(46, 0.4, white)
		s.bubbles(3, 20)
	case view.Burst:
		s.bloom(190, hex(0xffd8d0))
		s.ripple(230, 1.2, md.sun)
		s.scatter(20, 210, 16, hex(0xffd0b0).glow(0.9), starForm)
		if s.bubbles(18, 120); h.Team != pond.NoTeam {
			s.ripple(520, 1.4, teamTint(h.Team))
			addSign(m, h.Team, h.Place, 40+90*easeOut(s.age), ramp(1.3, 0.5, s.age))
		}
	case view.FullRun:
		s.ripple(210, 0.9, goldTint)
		s.scatter(12, 150, 11, petalTint, petalForm)
	case view.Catch:
		s.bloom(130, dangerTint)
		s.ripple(190, 0.7, dangerTint)
	case view.Loss:
		s.ripple(130, 0.8, dangerTint)
		s.scatter(8, 110, 14, dangerTint.mix(goldTint, 0.5).glow(0.9), starForm)
	case view.Rescue:
		s.bloom(120, spiritTint)
		s.ripple(170, 0.6, white)
		s.bubbles(20, 130)
	case view.Score: // the interface writes the points
	}
}

// A splash draws the pieces of one happening.
type splash struct {
	*mesh
	place  vec
	age    float64 // in seconds
	random random
}

// ripple adds a ring that spreads to that radius in that many seconds.
func (s *splash) ripple(radius, lasts float64, c tint) {
	if t := s.age / lasts; t < 1 {
		addRing(s.mesh, s.place, radius*lerp(0.2, 1, easeOut(t)), 1+radius/50, c.glow(0.7*(1-t)*(1-t)))
	}
}

// bloom adds a light that comes up softly, so as not to flash.
func (s *splash) bloom(radius float64, c tint) {
	if s.age < 0.9 {
		s.disc(s.place, radius, c.glow(0.5*ramp(0, 0.12, s.age)*ramp(0.9, 0.12, s.age)), glowForm)
	}
}

// scatter adds crumbs or stars that fly out, slow down and sink.
func (s *splash) scatter(count int, reach, size float64, c tint, f form) {
	for i := range count {
		way := 2 * math.Pi * (float64(i) + s.random.between(0, 1)) / float64(count)
		t := s.age / (view.HappeningFor.Seconds() * s.random.between(0.55, 1))
		at := s.place.Add(pond.Polar(way, reach*s.random.between(0.4, 1)*easeOut(t*1.4))).Add(xy(0, 14*t*t))
		if radius := size * s.random.between(0.6, 1.2) * ramp(1, 0.45, t); radius > 0 {
			s.disc(at, radius, c, f)
		}
	}
}

// bubbles adds a puff of them, which spreads and rises.
func (s *splash) bubbles(count int, reach float64) {
	t := s.age / view.HappeningFor.Seconds()
	for range count {
		out := pond.Polar(s.random.between(0, 2*math.Pi), reach*s.random.between(0.2, 1)*easeOut(t*2))
		at := s.place.Add(out).Sub(xy(0, s.random.between(40, 100)*t*t))
		s.disc(at, s.random.between(2.5, 6), bubbleTint.fade(0.85*ramp(0, 0.05, t)*ramp(1, 0.6, t)), bubbleForm)
	}
}
