package screen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

func TestNothingIsClippedOrOverlaps(t *testing.T) {
	for _, window := range []struct {
		width, height int
		scale         float64
		fish          []int
	}{
		{800, 450, 1, []int{1, 32}},
		{960, 540, 1, []int{4}},
		{1280, 720, 1, []int{4}},
		{2560, 1440, 2, []int{4, 32}}, // which leaves the least room that there ever is
		{720, 1280, 1, []int{4}},
	} {
		for _, fish := range window.fish {
			for _, scene := range screentest.Scenes {
				t.Run(fmt.Sprintf("%s at %dx%d with %d", scene.Name, window.width, window.height, fish), func(t *testing.T) {
					t.Parallel()
					s := screentest.NewSeat(screentest.NewRoom(fish), window.width, window.height)
					s.Settings.InterfaceScale = window.scale
					scene.Play(s)
					s.Wait(time.Second)
					checkText(t, s.UI)
					checkControls(t, s.UI)
					checkPanel(t, s.UI)
				})
			}
		}
	}
}

// phones are the smallest that there are, with the largest notches and bars.
var phones = []struct {
	width, height int
	insets        ui.Insets
	scale         float64
}{
	{360, 640, ui.Insets{Top: 47, Bottom: 34}, 1},
	{640, 360, ui.Insets{Left: 44, Right: 44, Bottom: 21}, 1},
	{360, 640, ui.Insets{Top: 47, Bottom: 34}, 2},
}

func TestEveryScreenWorksOnAPhone(t *testing.T) {
	for _, phone := range phones {
		for _, fish := range []int{4, 16} {
			for _, scene := range screentest.Scenes {
				t.Run(fmt.Sprintf("%s at %dx%d by %v with %d", scene.Name, phone.width, phone.height, phone.scale, fish), func(t *testing.T) {
					t.Parallel()
					room := screentest.NewRoom(fish)
					room.Newcomer = fish == 4
					s := screentest.NewPhone(room, phone.width, phone.height, phone.insets)
					s.Settings.InterfaceScale = phone.scale
					scene.Play(s)
					s.Wait(time.Second)
					checkText(t, s.UI)
					checkControls(t, s.UI)
					checkNothingIsCutShort(t, scene.Name, s.UI)
					checkPanel(t, s.UI)
					for _, k := range s.UI.Controls() {
						// With the gap to the next, that is the 44 points of a fingertip.
						if side := min(k.Box.W, k.Box.H) * s.UI.Scale(); side < ui.Row-0.01 {
							t.Errorf("%q is %.0f pixels across, too small for a finger", k.ID, side)
						}
					}
				})
			}
		}
	}
}

// Each other language gets the windows with the least room. The language is the whole process's, so they take turns.
func TestEveryScreenFitsInEachLanguage(t *testing.T) {
	defer lang.Languages[0].Use()
	for _, l := range lang.Languages[1:] {
		l.Use()
		t.Run(l.Code, func(t *testing.T) {
			for _, scene := range screentest.Scenes {
				for i := range len(phones) + 1 {
					t.Run(fmt.Sprint(scene.Name, " ", i), func(t *testing.T) {
						t.Parallel()
						var s *screentest.Seat
						if room := screentest.NewRoom(4); i < len(phones) {
							room.Newcomer = true
							s = screentest.NewPhone(room, phones[i].width, phones[i].height, phones[i].insets)
							s.Settings.InterfaceScale = phones[i].scale
						} else {
							s = screentest.NewSeat(room, 800, 450)
							s.Settings.InterfaceScale = 2
						}
						scene.Play(s)
						s.Wait(time.Second / 2)
						checkText(t, s.UI)
						checkControls(t, s.UI)
						checkNothingIsCutShort(t, scene.Name, s.UI)
						checkPanel(t, s.UI)
					})
				}
			}
		})
	}
}

func within(r, outer ui.Rect) bool { return r.Within(outer.Inset(-0.5, -0.5)) == r && r.W <= outer.W }

