package screen

import (
	"cmp"
	"slices"
	"strconv"

	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
)

// A settingsForm is the page that is open, and the name being typed.
type settingsForm struct {
	page page
	name ui.Editor
}

type page int

const (
	koiPage page = iota
	soundPage
	picturePage
	controlsPage
)

const (
	nameField  = "name"
	settingRow = 50
)

func (s *Screen) openSettings(p page) {
	s.open(settingsSheet)
	s.options.page = p
	s.options.name.Set(s.name)
}

func (s *Screen) drawSettings(r ui.Rect) {
	tabs := s.sheetHeading(&r, "Settings")
	tabs.CutRight(16)
	s.options.page = page(s.ui.Choice("page", tabs.CutRight(460), int(s.options.page), "Your koi", "Sound", "Picture", "Controls"))
	r.CutTop(10)
	switch s.options.page {
	case koiPage:
		s.drawKoiPage(r)
	case soundPage:
		s.drawSoundPage(r.Inset(40, 0))
	case picturePage:
		s.drawPicturePage(r.Inset(40, 0))
	case controlsPage:
		s.drawControls(r)
	}
}

// setting cuts a row off the top of r, labels it, and returns the place for its control.
func (s *Screen) setting(r *ui.Rect, label string) ui.Rect {
	row := r.CutTop(settingRow)
	s.ui.Text(row.CutLeft(200), label, ui.Body)
	return row.Middle(row.W, ui.Row-2)
}

func (s *Screen) drawKoiPage(r ui.Rect) {
	c := s.ui
	look := s.settings.Look
	if p := s.player(s.View.Self); !look.Chosen && p.ID == s.View.Self {
		look = p.Look // The room may have dealt it another colour.
	}
	before := look
	tank := r.CutLeft(240)
	r.CutLeft(sheetRim)
	label := func(text string, height float64) ui.Rect {
		c.Text(r.CutTop(22), text, ui.Small)
		control := r.CutTop(height)
		r.CutTop(13)
		return control
	}

	typed := s.options.name.String()
	if c.Field(label("Name", 40), &s.options.name, ui.Field{ID: nameField, Placeholder: s.name, Size: 17}) {
		c.Focus("")
	}
	if edited := s.options.name.String(); edited != typed {
		s.name = cmp.Or(wire.Clean(edited, wire.MaxName), s.dressed.Name)
		s.settings.Name = s.name
	}
	var patterns []string
	for p := range pond.Pattern(pond.Patterns) {
		patterns = append(patterns, paint.PatternName(p))
	}
	look.Pattern = pond.Pattern(c.Grid("pattern", label("Pattern", 70), int(look.Pattern), 4, patterns...))
	var colours []ui.Colour
	for k := range pond.Colour(pond.Colours) {
		colours = append(colours, ui.Opaque(paint.Colour(k)))
	}
	look.Main = pond.Colour(c.Swatches("colour", label("Colour", 30), int(look.Main), colours))
	look.Accent = pond.Colour(c.Swatches("accent", label("Second colour", 30), int(look.Accent), colours))

	c.Fill(tank, ui.Corner, ui.Deep.Fade(0.55))
	c.Glow(tank.Middle(150, 170).Shift(0, -24), 75, 44, ui.Colour{R: 0.1, G: 0.5, B: 0.6, A: 0.55})
	tank = tank.Inset(12, 14)
	shuffle := tank.CutBottom(ui.Row)
	if c.Button(shuffle.Middle(170, ui.Row), ui.Button{Label: "New markings", Icon: ui.Return}) {
		look.Seed++
	}
	c.Picture(tank, s.portrait(look))
	if look != before {
		look.Chosen = true
		s.settings.Look = look
	}
}

