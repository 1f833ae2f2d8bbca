package paint

import (
	"image/color"
	"math"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// The teams' colours are yellow and blue, which colour blindness seldom confuses.
// Their signs differ anyway: a light disc with rays, and a crescent on a dark one.
var teamColours = [pond.Teams]uint32{pond.NoTeam: 0xffffff, pond.Sun: 0xffc53a, pond.Moon: 0x8fb4ff}

// TeamColour returns a team's colour. It can be read as text on deep water.
func TeamColour(t pond.Team) color.RGBA { return rgba(teamColours[t]) }

func teamTint(t pond.Team) tint { return hex(teamColours[t]) }

// addSign adds a team's sign.
func addSign(m *mesh, t pond.Team, at vec, radius, opacity float64) {
	switch t {
	case pond.Sun:
		m.disc(at, radius*1.25, teamTint(t).fade(opacity), sunForm)
	case pond.Moon:
		m.disc(at, radius, teamTint(t).fade(opacity), moonForm)
	case pond.NoTeam:
	}
}

// addTeamGlow adds the pool that a fish swims in: the Sun's is bright and the Moon's is dark.
func addTeamGlow(m *mesh, f *view.Fish) {
	if f.Team != pond.NoTeam && f.Starved == 0 {
		way, pools := pond.Polar(f.Heading, f.Length), [pond.Teams]tint{pond.Sun: hex(0xffa820), pond.Moon: hex(0x100838)}
		m.quad(middleOf(f), way, beside(way).Scale(0.66), pools[f.Team].fade(0.95*f.Opacity), glowForm)
	}
}

// addGoal adds what makes a clam a team's: a ring as wide as its mouth, and the sign above it.
func addGoal(m *mesh, b *view.Body, md *mood) {
	if b.Team == pond.NoTeam {
		return
	}
	c := teamTint(b.Team)
	m.disc(b.Place, 2.4*pond.ClamRadius, c.glow(0.45*b.Opacity), glowForm)
	addStroke(m, b.Place, pond.ClamRadius+pond.PearlRadius, 0, 2*math.Pi, 2.5, c.fade(0.8*b.Opacity))
	addSign(m, b.Team, b.Place.Sub(xy(0, pond.ClamRadius+pond.PearlRadius+4*math.Sin(md.time))), 32, b.Opacity)
}

// addWayToGoal adds arrowheads that lead from the pearl toward the player's own clam.
func addWayToGoal(m *mesh, f *view.Frame) {
	var team pond.Team
	for i := range f.Fish {
		if f.Fish[i].Mine {
			team = f.Fish[i].Team
		}
	}
	var pearl, clam *view.Body
	for i := range f.Bodies {
		switch b := &f.Bodies[i]; {
		case b.Kind == pond.Pearl:
			pearl = b
		case b.Team == team && team != pond.NoTeam:
			clam = b
		}
	}
	if pearl == nil || clam == nil {
		return
	}
	m.disc(pearl.Place, pond.PearlRadius*1.15, pearlTint.fade(0.8*pearl.Opacity), pelletForm) // it shows through a scrum
	way := clam.Place.Sub(pearl.Place).Unit()
	for i := range 3 {
		addChevron(m, pearl.Place.Add(way.Scale(58+20*float64(i))), way, 13, teamTint(team).fade((1-0.28*float64(i))*pearl.Opacity))
	}
}
