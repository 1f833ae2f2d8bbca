package screen

import (
	"cmp"
	"slices"
	"strings"

	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
)

// A settingsSheet is the player's name, koi and preferences.
type settingsSheet struct {
	page    page
	lessons *lessons
	height  float64 // of the page, when it was last drawn
	site    ui.Editor
	field   ui.Editor
	name    string         // as typed so far, or the last one sent while the field is blank
	sent    intent.SetLook // what the room was last told
}

func newSettingsSheet(name string, look pond.Look, l *lessons) *settingsSheet {
	return &settingsSheet{
		lessons: l, field: ui.Editor{Most: wire.MaxName}, site: ui.Editor{Most: mostCode},
		name: name, sent: intent.SetLook{Name: name, Look: look},
	}
}

// rename takes what was typed as the player's name. A blank keeps the one that friends know.
func (s *settingsSheet) rename(d *display, typed string) {
	s.name = cmp.Or(wire.Clean(typed, wire.MaxName), s.sent.Name)
	d.settings.Name, d.settings.Named = s.name, true
}

// follow tells the room of a new name or koi. Friends see a name when it is finished, not letter by letter.
func (s *settingsSheet) follow(d *display) {
	if look := (intent.SetLook{Name: s.name, Look: d.settings.Look}); look != s.sent && d.ui.Focused() != nameField {
		s.sent = look
		d.do(look)
	}
}

type page int

const (
	koiPage page = iota
	soundPage
	picturePage
	controlsPage
	morePage
)

const (
	nameField  = "name"
	settingRow = 58
)

func (s *settingsSheet) open(d *display, p page) {
	d.open(s)
	s.page = p
	s.field.Set(s.name)
	s.site.Set(d.settings.Site)
}

func (s *settingsSheet) size(d *display) (w, h float64) {
	if d.compact() { // The tabs stay under the finger from page to page.
		return 740, max(min(tallest(d), 680), s.height)
	}
	return 740, max(410, s.height)
}

func (s *settingsSheet) draw(d *display, r ui.Rect) {
	top := r.Y
	tabs := sheetHeading(d, &r, "Settings").Inset(16, 0)
	if tabs = tabs.CutRight(min(tabs.W, 480)); d.narrow() {
		tabs = r.CutTop(ui.Row)
	}
	s.page = page(ui.Choice(d.ui, "page", tabs, int(s.page), d.byRoom("Your koi", "Koi"), "Sound", "Picture", "Controls", "More"))
	r.CutTop(10)
	switch s.page {
	case koiPage:
		s.drawKoiPage(d, &r)
	case soundPage:
		drawSoundPage(d, &r)
	case picturePage:
		drawPicturePage(d, &r)
	case controlsPage:
		drawControls(d, &r)
	case morePage:
		s.drawMorePage(d, &r)
	}
	s.height = r.Y - top + 2*(sheetRim-4)
}

// setting cuts a row off the top of r, labels and explains it, and returns the place for its control.
func setting(d *display, r *ui.Rect, label, explanation string) ui.Rect {
	if !d.compact() {
		return smallSetting(d, r, r.W-330, label, explanation)
	}
	smallSetting(d, r, 0, label, explanation)
	r.CutTop(-ui.Gap / 2)
	control := r.CutTop(ui.Row)
	r.CutTop(ui.Gap)
	return control
}

// smallSetting is setting for a control of that width, which stays beside its label on a phone.
func smallSetting(d *display, r *ui.Rect, width float64, label, explanation string) ui.Rect {
	c := d.ui
	lines := c.Wrap(explanation, r.W-width-ui.Gap, ui.Small)
	row := r.CutTop(settingRow + float64(len(lines)-1)*ui.Small.Leading())
	c.Rule(ui.Rect{X: row.X, Y: row.Y, W: row.W})
	control := row.CutRight(width).Middle(width, ui.Row)
	row.CutTop(ui.Gap)
	c.Text(row.CutTop(23), label, ui.Body)
	c.Lines(row, lines, ui.Small)
	return control
}

// toggleSetting is setting with a switch.
func toggleSetting(d *display, r *ui.Rect, on *bool, label, explanation string) {
	if ui.Toggle(d.ui, label, smallSetting(d, r, 44, label, explanation), *on) {
		*on = !*on
	}
}

// buttonSetting is setting with a button, and reports whether it was pressed.
func buttonSetting(d *display, r *ui.Rect, b ui.Button, label, explanation string) bool {
	return ui.DrawButton(d.ui, smallSetting(d, r, ui.ButtonWidth(d.ui, b), label, explanation), b)
}

