package ui

import "image/color"

// A Colour has red, green, blue and opacity, each from 0 to 1 and not premultiplied.
type Colour struct{ R, G, B, A float64 }

// The interface's few colours.
var (
	Foam     = Colour{0.94, 0.98, 0.98, 1} // text
	Mist     = Colour{0.66, 0.80, 0.83, 1} // text that matters less
	Deep     = Colour{0.01, 0.08, 0.13, 1} // shadow, and text on a bright ground
	Glass    = Colour{0.02, 0.14, 0.21, 1} // panels
	Shallows = Colour{0.10, 0.50, 0.58, 1} // the light in them
	Gold     = Colour{1.00, 0.80, 0.40, 1} // the thing to press, and the thing to win
	Mint     = Colour{0.50, 0.90, 0.76, 1} // all is well
	Coral    = Colour{1.00, 0.58, 0.50, 1} // trouble
)

// Opaque converts a colour that has no transparency.
func Opaque(c color.RGBA) Colour {
	return Colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}
}

// Fade returns c at a share of its opacity.
func (c Colour) Fade(share float64) Colour {
	c.A *= share
	return c
}

// Mix returns the colour that is the share t of the way from c to d.
func (c Colour) Mix(d Colour, t float64) Colour {
	return Colour{c.R + (d.R-c.R)*t, c.G + (d.G-c.G)*t, c.B + (d.B-c.B)*t, c.A + (d.A-c.A)*t}
}

// A Style is a way to set text.
type Style struct {
	Size   float64
	Least  float64 // the size down to which it may shrink to fit; zero is for none
	Colour Colour
	Align  float64 // 0 is left, 1 is right
	Bold   bool
	Halo   bool    // a soft shadow, for text that lies straight on the water
	Swell  float64 // a share by which it is magnified for a moment
}

// The sizes of text.
var (
	Small   = Style{Size: 13, Colour: Mist}
	Body    = Style{Size: 15, Colour: Foam}
	Heading = Style{Size: 21, Colour: Foam, Bold: true}
)

// In returns the style in another colour.
func (s Style) In(c Colour) Style { s.Colour = c; return s }

// Sized returns the style at another size.
func (s Style) Sized(size float64) Style { s.Size = size; return s }

// DownTo returns the style, allowed to shrink to that size.
func (s Style) DownTo(least float64) Style { s.Least = least; return s }

// Centred returns the style, centred in its box.
func (s Style) Centred() Style { s.Align = 0.5; return s }

// Righted returns the style, against the right of its box.
func (s Style) Righted() Style { s.Align = 1; return s }

// Strong returns the style in bold.
func (s Style) Strong() Style { s.Bold = true; return s }

// Shadowed returns the style with a halo.
func (s Style) Shadowed() Style { s.Halo = true; return s }

// Leading returns the distance from one line to the next.
func (s Style) Leading() float64 { return s.Size * 1.4 }

// The measures that every screen shares.
const (
	Row    = 36 // the height of a control
	Gap    = 8  // between controls
	Corner = 16 // the radius of a panel

	// DeskWidth and DeskHeight are the least room in a wide window with a pointer.
	DeskWidth  = 800
	DeskHeight = 450
	// PhoneLong and PhoneShort are the least room in any other, either way up.
	PhoneLong  = 640
	PhoneShort = 360
	// An upright phone whose player asks for a larger interface makes do with this share of that.
	PhoneEnlarged = 8.0 / 9
)

// ScaleFor returns how many pixels make an interface unit, in a window of that
// many pixels on a display of that density. The interface grows with the window
// and with the player's wish, is larger for fingers, and always fits.
func ScaleFor(width, height int, density, wish float64, touchscreen bool) float64 {
	long, short := float64(max(width, height)), float64(min(width, height))
	least, most := 0.85*density, min(long/DeskWidth, short/DeskHeight)
	if touchscreen || height > width {
		most = min(long/PhoneLong, short/PhoneShort)
	}
	if touchscreen {
		least = 1.15 * density
	}
	if touchscreen && height > width && wish > 1 {
		most /= PhoneEnlarged
	}
	natural := max(least, min(long/1280, short/720))
	const steps = 32 // so that dragging the window's corner does not set the type afresh in every frame
	return float64(max(1, int(steps*min(natural*wish, most)))) / steps
}
