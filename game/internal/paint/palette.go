package paint

import "image/color"

// A tint is a colour with premultiplied alpha. One with no alpha only adds light.
type tint struct{ r, g, b, a float32 }

var white = tint{1, 1, 1, 1}

func hex(rgb uint32) tint {
	return tint{float32(rgb>>16&0xff) / 0xff, float32(rgb>>8&0xff) / 0xff, float32(rgb&0xff) / 0xff, 1}
}

func (c tint) mix(d tint, share float64) tint {
	t := float32(share)
	return tint{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t, c.a + (d.a-c.a)*t}
}

// fade returns c, that much as opaque.
func (c tint) fade(opacity float64) tint { return tint{}.mix(c, opacity) }

// shade returns c, that much as bright.
func (c tint) shade(brightness float64) tint {
	k := float32(brightness)
	return tint{c.r * k, c.g * k, c.b * k, c.a}
}

// glow returns c as light of that strength, which hides nothing behind it.
func (c tint) glow(strength float64) tint { return c.shade(strength).alpha(0) }

// alpha returns c with another alpha, for the shaders that give it a meaning of their own.
func (c tint) alpha(a float64) tint { return tint{c.r, c.g, c.b, float32(a)} }

// A palette is the colour of the scenery during one song.
type palette struct {
	shallow, middle, deep tint // the water, from top to bottom
	sun, ground           tint
	green, blush          tint // the plants: most of them, and the few that stand out

	sunward float64 // where the sun is, from 0, over the left of the pond, to 1, over the right
}

// paletteOf returns a built-in song's palette, or else that of the time between songs.
func paletteOf(theme string) palette {
	switch theme {
	case "lantern": // dusk
		return palette{hex(0xf0925a), hex(0x4c2e60), hex(0x121436), hex(0xffd9a0), hex(0xd9a084), hex(0x7d9a58), hex(0xf08a4c), 1}
	case "current": // noon
		return palette{hex(0x4ccbee), hex(0x0d68b0), hex(0x06245a), hex(0xeafcff), hex(0xeae4c0), hex(0x3cc08c), hex(0xf08c9c), 0.5}
	case "moonpool": // night
		return palette{hex(0x4468b8), hex(0x14215a), hex(0x050920), hex(0xc4d8ff), hex(0x6c7cb4), hex(0x2c8c9c), hex(0x9c6ce0), 0.2}
	case "golden":
		return goldenWater
	}
	return palette{hex(0x38bcc0), hex(0x0a5874), hex(0x041c38), hex(0xf4fadc), hex(0xe4d8a4), hex(0x44b474), hex(0xe8707c), 0}
}

func (p palette) mix(q palette, t float64) palette {
	return palette{
		p.shallow.mix(q.shallow, t), p.middle.mix(q.middle, t), p.deep.mix(q.deep, t),
		p.sun.mix(q.sun, t), p.ground.mix(q.ground, t), p.green.mix(q.green, t), p.blush.mix(q.blush, t),
		lerp(p.sunward, q.sunward, t),
	}
}

func rgba(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}