func (s *Screen) drawSoundPage(r ui.Rect) {
	c, set := s.ui, s.settings
	level := func(label string, value float64) float64 {
		row := s.setting(&r, label)
		c.Text(row.CutRight(76), percent(value), ui.Body.In(ui.Mist).Righted())
		return c.Slider(label, row, value, ui.Range{Most: 1, Step: 0.05})
	}
	set.Music, set.Effects = level("Music", set.Music), level("Effects", set.Effects)
	row := s.setting(&r, "Speaker latency")
	c.Text(row.CutRight(76), nudgeText(set.Nudge), ui.Body.In(ui.Mist).Righted())
	s.drawNudge(row)
	if row = s.setting(&r, ""); c.ButtonLeft(&row, ui.Button{Label: "Calibrate by ear", Icon: ui.Calibrate}) {
		s.open(calibrationSheet)
	}
	if c.Switch(r.CutTop(settingRow).Inset(0, 6), "Mute everything", set.Muted, true) {
		set.Muted = !set.Muted
	}
	if s.SoundTrouble != nil {
		lines := c.Wrap(capital(s.SoundTrouble.Error()), r.W, ui.Body)
		c.Lines(r.Shift(0, ui.Gap), lines[:min(len(lines), 2)], ui.Body.In(ui.Coral))
	}
}

var (
	qualities = []profile.Quality{profile.Auto, profile.Full, profile.Light}
	frameCaps = []int{30, 60, 120, 0}
	scales    = []float64{0.8, 1, 1.25, 1.5, 2}
)

// choose offers values by name, and returns the one chosen. A value from a
// settings file that is none of them stands until another is picked.
func choose[T comparable](c *ui.Context, id string, r ui.Rect, value T, values []T, names ...string) T {
	if i := c.Choice(id, r, slices.Index(values, value), names...); i >= 0 {
		return values[i]
	}
	return value
}

func (s *Screen) drawPicturePage(r ui.Rect) {
	c, set := s.ui, s.settings
	set.Quality = choose(c, "quality", s.setting(&r, "Picture quality"), set.Quality, qualities, "Automatic", "Full", "Light")
	var names []string
	for _, scale := range scales {
		names = append(names, percent(scale))
	}
	set.InterfaceScale = choose(c, "scale", s.setting(&r, "Interface scale"), set.InterfaceScale, scales, names...)
	names = nil
	for _, limit := range frameCaps[:len(frameCaps)-1] {
		names = append(names, strconv.Itoa(limit))
	}
	set.FrameCap = choose(c, "frame cap", s.setting(&r, "Frames a second"), set.FrameCap, frameCaps, append(names, "Display's")...)
	if c.Switch(r.CutTop(settingRow).Inset(0, 6), "Full screen", set.Fullscreen, true) {
		set.Fullscreen = !set.Fullscreen
	}
	if c.Switch(r.CutTop(settingRow).Inset(0, 6), "Reduced motion", set.ReducedMotion, true) {
		set.ReducedMotion = !set.ReducedMotion
	}
	if s.Lighter && set.Quality == profile.Auto {
		c.Text(r.CutTop(ui.Row), "Frames were running long, so the picture is the lighter one for now.", ui.Small)
	}
}

var controls = [2][]struct{ what, keys string }{{
	{"Steer", "pointer WASD arrows stick"},
	{"Dash", "click Space pad\u00a0A"},
	{"Chat", "Enter T"},
	{"Emotes", "1 2 3 4 5 6"},
	{"Go to the buttons", "Tab pad\u00a0Y"},
	{"Press one", "Enter Space pad\u00a0A"},
	{"Back, or settings", "Esc pad\u00a0B"},
}, {
	{"Start a feast", "G"},
	{"Invite friends", "I"},
	{"Join", "J"},
	{"Players", "P"},
	{"Songs", "L"},
	{"Mute", "M"},
	{"Network; full screen", "F3 F11"},
}}

func (s *Screen) drawControls(r ui.Rect) {
	c := s.ui
	left := r.CutLeft(390)
	r.CutLeft(2 * sheetRim)
	for i, column := range [...]ui.Rect{left, r} {
		for n, control := range controls[i] {
			row := column.CutTop(44)
			if n > 0 {
				c.Rule(row.Middle(row.W, 1).Shift(0, -row.H/2))
			}
			c.Keycaps(row.CutRight(c.KeycapsWidth(control.keys)), control.keys)
			c.Text(row, control.what, ui.Body)
		}
	}
}
