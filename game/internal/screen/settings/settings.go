// Package settings lets a player change their name, koi, sound, picture and controls.
package settings

import (
	"cmp"
	"strings"

	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/sound"
)

// A Sheet is the player's name, koi and preferences.
type Sheet struct {
	page     page
	height   float64 // of the page, when it was last drawn
	controls controlsTab
	site     ui.Editor
	server   ui.Editor
	field    ui.Editor
	Name     string         // as typed so far, or the last one sent while the field is blank
	sent     intent.SetLook // what the room was last told
	assist   pond.Assist    // the same
}

// New returns the sheet of a player whom the room knows by that name and koi.
func New(name string, look pond.Look) *Sheet {
	return &Sheet{Name: name, sent: intent.SetLook{Name: name, Look: look}}
}

// Rename takes what was typed as the player's name. A blank keeps the one that friends know.
func (s *Sheet) Rename(d *hud.Display, typed string) {
	s.Name = cmp.Or(wire.Clean(typed, wire.MaxName), s.sent.Name)
	d.Settings.Name, d.Settings.Named = s.Name, true
}

// Follow tells the room of a new name or koi. Friends see a name when it is finished, not letter by letter.
func (s *Sheet) Follow(d *hud.Display) {
	if look := (intent.SetLook{Name: s.Name, Look: d.Settings.Look}); look != s.sent && d.UI.Focused() != nameField {
		s.sent = look
		d.Do(look)
	}
	if s.assist != d.Settings.Assist {
		s.assist = d.Settings.Assist
		d.Do(intent.Assist(s.assist))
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

const nameField = "name"

// Open opens the sheet at the page where it was left.
func (s *Sheet) Open(d *hud.Display) {
	d.Open(s)
	s.field.Set(s.Name)
	s.site.Set(d.Settings.Site)
	s.server.Set(d.Settings.Server)
}

// OpenKoi opens it at the player's name and koi.
func (s *Sheet) OpenKoi(d *hud.Display) { s.page = koiPage; s.Open(d) }

// Size implements hud.Sheet.
func (s *Sheet) Size(d *hud.Display) (w, h float64) {
	if d.Compact() { // The tabs stay under the finger from page to page.
		return 740, max(min(hud.Tallest(d), 680), s.height)
	}
	return 740, max(410, s.height)
}

// Draw implements hud.Sheet.
func (s *Sheet) Draw(d *hud.Display, r ui.Rect) {
	top := r.Y
	tabs := func(tabs ui.Rect) {
		s.page = page(ui.Choice(d.UI, "page", tabs, int(s.page), d.BySize(lang.T("Your koi"), lang.T("Koi")), lang.T("Sound"), lang.T("Picture"), lang.T("Controls"), lang.T("More")))
	}
	if d.Narrow() {
		hud.SheetHeading(d, &r, lang.T("Settings"))
		tabs(r.CutTop(ui.Row))
	} else {
		hud.SheetHeading(d, &r, lang.T("Settings"), func(r ui.Rect) { r = r.Inset(16, 0); tabs(r.CutRight(min(r.W, 480))) })
	}
	r.CutTop(10)
	switch s.page {
	case koiPage:
		s.drawKoiPage(d, &r)
	case soundPage:
		drawSoundPage(d, &r)
	case picturePage:
		drawPicturePage(d, &r)
	case controlsPage:
		s.controls.draw(d, &r)
	case morePage:
		s.drawMorePage(d, &r)
	}
	s.height = r.Y - top + 2*(hud.SheetRim-4)
}

func (s *Sheet) drawKoiPage(d *hud.Display, r *ui.Rect) {
	c := d.UI
	look, before := d.Look(), d.Look()
	var tank ui.Rect
	columns := pond.Colours / 2
	switch {
	case d.Narrow():
		tank = r.CutTop(130)
		r.CutTop(ui.Gap)
	case d.Compact():
		tank = r.CutLeft(180)
		tank.H = 230
		r.CutLeft(d.Rim())
	default:
		tank, columns = r.CutLeft(240), pond.Colours
		r.CutLeft(d.Rim())
	}
	swatches := float64(pond.Colours/columns) * ui.Row
	label := func(text string, height float64) ui.Rect {
		c.Text(r.CutTop(22), text, ui.Small)
		control := r.CutTop(height)
		r.CutTop(10)
		return control
	}

	typed := s.field.String()
	if ui.DrawField(c, label(lang.T("Name"), 40), &s.field, ui.Field{ID: nameField, Most: wire.MaxName, Placeholder: s.Name, Size: 17}) {
		c.Focus("")
	}
	if edited := s.field.String(); edited != typed {
		s.Rename(d, edited)
	}
	var patterns []string
	for p := range pond.Pattern(pond.Patterns) {
		patterns = append(patterns, paint.PatternName(p))
	}
	worn, caption := int(look.Pattern), lang.T("Pattern")
	if worn >= len(patterns) { // an earned one, which is put on under Rooms and records
		worn, caption = -1, hud.Facts(caption, paint.PatternName(look.Pattern))
	}
	if chosen := ui.Grid(c, "pattern", label(caption, 2*ui.Row+4), worn, 4, patterns...); chosen >= 0 {
		look.Pattern = pond.Pattern(chosen)
	}
	var colours []ui.Colour
	for k := range pond.Colour(pond.Colours) {
		colours = append(colours, ui.Opaque(paint.Colour(k)))
	}
	look.Main = pond.Colour(ui.Swatches(c, "colour", label(lang.T("Colour"), swatches), int(look.Main), columns, colours))
	look.Accent = pond.Colour(ui.Swatches(c, "accent", label(lang.T("Second colour"), swatches), int(look.Accent), columns, colours))

	c.Gradient(tank, ui.Corner, ui.Shallows.Fade(0.55), ui.Deep.Fade(0.6))
	tank = tank.Inset(14, 10)
	shuffle := tank.CutBottom(ui.Row)
	if ui.DrawButton(c, shuffle.Middle(156, ui.Row), ui.Button{Label: lang.T("New markings"), Icon: ui.Return}) {
		look.Seed++
	}
	hud.DrawBubbles(d, tank)
	c.Picture(tank, d.Portrait(look))
	if look != before {
		look.Chosen = true
		d.Settings.Look = look
	}
}

func drawSoundPage(d *hud.Display, r *ui.Rect) {
	c, set := d.UI, d.Settings
	figure := func(row *ui.Rect, text string) { c.Text(row.CutRight(76), text, ui.Body.In(ui.Mist).Righted()) }
	level := func(value *float64, label, explanation string) {
		row := hud.Setting(d, r, label, explanation)
		figure(&row, hud.Percent(*value))
		*value = ui.Slider(c, label, row, *value, ui.Range{Most: 1, Step: 0.05})
	}
	level(&set.Music, lang.T("Music"), lang.T("The songs, and the quiet loop between them"))
	level(&set.Effects, lang.T("Effects"), lang.T("Gulps, dashes and stings"))
	hud.ToggleSetting(d, r, &set.Muted, lang.T("Mute everything"), lang.T("Only on this machine"))
	row := hud.Setting(d, r, lang.T("Stereo side"), lang.T("Two machines can make a stereo pair"))
	set.Speaker = hud.Choose(c, "speaker", row, set.Speaker, []sound.Speaker{sound.LeftSpeaker, sound.BothSpeakers, sound.RightSpeaker}, lang.T("Left"), lang.T("Both"), lang.T("Right"))
	row = hud.Setting(d, r, lang.T("Speaker delay"), lang.T("Raise it if your sound lags, as on Bluetooth"))
	figure(&row, nudgeText(set.Nudge))
	drawNudge(d, row)
	if hud.ButtonSetting(d, r, ui.Button{Label: lang.T("Calibrate"), Icon: ui.Calibrate}, lang.T("Find it by ear"), lang.T("Every machine in the room clicks in step")) {
		d.Open(CalibrationSheet{})
	}
	if d.SoundTrouble != nil {
		drawNote(d, r, hud.Sentence(d.SoundTrouble), ui.Small.In(ui.Coral))
	}
}

// drawNote is a paragraph that makes the page taller, where Paragraph would shrink to fit it.
func drawNote(d *hud.Display, r *ui.Rect, text string, style ui.Style) {
	lines := d.UI.Wrap(text, r.W, style)
	d.UI.Lines(r.CutTop(float64(len(lines))*style.Leading()), lines, style)
}

var (
	qualities = []profile.Quality{profile.Auto, profile.Full, profile.Light}
	frameCaps = []int{30, 60, 120, 0}
	scales    = []float64{0.8, 1, 1.25, 1.5, 2}
)

func drawPicturePage(d *hud.Display, r *ui.Rect) {
	c, set := d.UI, d.Settings
	about := lang.T("Automatic chooses Simple on a slow machine")
	if d.Lighter && set.Quality == profile.Auto {
		about = lang.T("Simple for now, because this machine is slow")
	}
	row := hud.Setting(d, r, lang.T("Picture quality"), about)
	set.Quality = hud.Choose(c, "quality", row, set.Quality, qualities, lang.T("Automatic"), lang.T("Full"), lang.T("Simple"))
	row = hud.Setting(d, r, lang.T("Size of text and buttons"), lang.T("They grow only as far as the window allows"))
	// A size that the window has no room for would change nothing, so it is not offered.
	var sizes []float64
	var names []string
	for _, size := range scales {
		if size <= 1 || c.ScaleAt(size) > c.ScaleAt(sizes[len(sizes)-1]) {
			sizes, names = append(sizes, size), append(names, hud.Percent(size))
		}
	}
	set.InterfaceScale = hud.Choose(c, "scale", row, set.InterfaceScale, sizes, names...)
	row = hud.Setting(d, r, lang.T("Frames a second"), lang.T("Fewer save the battery"))
	set.FrameCap = hud.Choose(c, "frame cap", row, set.FrameCap, frameCaps, "30", "60", "120", lang.T("No limit"))
	hud.ToggleSetting(d, r, &set.Fullscreen, lang.T("Full screen"), d.ByDevice(lang.T("Or press F11"), lang.T("Where the browser allows it")))
	hud.ToggleSetting(d, r, &set.ReducedMotion, lang.T("Reduced motion"), lang.T("Still scenery, and nothing slides or pulses"))
}

// drawMorePage draws the settings that few need.
func (s *Sheet) drawMorePage(d *hud.Display, r *ui.Rect) {
	c := d.UI
	drawLanguages(d, r)
	drawShowSettings(d, r)
	if hud.ButtonSetting(d, r, ui.Button{ID: "Lessons", Label: lang.T("Repeat")}, lang.T("Lessons"), lang.T("Learn to eat, dash and score")) {
		d.Settings.Taught = false
		d.CloseSheet()
	}
	if d.Settings.Touchscreen || !c.Touchscreen() {
		hud.ToggleSetting(d, r, &d.Settings.Touchscreen, lang.T("Touch screen"), lang.T("Drag anywhere to steer, and tap to dash"))
	}
	row := hud.Setting(d, r, lang.T("Site for invitations"), lang.T("Where the page for phones is published"))
	if ui.DrawField(c, row, &s.site, ui.Field{ID: "site", Placeholder: "https://", Size: 15}) {
		c.Focus("")
	}
	d.Settings.Site = strings.TrimSpace(s.site.String())
	row = hud.Setting(d, r, lang.T("Server or relay"), lang.T("A shoal serve or a TURN relay, for your next room"))
	// A relay's address holds its password.
	if ui.DrawField(c, row, &s.server, ui.Field{ID: "server", Placeholder: "example.org:7273", Size: 15, Hidden: d.Settings.HideCode}) {
		c.Focus("")
	}
	if typed := strings.TrimSpace(s.server.String()); typed != d.Settings.Server {
		d.Settings.Server = typed
		d.Do(intent.UseServer{Address: typed})
	}
	if hud.ButtonSetting(d, r, ui.Button{ID: "Licences", Label: lang.T("Read")}, lang.T("Licences"), lang.T("Shoal is free software. Its AAC decoder is under the LGPL")) {
		d.Open(new(licencesSheet))
	}
}
