package paint

import (
	"math"
	"slices"

	"shoal/game/internal/pond"
)

// A stone is a boulder or a pebble.
type stone struct {
	centre, radii vec
	colour        tint
	haze          float64 // 0 for one among the fish, and toward 1 for one far behind
	buried        float64 // the y at which it meets the sand
}

var granite = hex(0xa8a4a4)

// layStones returns every stone, from back to front. Only pond.Rocks are in the
// pearl's way; the other boulders stand back in the haze, to hold them up.
func layStones() []stone {
	const never = 2 * pond.Height
	stones := []stone{
		{xy(470, 800), xy(78, 58), granite.shade(1.4), 0.66, 800},
		{xy(1085, 800), xy(62, 40), granite.shade(1.4), 0.7, 796},
		{xy(-50, 290), xy(96, 120), granite, 0.66, never},
		{xy(-10, 590), xy(120, 140), granite, 0.52, never},
		{xy(40, 770), xy(150, 130), granite, 0.42, 836},
		{xy(1660, 200), xy(90, 100), granite, 0.66, never},
		{xy(1630, 480), xy(105, 135), granite, 0.56, never},
		{xy(1610, 650), xy(130, 120), granite, 0.5, never},
		{xy(1530, 800), xy(150, 105), granite, 0.42, 834},
	}
	for _, r := range pond.Rocks {
		stones = append(stones, stone{r.Centre, xy(r.Radius, r.Radius), granite, 0.04, pond.Sand + 19})
	}
	d := random(5)
	for _, heap := range [...]struct {
		x, spread, largest float64
		count              int
	}{{800, 340, 4.5, 12}, {470, 40, 15, 7}, {110, 40, 18, 5}, {1125, 40, 14, 7}, {1450, 40, 17, 5}, {925, 34, 8, 4}, {665, 40, 9, 4}} {
		for i := range heap.count {
			y, r := lerp(854, 896, float64(i)/float64(heap.count)), heap.largest*d.between(0.4, 1)
			colour := hex(0xffe4d0).mix(hex(0xa0b0d0), d.between(0, 1)).shade(1.2)
			stones = append(stones, stone{xy(heap.x+d.between(-1, 1)*heap.spread, y), xy(r*d.between(1.1, 1.5), r*0.85), colour, 0.1, y + r*0.6})
		}
	}
	return stones
}

// stoneReach is how many radii a stone's lumps may stand from its centre.
const stoneReach = 1.16

// A span is an upright rectangle of the pond.
type span struct{ from, to vec }

// cover returns spans that take in every stone and little else. No two overlap.
func cover(stones []stone) (spans []span) {
	const cell = 20
	for y := 0.0; y < pond.Height; y += cell {
		row := span{xy(0, y), xy(pond.Width, y+cell)}
		inRow := slices.DeleteFunc(slices.Clone(stones), func(s stone) bool { return !row.touches(s) })
		for x := 0.0; x < pond.Width && len(inRow) > 0; x += cell {
			here := span{xy(x, y), xy(x+cell, y+cell)}
			if !slices.ContainsFunc(inRow, here.touches) {
				continue
			}
			if last := len(spans) - 1; last >= 0 && spans[last].to == xy(x, y+cell) {
				spans[last].to = here.to
			} else {
				spans = append(spans, here)
			}
		}
	}
	return spans
}

func (p span) touches(s stone) bool {
	const waver = 12 // of the line along which the sand buries it
	nearest := xy(clamp(s.centre.X, p.from.X, p.to.X), clamp(s.centre.Y, p.from.Y, p.to.Y)).Sub(s.centre)
	return math.Hypot(nearest.X/s.radii.X, nearest.Y/s.radii.Y) < stoneReach && p.from.Y < s.buried+waver
}

// addStone adds a stone, for the rock shader.
func addStone(m *mesh, s *stone) {
	for _, corner := range corners {
		q := corner.Scale(stoneReach)
		at := s.centre.Add(xy(q.X*s.radii.X, q.Y*s.radii.Y))
		m.point(at, q, s.colour.alpha(s.haze), form{float32(at.X), float32(at.Y), float32(40 * fract(s.centre.X*0.137)), float32(s.buried)})
	}
	m.triangulate(2, 2)
}

// addStoneShadow adds the dark where a stone meets the sand, for the glow shader.
func addStoneShadow(m *mesh, s *stone) {
	m.quad(xy(s.centre.X+s.radii.X*0.1, s.buried), xy(s.radii.X*1.7, 0), xy(0, 3+s.radii.X*0.26), shadowTint.fade(0.8*(1-s.haze)), glowForm)
}
