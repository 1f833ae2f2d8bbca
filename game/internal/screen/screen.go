// Package screen is everything that the player reads or presses. In each frame it
// turns a view of the room into marks on a ui.Context, and presses into intents.
//
// The corners hold the few things that are always there, so that the middle is
// left to the fish. One sheet at a time may take their place.
//
//	the room's code, notices            menu; roster, or a drawer
//	                        a sheet
//	chat                                the song, and Start
//
// Each of those is a type in one of the folders below, which keeps its own state and
// draws on a hud.Display. Its Follow method, if it has one, runs in every frame, shown or not.
package screen

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/newcomer"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/screen/results"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/screen/songs"
	"shoal/game/internal/screen/water"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// Config is what a Screen works with.
type Config struct {
	UI       *ui.Context
	Settings *profile.Settings // changed in place, for the caller to apply and save
	Name     string            // which may differ from the saved one, until the player edits it
	Newcomer bool              // the name is one that the game made up
	Pad      bool              // start as a controller
	Do       func(intent.Intent)
	Portrait func(pond.Look) ui.Picture

	ServePage func() // asks for the page to be served from this machine, when Moment.Link says that it can be
	PickSongs func() // opens the system's own file picker; nil where Shoal lists folders itself
}

// A Moment is what there is to show in one frame.
type Moment = hud.Moment

// A Screen arranges the parts, and decides which of them a key is for.
type Screen struct {
	d *hud.Display

	camera  water.Camera
	tags    water.Tags
	corners corners

	records results.Records
	kept    rooms.Kept

	options  round.OptionsSheet
	join     rooms.JoinSheet
	settings *settings.Sheet
	podium   results.Podium
	match    results.MatchSheet
	songs    songs.Drawer

	sheets  fader[hud.Sheet]
	drawers fader[hud.Drawer]
	drawer  hud.Drawer // in the last frame
	asked   struct{ rest, calibrate, pad bool }
}

// New returns the screen that a player first sees.
func New(c Config) *Screen {
	s := &Screen{tags: water.Tags{}, settings: settings.New(c.Name, c.Settings.Look)}
	s.d = &hud.Display{Overlay: hud.Overlay{UI: c.UI}, Settings: c.Settings, Do: c.Do, Portrait: c.Portrait, Notify: s.Notify, Pad: c.Pad}
	keepsakes := &results.KeepsakesSheet{Rooms: &s.kept}
	s.corners = corners{
		roomBar:   rooms.Bar{Join: &s.join, Invitation: &rooms.InvitationSheet{Serve: c.ServePage}},
		card:      round.Card{Podium: &s.podium, Options: &s.options},
		menu:      menu{players: &people.Drawer{Settings: s.settings, Keepsakes: keepsakes}, keepsakes: keepsakes, songs: &s.songs, settings: s.settings},
		guide:     newcomer.NewGuide(s.settings, c.Newcomer),
		bigScreen: rooms.BigScreen{Bar: &s.corners.roomBar},
	}
	s.kept.Join, s.songs.PickSongs = &s.join, c.PickSongs
	s.podium.Options, s.podium.Records, s.match.Podium = &s.options, &s.records, &s.podium
	return s
}

// Busy reports whether the arrow keys and the stick belong to the interface, and not to the fish.
func (s *Screen) Busy() bool { return s.d.Busy() }

// Modal reports whether a sheet is in front of the water, so that the pointer does not steer.
func (s *Screen) Modal() bool { return s.d.Sheet != nil }

// Pad reports whether this is a controller, so that the pond is not to be drawn.
func (s *Screen) Pad() bool { return s.d.Pad }

// Fit returns where the pond is in the window.
func (s *Screen) Fit() paint.Fit { return s.camera.Fit(s.d.UI) }

