package sound

import (
	"context"
	"errors"

	"shoal/sound/song"
)

// A Mixer feeds the sound device. Its methods are safe to call from any
// goroutine, and a nil Mixer is a silent one.
type Mixer struct{}

// Open returns a mixer at once, and opens the device in the background.
func Open() *Mixer { return &Mixer{} }

// Close stops the sound.
func (m *Mixer) Close() {}

// Trouble is nil while sound plays or is starting, and otherwise tells the player why it does not.
func (m *Mixer) Trouble() error { return nil }

// Follow tells the mixer what the room time is.
func (m *Mixer) Follow(Timeline) {}

// Play tells the mixer what the room is listening to.
func (m *Mixer) Play(Programme) {}

// Cue sounds an effect at once.
func (m *Mixer) Cue(Cue) {}

// SetLevels applies the player's settings.
func (m *Mixer) SetLevels(Levels) {}

// Check tries the sound device and describes it.
func Check(context.Context) (string, error) { return "", errors.ErrUnsupported }

// A Builtin is a song that the game carries as a score.
type Builtin struct {
	Name, Title string
	Chart       song.Chart
}

// Builtins lists the built-in songs without synthesising them.
func Builtins() []Builtin {
	chart := song.Calm(150e9)
	return []Builtin{{"lantern", "Paper Lanterns", chart}, {"current", "Quick Current", chart}, {"moonpool", "Moonpool", chart}}
}

// Render synthesises the song.
func (b Builtin) Render(context.Context) (*song.Song, error) {
	return &song.Song{Title: b.Title, Chart: b.Chart, Samples: make([]int16, 2*song.Rate*int(b.Chart.Length.Seconds()))}, nil
}
