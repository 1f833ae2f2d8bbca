package sound

import (
	"context"
	"fmt"

	"shoal/sound/internal/synth"
	"shoal/sound/song"
)

// A Builtin is a song that the game carries as a score.
type Builtin struct {
	Name  string // a stable id, in lower case
	Title string
	Chart song.Chart
}

// Builtins lists the built-in songs. It synthesises nothing.
func Builtins() []Builtin {
	var all []Builtin
	for _, score := range synth.Songs() {
		all = append(all, Builtin{Name: score.Name, Title: score.Title, Chart: score.Chart()})
	}
	return all
}

// Render synthesises the song, which takes a second or two. Every machine
// plays the same notes at the same samples.
func (b Builtin) Render(ctx context.Context) (*song.Song, error) {
	for _, score := range synth.Songs() {
		if score.Name != b.Name {
			continue
		}
		samples, err := score.Render(ctx)
		if err != nil {
			return nil, err
		}
		return &song.Song{Title: score.Title, Samples: samples, Chart: score.Chart()}, nil
	}
	return nil, fmt.Errorf("this version of Shoal has no built-in song called %q; update it", b.Name)
}
