package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
)

// A part is one piece of a koi's skin.
type part int

const (
	bodyPart part = iota
	tailPart
	finPart
	dorsalPart
	mouthPart
)

// The body's part reaches this far beyond the nose and the spine, in fish
// lengths, to take in the barbels and a soft shadow.
const bodyAhead, bodyAside = 0.04, 0.14

// cuts says where each part lies on a skin, in fish lengths, and what the skin
// shader calls those corners. Gaps keep one part from bleeding into the next.
var cuts = [...]struct{ from, to, fromQ, toQ vec }{
	bodyPart:   {xy(0.02, 0.02), xy(0.02+bodyAhead+trunk, 0.02+2*bodyAside), xy(-bodyAhead, -bodyAside), xy(trunk, bodyAside)},
	mouthPart:  {xy(0.87, 0.02), xy(0.98, 0.13), xy(0, -1), xy(1, 1)},
	tailPart:   {xy(0.02, 0.33), xy(0.42, 0.58), xy(0, -1), xy(1, 1)},
	finPart:    {xy(0.45, 0.33), xy(0.69, 0.51), xy(0, -1), xy(1, 1)},
	dorsalPart: {xy(0.72, 0.33), xy(0.98, 0.4), xy(0, -1), xy(1, 1)},
}

// skinHeight is a skin's height, as a share of its width.
const skinHeight = 0.625

// A skin is one look, painted flat at one size, somewhere in an atlas.
type skin struct {
	look     pond.Look
	size     float64 // pixels to a fish length
	corner   vec
	lastUsed uint64 // when it was last asked for
}

// at returns the atlas's pixel for a point of a part: u runs from 0 to 1
// along it, and v from -1 to 1 across.
func (s *skin) at(p part, u, v float64) vec {
	cut := &cuts[p]
	return s.corner.Add(xy(lerp(cut.from.X, cut.to.X, u), lerp(cut.from.Y, cut.to.Y, (v+1)/2)).Scale(s.size))
}

// An atlas keeps the skins most recently used in one image. Patterns and
// scales are costly, so they are painted once, and every koi is then drawn
// from here in a single call.
type atlas struct {
	side    int // it holds side × side skins
	largest int // the most that width may be
	width   int // of each skin's place, in pixels
	image   *ebiten.Image
	skins   []skin
	asked   uint64
}

// skinSize returns the size at which to paint the skin of a fish that many
// pixels long: a little finer than the screen, and in steps, so that a growing
// fish is seldom painted again.
func skinSize(pixels float64) float64 {
	return math.Round(math.Exp2(math.Ceil(3*math.Log2(max(pixels, 48)*1.3)) / 3))
}

// makeRoom makes sure that the skin of a fish that many pixels long will fit.
func (a *atlas) makeRoom(pixels float64) {
	width := min(a.largest, 64*int(math.Ceil(skinSize(pixels)/64)))
	if width <= a.width {
		return
	}
	a.width = width
	height := int(float64(width) * skinHeight)
	a.image = resized(a.image, image.Pt(a.side*width, a.side*height))
	a.skins = make([]skin, a.side*a.side)
	for i := range a.skins {
		a.skins[i].corner = xy(float64(i%a.side*width), float64(i/a.side*height))
	}
}

// take returns the skin for a fish of that look and length in pixels, and
// whether it has yet to be painted.
func (a *atlas) take(look pond.Look, pixels float64) (s *skin, blank bool) {
	size := min(skinSize(pixels), float64(a.width))
	a.asked++
	oldest := &a.skins[0]
	for i := range a.skins {
		s := &a.skins[i]
		if s.look == look && s.size == size {
			s.lastUsed = a.asked
			return s, false
		}
		if s.lastUsed < oldest.lastUsed {
			oldest = s
		}
	}
	oldest.look, oldest.size, oldest.lastUsed = look, size, a.asked
	return oldest, true
}

// skinFor returns a painted skin from the atlas. The mesh must be empty.
func (b *brush) skinFor(a *atlas, look pond.Look, pixels float64) *skin {
	s, blank := a.take(look, pixels)
	if !blank {
		return s
	}
	fit := b.fit
	b.fit = Fit{s.size, s.corner}
	outside := xy(-1, 2) // a point that no part covers, to wipe the last skin away
	b.panel(vec{}, xy(1, skinHeight), outside, outside, form{x: float32(mouthPart)})
	for p, cut := range cuts {
		b.panel(cut.from, cut.to, cut.fromQ, cut.toQ, form{x: float32(p)})
	}
	b.setLook(look)
	b.replace(a.image, "skin")
	b.fit = fit
	return s
}
