package screen_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
)

// azerty has the caps of a French keyboard that differ from an American one's.
var azerty = map[ui.Place]string{"W": "z", "A": "q", "M": ",", "Semicolon": "m"}

func (s seat) pressAt(place ui.Place, key ui.Key) {
	s.Step(ui.Input{Keys: []ui.Stroke{{Key: key, Place: place}}})
	s.Step(ui.Input{})
}

func TestKeysGoByTheirPlaceAndShowThePlayersOwnCaps(t *testing.T) {
	s := inRoom(t, 2)
	s.KeyCap = func(place ui.Place) string { return azerty[place] }
	if s.pressAt("Semicolon", 'm'); s.Settings.Muted {
		t.Error("a key muted by its cap")
	}
	if s.pressAt("M", ','); !s.Settings.Muted {
		t.Error("the key at the place of M did not mute")
	}
	s.Strike(ui.Escape)
	s.Choose("page", "Controls")
	s.shows("Z Q S D", ", Mute")
}

func TestAKeyIsReboundAndSwapsWithTheOneInItsWay(t *testing.T) {
	s := inRoom(t, 2)
	s.Strike(ui.Escape)
	s.Choose("page", "Controls")
	s.Press("key Space")
	s.pressAt("G", 'g')
	s.Press("key P")
	s.Strike(ui.Escape) // which only gives up
	s.shows("Settings")
	s.Strike(ui.Escape)
	s.asked()

	s.pressAt("G", 'g')
	s.pressAt("Space", ui.Space)
	s.asked(intent.Dash{}, intent.Start{})
	if want := (map[string]string{"Space": "G", "G": "Space"}); !maps.Equal(s.Settings.Keys, want) {
		t.Errorf("it saves %v", s.Settings.Keys)
	}
}

func TestNoTwoShortcutsEverShareAKey(t *testing.T) {
	shortcuts, places := []ui.Key{'w', 'g', '1', ui.Space}, []ui.Place{"W", "G", "Digit1", "Space", "ShiftLeft", "Q"}
	random, keymap := rand.New(rand.NewPCG(1, 2)), ui.Keymap(nil)
	for range 500 {
		moved, to := shortcuts[random.IntN(len(shortcuts))], places[random.IntN(len(places))]
		keymap = keymap.With(moved, to)
		if keymap.Place(moved) != to || !slices.Equal(slices.Sorted(maps.Keys(keymap)), slices.Sorted(maps.Values(keymap))) {
			t.Fatalf("moving %q to %s gives %v", moved, to, keymap)
		}
	}
}
