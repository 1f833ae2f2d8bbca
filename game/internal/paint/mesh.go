package paint

import (
	"iter"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
)

type vec = pond.Vec

func xy(x, y float64) vec { return vec{X: x, Y: y} }

// beside returns v turned a quarter turn, clockwise on the screen.
func beside(v vec) vec { return xy(-v.Y, v.X) }

// A form is four numbers for a shader, whose source says what they mean.
type form struct{ x, y, z, w float32 }

// A mesh gathers triangles, in pond units, for one draw call. It keeps its
// memory from call to call.
type mesh struct {
	fit Fit
	// lowDetail spares a software renderer, which pays dearly for every triangle
	// and every pixel, the details that are lost in a crowd.
	lowDetail bool
	vertices  []ebiten.Vertex
	indices   []uint32
}

// point adds a vertex. The shader sees q, c and f, blended across each triangle.
func (m *mesh) point(at, q vec, c tint, f form) {
	at = m.fit.ToScreen(at)
	m.vertices = append(m.vertices, ebiten.Vertex{})
	v := &m.vertices[len(m.vertices)-1]
	v.DstX, v.DstY, v.SrcX, v.SrcY = float32(at.X), float32(at.Y), float32(q.X), float32(q.Y)
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = c.r, c.g, c.b, c.a
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = f.x, f.y, f.z, f.w
}

// triangulate joins the latest points, which were added row by row, into a sheet.
func (m *mesh) triangulate(rows, columns int) {
	first, across := uint32(len(m.vertices)-rows*columns), uint32(columns)
	for row := range uint32(rows - 1) {
		for column := range across - 1 {
			i := first + row*across + column
			m.indices = append(m.indices, i, i+1, i+across, i+1, i+across+1, i+across)
		}
	}
}

// strip yields each row's number, and how far along it is from 0 to 1, for the
// loop to add that row's points. It then joins them.
func (m *mesh) strip(rows, columns int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for row := range rows {
			if !yield(row, float64(row)/float64(rows-1)) {
				return
			}
		}
		m.triangulate(rows, columns)
	}
}

// corners are a square's, in the order that triangulate expects.
var corners = [4]vec{xy(-1, -1), xy(1, -1), xy(-1, 1), xy(1, 1)}

// quad adds a parallelogram, in which q is -1 to 1 along each of the two axes.
func (m *mesh) quad(centre, axisX, axisY vec, c tint, f form) {
	for _, q := range corners {
		m.point(centre.Add(axisX.Scale(q.X)).Add(axisY.Scale(q.Y)), q, c, f)
	}
	m.triangulate(2, 2)
}

// disc adds the square around a circle.
func (m *mesh) disc(centre vec, radius float64, c tint, f form) {
	m.quad(centre, xy(radius, 0), xy(0, radius), c, f)
}

// ribbonRow adds one row of a ribbon, in which q.Y is -1 to 1 from edge to edge.
func (m *mesh) ribbonRow(centre, half vec, c tint, f form) {
	m.point(centre.Sub(half), xy(0, -1), c, f)
	m.point(centre.Add(half), xy(0, 1), c, f)
}

// panel adds an upright rectangle, in which q runs from one corner's to the other's.
func (m *mesh) panel(from, to, fromQ, toQ vec, f form) {
	m.point(from, fromQ, white, f)
	m.point(xy(to.X, from.Y), xy(toQ.X, fromQ.Y), white, f)
	m.point(xy(from.X, to.Y), xy(fromQ.X, toQ.Y), white, f)
	m.point(to, toQ, white, f)
	m.triangulate(2, 2)
}

// rows returns how many rows make a curve of that length look smooth. The gap
// between a curve and its chords falls with the square of their number.
func (m *mesh) rows(length float64) int {
	rows := math.Sqrt(length * m.fit.Scale)
	if m.lowDetail {
		rows *= 0.62
	}
	return int(clamp(rows, 4, mostRows))
}

// mostRows bounds the rows of any curve.
const mostRows = 32

// pixel returns the size of a pixel, in pond units.
func (m *mesh) pixel() float64 { return 1 / m.fit.Scale }

func (m *mesh) clear() { m.vertices, m.indices = m.vertices[:0], m.indices[:0] }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(x, least, most float64) float64 { return max(least, min(x, most)) }

// ramp rises smoothly from 0 to 1 as x goes from one value to the other.
func ramp(from, to, x float64) float64 {
	t := clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// easeOut rises from 0 to 1 with t, quickly at first.
func easeOut(t float64) float64 {
	left := 1 - clamp(t, 0, 1)
	return 1 - left*left*left
}

// closing returns the share of a gap that closes in dt, at any frame rate.
func closing(dt, lag float64) float64 { return 1 - math.Exp(-dt/lag) }

func fract(x float64) float64 { return x - math.Floor(x) }

// A random is a seeded source of numbers, which are the same on every screen.
type random uint64

// between returns the next number, from least to most.
func (d *random) between(least, most float64) float64 {
	*d += 0x9e3779b97f4a7c15 // SplitMix64
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return lerp(least, most, float64(int64(z>>11))/(1<<53))
}
