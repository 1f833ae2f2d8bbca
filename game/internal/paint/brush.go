package paint

import (
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/assets"
	"shoal/game/internal/pond"
)

// A shader is the name of a file in assets/shaders.
type shader string

// A brush is a mesh, and the shaders to draw it with.
type brush struct {
	mesh
	shaders map[shader]*ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
	chosen  []uint32 // flushSparks keeps this memory from call to call
}

func newBrush() (*brush, error) {
	b := &brush{shaders: map[shader]*ebiten.Shader{}}
	b.options.Uniforms = map[string]any{}
	for _, name := range [...]shader{
		"surface", "water", "hills", "sand", "rock", "caustic", "dapple", "crossfade", "leaf", "lily",
		"glow", "sign", "spark", "clam", "jellyfish", "pearl", "pike", "skin", "koi",
	} {
		source, err := assets.Shader(string(name))
		if err != nil {
			return nil, err
		}
		if b.shaders[name], err = ebiten.NewShader(source); err != nil {
			return nil, fmt.Errorf("compile the %s shader: %w", name, err)
		}
	}
	return b, nil
}

// flush draws the mesh over dst, and empties it.
func (b *brush) flush(dst Target, s shader, sources ...*ebiten.Image) {
	b.draw(dst, b.indices, s, ebiten.BlendSourceOver, sources)
	b.clear()
}

// replace is flush with no regard for what dst held.
func (b *brush) replace(dst Target, s shader, sources ...*ebiten.Image) {
	b.draw(dst, b.indices, s, ebiten.BlendCopy, sources)
	b.clear()
}

func (b *brush) draw(dst Target, indices []uint32, s shader, blend ebiten.Blend, sources []*ebiten.Image) {
	if len(indices) == 0 {
		return
	}
	b.options.Blend = blend
	clear(b.options.Images[copy(b.options.Images[:], sources):])
	dst.DrawTrianglesShader32(b.vertices, indices, b.shaders[s], &b.options)
}

func (b *brush) setMood(m *mood) {
	u := b.options.Uniforms
	u["Time"] = math.Mod(m.time, 200*math.Pi) // A float32 could not count the seconds of a long evening finely enough.
	u["Swell"], u["Faded"] = m.swell, m.share()
	b.setPalette(m.palette)
}

func (b *brush) setPalette(p palette) {
	u := b.options.Uniforms
	u["Shallow"], u["Middle"], u["Deep"] = p.shallow.rgb(), p.middle.rgb(), p.deep.rgb()
	u["Sun"], u["Ground"], u["Green"], u["Sunward"] = p.sun.rgb(), p.ground.rgb(), p.green.rgb(), p.sunward
}

func (b *brush) setLook(l pond.Look) {
	u := b.options.Uniforms
	u["Pattern"], u["Seed"] = float32(l.Pattern%pond.AllPatterns), float32(l.Seed)
	u["Main"], u["Accent"] = tintOf(l.Main).rgb(), tintOf(l.Accent).rgb()
}

func (c tint) rgb() [3]float32 { return [3]float32{c.r, c.g, c.b} }

// resized returns an image of that size to draw on: old, if it will do.
func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil {
		if old.Bounds().Size() == size {
			return old
		}
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}
