package screen

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// count returns "1 player" or "2 players".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// clock returns a length of time as minutes and seconds, rounded up.
func clock(d time.Duration) string {
	seconds := int((max(d, 0) + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// facts puts those that are not empty on one line.
func facts(all ...string) string {
	var known []string
	for _, fact := range all {
		if fact != "" {
			known = append(known, fact)
		}
	}
	return strings.Join(known, "  ·  ")
}

func colourOf(look pond.Look) ui.Colour { return ui.Opaque(paint.Colour(look.Main)) }

// inkOf is a player's colour, made pale enough for small text.
func inkOf(look pond.Look) ui.Colour { return colourOf(look).Mix(ui.Foam, 0.4) }

// fading is an opacity that rises at the start of something's life and falls at its end.
func fading(age, life time.Duration) float64 {
	const rise, fall = 180 * time.Millisecond, 450 * time.Millisecond
	return max(0, min(1, float64(age)/float64(rise), float64(life-age)/float64(fall)))
}

// settling falls from 1 to 0 over a time, quickly at first.
func settling(age, over time.Duration) float64 {
	left := 1 - max(0, min(float64(age)/float64(over), 1))
	return left * left * left
}

// player returns a line of the player list, or an empty one.
func (s *Screen) player(id link.ID) view.Player {
	for _, p := range s.View.Players {
		if p.ID == id {
			return p
		}
	}
	return view.Player{}
}

// people returns the players who are not wild koi.
func (s *Screen) people() []view.Player {
	players := s.View.Players
	for len(players) > 0 && players[len(players)-1].Wild {
		players = players[:len(players)-1]
	}
	return players
}

// fish returns a player's fish, or nil if it is not in the water.
func (s *Screen) fish(id link.ID) *view.Fish {
	for i := range s.Frame.Fish {
		if f := &s.Frame.Fish[i]; f.ID == id {
			return f
		}
	}
	return nil
}
