package ui

import (
	"slices"
	"time"
)

const scrollLag = 50 * time.Millisecond

// A List is rows of one height, more than may fit. Its zero value is at the top.
type List struct{ wish, offset float64 }

// List draws the rows that show in r. It scrolls by the wheel, by its bar, and
// to keep the focus in sight.
func (c *Context) List(r Rect, l *List, rows int, height float64, row func(i int, r Rect)) {
	const barWidth, ringRoom = 12, 6
	total := float64(rows) * height
	most := max(0, total-r.H)
	if most > 0 {
		c.scrollBar(r.CutRight(barWidth), l, total)
	}
	if !c.layer.inert && r.Contains(c.in.Pointer) {
		l.wish -= c.in.Wheel * height
	}
	l.wish = max(0, min(l.wish, most))
	l.offset = min(c.Approach(l.offset, l.wish, scrollLag), most)

	first := len(c.controls)
	c.Clipped(r.Inset(-ringRoom, 0), func() {
		// Rows just out of sight are laid out too, so that the focus can move to them.
		from, to := min(l.offset, l.wish)-height, max(l.offset, l.wish)+r.H+height
		for i := max(0, int(from/height)); i < rows && float64(i)*height < to; i++ {
			row(i, Rect{r.X, r.Y + float64(i)*height - l.offset, r.W, height})
		}
	})
	mine := c.controls[first:]
	if i := slices.IndexFunc(mine, func(k Control) bool { return k.ID == c.focus }); i >= 0 && c.focus != "" && c.in.Wheel == 0 {
		top := float64(int((mine[i].Box.Centre().Y-r.Y+l.offset)/height)) * height
		l.wish = min(top, max(l.wish, top+height-r.H))
	}
}

func (c *Context) scrollBar(r Rect, l *List, total float64) {
	length := max(Row, r.H*r.H/total)
	if c.in.Pressed && !c.layer.inert && r.Contains(c.in.Pointer) {
		c.dragged = l
	}
	tint := Foam.Fade(0.25)
	if c.dragged == l {
		l.wish, tint = (c.in.Pointer.Y-r.Y-length/2)/(r.H-length)*(total-r.H), Foam.Fade(0.6)
	}
	c.Fill(Rect{r.Right() - 4, r.Y + (r.H-length)*l.offset/(total-r.H), 4, length}, 2, tint)
}
