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
// Each of those is a part: a type in a file of its own, which keeps its own state
// and is handed the display to draw on. A part that opens another holds a pointer to it.
package screen

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/share"
)

// Config is what a Screen works with.
type Config struct {
	UI       *ui.Context
	Settings *profile.Settings // changed in place, for the caller to apply and save
	Name     string            // which may differ from the saved one, until the player edits it
	Newcomer bool              // the name is one that the game made up
	Do       func(intent.Intent)
	Portrait func(pond.Look) ui.Picture

	ServePage func() // asks for the page to be served from this machine, when Moment.Link says that it can be
	PickSongs func() // opens the system's own file picker; nil where Shoal lists folders itself
}

// A Moment is what there is to show in one frame.
type Moment struct {
	View         *view.View
	Frame        *view.Frame
	Link         share.Link
	Steered      bool  // the player moved the pointer, a key or a stick
	Lighter      bool  // the lighter picture is being drawn
	SoundTrouble error // why nothing can be heard
}

// A Screen arranges the parts, and decides which of them a key is for.
type Screen struct {
	d *display

	camera  camera
	tags    tags
	corners corners

	records records
	kept    keptRooms

	play     playSheet
	join     joinSheet
	settings *settingsSheet
	podium   podiumSheet
	match    matchSheet
	songs    songsDrawer

	sheets  fader[sheet]
	drawers fader[drawer]
	asked   struct{ rest, calibrate bool }
}

// New returns the screen that a player first sees.
func New(c Config) *Screen {
	s := &Screen{tags: tags{}, join: joinSheet{code: ui.Editor{Most: mostCode}}}
	s.d = &display{overlay: overlay{ui: c.UI}, ui: c.UI, settings: c.Settings, do: c.Do, portrait: c.Portrait, notify: s.Notify, pickSongs: c.PickSongs}
	s.settings = newSettingsSheet(c.Name, c.Settings.Look, &s.corners.lessons)
	s.kept = keptRooms{join: &s.join, name: ui.Editor{Most: wire.MaxRoomName}}
	keepsakes := &keepsakesSheet{rooms: &s.kept}
	s.corners = corners{
		roomBar:   roomBar{join: &s.join, invitation: &invitationSheet{serve: c.ServePage}},
		card:      songCard{podium: &s.podium, play: &s.play},
		menu:      menu{players: &playersDrawer{settings: s.settings, keepsakes: keepsakes}, keepsakes: keepsakes, songs: &s.songs, settings: s.settings},
		chat:      chat{line: ui.Editor{Most: wire.MaxChat}},
		welcome:   newWelcome(s.settings, c.Newcomer),
		bigScreen: bigScreen{bar: &s.corners.roomBar},
	}
	s.podium.play, s.podium.records, s.match.podium = &s.play, &s.records, &s.podium
	return s
}

// Busy reports whether the arrow keys and the stick belong to the interface, and not to the fish.
func (s *Screen) Busy() bool { return s.d.busy() }

// Modal reports whether a sheet is in front of the water, so that the pointer does not steer.
func (s *Screen) Modal() bool { return s.d.sheet != nil }

// Fit returns where the pond is in the window.
func (s *Screen) Fit() paint.Fit { return s.camera.fit(s.d.ui) }

// Thumb reads the fingers on the water, and returns the direction that they steer in,
// which is zero for none. Call it once in each frame, before Update.
func (s *Screen) Thumb() pond.Vec {
	direction, dash := s.corners.thumbs.read(s.d.ui)
	if dash && s.d.sheet == nil && !s.d.chatting {
		s.d.do(intent.Dash{})
	}
	return direction
}

// Unattended reports whether the game is on show with its controls put away, so that the cursor should be too.
func (s *Screen) Unattended() bool { return s.d.unattended() }

// Notify shows the player a sentence for a while.
func (s *Screen) Notify(text string, trouble bool) {
	s.corners.notices.add(text, trouble, s.d.ui.Now())
}

// Join acts as if the player had typed a code and pressed Enter.
func (s *Screen) Join(text string) { s.join.enter(s.d, text) }

// Bring queues a file or a folder, and shows the queue that it will appear in.
func (s *Screen) Bring(song intent.Bring) {
	d := s.d
	d.do(song)
	if is[*pickerSheet](d.sheet) {
		d.closeSheet()
	}
	if !d.feasting {
		d.drawer = &s.songs
	}
}

// Update describes one frame, and ends it. The caller has begun it.
func (s *Screen) Update(m Moment) {
	d := s.d
	d.Moment, d.ui.Still = m, d.settings.ReducedMotion
	s.follow()
	s.camera.follow(d.ui, d.fish(d.View.Self))
	d.fit = s.Fit()
	d.ui.Reveal("interface", !d.bare || !d.unattended(), func(float64) { s.draw() })
	s.obeyKeys()
	s.tell()
	d.ui.End(d.sheet != nil)
}