func checkText(t *testing.T, c *ui.Context) {
	t.Helper()
	texts := slices.DeleteFunc(slices.Clone(c.Marks()), func(m ui.Mark) bool {
		return m.Text == "" || m.Colour.A < 0.5 || !m.Box.Overlaps(m.Clip)
	})
	if len(texts) < 3 {
		t.Errorf("only %d texts are shown", len(texts))
	}
	for i, a := range texts {
		if !within(a.Box.Intersect(a.Clip), c.Safe()) || a.Clip == c.Bounds() && !within(a.Box, c.Bounds()) {
			t.Errorf("%q runs off the window", a.Text)
		}
		for _, b := range texts[:i] {
			if a.Box.Intersect(a.Clip).Overlaps(b.Box.Intersect(b.Clip)) {
				t.Errorf("%q overlaps %q", a.Text, b.Text)
			}
		}
	}
}

// checkPanel checks that no text hangs out of the bottom of the sheet or drawer that is in front.
func checkPanel(t *testing.T, c *ui.Context) {
	t.Helper()
	var panel ui.Rect
	var after []ui.Mark
	for i, m := range c.Marks() {
		if m.Colour.Fade(0) == ui.Glass.Mix(ui.Shallows, 0.22).Fade(0) && m.Colour.A > 0.9 {
			panel, after = m.Box, c.Marks()[i:]
		}
	}
	for _, m := range after {
		seen := m.Box.Intersect(m.Clip)
		if m.Text != "" && !seen.Empty() && seen.X > panel.X && seen.Right() < panel.Right() && seen.Bottom() > panel.Bottom() && seen.Y < panel.Bottom()+ui.Row {
			t.Errorf("%q hangs out of its panel", m.Text)
		}
	}
}

func checkControls(t *testing.T, c *ui.Context) {
	t.Helper()
	controls := c.Controls()
	for i, a := range controls {
		if seen := a.Box.Intersect(a.Clip); a.Clip == c.Bounds() && !within(a.Box, c.Safe()) || a.Box.X < a.Clip.X-0.5 || a.Box.Right() > a.Clip.Right()+0.5 {
			t.Errorf("%q runs off the window", a.ID)
		} else if j := slices.IndexFunc(controls[:i], func(b ui.Control) bool {
			return a.ID == b.ID || seen.Inset(0.1, 0.1).Overlaps(b.Box.Intersect(b.Clip))
		}); j >= 0 {
			t.Errorf("%q overlaps %q, or shares its id", a.ID, controls[j].ID)
		}
	}
}

func TestNoneOfOurOwnWordsAreCutShort(t *testing.T) {
	for _, scene := range screentest.Scenes {
		s := screentest.NewSeat(screentest.NewRoom(4), 800, 450)
		s.Settings.InterfaceScale = 2
		scene.Play(s)
		s.Wait(time.Second)
		checkNothingIsCutShort(t, scene.Name, s.UI)
	}
}

// Only what players and songs are called may be too long for its place.
func checkNothingIsCutShort(t *testing.T, scene string, c *ui.Context) {
	t.Helper()
	if scene == "picker" { // It shows this machine's files.
		return
	}
	theirs := append([]string{screentest.Song.Title, "jellyfish had minded", "今夜の曲は最高ですね。", "marble-walnut"}, screentest.Names...)
	for _, m := range c.Marks() {
		holds := func(name string) bool { return strings.Contains(m.Uncut, name) }
		if m.Uncut != "" && !slices.ContainsFunc(theirs, holds) {
			t.Errorf("%s: %q is cut short", scene, m.Uncut)
		}
	}
}

func TestTabReachesEveryControl(t *testing.T) {
	for _, scene := range screentest.Scenes {
		if scene.Name == "picker" { // Its list may go on and on.
			continue
		}
		s := screentest.NewSeat(screentest.NewRoom(4), 1280, 720)
		scene.Play(s)
		s.Wait(time.Second)
		controls, reached := s.UI.Controls(), map[string]bool{}
		for range controls {
			s.Step(ui.Input{Keys: []ui.Stroke{{Key: ui.Tab}}})
			reached[s.UI.Focused()] = true
		}
		for _, k := range controls {
			if !reached[k.ID] {
				t.Errorf("%s: Tab never reaches %q", scene.Name, k.ID)
			}
		}
	}
}