// Thumb reads the fingers on the water, and returns the direction that they steer in,
// which is zero for none. Call it once in each frame, before Update.
func (s *Screen) Thumb() pond.Vec {
	direction, dash := s.corners.thumbs.Read(s.d.UI)
	if dash && s.d.Sheet == nil && !s.d.Chatting {
		s.d.Do(intent.Dash{})
	}
	return direction
}

// Unattended reports whether the game is on show with its controls put away, so that the cursor should be too.
func (s *Screen) Unattended() bool { return s.d.Unattended() }

// Notify shows the player a sentence for a while.
func (s *Screen) Notify(text string, trouble bool) {
	s.corners.notices.Add(text, trouble, s.d.UI.Now())
}

// Join acts as if the player had typed a code and pressed Enter.
func (s *Screen) Join(text string) { s.join.Enter(s.d, text) }

// Resume returns to the room that the player was in until a reload.
func (s *Screen) Resume(code string) { s.join.Resume(s.d, code) }

// Bring queues a file or a folder, and shows the queue that it will appear in.
func (s *Screen) Bring(song intent.Bring) {
	d := s.d
	d.Do(song)
	if hud.Is[*songs.PickerSheet](d.Sheet) {
		d.CloseSheet()
	}
	if !d.InRound {
		d.Drawer = &s.songs
	}
}

// Update describes one frame, and ends it. The caller has begun it.
func (s *Screen) Update(m Moment) {
	d := s.d
	d.Moment, d.UI.ReducedMotion, d.UI.Keymap = m, d.Settings.ReducedMotion, d.Settings.Keys
	s.follow()
	s.camera.Follow(d.UI, d.Frame.FishOf(d.View.Self))
	d.Fit = s.Fit()
	d.UI.Reveal("interface", !d.Bare || !d.Unattended(), func(float64) { s.draw() })
	if s.cornersHidden() || d.Bare && d.Unattended() {
		songs.DrawSmallMark(d)
	}
	s.obeyKeys()
	s.tell()
	d.UI.End(d.Sheet != nil)
}

// follow opens and closes what the room's state calls for.
func (s *Screen) follow() {
	d, v := s.d, s.d.View
	inRound := v.Round.Mode.Scored() && v.Round.Phase != view.Idle
	if inRound && !d.InRound { // Clear the water for the round, but let nobody lose what they were typing.
		d.Drawer = nil
		if d.Sheet == &s.options || hud.Is[settings.CalibrationSheet](d.Sheet) {
			d.CloseSheet()
		}
		if d.Sheet == nil && !d.Typing() {
			d.UI.Focus("")
		}
	}
	d.InRound = inRound
	if d.Drawer != s.drawer {
		s.drawer, d.Confirming = d.Drawer, ""
	}
	s.corners.follow(d)
	s.kept.Follow(d)
	s.records.Follow(d)
	s.podium.Follow(d)
	s.match.Follow(d)
	s.songs.Follow(d)
	round.StarvedSheet{}.Follow(d)
	if d.Steered || d.UI.HadInput() || d.Busy() && !d.SheetOpenedItself() || d.Drawer != nil {
		d.LastInput = d.UI.Now()
	}
}

// cornersHidden reports whether a sheet, or on a phone a drawer, has taken the place of the corners.
func (s *Screen) cornersHidden() bool {
	return s.d.SheetInFront() || s.d.Compact() && s.d.Drawer != nil
}

func (s *Screen) draw() {
	d, c := s.d, s.d.UI
	if !d.Pad {
		s.tags.Draw(d)
	}
	d.Taken = d.Taken[:0]
	at := layOut(d)
	room, spare := drawerRoom(d, at.right)
	if d.Drawer != nil && !spare {
		at.card, at.dash = ui.Rect{}, ui.Rect{}
	}
	c.Reveal("corners", !s.cornersHidden(), func(float64) { s.corners.draw(d, at) })
	c.Reveal("drawers", !d.SheetInFront(), func(float64) {
		s.drawers.draw(c, d.Drawer, func(w hud.Drawer, p *panel, away float64) { drawDrawer(d, w, room, p, away) })
	})
	s.drawSheets()
	// Last, so that it can be scanned past the podium's veil.
	if corner := rooms.JoinCorner(d); !corner.Empty() && d.Clear(corner) {
		s.corners.bigScreen.DrawJoinCorner(d, corner)
	}
}

