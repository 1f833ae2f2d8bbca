//go:build !js

package input

import (
	"bytes"
	"image"
	"os/exec"
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"shoal/game/internal/ui"
)

// A textInput takes text from the desktop's input method while a field has the
// focus. It tells the method nothing of the text around the caret, so all that
// ever comes back is something to insert.
type textInput struct {
	composer  textinput.Composer
	active    bool
	typed     string
	composing string
}

// follow notes whether the frame that has just ended had a field to type in, and where its caret was.
func (t *textInput) follow(c *ui.Context) {
	caret, active := c.Caret()
	scale := c.Scale()
	opened := active && !t.active
	if t.active = active; !active || plainKeys() {
		t.composer.Cancel()
		return
	}
	bounds := image.Rect(int(caret.X*scale), int(caret.Y*scale), int(caret.Right()*scale)+1, int(caret.Bottom()*scale))
	t.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: bounds} }
	t.composer.OnComposition = func(c *textinput.Composition) { t.composing = c.Text() }
	t.composer.OnCommit = func(c *textinput.Commit) { t.typed += c.Text() }
	if opened { // Listening at once catches a quick first letter, but also the key that opened the field.
		t.update()
		t.typed = ""
	}
}

// read adds what was typed since the last frame and what is still being
// composed, and reports whether the input method had the keys.
func (t *textInput) read(in *ui.Input) (composed bool) {
	if t.active && plainKeys() {
		in.Typed = string(ebiten.AppendInputChars(nil))
		return false
	}
	composed = t.composing != ""
	if t.active {
		t.update()
	}
	in.Typed, in.Composing, t.typed = t.typed, t.composing, ""
	return composed || t.composing != ""
}

// update ignores a failed session: another begins at the next call.
func (t *textInput) update() { _, _ = t.composer.Update() }

// plainKeys reports whether to do without the composer. On macOS that drops all
// but the first character of each frame: every character ends its session, and the
// next session begins by discarding what is queued. The window's own characters
// lose none, but show no word while it is composed. So only a Mac that has an input
// method, as for Japanese, keeps the composer.
var plainKeys = sync.OnceValue(func() bool {
	if runtime.GOOS != "darwin" {
		return false
	}
	sources, err := exec.Command("/usr/bin/defaults", "read", "com.apple.HIToolbox").Output()
	return err == nil && !bytes.Contains(sources, []byte(`"Input Mode"`))
})
