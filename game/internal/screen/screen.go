// Package screen is everything that the player reads or presses. In each frame it
// turns a view of the room into marks on a ui.Context, and presses into intents.
//
// The corners hold the few things that are always there, so that the middle is
// left to the fish. One sheet at a time may take their place.
//
//	the room's code, notices            menu; roster, or a drawer
//	                        a sheet
//	chat                                the song, and Start
package screen

import (
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// Config is what a Screen works with.
type Config struct {
	UI       *ui.Context
	Settings *profile.Settings // changed in place, for the caller to apply and save
	Name     string            // which may differ from the saved one, until the player edits it
	Do       func(intent.Intent)
	Portrait func(pond.Look) ui.Picture
}

// A Moment is what there is to show in one frame.
type Moment struct {
	View         *view.View
	Frame        *view.Frame
	Fit          paint.Fit
	Steered      bool  // the player moved the pointer, a key or a stick
	Lighter      bool  // the lighter picture is being drawn
	SoundTrouble error // why nothing can be heard
}

// A Screen remembers what is open, and what has been typed.
type Screen struct {
	Moment

	ui       *ui.Context
	settings *profile.Settings
	do       func(intent.Intent)
	portrait func(pond.Look) ui.Picture

	name    string
	dressed intent.Dress
	asked   struct{ rest, calibrate bool }

	sheet       sheet
	openedAt    time.Duration
	drawer      drawer
	taken       []ui.Rect // what the corners cover, for names to keep clear of
	stirredAt   time.Duration
	lastPointer ui.Point

	room     roomBar
	join     joinForm
	options  settingsForm
	browser  browser
	podium   podium
	players  playerDrawer
	queue    ui.List
	chat     chat
	tags     tags
	hints    hints
	notices  notices
	network  networkPanel
	feasting bool
}

// margin is between the window's edge and anything in a corner.
const margin = 14

// New returns the screen that a player first sees.
func New(c Config) *Screen {
	s := &Screen{
		ui: c.UI, settings: c.Settings, do: c.Do, portrait: c.Portrait,
		name: c.Name, tags: tags{},
	}
	s.dressed = intent.Dress{Name: s.name, Look: c.Settings.Look}
	s.join.code.Most = mostCode
	s.options.name.Most = wire.MaxName
	s.chat.line.Most = wire.MaxChat
	return s
}

// Busy reports whether the arrow keys and the stick belong to the interface, and not to the fish.
func (s *Screen) Busy() bool { return s.sheet != noSheet || s.ui.Focused() != "" }

// Modal reports whether a sheet is in front of the water, so that the pointer does not steer.
func (s *Screen) Modal() bool { return s.sheet != noSheet }

// Update describes one frame, and ends it. The caller has begun it.
func (s *Screen) Update(m Moment) {
	s.Moment, s.ui.Still = m, s.settings.ReducedMotion
	s.follow()
	s.drawTags()
	s.taken = s.taken[:0]
	s.ui.Reveal("corners", !s.veiled(), func(float64) { s.drawCorners() })
	s.drawSheets()
	s.obeyKeys()
	s.tell()
	s.ui.End(s.sheet != noSheet)
}

// follow opens and closes what the room's state calls for.
func (s *Screen) follow() {
	v := s.View
	feasting := v.Round.Feast && v.Round.Phase != view.Idle
	if feasting && !s.feasting { // Clear the water for the feast, but let nobody lose what they were typing.
		s.drawer = noDrawer
		if s.sheet == podiumSheet || s.sheet == calibrationSheet {
			s.open(noSheet)
		}
		if s.sheet == noSheet && !s.chat.open {
			s.ui.Focus("")
		}
	}
	s.feasting = feasting
	s.followConnection()
	s.followResult()
	own := s.fish(v.Self)
	ending := own != nil && own.Starved > 0 && own.Starved < view.StarvedFor/2 // Its gentle end is not covered up.
	if starved := v.Me.Life == view.Starved; starved && !ending && s.sheet == noSheet && !s.chat.open {
		s.open(starvedSheet)
	} else if !starved && s.sheet == starvedSheet {
		s.open(noSheet)
	}
	if s.Steered || s.ui.Pointer() != s.lastPointer || s.Busy() || s.drawer != noDrawer {
		s.stirredAt, s.lastPointer = s.ui.Now(), s.ui.Pointer()
	}
	s.notices.watchSound(s.SoundTrouble, s.ui.Now())
	s.network.sample(s.View.Network, s.ui.Now())
}

func (s *Screen) drawCorners() {
	const restAfter = 30 * time.Second // of stillness, after which it is an aquarium to look at
	c := s.ui
	area := c.Bounds().Inset(margin, margin)
	s.drawCountdown()
	s.drawHints()
	c.Faded(1-0.7*c.Lit("at rest", c.Now()-s.stirredAt > restAfter), func() {
		top := area.CutTop(ui.Row)
		area.CutTop(ui.Gap)
		s.drawRoomBar(ui.Rect{X: top.X, Y: top.Y, W: top.W - menuWidth - ui.Gap, H: top.H})
		right := area.CutRight(drawerWidth)
		area.CutRight(margin)
		s.drawSongCard(right)
		s.drawMenu(top.CutRight(menuWidth))
		s.drawRoster(right)
		s.drawDrawers(right)
		s.drawChat(&area)
	})
	s.drawNetwork(&area)
	s.drawNotices(area)
}

// obeyKeys takes the keys and clicks that no control has.
func (s *Screen) obeyKeys() {
	c := s.ui
	if c.Take(ui.Escape) {
		s.back()
	}
	if c.Take(ui.F3) {
		s.network.open = !s.network.open
	}
	if c.Take(ui.F11) {
		s.settings.Fullscreen = !s.settings.Fullscreen
	}
	if c.Shortcut('m') {
		s.settings.Muted = !s.settings.Muted
	}
	for emote := wire.Emote(1); emote <= wire.Emotes; emote++ {
		if c.Shortcut('0' + ui.Key(emote)) {
			s.do(intent.Emote{Emote: emote})
		}
	}
	if s.sheet == podiumSheet && c.Shortcut('t') {
		s.openChat()
		s.podium.due = true // again, once the line is sent
	}
	if s.sheet != noSheet {
		return
	}
	if c.Take(ui.Enter) {
		s.openChat()
	}
	if c.Splashed() || c.Take(ui.Space) {
		s.do(intent.Dash{})
		s.hints.dashed = true
	}
}

// back closes the frontmost thing, or with nothing to close, opens the settings.
func (s *Screen) back() {
	switch {
	case s.sheet == joinSheet && s.View.Connection.State == view.Joining:
		s.do(intent.Leave{})
	case s.veiled():
		s.open(noSheet)
	case s.chat.open:
		s.closeChat()
	case s.drawer != noDrawer:
		s.drawer = noDrawer
		s.ui.Focus("")
	case s.sheet == noSheet && s.ui.Focused() != "":
		s.ui.Focus("")
	default:
		s.openSettings(s.options.page)
	}
}

// tell passes on to the room whatever follows from what is open.
func (s *Screen) tell() {
	if rest := s.sheet != noSheet || s.chat.open; rest != s.asked.rest {
		s.asked.rest = rest
		s.do(intent.Rest{On: rest})
	}
	if calibrate := s.sheet == calibrationSheet; calibrate != s.asked.calibrate {
		s.asked.calibrate = calibrate
		s.do(intent.Calibrate{On: calibrate})
	}
	// Friends see a name when it is finished, not letter by letter.
	if dress := (intent.Dress{Name: s.name, Look: s.settings.Look}); dress != s.dressed && s.ui.Focused() != nameField {
		s.dressed = dress
		s.do(dress)
	}
}

// occupy notes that a corner's piece covers r, and draws it: faintly while the
// player's own fish is behind it and the pointer is not on a control.
func (s *Screen) occupy(id string, r ui.Rect, draw func()) {
	s.taken = append(s.taken, r)
	fish := s.fish(s.View.Self)
	behind := fish != nil && r.Inset(-16, -16).Contains(s.place(fish.Place)) && !s.ui.Covered() && !s.Busy()
	s.ui.Faded(1-0.65*s.ui.Lit(id+" gives way", behind), draw)
}

// place converts a place in the pond to one on the screen.
func (s *Screen) place(p pond.Vec) ui.Point { return s.Fit.ToScreen(p).Scale(1 / s.ui.Scale()) }
