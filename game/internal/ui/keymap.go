package ui

import (
	"cmp"
	"maps"
	"strings"

	"shoal/internal/lang"
)

// A Place is where a key is on the keyboard, whatever its cap says. Its name is that of
// the key which an American keyboard has there, such as "W", "Digit1" or "Semicolon".
type Place = string

// A Keymap has the shortcuts that the player has moved, each from its default place to
// another. It only ever swaps places, so no two shortcuts share one. It is never changed in place.
type Keymap map[Place]Place

func defaultPlace(shortcut Key) Place {
	switch {
	case shortcut == Space:
		return "Space"
	case shortcut >= '0' && shortcut <= '9':
		return "Digit" + string(shortcut)
	}
	return strings.ToUpper(string(shortcut))
}

// Place returns where a shortcut is. A shortcut is named by its default key: a letter, a digit or Space.
func (m Keymap) Place(shortcut Key) Place {
	return cmp.Or(m[defaultPlace(shortcut)], defaultPlace(shortcut))
}

// With returns the keymap with a shortcut moved. Whatever was at that place takes the shortcut's old one.
func (m Keymap) With(shortcut Key, place Place) Keymap {
	next, displaced := Keymap{}, place
	for from, to := range m {
		if next[from] = to; to == place {
			displaced = from
		}
	}
	next[displaced], next[defaultPlace(shortcut)] = m.Place(shortcut), place
	maps.DeleteFunc(next, func(from, to Place) bool { return from == to })
	return next
}

// KeyLabel returns what is written on a shortcut's key, on the player's own keyboard.
func (c *Context) KeyLabel(shortcut Key) string {
	place := c.Keymap.Place(shortcut)
	if digit, ok := strings.CutPrefix(place, "Digit"); ok { // A French keyboard's caps have the digits too.
		return digit
	}
	if place == "Space" {
		return lang.T("Space")
	}
	if c.in.KeyCap != nil {
		return cmp.Or(strings.ToUpper(c.in.KeyCap(place)), place)
	}
	return place
}

// TakePlace returns the place of a key that was pressed, if a shortcut may be moved there.
func (f *frame) TakePlace() (Place, bool) {
	s, ok := f.take(func(s Stroke) bool { return s.Place != "" && !s.Command })
	return s.Place, ok
}

// Shortcut reports whether a shortcut's key was pressed, unless a field has the focus.
func (c *controls) Shortcut(shortcut Key) bool {
	if c.typing() {
		return false
	}
	place := c.frame.Keymap.Place(shortcut)
	_, ok := c.frame.take(func(s Stroke) bool { return !s.Command && (s.Place == place || s.Place == "" && s.Key == shortcut) })
	return ok
}