func (s *settingsSheet) drawKoiPage(d *display, r *ui.Rect) {
	c := d.ui
	look := d.settings.Look
	if p := d.player(d.View.Self); !look.Chosen && p.ID == d.View.Self {
		look = p.Look // The room may have dealt it another colour.
	}
	before := look
	var tank ui.Rect
	columns := pond.Colours / 2
	switch {
	case d.narrow():
		tank = r.CutTop(130)
		r.CutTop(ui.Gap)
	case d.compact():
		tank = r.CutLeft(180)
		tank.H = 230
		r.CutLeft(d.rim())
	default:
		tank, columns = r.CutLeft(240), pond.Colours
		r.CutLeft(d.rim())
	}
	swatches := float64(pond.Colours/columns) * ui.Row
	label := func(text string, height float64) ui.Rect {
		c.Text(r.CutTop(22), text, ui.Small)
		control := r.CutTop(height)
		r.CutTop(10)
		return control
	}

	typed := s.field.String()
	if ui.DrawField(c, label("Name", 40), &s.field, ui.Field{ID: nameField, Placeholder: s.name, Size: 17}) {
		c.Focus("")
	}
	if edited := s.field.String(); edited != typed {
		s.rename(d, edited)
	}
	var patterns []string
	for p := range pond.Pattern(pond.Patterns) {
		patterns = append(patterns, paint.PatternName(p))
	}
	look.Pattern = pond.Pattern(ui.Grid(c, "pattern", label("Pattern", 2*ui.Row+4), int(look.Pattern), 4, patterns...))
	var colours []ui.Colour
	for k := range pond.Colour(pond.Colours) {
		colours = append(colours, ui.Opaque(paint.Colour(k)))
	}
	look.Main = pond.Colour(ui.Swatches(c, "colour", label("Colour", swatches), int(look.Main), columns, colours))
	look.Accent = pond.Colour(ui.Swatches(c, "accent", label("Second colour", swatches), int(look.Accent), columns, colours))

	c.Wash(tank, ui.Corner, ui.Shallows.Fade(0.55), ui.Deep.Fade(0.6))
	tank = tank.Inset(14, 10)
	shuffle := tank.CutBottom(ui.Row)
	if ui.DrawButton(c, shuffle.Middle(156, ui.Row), ui.Button{Label: "New markings", Icon: ui.Return}) {
		look.Seed++
	}
	drawFizz(d, tank)
	c.Picture(tank, d.portrait(look))
	if look != before {
		look.Chosen = true
		d.settings.Look = look
	}
}

func drawSoundPage(d *display, r *ui.Rect) {
	c, set := d.ui, d.settings
	figure := func(row *ui.Rect, text string) { c.Text(row.CutRight(76), text, ui.Body.In(ui.Mist).Righted()) }
	level := func(value *float64, label, explanation string) {
		row := setting(d, r, label, explanation)
		figure(&row, percent(*value))
		*value = ui.Slider(c, label, row, *value, ui.Range{Most: 1, Step: 0.05})
	}
	level(&set.Music, "Music", "The songs, and the quiet loop between them")
	level(&set.Effects, "Effects", "Gulps, dashes and stings")
	toggleSetting(d, r, &set.Muted, "Mute everything", "Only on this machine")
	row := setting(d, r, "This speaker is", "Two machines can make a stereo pair")
	set.Speaker = choose(c, "speaker", row, set.Speaker, []profile.Speaker{profile.Left, profile.Both, profile.Right}, "Left", "Both", "Right")
	row = setting(d, r, "Speaker latency", "How late your speaker is; Bluetooth most of all")
	figure(&row, nudgeText(set.Nudge))
	drawNudge(d, row)
	if buttonSetting(d, r, ui.Button{Label: "Calibrate", Icon: ui.Calibrate}, "Find it by ear", "Every machine in the room clicks in step") {
		d.open(calibrationSheet{})
	}
	if d.SoundTrouble != nil {
		c.Paragraph(r, capital(d.SoundTrouble.Error()), ui.Small.In(ui.Coral))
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
	if i := ui.Choice(c, id, r, slices.Index(values, value), names...); i >= 0 {
		return values[i]
	}
	return value
}

func drawPicturePage(d *display, r *ui.Rect) {
	c, set := d.ui, d.settings
	about := "Automatic turns light if frames run long"
	if d.Lighter && set.Quality == profile.Auto {
		about = "Light for now, because frames ran long"
	}
	row := setting(d, r, "Picture quality", about)
	set.Quality = choose(c, "quality", row, set.Quality, qualities, "Automatic", "Full", "Light")
	row = setting(d, r, "Interface scale", "As large as the window has room for")
	set.InterfaceScale = choose(c, "scale", row, set.InterfaceScale, scales, "80%", "100%", "125%", "150%", "200%")
	row = setting(d, r, "Frames a second", "Fewer spare the battery")
	set.FrameCap = choose(c, "frame cap", row, set.FrameCap, frameCaps, "30", "60", "120", "Display's")
	toggleSetting(d, r, &set.Fullscreen, "Full screen", d.byDevice("Or press F11", "Where the browser allows it"))
	toggleSetting(d, r, &set.ReducedMotion, "Reduced motion", "Still scenery, and nothing slides or pulses")
}

// drawMorePage draws the settings that few need.
func (s *settingsSheet) drawMorePage(d *display, r *ui.Rect) {
	c := d.ui
	drawShowSettings(d, r)
	if buttonSetting(d, r, ui.Button{ID: "Lessons", Label: "Again"}, "Lessons", "Learn to eat, dash and score") {
		s.lessons.restart(d)
		d.closeSheet()
	}
	if d.settings.Touchscreen || !c.Touchscreen() {
		toggleSetting(d, r, &d.settings.Touchscreen, "Touch screen", "Drag anywhere to steer, and tap to dash")
	}
	row := setting(d, r, "Site for invitations", "Where the page for phones is published")
	if ui.DrawField(c, row, &s.site, ui.Field{ID: "site", Placeholder: "https://", Size: 15}) {
		c.Focus("")
	}
	d.settings.Site = strings.TrimSpace(s.site.String())
}
