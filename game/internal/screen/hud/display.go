// Package hud holds what every part of the interface shares: the Display that it
// draws on, the sheet or drawer that is open, and common rows and phrases.
package hud

import (
	"slices"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/share"
)

// A Display is all that the parts of the screen share: the moment to show, the
// widgets to show it with, what is open, and the way to ask something of the room.
type Display struct {
	Moment
	Overlay

	Settings *profile.Settings
	Do       func(intent.Intent)
	Portrait func(pond.Look) ui.Picture
	Notify   func(text string, trouble bool)

	Fit        paint.Fit
	Bare       bool          // nothing is shown over the water while the player is idle
	LastInput  time.Duration // when the player last did anything
	Pad        bool          // this is a controller: the player watches a big screen, and no pond is drawn
	InRound    bool          // a scored round is on, or its countdown
	Taken      []ui.Rect     // what is covered so far in this frame, for names to keep clear of
	Confirming string        // the id of the button whose press waits for Confirm
}

// StripHeight is kept clear above a sheet on a phone, for a notice.
const StripHeight = 22

// Margin is between the window's edge and anything in a corner.
const Margin = 14

// Compact reports whether there is less room than on a desktop, as on a phone either way up.
func (d *Display) Compact() bool {
	return d.UI.Safe().W < ui.DeskWidth || d.UI.Safe().H < ui.DeskHeight
}

// Narrow reports whether there is room for only one column, as on an upright phone.
func (d *Display) Narrow() bool { return d.UI.Safe().W < 520 }

// SheetRoom returns the most that a sheet can fill.
func (d *Display) SheetRoom() ui.Rect {
	if !d.Compact() {
		return d.UI.Safe().Inset(Margin, Margin)
	}
	room := d.UI.Safe().Inset(6, 4)
	room.CutTop(StripHeight)
	return room
}

// Rim returns the distance from a sheet's edge to what is on it.
func (d *Display) Rim() float64 {
	if d.Compact() {
		return 16
	}
	return SheetRim
}

// Unattended reports whether this is a big screen or a bare aquarium, and nobody has touched it for a while.
func (d *Display) Unattended() bool {
	const idle = 3 * time.Second
	return (d.Bare || d.View != nil && d.View.Me.Screen) && d.UI.Now()-d.LastInput > idle
}

// CountingIn reports whether a round is about to begin.
func (d *Display) CountingIn() bool { return d.InRound && d.View.Round.Phase == view.Countdown }

// ByDevice chooses the words for a pointer and keys, or those for a touch screen.
func (d *Display) ByDevice(pointer, touch string) string {
	if d.UI.Touchscreen() {
		return touch
	}
	return pointer
}

// BySize chooses the words for a desktop, or shorter ones for a phone.
func (d *Display) BySize(long, short string) string {
	if d.Compact() {
		return short
	}
	return long
}

// Beat is 1 on each beat that counts, and falls to 0 before the next.
func (d *Display) Beat() float64 {
	if !d.Frame.Beat.Flashes() {
		return 0
	}
	return Settling(d.Frame.Beat.Since, d.Frame.Beat.Since+d.Frame.Beat.Next+1)
}

// Occupy notes that a corner's piece covers r, and draws it: faintly while a fish
// that the player must see is behind it and the pointer is not on a control.
func (d *Display) Occupy(id string, r ui.Rect, draw func()) {
	d.Taken = append(d.Taken, r)
	behind := !d.Pad && !d.UI.Covered() && !d.Busy() && slices.ContainsFunc(d.Frame.Fish, func(f view.Fish) bool {
		matters := f.Mine || f.Held > 0 || d.View.Me.Screen && !f.Wild
		tail := f.Place.Sub(pond.Polar(f.Heading, 0.6*f.Length))
		return matters && (r.Inset(-16, -16).Contains(d.Place(f.Place)) || r.Contains(d.Place(tail)))
	})
	fade := 0.7
	if d.View.Me.Screen { // where somebody is nearly always behind it, and it must still be read
		fade = 0.4
	}
	d.UI.Faded(1-fade*d.UI.Lit(id+" gives way", behind), draw)
}

// Clear reports whether nothing covers r yet.
func (d *Display) Clear(r ui.Rect) bool { return !slices.ContainsFunc(d.Taken, r.Overlaps) }

// Under returns r, moved down past whatever covers it.
func (d *Display) Under(r ui.Rect) ui.Rect {
	for i := slices.IndexFunc(d.Taken, r.Overlaps); i >= 0; i = slices.IndexFunc(d.Taken, r.Overlaps) {
		r.Y = d.Taken[i].Bottom() + ui.Gap
	}
	return r
}

// Reserve takes r for something that floats, if nothing has that place already.
func (d *Display) Reserve(r ui.Rect) bool {
	if !d.Clear(r.Inset(-3, -2)) {
		return false
	}
	d.Taken = append(d.Taken, r)
	return true
}

// Place converts a place in the pond to one on the screen.
func (d *Display) Place(p pond.Vec) ui.Point { return d.Fit.ToScreen(p).Scale(1 / d.UI.Scale()) }

// Zoom returns how much a big screen enlarges names and scores.
func Zoom(d *Display) float64 {
	if d.View.Me.Screen {
		return max(1, min(d.UI.Safe().W/720, d.UI.Safe().H/400, 1.2))
	}
	return 1
}

// A Moment is what there is to show in one frame.
type Moment struct {
	View         *view.View
	Frame        *view.Frame
	Link         share.Link
	Steered      bool  // the player moved the pointer, a key or a stick
	NeedsTap     bool  // the browser lets no sound start until the player taps or clicks
	Lighter      bool  // the lighter picture is being drawn
	SoundTrouble error // why nothing can be heard
}
