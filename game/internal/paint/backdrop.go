package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
)

// A backdrop is the scenery that holds still: the open water, the sand and the
// stones. They are costly, so they are painted only when the palette or the scale
// changes. Each frame lays the moving light on them.
type backdrop struct {
	stones []stone
	spans  []span // cover every stone, with no overlap

	palette    palette
	scale      float64
	water      *ebiten.Image
	sand, rock ground
	net        *ebiten.Image // this frame's tile of the caustic shader
}

const (
	// belowWaves is where the surface is lost from sight.
	belowWaves = 135
	// The sand begins to show below horizon, and hides the water below shore.
	horizon, shore = 735, 802
	// netMeshes is how many meshes the net of light has across its tile.
	netMeshes = 8
)

func newBackdrop() backdrop {
	stones := layStones()
	return backdrop{stones: stones, spans: cover(stones), sand: ground{top: horizon}}
}

// waterScale is the water's own scale. It is too soft to gain by a finer one.
func (d *backdrop) waterScale() float64 { return min(d.scale, 1) }

// prepare paints whatever is out of date at the brush's scale, and this frame's light.
// The brush must have the mood.
func (d *backdrop) prepare(b *brush, p palette) {
	fit := b.fit
	defer func() { b.fit = fit }()
	if p != d.palette || fit.Scale != d.scale {
		d.palette, d.scale = p, fit.Scale
		d.paint(b)
	}
	side := netMeshes * int(math.Ceil(40*clamp(d.scale, 0.5, 2)))
	d.net = resized(d.net, image.Pt(side+1, side+1))
	b.fit = Fit{Scale: float64(side) / netMeshes}
	corner := xy(netMeshes+b.pixel(), netMeshes+b.pixel())
	b.panel(vec{}, corner, vec{}, corner, form{})
	b.replace(d.net, "caustic")
}

func (d *backdrop) paint(b *brush) {
	beyond := pondSize.Scale(1.1) // takes in the last pixel, however the size was rounded
	d.water = resized(d.water, pixels(pondSize, d.waterScale()))
	b.fit = Fit{Scale: d.waterScale()}
	b.panel(vec{}, beyond, vec{}, beyond, form{})
	b.replace(d.water, "water")

	d.sand.paint(b, d.scale, func(dst *ebiten.Image) {
		b.panel(xy(0, horizon), beyond, xy(0, horizon), beyond, form{})
		b.flush(dst, "sand")
		for i := range d.stones {
			addStoneShadow(&b.mesh, &d.stones[i])
		}
		b.flush(dst, "spark")
	})
	d.rock.paint(b, d.scale, func(dst *ebiten.Image) {
		for i := range d.stones {
			addStone(&b.mesh, &d.stones[i])
		}
		b.flush(dst, "rock")
	})
}

// release gives back the memory of what was painted.
func (d *backdrop) release() {
	for _, picture := range [...]*ebiten.Image{d.water, d.sand.colour, d.sand.light, d.rock.colour, d.rock.light} {
		picture.Deallocate()
	}
	d.scale = 0
}

func (d *backdrop) drawWater(b *brush, dst *ebiten.Image) {
	band := func(top, foot float64, s shader) {
		for _, at := range [...]vec{xy(0, top), xy(pond.Width, top), xy(0, foot), xy(pond.Width, foot)} {
			b.point(at, at.Scale(d.waterScale()), white, form{x: float32(at.X), y: float32(at.Y)})
		}
		b.triangulate(2, 2)
		b.replace(dst, s, d.water)
	}
	band(0, belowWaves, "surface")
	band(belowWaves, shore, "sunlight")
}

// drawSand lays the net of light so that it runs back into the distance, as the sand's ripples do.
func (d *backdrop) drawSand(b *brush, dst *ebiten.Image) {
	const rows, columns = 7, 17
	for row := range rows {
		y := lerp(horizon, pond.Height, float64(row)/(rows-1))
		away := 1 / (0.42 + 0.58*(y-752)/148)
		for column := range columns {
			x := pond.Width * float64(column) / (columns - 1)
			d.sand.point(&b.mesh, xy(x, y), xy((x-800)*away/92, -away*400/66))
		}
	}
	b.triangulate(rows, columns)
	b.flush(dst, "dapple", d.net, d.sand.colour, d.sand.light)
}

func (d *backdrop) drawStones(b *brush, dst *ebiten.Image) {
	for _, s := range d.spans {
		for _, at := range [...]vec{s.from, xy(s.to.X, s.from.Y), xy(s.from.X, s.to.Y), s.to} {
			d.rock.point(&b.mesh, at, xy(at.X/84, at.Y/40))
		}
		b.triangulate(2, 2)
	}
	b.flush(dst, "dapple", d.net, d.rock.colour, d.rock.light)
}

// A ground is sand or stone, from top to the foot of the pond, as the dapple shader reads it.
type ground struct {
	top           float64
	colour, light *ebiten.Image
}

// paint sets the brush for each image in turn, and has draw draw on it.
func (g *ground) paint(b *brush, scale float64, draw func(dst *ebiten.Image)) {
	for lighting, picture := range [...]**ebiten.Image{&g.colour, &g.light} {
		*picture = resized(*picture, pixels(xy(pond.Width, pond.Height-g.top), scale))
		(*picture).Clear()
		b.fit, b.options.Uniforms["Lighting"] = Fit{scale, xy(0, -g.top*scale)}, float32(lighting)
		draw(*picture)
		scale /= 2
	}
}

// point adds a vertex for the dapple shader, which lies at inNet in the net of light.
func (g *ground) point(m *mesh, at, inNet vec) {
	// Turning the net hides that it repeats.
	tiles := xy(0.92*inNet.X+0.39*inNet.Y, 0.92*inNet.Y-0.39*inNet.X).Scale(1.0 / netMeshes)
	m.point(at, at.Sub(xy(0, g.top)).Scale(m.fit.Scale), white, form{x: float32(tiles.X), y: float32(tiles.Y)})
}

// pixels returns the size of an image that holds an area at that scale.
func pixels(area vec, scale float64) image.Point {
	return image.Pt(int(math.Ceil(area.X*scale)), int(math.Ceil(area.Y*scale)))
}
