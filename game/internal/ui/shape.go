package ui

import (
	"image"
	"math"

	"golang.org/x/image/draw"
)

// shade fills a box of pixels from a function that gives the cover, from 0 to 1, at each one's centre.
func shade(box image.Rectangle, cover func(Point) float64) *image.Alpha {
	shape := image.NewAlpha(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			shape.Pix[shape.PixOffset(x, y)] = uint8(255*cover(Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}) + 0.5)
		}
	}
	return shape
}

// inside returns how much of a pixel lies in a shape whose edge is that far away.
func inside(distance float64) float64 { return max(0, min(0.5-distance, 1)) }

// corners returns the four corners of a box, which meet at the origin. The two
// pixels about each axis are the box's straight sides, for stretching.
func corners(radius, stroke, blur float64) *image.Alpha {
	reach := int(math.Ceil(radius+blur)) + 2
	return shade(image.Rect(-reach, -reach, reach, reach), func(p Point) float64 {
		x, y := math.Abs(p.X)-1, math.Abs(p.Y)-1
		distance := math.Hypot(max(0, x), max(0, y)) + min(0, max(x, y)) - radius
		switch {
		case blur > 0:
			t := inside(distance / (2 * blur))
			return t * t * (3 - 2*t)
		case stroke > 0:
			return inside(distance) - inside(distance+stroke)
		}
		return inside(distance)
	})
}

// halo returns a shape spread and softened by about that many pixels.
func halo(shape *image.Alpha, radius int) *image.Alpha {
	reach := 2*float64(radius) + 1
	tent := draw.Kernel{Support: reach, At: func(t float64) float64 { return 1 - t/reach }}
	soft, padded := image.NewAlpha(shape.Rect.Inset(-2*radius)), image.NewAlpha(shape.Rect.Inset(-2*radius))
	draw.Draw(padded, shape.Rect, shape, shape.Rect.Min, draw.Src)
	tent.Scale(soft, soft.Rect, padded, padded.Rect, draw.Src, nil)
	for i, a := range soft.Pix {
		soft.Pix[i] = uint8(255 * math.Tanh(2.4*float64(a)/255))
	}
	return soft
}

// An Icon is a drawing on a grid of 24 by 24, in parts that are traced with a round pen.
type Icon []part

// A part is a path, which may be filled.
type part struct {
	path   []Point
	pen    float64 // its radius
	filled bool
}

const iconGrid = 24

// stroke returns a line through points given as x, y, x, y and so on.
func stroke(xy ...float64) part {
	p := part{pen: 1}
	for i := 0; i < len(xy); i += 2 {
		p.path = append(p.path, Point{X: xy[i], Y: xy[i+1]})
	}
	return p
}

func solid(xy ...float64) part { return stroke(xy...).fill() }

func disc(x, y, radius float64) part { return stroke(x, y).wide(radius) }

// arc returns part of a circle. Angles are in turns, clockwise from the right.
func arc(x, y, radius, from, to float64) part {
	const steps = 24
	p := part{pen: 1}
	for i := range steps + 1 {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/steps))
		p.path = append(p.path, Point{X: x + radius*cos, Y: y + radius*sin})
	}
	return p
}

func (p part) fill() part { p.filled = true; return p }

func (p part) wide(pen float64) part { p.pen = pen; return p }

// distance returns how far q is outside the part.
func (p part) distance(q Point) float64 {
	least, within := math.Inf(1), false
	a := p.path[0]
	if p.filled {
		a = p.path[len(p.path)-1]
	}
	for _, b := range p.path {
		along, to := b.Sub(a), q.Sub(a)
		t := max(0, min(to.Dot(along)/max(along.Dot(along), 1e-9), 1))
		least = min(least, to.Dist(along.Scale(t)))
		if (a.Y > q.Y) != (b.Y > q.Y) && to.X < along.X*to.Y/along.Y {
			within = !within
		}
		a = b
	}
	if within && p.filled {
		least = -least
	}
	return least - p.pen
}

// ink returns the icon, that many pixels across, with its origin at the top left.
func (icon Icon) ink(pixels int) *image.Alpha {
	scale := float64(pixels) / iconGrid
	return shade(image.Rect(-1, -1, pixels+1, pixels+1), func(p Point) float64 {
		least := math.Inf(1)
		for _, part := range icon {
			least = min(least, part.distance(p.Scale(1/scale)))
		}
		return inside(least * scale)
	})
}
