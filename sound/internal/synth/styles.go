package synth

import (
	"sync"

	"shoal/sound/internal/compose"
)

// A style is a kind of music that Compose can write: its tempo, harmony, rhythms and band.
type style struct {
	compose.Style

	name              string
	slowest, fastest  int     // beats a minute
	swing, hall, trim float64 // as in a Score

	// The first two leads share the verse and the chorus. The third has the intro and the break.
	leads [3]*player

	bass               *player
	calmBass, busyBass []string // patterns, as compose.Passage.Bass reads them

	layers []layer // the first plays chords, and ends the song
	fill   part    // one bar, before a chorus
}

// A layer is a player in the backing, who takes one of the lines for a whole song.
type layer struct {
	player *player
	roles  role // of the sections in which it plays
	lines  []string
}

func plays(p *player, roles role, lines ...string) layer { return layer{p, roles, lines} }

// styles are chosen by a seed's remainder, so a change to this list changes every seed's song.
var styles = sync.OnceValue(func() []style {
	return []style{house(), waltz(), reggae(), chiptune(), bossaNova(), festival(), swing(), lofi()}
})

// Styles returns the styles' names, in the order that seeds take them.
func Styles() (names []string) {
	for _, s := range styles() {
		names = append(names, s.name)
	}
	return names
}

// Rhythms for tunes in eighths, which several styles share.
var (
	evenOpenings = []string{
		"x - x x x - x -", "x - - x x - x -", "x x x - x - x x", ". x x x x - x -", "x - x - x x x x", "x - - x x x x -", "x x - x x - x x",
	}
	syncopatedOpenings = []string{
		"x - - x - - x -", "x - . x - x x -", ". x - x x - x x", "x x - x - x x -", "x - x x - x - x", ". . x x - x x -", "x - - x - x x x",
	}
	evenClosings       = []string{"x - x - x - - .", "x - - - x - . .", "x x x - - - . .", "x - - x x - - .", "x - x x x - . ."}
	syncopatedClosings = []string{"x - - x - - . .", "x x - x - - . .", ". x - x - - - .", "x - x x - - . .", "x - - x - x - ."}
)