// follow opens and closes what the room's state calls for.
func (s *Screen) follow() {
	d, v := s.d, s.d.View
	feasting := v.Round.Mode.Scored() && v.Round.Phase != view.Idle
	if feasting && !d.feasting { // Clear the water for the feast, but let nobody lose what they were typing.
		d.drawer = nil
		if d.sheet == &s.podium || d.sheet == &s.play || is[calibrationSheet](d.sheet) {
			d.closeSheet()
		}
		if d.sheet == nil && !d.typing() {
			d.ui.Focus("")
		}
	}
	d.feasting = feasting
	s.corners.follow(d)
	s.kept.follow(d)
	s.records.follow(d)
	s.podium.follow(d)
	s.match.follow(d)
	s.songs.follow(d)
	starvedSheet{}.follow(d)
	if d.Steered || d.ui.Stirred() || d.busy() && !d.uninvited() || d.drawer != nil {
		d.stirredAt = d.ui.Now()
	}
}

// cornersHidden reports whether a sheet, or on a phone a drawer, has taken the place of the corners.
func (s *Screen) cornersHidden() bool { return s.d.veiled() || s.d.compact() && s.d.drawer != nil }

func (s *Screen) draw() {
	d, c := s.d, s.d.ui
	s.tags.draw(d)
	d.taken = d.taken[:0]
	at := layOut(d)
	room, spare := drawerRoom(d, at.right)
	if d.drawer != nil && !spare {
		at.card, at.dash = ui.Rect{}, ui.Rect{}
	}
	c.Reveal("corners", !s.cornersHidden(), func(float64) { s.corners.draw(d, at) })
	c.Reveal("drawers", !d.veiled(), func(float64) {
		s.drawers.draw(c, d.drawer, func(w drawer, scroll *ui.List, away float64) { drawDrawer(d, w, room, scroll, away) })
	})
	s.drawSheets()
	// Last, so that it can be scanned past the podium's veil.
	if corner := wayIn(d); !corner.Empty() && d.clear(corner) {
		s.corners.bigScreen.drawWayIn(d, corner)
	}
}

func (s *Screen) drawSheets() {
	d, c := s.d, s.d.ui
	c.Reveal("veil", d.veiled(), func(float64) {
		c.Cover(c.Bounds())
		c.Fill(c.Bounds().Inset(-2, -2), 0, ui.Deep.Fade(0.35))
	})
	s.sheets.draw(c, d.sheet, func(sh sheet, scroll *ui.List, away float64) { drawSheet(d, sh, scroll, away) })
	if s.cornersHidden() {
		d.strip = c.Ease("strip", s.corners.notices.drawStrip(d))
	}
}

// obeyKeys takes the keys and clicks that no control has.
func (s *Screen) obeyKeys() {
	d, c := s.d, s.d.ui
	if c.Take(ui.Escape) {
		s.back()
	}
	if c.Take(ui.F3) {
		s.corners.network.open = !s.corners.network.open
	}
	if c.Take(ui.F11) {
		d.settings.Fullscreen = !d.settings.Fullscreen
	}
	if c.Shortcut('m') {
		d.settings.Muted = !d.settings.Muted
	}
	for emote := wire.Emote(1); emote <= wire.Emotes; emote++ {
		if c.Shortcut('0' + ui.Key(emote)) {
			d.do(intent.Emote{Emote: emote})
		}
	}
	if d.uninvited() && !d.View.Me.Screen && (c.Shortcut('t') || c.Take(ui.Enter)) {
		s.podium.due, s.match.due = d.sheet == &s.podium, s.match.due || d.sheet == &s.match // again, once the line is sent
		d.openChat()
	}
	if d.sheet != nil {
		return
	}
	if !d.View.Me.Screen && c.Take(ui.Enter) {
		d.openChat()
	}
	if c.Splashed() && !c.Touchscreen() || c.Take(ui.Space) {
		d.do(intent.Dash{})
	}
}

// back closes the frontmost thing, or with nothing to close, opens the settings.
func (s *Screen) back() {
	switch d := s.d; {
	case d.sheet == &s.join && d.View.Connection.State == view.Joining:
		d.do(intent.Leave{})
	case d.veiled():
		d.closeSheet()
	case d.chatting:
		d.closeChat()
	case d.drawer != nil:
		d.drawer = nil
		d.ui.Focus("")
	case d.sheet == nil && d.ui.Focused() != "":
		d.ui.Focus("")
	default:
		s.settings.open(d, s.settings.page)
	}
}

// tell passes on to the room whatever follows from what is open.
func (s *Screen) tell() {
	d := s.d
	if rest := d.sheet != nil || d.drawer != nil || d.typing() || d.bare && d.unattended(); rest != s.asked.rest {
		s.asked.rest = rest
		d.do(intent.Rest{On: rest})
	}
	if calibrate := is[calibrationSheet](d.sheet); calibrate != s.asked.calibrate {
		s.asked.calibrate = calibrate
		d.do(intent.Calibrate{On: calibrate})
	}
	s.settings.follow(d)
}
