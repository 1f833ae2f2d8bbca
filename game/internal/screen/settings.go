package screen

import (
	"cmp"
	"slices"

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
	settingRow = 62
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
		s.drawSoundPage(r)
	case picturePage:
		s.drawPicturePage(r)
	case controlsPage:
		s.drawControls(r)
	}
}

// setting cuts a row off the top of r, labels and explains it, and returns the place for its control.
func (s *Screen) setting(r *ui.Rect, label, explanation string) ui.Rect {
	row := r.CutTop(settingRow)
	s.ui.Rule(ui.Rect{X: row.X, Y: row.Y, W: row.W})
	words := row.CutLeft(320).Inset(0, 10)
	s.ui.Text(words.CutBottom(19), explanation, ui.Small)
	s.ui.Text(words, label, ui.Body)
	return row.Middle(row.W, ui.Row-2)
}

// toggleSetting is setting with a switch.
func (s *Screen) toggleSetting(r *ui.Rect, on *bool, label, explanation string) {
	row := s.setting(r, label, explanation)
	if s.ui.Toggle(label, row.CutRight(38), *on) {
		*on = !*on
	}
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

	c.Wash(tank, ui.Corner, ui.Shallows.Fade(0.55), ui.Deep.Fade(0.6))
	tank = tank.Inset(22, 14)
	shuffle := tank.CutBottom(ui.Row)
	if c.Button(shuffle.Middle(170, ui.Row), ui.Button{Label: "New markings", Icon: ui.Return}) {
		look.Seed++
	}
	s.drawFizz(tank)
	c.Picture(tank, s.portrait(look))
	if look != before {
		look.Chosen = true
		s.settings.Look = look
	}
}

func (s *Screen) drawSoundPage(r ui.Rect) {
	c, set := s.ui, s.settings
	figure := func(row *ui.Rect, text string) { c.Text(row.CutRight(76), text, ui.Body.In(ui.Mist).Righted()) }
	level := func(value *float64, label, explanation string) {
		row := s.setting(&r, label, explanation)
		figure(&row, percent(*value))
		*value = c.Slider(label, row, *value, ui.Range{Most: 1, Step: 0.05})
	}
	level(&set.Music, "Music", "The songs, and the quiet loop between them")
	level(&set.Effects, "Effects", "Gulps, dashes and stings")
	s.toggleSetting(&r, &set.Muted, "Mute everything", "Only on this machine")
	row := s.setting(&r, "Speaker latency", "How late your speaker is; Bluetooth most of all")
	figure(&row, nudgeText(set.Nudge))
	s.drawNudge(row)
	row = s.setting(&r, "Find it by ear", "Every machine in the room clicks in step")
	if c.ButtonRight(&row, ui.Button{Label: "Calibrate", Icon: ui.Calibrate}) {
		s.open(calibrationSheet)
	}
	if s.SoundTrouble != nil {
		trouble := capital(s.SoundTrouble.Error())
		c.Text(r, trouble, c.Shrunk(trouble, ui.Small.In(ui.Coral), r.W, 11))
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
	about := "Automatic turns light if frames run long"
	if s.Lighter && set.Quality == profile.Auto {
		about = "Light for now, because frames ran long"
	}
	row := s.setting(&r, "Picture quality", about)
	set.Quality = choose(c, "quality", row, set.Quality, qualities, "Automatic", "Full", "Light")
	row = s.setting(&r, "Interface scale", "As large as the window has room for")
	set.InterfaceScale = choose(c, "scale", row, set.InterfaceScale, scales, "80%", "100%", "125%", "150%", "200%")
	row = s.setting(&r, "Frames a second", "Fewer spare the battery")
	set.FrameCap = choose(c, "frame cap", row, set.FrameCap, frameCaps, "30", "60", "120", "Display's")
	s.toggleSetting(&r, &set.Fullscreen, "Full screen", "Or press F11")
	s.toggleSetting(&r, &set.ReducedMotion, "Reduced motion", "Still scenery, and nothing slides or pulses")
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
