package ui

import "shoal/game/internal/pond"

// A Point is a place on the screen, in interface units.
type Point = pond.Vec

// A Rect is a box in interface units. Screens are laid out by cutting strips off one.
type Rect struct{ X, Y, W, H float64 }

// Around returns the box of that size with its centre at p.
func Around(p Point, w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// Right returns the X of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the Y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() Point { return Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// Middle returns the box of that size at the centre of r.
func (r Rect) Middle(w, h float64) Rect { return Around(r.Centre(), w, h) }

// Inset returns r with a margin taken off each side.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Shift returns r, moved.
func (r Rect) Shift(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

// Within returns r, moved as little as will put it inside outer.
func (r Rect) Within(outer Rect) Rect {
	r.X = max(outer.X, min(r.X, outer.Right()-r.W))
	r.Y = max(outer.Y, min(r.Y, outer.Bottom()-r.H))
	return r
}

// Contains reports whether p is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Intersect returns what two boxes have in common. If they are apart, its W or H
// is minus the gap between them.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
}

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Overlaps reports whether two boxes share any area.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Column returns the ith of n equal columns, with a gap between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W - gap*float64(n-1)) / float64(n)
	return Rect{r.X + float64(i)*(w+gap), r.Y, w, r.H}
}

// Cell returns the ith of n cells that fill r, in rows of that many columns.
func (r Rect) Cell(i, n, columns int) Rect {
	r.H /= float64((n + columns - 1) / columns)
	return r.Column(i%columns, columns, 0).Shift(0, float64(i/columns)*r.H)
}

// CutLeft takes a strip off the left of r, and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right of r, and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// CutTop takes a strip off the top of r, and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom of r, and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}
