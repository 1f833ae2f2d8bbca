package paint

import (
	"image/color"

	"shoal/game/internal/pond"
)

// colours begin with the eight that are least alike, which the room deals first.
var colours = [pond.Colours]uint32{
	0xf5432c, // vermilion
	0xffc933, // gold
	0x4fb0ff, // sky
	0xff8a24, // tangerine
	0xff86b4, // cherry blossom
	0x3fd69a, // jade
	0xb088ff, // wisteria
	0xdde6ec, // platinum
	0xe83268, // crimson
	0xb9e04a, // young leaf
	0x38dde0, // lagoon
	0xcf8d58, // tea
	0xe560e0, // orchid
	0x7085ff, // indigo
	0xffb896, // peach
	0xf5eb9a, // primrose
}

// Colour returns one of a koi's colours. Each can be read as text on deep water.
func Colour(c pond.Colour) color.RGBA { return rgba(colours[c%pond.Colours]) }

// PatternName returns what keepers call a variety.
func PatternName(p pond.Pattern) string {
	return [pond.AllPatterns]string{
		pond.Kohaku: "Kohaku", pond.Sanke: "Sanke", pond.Showa: "Showa", pond.Ogon: "Ogon",
		pond.Tancho: "Tancho", pond.Asagi: "Asagi", pond.Utsuri: "Utsuri", pond.Shusui: "Shusui",
		pond.Matsuba: "Matsuba", pond.Ginrin: "Ginrin", pond.Kumonryu: "Kumonryu", pond.Kujaku: "Kujaku",
	}[p%pond.AllPatterns]
}

func tintOf(c pond.Colour) tint { return hex(colours[c%pond.Colours]) }
