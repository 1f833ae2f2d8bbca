package assets

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
)

// Icon returns the game's icon, size pixels square: a koi circling in a tile of
// water. It is computed for each size, so it is sharp at all of them.
func Icon(size int) *image.RGBA {
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	// A small icon has details finer than its pixels, and is sampled more closely.
	samples := max(1, 128/max(size, 1))
	step := 1 / float64(size*samples)
	for y := range size {
		for x := range size {
			var sum paint
			for i := range samples * samples {
				at := complex(float64(x*samples+i%samples)+0.5, float64(y*samples+i/samples)+0.5) * complex(step, 0)
				s := spot{at: at, pixel: step}
				s.draw(size)
				sum = sum.mix(s.paint, 1/float64(i+1))
			}
			icon.SetRGBA(x, y, sum.rgba())
		}
	}
	return icon
}

// A paint is a colour with premultiplied alpha.
type paint struct{ r, g, b, a float64 }

func rgb(r, g, b float64) paint { return paint{r / 255, g / 255, b / 255, 1} }

func (p paint) mix(q paint, t float64) paint {
	return paint{p.r + (q.r-p.r)*t, p.g + (q.g-p.g)*t, p.b + (q.b-p.b)*t, p.a + (q.a-p.a)*t}
}

func (p paint) rgba() color.RGBA {
	level := func(v float64) uint8 { return uint8(math.Round(255 * v)) }
	return color.RGBA{R: level(p.r), G: level(p.g), B: level(p.b), A: level(p.a)}
}

// A spot is one sample of the icon, and the paint laid on it so far. The icon
// runs from 0 to 1+i, and complex numbers make its many turns short to write.
type spot struct {
	at    complex128
	pixel float64
	paint paint
}

// inside returns how much of the spot lies where a distance is negative.
func (s *spot) inside(distance float64) float64 { return max(0, min(1, 0.5-distance/s.pixel)) }

func (s *spot) lay(p paint, cover float64) { s.paint = s.paint.mix(p, cover) }

func (s *spot) draw(size int) {
	// A desktop expects a margin, but the smallest icons cannot spare one.
	tile := 1 - 0.12*ramp(24, 128, float64(size))
	s.at, s.pixel = (s.at-(0.5+0.5i))/complex(tile, 0), s.pixel/tile

	const corner = 0.225
	edge := math.Hypot(max(0, math.Abs(real(s.at))-0.5+corner), max(0, math.Abs(imag(s.at))-0.5+corner)) - corner
	if edge > s.pixel {
		return
	}
	s.water()
	s.koi()
	s.lay(rgb(200, 255, 250), 0.3*bump(edge, 0.012)*ramp(0.2, -0.5, imag(s.at)))
	s.paint = paint{}.mix(s.paint, s.inside(edge))
}

func (s *spot) water() {
	const sun = -0.25 - 0.75i
	far := cmplx.Abs(s.at - sun)
	s.paint = rgb(52, 190, 196).mix(rgb(10, 92, 124), ramp(0.15, 0.85, far)).mix(rgb(5, 30, 64), ramp(0.7, 1.5, far))
	angle := cmplx.Phase(s.at - sun)
	s.lay(rgb(220, 255, 240), 0.13*ramp(-0.3, 1.5, math.Sin(angle*15)+0.5*math.Sin(angle*37))*ramp(1.2, 0.2, far))

	// The koi is after a golden pellet, from which ripples spread.
	const pellet = 0.265 + 0.15i
	r := cmplx.Abs(s.at - pellet)
	s.lay(rgb(190, 245, 250), 0.3*bump(r-0.085, 0.006)+0.16*bump(r-0.135, 0.005))
	s.lay(rgb(255, 220, 120), 0.4*bump(r, 0.1))
	s.lay(rgb(255, 150, 30).mix(rgb(255, 244, 170), bump(cmplx.Abs(s.at-pellet+0.01+0.014i), 0.055)), s.inside(r-0.04))
}

// ramp rises smoothly from 0 to 1 as x goes from one value to the other.
func ramp(from, to, x float64) float64 {
	t := max(0, min(1, (x-from)/(to-from)))
	return t * t * (3 - 2*t)
}

// bump is 1 at zero, and falls smoothly to nothing at that width.
func bump(x, width float64) float64 {
	k := max(0, 1-x*x/(width*width))
	return k * k
}
