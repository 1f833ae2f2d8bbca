package screentest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
	"shoal/internal/share"
)

// A Seat is a screen with a made-up room behind it and a test in front. Its time
// passes only when it is told to. Pressing what is not there panics.
type Seat struct {
	*Room
	UI       *ui.Context
	Screen   *screen.Screen
	Settings profile.Settings
	Frame    view.Frame
	Copied   Clipboard
	Silence  error // the sound's trouble
	KeyCap   func(ui.Place) string
	NeedsTap bool
	Portrait func(pond.Look) ui.Picture
	Link     share.Link
	Served   int      // how often the page was asked for
	Thumb    pond.Vec // where the last frame's fingers steered

	Touchscreen bool // Press and Click are taps
	Insets      ui.Insets

	width, height int
	now           time.Time
	pointer       ui.Point
}

// A Clipboard is one in memory.
type Clipboard string

// Read returns the text.
func (c *Clipboard) Read() (string, error) { return string(*c), nil }

// Write replaces it.
func (c *Clipboard) Write(text string) error { *c = Clipboard(text); return nil }

const frame = 50 * time.Millisecond

// NewSeat returns a seat at a window of that many pixels, after its first frame.
func NewSeat(room *Room, width, height int) *Seat {
	me := room.Shows.Players[0]
	s := &Seat{
		Room: room, width: width, height: height, now: time.Unix(1, 0), Portrait: func(pond.Look) ui.Picture { return nil },
		Settings: profile.Settings{Name: me.Name, Look: me.Look, Music: 0.8, Effects: 0.8, Quality: profile.Auto, InterfaceScale: 1, Best: map[string]int{}},
	}
	var err error
	if s.UI, err = ui.New(&s.Copied); err != nil {
		panic(err)
	}
	s.Screen = screen.New(screen.Config{
		UI: s.UI, Settings: &s.Settings, Name: me.Name, Newcomer: room.Newcomer, Pad: room.Pad, Do: room.Do, Portrait: func(l pond.Look) ui.Picture { return s.Portrait(l) },
		ServePage: func() { s.Served++ },
	})
	s.Step(ui.Input{})
	return s
}

// NewPhone returns a seat at a touch screen of that many pixels.
func NewPhone(room *Room, width, height int, insets ui.Insets) *Seat {
	s := NewSeat(room, width, height)
	s.Touchscreen, s.Insets = true, insets
	s.Wait(8 * frame)
	return s
}

// Step runs one frame.
func (s *Seat) Step(in ui.Input) {
	in.Elapsed, in.Pointer, s.now = frame, s.pointer, s.now.Add(frame)
	in.Touchscreen, in.Insets, in.KeyCap = s.Touchscreen, s.Insets, s.KeyCap
	s.UI.Begin(in, s.width, s.height, ui.ScaleFor(s.width, s.height, 1, screen.ScaleWish(&s.Settings, s.View()), s.Touchscreen))
	s.Thumb = s.Screen.Thumb()
	s.Room.Frame(s.now, pond.Steering{}, &s.Frame)
	s.Screen.Update(screen.Moment{View: s.View(), Frame: &s.Frame, Link: s.Link, SoundTrouble: s.Silence, NeedsTap: s.NeedsTap})
}

// Wait lets time pass.
func (s *Seat) Wait(d time.Duration) {
	for range d / frame {
		s.Step(ui.Input{})
	}
}

// Strike strikes keys, one in each frame.
func (s *Seat) Strike(keys ...ui.Key) {
	for _, key := range keys {
		s.Step(ui.Input{Keys: []ui.Stroke{{Key: key}}})
		s.Step(ui.Input{})
	}
}

// Command strikes a key with Control held.
func (s *Seat) Command(key ui.Key) { s.Step(ui.Input{Keys: []ui.Stroke{{Key: key, Command: true}}}) }

// Type types text, striking its keys as a keyboard does.
func (s *Seat) Type(text string) {
	in := ui.Input{Typed: text}
	for _, char := range strings.ToLower(text) {
		key := ui.Key(char)
		if char == ' ' {
			key = ui.Space
		}
		in.Keys = append(in.Keys, ui.Stroke{Key: key})
	}
	s.Step(in)
}

// local translates the id of a control that is known by its label.
func (s *Seat) local(id string) string {
	if slices.ContainsFunc(s.UI.Controls(), func(k ui.Control) bool { return k.ID == id }) {
		return id
	}
	return lang.M(id).Local()
}

// Find returns where a control is, if it can be pressed.
func (s *Seat) Find(id string) (ui.Rect, bool) {
	controls := s.UI.Controls()
	if i := slices.IndexFunc(controls, func(k ui.Control) bool { return k.ID == s.local(id) }); i >= 0 {
		return controls[i].Box, true
	}
	return ui.Rect{}, false
}

// Press clicks the middle of a control, once it has come to rest.
func (s *Seat) Press(id string) {
	s.Wait(8 * frame)
	id = s.local(id)
	box, ok := s.Find(id)
	if !ok {
		panic(fmt.Sprintf("there is no %q to press among %q", id, s.Text()))
	}
	if !s.inSight(id) { // The focus scrolls it into sight.
		s.UI.Focus(id)
		s.Wait(8 * frame)
		box, _ = s.Find(id)
	}
	s.Click(box.Centre())
}

func (s *Seat) inSight(id string) bool {
	return slices.ContainsFunc(s.UI.Controls(), func(k ui.Control) bool { return k.ID == id && k.Clip.Contains(k.Box.Centre()) })
}

// Touch runs a frame with those fingers, whose places are in interface units.
func (s *Seat) Touch(fingers ...ui.Finger) {
	for i := range fingers {
		fingers[i].At = fingers[i].At.Scale(s.UI.Scale())
	}
	s.Step(ui.Input{Fingers: fingers})
}

// Drag slides a finger from one place to another, holds it there, and lifts it.
func (s *Seat) Drag(from, to ui.Point) {
	const steps = 8
	for i := range 2 * steps {
		at := from.Add(to.Sub(from).Scale(min(1, float64(i)/steps)))
		s.Touch(ui.Finger{At: at, Landed: i == 0, Lifted: i == 2*steps-1})
	}
}

// Click clicks at a place, and then takes the pointer away.
func (s *Seat) Click(at ui.Point) {
	if s.Touchscreen {
		s.Touch(ui.Finger{At: at, Landed: true, Lifted: true})
		s.Touch()
		return
	}
	s.pointer = at.Scale(s.UI.Scale())
	s.Step(ui.Input{Pressed: true})
	s.Step(ui.Input{Released: true})
	s.pointer = ui.Point{}
	s.Step(ui.Input{})
}

// Text returns all that can be read, once it has come to rest.
func (s *Seat) Text() string {
	s.Wait(8 * frame)
	var lines []string
	for _, m := range s.UI.Marks() {
		if m.Text != "" && m.Colour.A > 0.2 && m.Box.Overlaps(m.Clip) {
			lines = append(lines, m.Text)
		}
	}
	return strings.Join(lines, " ")
}
