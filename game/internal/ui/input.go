package ui

import "time"

// Input is what the player did during one frame.
type Input struct {
	Elapsed time.Duration // since the frame before

	Pointer           Point // in pixels; Begin converts it
	Pressed, Released bool  // the main button
	Wheel             float64

	// Touchscreen says that the player last used a finger. Fingers then stand in for the pointer.
	Touchscreen bool
	Fingers     []Finger
	Insets      Insets
	Density     float64 // the display's pixels to a point; zero is one

	Keys      []Stroke           // in order, repeats included
	KeyCap    func(Place) string // what a key types, or "" if that is not known; may be nil
	Typed     string
	Composing string   // what an input method has yet to commit
	Outside   *Outside // nil unless a browser does the editing
}

// Insets are the pixels at each edge that a notch, a system's bar or its keyboard may cover.
type Insets struct{ Top, Right, Bottom, Left float64 }

// A Stroke is a key going down, or repeating.
type Stroke struct {
	Key     Key   // by its cap; zero if it has no meaning to a widget
	Place   Place // empty for a gamepad's button, and for a key that cannot be a shortcut
	Shift   bool
	Command bool // Control, or Command on a Mac
	Word    bool // the modifier that moves a caret by words
}

// A Key is a digit, a lower-case letter, or one of those below.
type Key rune

// The keys that type nothing.
const (
	Enter Key = -1 - iota
	Space
	Escape
	Tab
	Left
	Right
	Up
	Down
	Home
	End
	Backspace
	Delete
	F3
	F11
)

// A Clipboard is the desktop's.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

// A Cursor is a shape for the pointer.
type Cursor uint8

// The cursors.
const (
	Arrow Cursor = iota
	Hand
	Beam
)
