package ui

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"shoal/game/internal/typeset"
)

// An Editor is a line of text with a caret and a selection.
type Editor struct {
	Most int // characters; zero is enough for a room's code with a server's address

	text          []rune
	caret, anchor int // what lies between them is selected

	scroll           float64
	touched, clicked time.Duration
}

// String returns the text.
func (e *Editor) String() string { return string(e.text) }

// Set replaces the text, and puts the caret after it.
func (e *Editor) Set(text string) {
	e.SelectAll()
	e.insert(text)
}

// SelectAll selects the text, so that typing replaces it.
func (e *Editor) SelectAll() { e.anchor, e.caret = 0, len(e.text) }

func (e *Editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// insert replaces the selection with as much of text as fits, on one line.
func (e *Editor) insert(text string) {
	from, to := e.selection()
	var fresh []rune
	for _, char := range text {
		if len(e.text)-(to-from)+len(fresh) >= cmp.Or(e.Most, 300) {
			break
		}
		if typeset.Writable(char) {
			fresh = append(fresh, char)
		} else if unicode.IsSpace(char) {
			fresh = append(fresh, ' ')
		}
	}
	e.text = slices.Replace(e.text, from, to, fresh...)
	e.move(from+len(fresh), false)
}

func (e *Editor) move(to int, selecting bool) {
	if e.caret = to; !selecting {
		e.anchor = to
	}
}

// step returns the place one character or one word from the caret, forward (1) or back (-1).
func (e *Editor) step(direction int, word bool) int {
	at := e.caret
	skip := func(test func(rune) bool) {
		for i := at + min(direction, 0); i >= 0 && i < len(e.text) && test(e.text[i]); i += direction {
			at += direction
		}
	}
	if word {
		inWord := func(char rune) bool { return unicode.In(char, unicode.L, unicode.N, unicode.M) }
		skip(func(char rune) bool { return !inWord(char) })
		skip(inWord)
		return at
	}
	text, here := e.String(), len(string(e.text[:at]))
	stops := append([]int{0}, typeset.Stops(text)...)
	i, atStop := slices.BinarySearch(stops, here)
	if direction < 0 || atStop {
		i = max(0, min(i+direction, len(stops)-1))
	}
	return utf8.RuneCountInString(text[:stops[i]])
}

// strike does what a key asks, and reports whether it meant anything to an editor.
func (e *Editor) strike(s Stroke, clipboard Clipboard) bool {
	from, to := e.selection()
	direction, end := 1, to
	back := Left
	if typeset.RightToLeft(e.String()) {
		back = Right
	}
	if s.Key == back || s.Key == Backspace {
		direction, end = -1, from
	}
	switch s.Key {
	case Left, Right:
		if from == to || s.Shift {
			end = e.step(direction, s.Word)
		}
		e.move(end, s.Shift)
	case Home:
		e.move(0, s.Shift)
	case End:
		e.move(len(e.text), s.Shift)
	case Backspace, Delete:
		if from == to {
			e.move(e.step(direction, s.Word), true)
		}
		e.insert("")
	default:
		return s.Command && e.command(s.Key, clipboard)
	}
	return true
}

func (e *Editor) command(key Key, clipboard Clipboard) bool {
	switch from, to := e.selection(); key {
	case 'a':
		e.SelectAll()
	case 'c', 'x':
		if from < to && clipboard.Write(string(e.text[from:to])) == nil && key == 'x' {
			e.insert("")
		}
	case 'v':
		e.Paste(clipboard)
	default:
		return false
	}
	return true
}

// Paste replaces the selection with the clipboard's text, and reports whether there was any.
func (e *Editor) Paste(clipboard Clipboard) bool {
	text, err := clipboard.Read()
	if text = strings.TrimSpace(text); err != nil || text == "" {
		return false
	}
	e.insert(text)
	return true
}
