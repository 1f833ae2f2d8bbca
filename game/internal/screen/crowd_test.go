package screen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

func TestNamesInACrowdNeitherPileUpNorFlicker(t *testing.T) {
	room := screentest.NewRoom(32)
	for i := range room.Shows.Players {
		room.Shows.Players[i].Name = fmt.Sprintf("Koi number %d", i)
	}
	s := screentest.NewSeat(room, 1280, 720)
	s.Strike('l') // in place of the roster, which has names too
	s.Wait(time.Second)
	seen, appeared := map[string]time.Duration{}, map[string]time.Duration{}
	for range 200 {
		s.Step(ui.Input{})
		checkText(t, s.UI)
		now, shown := s.UI.Now(), 0
		for _, m := range s.UI.Marks() {
			if !strings.HasPrefix(m.Text, "Koi number") || m.Colour.A < 0.5 {
				continue
			}
			for _, f := range s.Frame.Fish {
				if head := s.Screen.Fit().ToScreen(f.Place); f.Name != m.Text && m.Box.Contains(head) {
					t.Errorf("%q lies on %q", m.Text, f.Name)
				}
			}
			if shown++; now-seen[m.Text] > s.UI.Elapsed() {
				if now-appeared[m.Text] < time.Second/3 && m.Text != "Koi number 0" {
					t.Errorf("%q came back after %v", m.Text, now-appeared[m.Text])
				}
				appeared[m.Text] = now
			}
			seen[m.Text] = now
		}
		if shown < 6 {
			t.Fatalf("only %d names are shown", shown)
		}
	}
	if len(seen) < 28 {
		t.Errorf("in ten seconds, only %d of 32 names were ever shown", len(seen))
	}
}

func TestInAHuddleOfSixteenNearlyEveryFishIsLabelled(t *testing.T) {
	room := screentest.NewRoom(16)
	labels := map[string]int{}
	for i := range room.Shows.Players {
		letter := string(rune('A' + i))
		room.Shows.Players[i].Name, labels[letter+"da Koi"], labels[letter+"K"] = letter+"da Koi", i, i
	}
	room.Huddled = true
	s := screentest.NewSeat(room, 1280, 720)
	s.Settings.Taught = true
	s.Strike('l') // in place of the roster, which has names too
	s.Wait(time.Second)
	const frames = 140 // one lap
	total := 0
	for range frames {
		s.Step(ui.Input{})
		checkText(t, s.UI)
		labelled := map[int]bool{}
		for _, m := range s.UI.Marks() {
			if i, ok := labels[m.Text]; ok && i > 0 && m.Colour.A >= 0.5 {
				labelled[i] = true
			}
		}
		total += len(labelled)
	}
	if mean := float64(total) / frames; mean < 14.5 {
		t.Errorf("on average %.1f of the 15 others are labelled", mean)
	}
}

func TestInAHuddleLikeNamesStayApartAndEveryNamePointsToItsFish(t *testing.T) {
	room := screentest.NewRoom(16)
	for i := range room.Shows.Players {
		room.Shows.Players[i].Name = fmt.Sprintf("Mar%cella", 'a'+i)
	}
	room.Huddled = true
	s := screentest.NewSeat(room, 1280, 720)
	s.Settings.Taught = true
	s.Strike('l') // in place of the roster, which has names too
	s.Wait(time.Second)
	short := 0
	for range 60 {
		s.Step(ui.Input{})
		marks := s.UI.Marks()
		for _, m := range marks {
			tip := func(k ui.Mark) bool { return k.Box.W == 11 && k.Box.Overlaps(m.Box.Inset(-8, -5)) }
			switch {
			case !strings.HasPrefix(m.Text, "Ma") || m.Text == "Maraella" || m.Colour.A < 0.5:
			case len(m.Text) < 4:
				t.Fatalf("%q could be anybody", m.Text)
			case len(m.Text) == 4:
				short++
			case !slices.ContainsFunc(marks, tip):
				t.Fatalf("%q points nowhere", m.Text)
			}
		}
	}
	if short == 0 {
		t.Error("no name was shortened")
	}
}

func TestThePodiumHasEveryMemberAndThePlayersOwnRow(t *testing.T) {
	s := inRoom(t, 6)
	s.PearlMatch(time.Minute, 2, 1)
	s.Finish(1, 500)
	s.Wait(time.Second)
	portraits := 0
	s.Portrait = func(pond.Look) ui.Picture { portraits++; return nil }
	if s.Step(ui.Input{}); portraits != 6 {
		t.Errorf("two teams of three have %d koi", portraits)
	}

	s = onPhone(t, 16)
	s.Shows.Self, s.Shows.Players[14].Name = screentest.ID(14), "Myself"
	s.Finish(1, 500)
	s.shows("15 195 Myself")
}

func TestNothingFlashesOnABeatOfMoreThanThreeASecond(t *testing.T) {
	for bpm, want := range map[time.Duration]bool{120: true, 180: true, 181: false, 240: false} {
		if got := (view.Beat{Shown: true, Next: time.Minute / bpm}).Flashes(); got != want {
			t.Errorf("at %d beats a minute it flashes: %v", bpm, got)
		}
	}
}

func TestThePlayersTagStaysInThePondWhileTheirFishIsBeyondItsEdge(t *testing.T) {
	for _, y := range []float64{-60, pond.Height + 60} {
		s := onPhone(t, 1)
		s.Shows.Players[0].Name, s.OwnPlace = "Gus", &pond.Vec{X: 800, Y: y}
		s.Feast(time.Minute)
		s.Wait(time.Second)
		inPond := func(m ui.Mark) bool {
			at := s.Screen.Fit().ToPond(m.Box.Centre().Scale(s.UI.Scale()))
			return m.Text == "Gus" && m.Colour.A > 0.9 && at.Y > 0 && at.Y < pond.Height
		}
		if !slices.ContainsFunc(s.UI.Marks(), inPond) {
			t.Errorf("nothing shows where a fish at a depth of %v is", y)
		}
	}
}
