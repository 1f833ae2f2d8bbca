package paint

import (
	"image"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"shoal/game/internal/view"
	"shoal/sound/song"
)

// Hues are angles of the Oklch colour space, in degrees.
const (
	seaBlue   = 258.0
	sunYellow = 95.0
	leafGreen = 155.0
)

// coverPalette makes the scenery of a song that a player brought. The cover
// gives the hues of the water and the plants, and the sound the time of day.
// Every screen has the same cover and chart, and so the same water.
func coverPalette(s view.Song) palette {
	d := random(s.Track.Mark())
	hue, second := d.between(0, 360), d.between(0, 360)
	if found := coverHues(s.Cover); len(found) > 0 {
		hue, second = found[0], found[len(found)-1]
	}
	day, vivid := timeOfDay(s.Chart)

	// Whatever the light at the surface, water is blue in the deep. Warm light gets
	// there by way of purple, as at dusk, and green light by way of teal.
	if hue < 115 {
		hue = lerp(hue, 60, ramp(60, 115, hue)) + 360 // a dark yellow is only mud
	} else if hue < 175 {
		hue = lerp(150, 175, (hue-115)/60)
	}
	depth := func(share float64) float64 { return lerp(hue, seaBlue, share) }
	chroma := lerp(0.85, 1.15, vivid)
	return palette{
		shallow: oklch(lerp(0.52, 0.8, day), 0.125*chroma, hue),
		middle:  oklch(lerp(0.27, 0.48, day), lerp(0.08, 0.11, day)*chroma, depth(lerp(0.45, 0.72, ramp(330, 400, hue)))),
		deep:    oklch(lerp(0.16, 0.25, day), 0.055, depth(0.9)),
		sun:     oklch(lerp(0.88, 0.97, day), 0.06, hue).mix(oklch(0.97, 0.06, sunYellow), 0.6*day),
		ground:  oklch(lerp(0.62, 0.86, day), 0.07, hue).mix(oklch(0.88, 0.07, sunYellow), lerp(0.2, 0.7, day)),
		green:   oklch(lerp(0.58, 0.7, day), 0.12, leafGreen).mix(oklch(0.62, 0.1, depth(0.5)), lerp(0.45, 0.15, day)),
		blush:   oklch(0.72, 0.15, second),
		sunward: d.between(0, 1),
	}
}

// timeOfDay puts a slow song at night, 0, and a quick one at noon, 1. It is
// vivid as far as its sections differ in strength.
func timeOfDay(chart *song.Chart) (day, vivid float64) {
	if chart == nil {
		return 0.5, 0.5
	}
	var soft, loud float32 = 1, 0
	for _, section := range chart.Sections {
		soft, loud = min(soft, section.Energy), max(loud, section.Energy)
	}
	return ramp(70, 135, chart.BPM), clamp(float64(loud-soft), 0, 1)
}

// coverHues returns a cover's chief hue and, if it has one, the chief of those
// that differ from it. A cover in greys has neither.
func coverHues(cover image.Image) (hues []float64) {
	const (
		side    = 16   // samples
		sectors = 24   // of the circle of hues
		least   = 0.15 // chroma in all: a few samples of clear colour
		grey    = 0.03
	)
	if cover == nil {
		return nil
	}
	var weights [sectors]float64
	box := cover.Bounds()
	for i := range side * side {
		c, _ := colorful.MakeColor(cover.At(box.Min.X+(2*(i%side)+1)*box.Dx()/(2*side), box.Min.Y+(2*(i/side)+1)*box.Dy()/(2*side)))
		if _, chroma, hue := c.OkLch(); chroma > grey {
			weights[int(math.Round(hue/360*sectors))%sectors] += chroma
		}
	}
	for range 2 {
		chief, most := 0, 0.0
		for i, own := range weights {
			if w := own + (weights[(i+1)%sectors]+weights[(i+sectors-1)%sectors])/2; w > most {
				chief, most = i, w
			}
		}
		if most < least {
			break
		}
		hues = append(hues, float64(chief)*360/sectors)
		for near := -3; near <= 3; near++ {
			weights[(chief+near+sectors)%sectors] = 0
		}
	}
	return hues
}

func oklch(lightness, chroma, hue float64) tint {
	c := colorful.OkLch(lightness, chroma, hue).Clamped()
	return tint{float32(c.R), float32(c.G), float32(c.B), 1}
}