func (s *Screen) drawSheets() {
	d, c := s.d, s.d.UI
	c.Reveal("veil", d.SheetInFront(), func(float64) {
		c.Cover(c.Bounds())
		c.Fill(c.Bounds().Inset(-2, -2), 0, ui.Deep.Fade(0.35))
	})
	s.sheets.draw(c, d.Sheet, func(sh hud.Sheet, p *panel, away float64) { drawSheet(d, sh, p, away) })
	if s.cornersHidden() {
		s.corners.notices.DrawStrip(d)
	}
}

// obeyKeys takes the keys and clicks that no control has.
func (s *Screen) obeyKeys() {
	d, c := s.d, s.d.UI
	if c.Take(ui.Escape) && !s.Back() {
		s.settings.Open(d)
	}
	if c.Take(ui.F3) {
		s.corners.network.Open = !s.corners.network.Open
	}
	if c.Take(ui.F11) {
		d.Settings.Fullscreen = !d.Settings.Fullscreen
	}
	if c.Shortcut('m') {
		d.Settings.Muted = !d.Settings.Muted
	}
	for emote := wire.Emote(1); emote <= wire.Emotes; emote++ {
		if c.Shortcut('0' + ui.Key(emote)) {
			d.Do(intent.Emote{Emote: emote})
		}
	}
	if d.SheetOpenedItself() && !d.View.Me.Screen && (c.Shortcut('t') || c.Take(ui.Enter)) {
		d.OpenChat()
	}
	if d.Sheet != nil {
		return
	}
	if hud.HasCode(d) && c.Shortcut('j') {
		d.Notify(lang.T("To join another room, leave this one first"), false)
	}
	if !d.View.Me.Screen && c.Take(ui.Enter) {
		d.OpenChat()
	}
	if c.WaterPressed() && !c.Touchscreen() || c.Shortcut(ui.Space) {
		d.Do(intent.Dash{})
	}
}

// Back closes the frontmost thing, and reports whether there was one.
func (s *Screen) Back() bool {
	switch d := s.d; {
	case d.Sheet == &s.join && d.View.Connection.State == view.Joining:
		d.Do(intent.Leave{})
	case d.SheetInFront():
		d.CloseSheet()
	case d.Chatting:
		d.CloseChat()
	case d.Drawer != nil:
		d.Drawer = nil
		d.UI.Focus("")
	case d.Sheet == nil && d.UI.Focused() != "":
		d.UI.Focus("")
	default:
		return false
	}
	return true
}

// tell passes on to the room whatever follows from what is open.
func (s *Screen) tell() {
	d := s.d
	if rest := d.Sheet != nil || d.Drawer != nil || d.Typing() || d.Bare && d.Unattended(); rest != s.asked.rest {
		s.asked.rest = rest
		d.Do(intent.Rest{On: rest})
	}
	if calibrate := hud.Is[settings.CalibrationSheet](d.Sheet); calibrate != s.asked.calibrate {
		s.asked.calibrate = calibrate
		d.Do(intent.Calibrate{On: calibrate})
	}
	if d.Pad != s.asked.pad {
		s.asked.pad = d.Pad
		d.Do(intent.Pad{On: d.Pad})
	}
	s.settings.Follow(d)
}

// ScaleWish returns how large the interface should be: as the player has set it, and larger on a big screen.
func ScaleWish(s *profile.Settings, v *view.View) float64 {
	if v.Me.Screen {
		return 1.3 * s.InterfaceScale
	}
	return s.InterfaceScale
}
