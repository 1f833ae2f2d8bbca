package assets

import (
	"math"
	"math/cmplx"
)

// The icon's koi swims clockwise, its spine an arc of a circle.
const (
	hub       = 0.015 + 0.045i
	orbit     = 0.285
	noseAngle = -0.12
	trunk     = 0.84 // from the nose to the root of the tail
	broadest  = 0.116
)

var (
	snow      = rgb(255, 250, 240)
	vermilion = rgb(246, 66, 36)
)

// onKoi returns the point that is so far back from the nose and out from the
// spine, and the angle in which the tail lies from there.
func onKoi(back, out float64) (at complex128, aft float64) {
	angle := noseAngle - back/orbit
	return hub + cmplx.Rect(orbit+out, angle), angle - math.Pi/2
}

func (s *spot) koi() {
	for _, side := range [...]float64{-1, 1} {
		root, aft := onKoi(0.21, side*0.075)
		s.fin(root, aft+side*0.9-0.3, 0.21, -side*1.7-0.4)
		root, aft = onKoi(0.54, side*0.045)
		s.fin(root, aft+side*0.7-0.2, 0.125, -side*1.6-0.8)
		root, aft = onKoi(trunk-0.09, 0.003)
		s.fin(root, aft+side*0.2-0.1, 0.39-0.005*side, side*0.1-1.9)
	}
	radius, angle := cmplx.Polar(s.at - hub)
	const ahead = 0.5 // radians before the nose, where the circle is cut
	s.body((math.Mod(noseAngle+ahead-angle+2*math.Pi, 2*math.Pi)-ahead)*orbit, radius-orbit)
}

// fin lays a translucent, rayed petal that leaves root at that angle, and curls.
func (s *spot) fin(root complex128, angle, length, curl float64) {
	p := (s.at - root) * cmplx.Rect(1, -angle)
	along := real(p) / length
	if along <= 0 || along >= 1 {
		return
	}
	across := imag(p) - curl*real(p)*real(p)
	width := min(0.066, length*0.27) * math.Sin(math.Pi*math.Pow(along, 1.15)) * (1 + 0.3*along)
	rib := bump(math.Sin(across/width*9), 0.7)
	colour := rgb(255, 92, 52).mix(rgb(255, 232, 214), ramp(0.1, 0.95, along))
	opacity := 0.98 - 0.26*ramp(0.15, 0.7, along) + 0.2*rib + 0.25*bump(math.Abs(across)-width, 0.012)
	s.lay(colour, min(1, opacity)*s.inside((math.Abs(across)-width)*0.8))
}

// girth returns the body's half width, squared so that it passes smoothly
// through zero at the nose.
func girth(back float64) float64 {
	t := back / trunk
	fore := max(0, 1-t/0.32)
	width := broadest * (1 - 0.86*ramp(0.22, 1.05, t))
	return width * width * (1 - 0.88*fore*fore - 0.12*math.Pow(fore, 14))
}

func (s *spot) body(back, out float64) {
	if back < -0.06 || back > trunk {
		return
	}
	const h = 0.001
	w := girth(back)
	edge := (out*out - w) / math.Hypot((girth(back+h)-w)/h, 2*out+h*h)
	solid := ramp(trunk, trunk-0.07, back)
	s.lay(rgb(2, 18, 40), 0.3*bump(max(0, edge), 0.035)*solid)

	aside := math.Abs(out)
	if t := (aside - 0.03) / 0.06; t > 0 && t < 1 { // the barbels
		s.lay(snow, s.inside(math.Abs(back-0.016-0.06*t*(0.8*t-0.3))-0.004*(1-t))*(1-t*t))
	}

	flank := min(1, aside/math.Sqrt(max(w, h*h)))
	patch := min(
		math.Hypot((back-0.15)*0.8, out-0.004)-0.062,
		math.Hypot((back-0.38)*0.75, out-0.03)-0.088,
		math.Hypot((back-0.62)*0.7, out+0.02)-0.052,
		math.Hypot((back-0.84)*0.7, out)-0.062,
	) + 0.005*math.Sin(back*61+out*40) + 0.004*math.Sin(out*83-back*23)
	skin := snow.mix(vermilion.mix(rgb(255, 112, 44), bump(flank, 0.9)*0.6), s.inside(patch))
	shade := rgb(120, 150, 190).mix(rgb(150, 20, 40), s.inside(patch))
	skin = skin.mix(shade, 0.6*math.Pow(flank, 3.5)+0.16*scaleEdge(back, out)*ramp(0.2, 0.26, back))
	skin = skin.mix(snow, 0.3*bump(out-0.03, 0.03)*bump(back-0.3, 0.3))
	s.lay(skin, s.inside(edge)*solid)

	s.lay(rgb(16, 20, 36), s.inside(math.Hypot((back-0.08)*0.85, aside-0.072)-0.012))
	s.lay(snow, s.inside(math.Hypot(back-0.075, aside-0.069)-0.0035))
}

// scaleEdge is 1 on the rim of a scale, and 0 away from it.
func scaleEdge(back, out float64) float64 {
	const size, radius = 0.05, 0.64
	x, y := back/size, out/size
	nearest := 1.0
	for column := math.Floor(2*x) - 1; column <= 2*x+1; column++ {
		d := math.Hypot(x-column/2, math.Remainder(y-column/2, 1)) - radius
		nearest = min(nearest, math.Abs(d))
		if d < 0 { // this scale lies over those behind it
			break
		}
	}
	return bump(nearest, 0.11)
}
