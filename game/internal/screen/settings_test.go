package screen_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
)

func TestAnEarnedPatternIsNamedAndLightsNothingOutsideTheGrid(t *testing.T) {
	s := inRoom(t, 1)
	s.Settings.Look.Pattern, s.Settings.Look.Chosen = pond.Kujaku, true
	s.Strike(ui.Escape)
	s.shows("Kujaku")
	grid, _ := s.Find("pattern")
	isHighlight := func(m ui.Mark) bool { return m.Box.W == (grid.W-6)/4 && m.Box.H == (grid.H-6)/2 }
	if slices.ContainsFunc(s.UI.Marks(), isHighlight) || s.Settings.Look.Pattern != pond.Kujaku {
		t.Errorf("a pattern is lit, or the koi's has become %v", s.Settings.Look.Pattern)
	}
	s.Choose("pattern", "Sanke")
	if s.Wait(time.Second); !slices.ContainsFunc(s.UI.Marks(), isHighlight) {
		t.Error("the chosen pattern is not lit")
	}
}

func TestTheLicencesHaveALineForEachCommandAndNoRules(t *testing.T) {
	s := inRoom(t, 1)
	s.Strike(ui.Escape)
	s.Choose("page", "More")
	s.Press("Licences")
	s.shows("go-mp4")
	s.hides("==")
	if !slices.ContainsFunc(s.UI.Marks(), func(m ui.Mark) bool { return strings.TrimSpace(m.Text) == "go run ." }) {
		t.Errorf("the last command has no line of its own: %s", s.Text())
	}
}

func TestTheWordThatTheSoundHasGoneGoesWhenItIsBack(t *testing.T) {
	s := inRoom(t, 1)
	s.Silence = errors.New("the sound device has gone")
	s.shows("has gone")
	s.Silence = nil
	s.shows("The sound is back")
	s.hides("has gone")
}
