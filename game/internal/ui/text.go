package ui

import (
	"cmp"
	"sort"
	"strings"

	"shoal/game/internal/typeset"
)

// Width returns how wide a line of text is.
func (t *typeface) Width(text string, s Style) float64 { return t.set(text).width * s.Size }

// Shrunk returns the style, made as much smaller as it allows and the text needs.
func (t *typeface) Shrunk(text string, s Style, width float64) Style {
	for s.Least > 0 && s.Size > s.Least && t.Width(text, s) > width+0.01 {
		s.Size--
	}
	return s
}

// fitting returns how many bytes of text fit in a width.
func (t *typeface) fitting(text string, width float64, s Style) int {
	set := t.set(text)
	if set.shaped != nil { // a letter's width depends on what follows it, so each beginning is measured as it would be drawn
		stops := set.shaped.Stops
		if n := sort.Search(len(stops), func(i int) bool { return t.Width(text[:stops[i]], s) > width+0.01 }); n > 0 {
			return stops[n-1]
		}
		return 0
	}
	for _, l := range set.letters {
		if l.right*s.Size > width+0.01 {
			return l.index
		}
	}
	return len(text)
}

// Wrap breaks text into lines no wider than width: where Unicode allows a break,
// and inside a word only if the word is wider than a line.
func (t *typeface) Wrap(text string, width float64, s Style) []string {
	var lines []string
	for text != "" {
		n := t.fitting(text, width, s)
		if n < len(text) {
			if n = cmp.Or(t.lastBreak(text, n), n); n == 0 {
				n = typeset.Stops(text)[0]
			}
		}
		lines, text = append(lines, strings.TrimRight(text[:n], " ")), strings.TrimLeft(text[n:], " ")
	}
	return lines
}

// lastBreak returns the last place to end a line of at most n bytes, spaces aside. It is zero if there is none.
func (t *typeface) lastBreak(text string, n int) (last int) {
	set := t.set(text)
	if set.breaks == nil {
		set.breaks = typeset.Breaks(text)
	}
	for _, end := range set.breaks {
		if len(strings.TrimRight(text[:end], " ")) <= n {
			last = end
		}
	}
	return last
}

// Widest returns the width of the widest line.
func (t *typeface) Widest(lines []string, s Style) (width float64) {
	for _, line := range lines {
		width = max(width, t.Width(line, s))
	}
	return width
}
