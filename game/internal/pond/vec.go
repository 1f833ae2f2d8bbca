package pond

import "math"

// A Vec is a place or a velocity, in pond units.
type Vec struct{ X, Y float64 }

// Polar returns the vector of that length at that angle from the X axis.
func Polar(angle, length float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos * length, sin * length}
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v × k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross returns the signed area of the parallelogram on v and w.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns how far v is from w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Angle returns the angle from the X axis.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Lerp returns the point that is the share t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Unit returns v at length one. The zero vector points up, so that two things
// in exactly one place still have a way to part.
func (v Vec) Unit() Vec {
	if n := v.Len(); n > 0 {
		return v.Scale(1 / n)
	}
	return Vec{0, -1}
}

// Limit returns v, shortened to most if it is longer.
func (v Vec) Limit(most float64) Vec {
	if n := v.Len(); n > most {
		return v.Scale(most / n)
	}
	return v
}

// Turn returns the shortest turn from one angle to another, within ±π.
func Turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

func clamp(x, least, most float64) float64 { return max(least, min(x, most)) }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
