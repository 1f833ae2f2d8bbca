package paint

import (
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/assets"
	"shoal/game/internal/pond"
)

type shader int

const (
	waterShader shader = iota
	surfaceShader
	sunlightShader
	sandShader
	rockShader
	causticShader
	dappleShader
	leafShader
	sparkShader
	bodyShader
	skinShader
	koiShader
)

var shaderNames = [...]string{
	waterShader: "water", surfaceShader: "surface", sunlightShader: "sunlight", sandShader: "sand", rockShader: "rock",
	causticShader: "caustic", dappleShader: "dapple", leafShader: "leaf", sparkShader: "spark",
	bodyShader: "body", skinShader: "skin", koiShader: "koi",
}

// A brush is a mesh, and the shaders to draw it with.
type brush struct {
	mesh
	shaders  [len(shaderNames)]*ebiten.Shader
	uniforms uniforms
	options  ebiten.DrawTrianglesShaderOptions
}

func newBrush() (*brush, error) {
	b := &brush{}
	for i, name := range shaderNames {
		source, err := assets.Shader(name)
		if err != nil {
			return nil, err
		}
		if b.shaders[i], err = ebiten.NewShader(source); err != nil {
			return nil, fmt.Errorf("compile the %s shader: %w", name, err)
		}
	}
	b.options.Uniforms = b.uniforms.byName()
	return b, nil
}

// flush draws the mesh over dst, and empties it.
func (b *brush) flush(dst *ebiten.Image, s shader, sources ...*ebiten.Image) {
	b.draw(dst, s, ebiten.BlendSourceOver, sources)
}

// replace is flush with no regard for what dst held.
func (b *brush) replace(dst *ebiten.Image, s shader, sources ...*ebiten.Image) {
	b.draw(dst, s, ebiten.BlendCopy, sources)
}

func (b *brush) draw(dst *ebiten.Image, s shader, blend ebiten.Blend, sources []*ebiten.Image) {
	b.options.Blend = blend
	clear(b.options.Images[copy(b.options.Images[:], sources):])
	dst.DrawTrianglesShader32(b.vertices, b.indices, b.shaders[s], &b.options)
	b.clear()
}

// uniforms are the shaders' variables. Ebitengine reads them through slices
// made once, so setting them makes no garbage.
type uniforms struct {
	time, swell, sunward, lighting, pattern, seed [1]float32
	shallow, middle, deep, sun, ground, green     [3]float32
	main, accent                                  [3]float32
}

func (u *uniforms) byName() map[string]any {
	return map[string]any{
		"Time": u.time[:], "Swell": u.swell[:], "Sunward": u.sunward[:], "Lighting": u.lighting[:],
		"Shallow": u.shallow[:], "Middle": u.middle[:], "Deep": u.deep[:],
		"Sun": u.sun[:], "Ground": u.ground[:], "Green": u.green[:],
		"Pattern": u.pattern[:], "Seed": u.seed[:], "Main": u.main[:], "Accent": u.accent[:],
	}
}

func (u *uniforms) setMood(m *mood) {
	// A float32 could not count the seconds of a long evening finely enough.
	u.time[0], u.swell[0] = float32(math.Mod(m.time, 200*math.Pi)), float32(m.swell)
	u.sunward[0] = float32(m.sunward)
	u.shallow, u.middle, u.deep = m.shallow.rgb(), m.middle.rgb(), m.deep.rgb()
	u.sun, u.ground, u.green = m.sun.rgb(), m.ground.rgb(), m.green.rgb()
}

func (u *uniforms) setLook(l pond.Look) {
	u.pattern[0], u.seed[0] = float32(l.Pattern%pond.AllPatterns), float32(l.Seed)
	u.main, u.accent = tintOf(l.Main).rgb(), tintOf(l.Accent).rgb()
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
