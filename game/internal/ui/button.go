package ui

import (
	"cmp"
	"math"
	"slices"
)

// A Button is a label, an icon or both, to press.
type Button struct {
	ID    string // if empty, the label, or else the tip
	Label string
	Icon  *Icon
	Tip   string
	Key   Key // the shortcut that also presses it
	Tone  Tone
	On    bool // what it opens is open
	Off   bool // it cannot be pressed just now
}

// A Tone is how loudly a button asks to be pressed.
type Tone uint8

// The tones.
const (
	Plain    Tone = iota // on a panel
	Floating             // on the water
	Primary              // the one that a newcomer should press
	Bare                 // unseen until it is pointed at
)

const (
	iconSize   = 18
	iconGap    = 7
	buttonRim  = 15
	buttonText = 14.5
)

// ButtonWidth returns the width that suits a button.
func ButtonWidth(c *Context, b Button) float64 {
	if b.Label == "" {
		return Row
	}
	return math.Ceil(labelWidth(c, b)) + 2*buttonRim
}

func labelWidth(c *Context, b Button) float64 {
	w := c.Width(b.Label, Body.Sized(buttonText))
	switch {
	case b.Label == "":
		return iconSize
	case b.Icon != nil:
		return iconSize + iconGap + w
	}
	return w
}

// DrawButtonLeft cuts a place for a button off the left of a row, and is then DrawButton.
func DrawButtonLeft(c *Context, row *Rect, b Button) bool {
	r := row.CutLeft(ButtonWidth(c, b))
	row.CutLeft(Gap)
	return DrawButton(c, r, b)
}

// DrawButtonRight is DrawButtonLeft from the other end.
func DrawButtonRight(c *Context, row *Rect, b Button) bool {
	r := row.CutRight(ButtonWidth(c, b))
	row.CutRight(Gap)
	return DrawButton(c, r, b)
}

// DrawButton draws a button, and reports whether it was pressed.
func DrawButton(c *Context, r Rect, b Button) bool {
	var t Response
	radius := r.H / 2
	if !b.Off {
		t = c.Press(cmp.Or(b.ID, b.Label, b.Tip), r, radius)
		t.Clicked = t.Clicked || b.Key != 0 && c.Shortcut(b.Key)
	}
	style := Body.Sized(buttonText)
	lift := 0.12 * t.Hover
	if t.Held || b.On {
		lift = 0.2
	}
	switch {
	case b.Tone == Primary && !b.Off:
		c.Glow(r, radius, 12, Gold.Fade(0.16+lift))
		c.Fill(r, radius, Gold.Mix(Foam, 2*lift))
		style = style.In(Deep).Strong()
	case b.Tone == Floating:
		c.Pane(r, radius)
		c.Fill(r, radius, Foam.Fade(lift))
	case b.Tone == Bare:
		c.Fill(r, radius, Foam.Fade(lift))
		style.Colour = Mist.Mix(Foam, t.Hover)
	default:
		c.Fill(r, radius, Foam.Fade(0.09+lift))
	}
	if b.Off {
		style.Colour = Mist.Fade(0.55)
	}
	label := r.Middle(min(labelWidth(c, b), r.W-Gap), r.H)
	if b.Icon != nil {
		c.Icon(b.Icon, label.CutLeft(iconSize).Centre(), iconSize, style.Colour)
		label.CutLeft(iconGap)
	}
	if b.Label != "" {
		c.Text(label, b.Label, style)
	}
	if t.Hover > 0.5 && b.Tip != "" {
		c.tip = tip{r, b.Tip, b.Key, 2*t.Hover - 1}
	}
	return t.Clicked
}

// A tip explains the control that is pointed at.
type tip struct {
	about   Rect
	text    string
	key     Key
	opacity float64
}

func (t tip) draw(c *Context) {
	if t.text == "" || c.in.Touchscreen {
		return
	}
	const height, rim = 28, 10
	key, width := "", c.Width(t.text, Small)+2*rim
	if t.key > 0 {
		key = c.KeyLabel(t.key)
		width += KeycapWidth(c, key) + Gap
	}
	r := Around(t.about.Centre(), width, height).Shift(0, (t.about.H+height)/2+Gap)
	hides := func(r Rect) bool {
		return slices.ContainsFunc(c.Controls(), func(k Control) bool { return k.Box.Overlaps(r) })
	}
	if above := r.Shift(0, -t.about.H-height-2*Gap); r.Bottom() > c.bounds.H-Row || hides(r) && !hides(above) && above.Y > 0 {
		r = above
	}
	r = r.Within(c.safe.Inset(Gap, Gap))
	c.Faded(t.opacity, func() {
		c.Fill(r, Gap, Deep)
		r = r.Inset(rim, 0)
		c.Text(r, t.text, Small.In(Foam))
		if key != "" {
			Keycap(c, r.CutRight(KeycapWidth(c, key)), key)
		}
	})
}

var keycapText = Small.Sized(12).In(Foam).Centred()

const keycapHeight = 20

// KeycapWidth returns the width that suits a Keycap.
func KeycapWidth(c *Context, key string) float64 {
	return max(keycapHeight, c.Width(key, keycapText)+12)
}

// Keycap draws a key's name on a cap as wide as r.
func Keycap(c *Context, r Rect, key string) {
	c.Fill(r.Middle(r.W, keycapHeight), 5, Foam.Fade(0.14))
	c.Text(r, key, keycapText)
}
