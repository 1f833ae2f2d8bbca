package ui

import (
	"math"
	"slices"
	"time"
)

const (
	scrollLag = 50 * time.Millisecond
	coastLag  = 300 * time.Millisecond // of a flick's speed, as it dies away
	barWidth  = 12
	ringRoom  = 6 // beside what scrolls, for the focus ring
)

// A List is how far something that does not fit has been scrolled. Its zero value is at the top.
type List struct {
	wish, offset float64
	speed        float64    // of a flick, in units a second
	pinned       float64    // the height at its top that does not scroll
	byBar        bool       // it is the bar that is being dragged
	shown        focusPlace // when the focus was last brought into sight
}

// A focusPlace changes whenever the focus may have gone out of sight other than by scrolling.
type focusPlace struct {
	id           string
	top, showing int
}

// DrawList draws the rows that show in r. It scrolls by the wheel, by its bar, by
// being dragged, and to keep the focus in sight.
func DrawList(c *Context, r Rect, l *List, rows int, height float64, row func(i int, r Rect)) {
	total := float64(rows) * height
	var bar Rect
	if total > r.H {
		bar = r.CutRight(barWidth)
	}
	scroll(c, r, bar, l, total, height, func() {
		// Rows just out of sight are laid out too, so that the focus can move to them.
		from, to := min(l.offset, l.wish)-height, max(l.offset, l.wish)+r.H+height
		for i := max(0, int(from/height)); i < rows && float64(i)*height < to; i++ {
			row(i, Rect{r.X, r.Y + float64(i)*height - l.offset, r.W, height})
		}
	})
}

// Scroll gives draw a box as wide as r and of that height, which scrolls like a List
// if r is shorter. Its bar lies just to the right of r.
func Scroll(c *Context, r Rect, l *List, height float64, draw func(Rect)) {
	if height <= r.H+0.5 {
		*l = List{}
		draw(r)
		return
	}
	scroll(c, r, Rect{r.Right(), r.Y, barWidth, r.H}, l, height, Row, func() {
		c.scrolling = l
		draw(Rect{r.X, r.Y - l.offset, r.W, height})
		c.scrolling = nil
	})
}

// Pin cuts a strip off the top of what Scroll gave, and has draw fill it. The strip
// stays where it is, and what is drawn after it scrolls under it.
func Pin(c *Context, r *Rect, height float64, draw func(Rect)) {
	strip, l := r.CutTop(height), c.scrolling
	if l == nil {
		draw(strip)
		return
	}
	l.pinned, strip.Y = height, strip.Y+l.offset
	c.within(layer{c.layer.opacity, c.layer.inert, strip.Inset(-ringRoom, -ringRoom)}, func() { draw(strip) })
	c.layer.clip.CutTop(min(l.offset, ringRoom) - ringRoom + strip.Bottom() - c.layer.clip.Y)
}

// Show scrolls a list of rows of that height so that one of them is in the middle of r.
func (l *List) Show(r Rect, row int, height float64) { l.wish = (float64(row)+0.5)*height - r.H/2 }

// scroll moves a list, and has draw fill r. A notch of the wheel moves it by line.
func scroll(c *Context, r, bar Rect, l *List, total, line float64, draw func()) {
	most := max(0, total-r.H)
	if most > 0 {
		scrollBar(c, bar, l, total)
	}
	l.move(c, most)
	first := len(c.placed)
	c.Clipped(r.Inset(-ringRoom, 0), draw)
	if c.layer.inert || most == 0 {
		return
	}
	// A list inside this one has been drawn by now, and so has had the first chance.
	if r.Contains(c.in.Pointer) {
		l.wish, c.in.Wheel = l.wish-c.in.Wheel*line, 0
	}
	if c.dragged == nil && c.drag.upOrDown && r.Intersect(c.layer.clip).Contains(c.drag.from) {
		c.letGo()
		c.dragged, l.byBar = l, false
	}
	mine := c.placed[first:]
	i := slices.IndexFunc(mine, func(k Control) bool { return k.ID == c.focus })
	if i < 0 || c.focus == "" {
		l.shown = focusPlace{}
		return
	}
	box := mine[i].Box.Shift(0, l.offset-r.Y)
	if place := (focusPlace{c.focus, int(math.Round(box.Y)), int(r.H)}); place != l.shown {
		box = box.Middle(box.W, max(box.H, line))
		l.shown, l.wish = place, min(box.Y-l.pinned, max(l.wish, box.Bottom()-r.H))
	}
}

// move follows a drag exactly, coasts after one, and otherwise eases to the wish.
func (l *List) move(c *Context, most float64) {
	dt := c.in.Elapsed.Seconds()
	if c.in.Pressed {
		l.speed = 0
	}
	switch {
	case c.dragged == l && !l.byBar:
		l.offset -= c.drag.step.Y
		l.wish, l.speed = l.offset, c.Approach(l.speed, -c.drag.step.Y/max(dt, 1e-3), scrollLag)
	case l.speed != 0:
		l.wish, l.speed = l.wish+l.speed*dt, c.Approach(l.speed, 0, coastLag)
	}
	l.wish = max(0, min(l.wish, most))
	l.offset = max(0, min(c.Approach(l.offset, l.wish, scrollLag), most))
}

func scrollBar(c *Context, r Rect, l *List, total float64) {
	length := min(max(Row, r.H*r.H/total), 0.9*r.H)
	if c.in.Pressed && !c.in.Touchscreen && !c.layer.inert && r.Contains(c.in.Pointer) {
		c.dragged, l.byBar = l, true
	}
	tint := Foam.Fade(0.25)
	if c.dragged == l {
		tint = Foam.Fade(0.6)
	}
	if c.dragged == l && l.byBar {
		l.wish = (c.in.Pointer.Y - r.Y - length/2) / (r.H - length) * (total - r.H)
	}
	c.Fill(Rect{r.Right() - 4, r.Y + (r.H-length)*l.offset/(total-r.H), 4, length}, 2, tint)
}
