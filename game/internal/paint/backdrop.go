package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
)

// A backdrop is the sand and the stones. They are costly, so they are painted only
// when the song's palette or the scale changes. Each frame lays the moving light on them.
type backdrop struct {
	stones []stone
	spans  []span // cover every stone, with no overlap

	scale         float64
	light         ground        // at half the scale: how it takes the light
	after, before ground        // in this song's palette, and during a fade in the last one's
	net           *ebiten.Image // this frame's tile of the caustic shader
}

// A ground is one painting of the sand and the stones.
type ground struct {
	sand, rock *ebiten.Image // nil until they are painted
	palette    palette
}

const (
	// horizon is where the sand begins to show.
	horizon = 735
	// netMeshes is how many meshes the net of light has across its tile.
	netMeshes = 8
)

func newBackdrop() backdrop {
	stones := layStones()
	return backdrop{stones: stones, spans: cover(stones)}
}

// prepare paints whatever is out of date at the brush's scale, and this frame's light.
// The brush must have the mood.
func (d *backdrop) prepare(b *brush, md *mood) {
	fit := b.fit
	defer func() { b.fit = fit }()
	if fit.Scale != d.scale {
		d.release()
		d.scale = fit.Scale
		b.options.Uniforms["Lighting"] = float32(1)
		d.paint(b, &d.light, d.scale/2, md.after)
		b.options.Uniforms["Lighting"] = float32(0)
	}
	if d.after.palette != md.after {
		d.before, d.after = d.after, d.before
		d.paint(b, &d.after, d.scale, md.after)
	}
	if md.faded == 1 {
		d.before.release()
	} else if d.before.palette != md.before { // The fade began in the middle of another.
		d.paint(b, &d.before, d.scale, md.before)
	}
	b.setPalette(md.palette)

	side := netMeshes * int(math.Ceil(40*clamp(d.scale, 0.5, 2)))
	d.net = resized(d.net, image.Pt(side+1, side+1))
	b.fit = Fit{Scale: float64(side) / netMeshes}
	corner := xy(netMeshes+b.pixel(), netMeshes+b.pixel())
	b.panel(vec{}, corner, vec{}, corner, form{})
	b.replace(d.net, "caustic")
}

func (d *backdrop) paint(b *brush, g *ground, scale float64, p palette) {
	g.palette = p
	b.setPalette(p)
	blank := func(old *ebiten.Image, top float64) *ebiten.Image {
		b.fit = Fit{scale, xy(0, -top*scale)}
		picture := resized(old, pixels(xy(pond.Width, pond.Height-top), scale))
		picture.Clear()
		return picture
	}

	g.sand = blank(g.sand, horizon)
	beyond := pondSize.Scale(1.1) // takes in the last pixel, however the size was rounded
	b.panel(xy(0, horizon), beyond, xy(0, horizon), beyond, form{})
	b.flush(g.sand, "sand")
	for i := range d.stones {
		addStoneShadow(&b.mesh, &d.stones[i])
	}
	b.flush(g.sand, "glow")

	g.rock = blank(g.rock, 0)
	for i := range d.stones {
		addStone(&b.mesh, &d.stones[i])
	}
	b.flush(g.rock, "rock")
}

// release gives back the memory of what was painted.
func (d *backdrop) release() {
	d.light.release()
	d.after.release()
	d.before.release()
	d.scale = 0
}

func (g *ground) release() {
	if g.sand != nil {
		g.sand.Deallocate()
		g.rock.Deallocate()
	}
	*g = ground{}
}

// drawSand lays the net of light so that it runs back into the distance, as the sand's ripples do.
func (d *backdrop) drawSand(b *brush, dst Target) {
	const rows, columns = 7, 17
	for row := range rows {
		y := lerp(horizon, pond.Height, float64(row)/(rows-1))
		away := 1 / (0.42 + 0.58*(y-752)/148)
		for column := range columns {
			x := pond.Width * float64(column) / (columns - 1)
			addGroundPoint(&b.mesh, horizon, xy(x, y), xy((x-800)*away/92, -away*400/66))
		}
	}
	b.triangulate(rows, columns)
	d.dapple(b, dst, d.light.sand, d.after.sand, d.before.sand)
}

func (d *backdrop) drawStones(b *brush, dst Target) {
	for _, s := range d.spans {
		for _, at := range [...]vec{s.from, xy(s.to.X, s.from.Y), xy(s.from.X, s.to.Y), s.to} {
			addGroundPoint(&b.mesh, 0, at, xy(at.X/84, at.Y/40))
		}
		b.triangulate(2, 2)
	}
	d.dapple(b, dst, d.light.rock, d.after.rock, d.before.rock)
}

// dapple flushes the mesh with the net of light on the sand or the stones. before is nil outside a fade.
func (d *backdrop) dapple(b *brush, dst Target, light, after, before *ebiten.Image) {
	if before == nil {
		b.flush(dst, "dapple", d.net, after, light)
	} else {
		b.flush(dst, "crossfade", d.net, after, light, before)
	}
}

// addGroundPoint adds a vertex for the dapple shader. The image begins at the depth top,
// and the vertex lies at inNet in the net of light.
func addGroundPoint(m *mesh, top float64, at, inNet vec) {
	// Turning the net hides that it repeats.
	tiles := xy(0.92*inNet.X+0.39*inNet.Y, 0.92*inNet.Y-0.39*inNet.X).Scale(1.0 / netMeshes)
	m.point(at, at.Sub(xy(0, top)).Scale(m.fit.Scale), white, form{x: float32(tiles.X), y: float32(tiles.Y)})
}

// pixels returns the size of an image that holds an area at that scale.
func pixels(area vec, scale float64) image.Point {
	return image.Pt(int(math.Ceil(area.X*scale)), int(math.Ceil(area.Y*scale)))
}
