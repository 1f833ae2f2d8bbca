package ui

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/typeset"
)

// A Field is how an Editor is shown.
type Field struct {
	ID          string
	Placeholder string
	Most        int     // characters; zero leaves the editor's own limit
	Size        float64 // of its text
	Hidden      bool    // it shows dots, for a shared screen
	Fixed       bool    // it cannot be edited just now
}

// DrawField draws a text field, and reports whether Enter was pressed in it.
func DrawField(c *Context, r Rect, e *Editor, f Field) (entered bool) {
	t := c.textControl(f.ID, r)
	e.Most = cmp.Or(f.Most, e.Most)
	style, inner := Body.Sized(f.Size), r.Inset(14, 0)
	if t.Held {
		along := c.in.Pointer.X - inner.X
		if typeset.RightToLeft(f.show(e.text)) {
			along = inner.W - along
		}
		placeCaret(c, e, c.fitting(f.show(e.text), along+e.scroll+f.Size/4, style), f)
	}
	if t.Focused {
		if !f.Fixed {
			edit(c, e)
			if outside := c.in.Outside; outside != nil {
				*outside = Outside{Draft: e.draft(), ID: f.ID, Box: r}
			}
		}
		entered = c.Take(Enter)
	}
	lit := c.Lit(f.ID+" edge", t.Focused && !f.Fixed)
	c.Fill(r, 12, Deep.Fade(0.85))
	c.Outline(r, 12, 1.5, Foam.Fade(0.16+0.15*t.Hover).Mix(Mint, lit))
	c.Clipped(inner.Inset(-3, 0), func() { drawEditor(c, inner, e, f, t.Focused && !f.Fixed) })
	return entered
}

func (f Field) show(text []rune) string {
	if f.Hidden {
		text = slices.Repeat([]rune{'•'}, len(text))
	}
	return string(text)
}

// placeCaret places the caret at a byte of the text as shown. Dragging selects, and a double click selects it all.
func placeCaret(c *Context, e *Editor, index int, f Field) {
	const doubleClick = 350 * time.Millisecond
	at := len([]rune(f.show(e.text)[:index]))
	switch {
	case c.in.Pressed && c.now-e.clicked < doubleClick && at == e.caret:
		e.SelectAll()
		c.letGo()
	case c.in.Pressed:
		e.move(at, false)
		e.clicked = c.now
	default:
		e.move(at, true)
	}
	e.touched = c.now
}

func edit(c *Context, e *Editor) {
	if outside := c.in.Outside; outside != nil && outside.Edited {
		e.adopt(outside.Draft)
		e.touched = c.now
	}
	if c.in.Typed != "" || len(c.in.Keys) > 0 {
		e.touched = c.now
	}
	// A slow frame may hold both, and "select all" is struck before typing, not after.
	if c.TakeCommand('a') {
		e.SelectAll()
	}
	if c.in.Typed != "" {
		e.insert(c.in.Typed)
	}
	c.in.Keys = slices.DeleteFunc(c.in.Keys, func(s Stroke) bool { return e.strike(s, c.Clipboard) || s.Key > 0 || s.Key == Space })
}

func drawEditor(c *Context, r Rect, e *Editor, f Field, focused bool) {
	style := Body.Sized(f.Size)
	upTo := func(i int) float64 { return c.Width(f.show(e.text[:i]), style) }
	composing := ""
	if focused {
		composing = c.in.Composing
	}
	text := f.show(e.text[:e.caret]) + composing + f.show(e.text[e.caret:])
	if text == "" {
		c.Text(r, f.Placeholder, style.In(Mist.Fade(0.55)))
	}
	width, caret := c.Width(text, style), upTo(e.caret)+c.Width(composing, style)
	e.scroll = max(0, min(max(e.scroll, caret-r.W), caret, width-r.W))
	line, mirrored := r.Middle(r.W, style.Leading()), typeset.RightToLeft(text)
	// Places are measured from the side on which the text begins.
	span := func(from, to float64) Rect {
		if mirrored {
			return Rect{line.Right() + e.scroll - to, line.Y, to - from, line.H}
		}
		return Rect{line.X - e.scroll + from, line.Y, to - from, line.H}
	}
	if from, to := e.selection(); focused && from < to {
		c.Fill(span(upTo(from), upTo(to)), 3, Mint.Fade(0.35))
	}
	c.Text(span(0, width), text, style)
	if !focused {
		return
	}
	if composing != "" {
		underline := span(upTo(e.caret), caret)
		c.Fill(underline.CutBottom(1.5), 0, Mint)
	}
	c.caret = span(caret-1, caret+1)
	if (c.now-e.touched)%time.Second < 600*time.Millisecond {
		c.Fill(c.caret, 1, Mint)
	}
}
