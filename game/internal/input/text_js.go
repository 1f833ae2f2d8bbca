package input

import (
	"fmt"
	"syscall/js"
	"unicode/utf16"

	"shoal/game/internal/platform"
	"shoal/game/internal/ui"
	"shoal/internal/browser"
)

// A textInput keeps the page's unseen input over the field that has the focus. It is
// there to be touched, because Safari raises the keyboard only for a touch on a real field.
type textInput struct {
	input   js.Value
	field   ui.Outside // as the input last had it; the zero ID while the input is hidden
	frame   ui.Outside // lent to each frame
	pressed []ui.Stroke
}

// The keys that are the game's even in a field.
var fieldKeys = map[string]ui.Key{"Enter": ui.Enter, "Escape": ui.Escape, "Tab": ui.Tab, "ArrowUp": ui.Up, "ArrowDown": ui.Down}

func (t *textInput) listen() {
	t.input = browser.Element("field")
	browser.On(t.input, "keydown", func(e js.Value) {
		if key, ok := fieldKeys[e.Get("key").String()]; ok && !e.Get("isComposing").Truthy() {
			e.Call("preventDefault")
			t.pressed = append(t.pressed, ui.Stroke{Key: key, Shift: e.Get("shiftKey").Truthy()})
		}
	})
}

// follow makes the input match the field of the frame that has just ended.
func (t *textInput) follow(c *ui.Context) {
	if t.input.IsUndefined() {
		t.listen()
	}
	canvas := browser.Document.Call("querySelector", "canvas")
	_, active := c.Caret()
	field, was := t.frame, t.field
	if !active {
		if t.field = (ui.Outside{}); was.ID != "" {
			t.input.Set("hidden", true)
			canvas.Call("focus")
		}
		return
	}
	if t.field = field; field.Box != was.Box {
		toCSS, box := c.Scale()/platform.Density(), field.Box
		for side, length := range map[string]float64{"left": box.X, "top": box.Y, "width": box.W, "height": box.H} {
			t.input.Get("style").Set(side, fmt.Sprintf("%.0fpx", length*toCSS))
		}
	}
	// A click on the water takes the focus, but the field still wants the keys. A touch there puts the keyboard away.
	focusLost := browser.Document.Get("activeElement").Equal(canvas) && !browser.HasTouchscreen()
	if field.ID != was.ID || focusLost {
		t.input.Set("hidden", false)
		t.input.Call("focus")
	}
	if field.ID != was.ID || field.Draft != was.Draft { // Writing without need would break off a word being composed.
		t.write(field.Draft)
	}
}

// read adds what was typed since the last frame. The input method never has the game's keys.
func (t *textInput) read(in *ui.Input) (composed bool) {
	in.Keys, t.pressed = append(in.Keys, t.pressed...), nil
	in.Outside, t.frame = &t.frame, ui.Outside{}
	if t.field.ID != "" {
		draft := t.draft()
		t.frame = ui.Outside{Draft: draft, Edited: draft != t.field.Draft}
		t.field.Draft = draft
	}
	return false
}

// The browser counts a selection in UTF-16.

func (t *textInput) draft() ui.Draft {
	text := t.input.Get("value").String()
	units := utf16.Encode([]rune(text))
	place := func(end string) int { return len(utf16.Decode(units[:min(t.input.Get(end).Int(), len(units))])) }
	d := ui.Draft{Text: text, Anchor: place("selectionStart"), Caret: place("selectionEnd")}
	if t.input.Get("selectionDirection").String() == "backward" {
		d.Anchor, d.Caret = d.Caret, d.Anchor
	}
	return d
}

func (t *textInput) write(d ui.Draft) {
	place := func(at int) int { return len(utf16.Encode([]rune(d.Text)[:at])) }
	direction := "forward"
	if d.Caret < d.Anchor {
		direction = "backward"
	}
	t.input.Set("value", d.Text)
	t.input.Call("setSelectionRange", place(min(d.Anchor, d.Caret)), place(max(d.Anchor, d.Caret)), direction)
}
