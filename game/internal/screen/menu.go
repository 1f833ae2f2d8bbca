package screen

import "shoal/game/internal/ui"

// A drawer is a panel that hangs from the menu, beside which the fish swim on.
type drawer uint8

const (
	noDrawer drawer = iota
	playersDrawer
	songsDrawer
)

const (
	menuWidth   = 4*ui.Row + 3*ui.Gap
	drawerWidth = 390
	drawerRim   = 18
)

func (s *Screen) drawMenu(row ui.Rect) {
	c := s.ui
	s.occupy("menu", row, func() {
		if c.ButtonLeft(&row, ui.Button{Icon: ui.People, Tip: "Players", Key: 'p', Tone: ui.Floating, On: s.drawer == playersDrawer}) {
			s.toggle(playersDrawer)
		}
		if c.ButtonLeft(&row, ui.Button{Icon: ui.Note, Tip: "Songs", Key: 'l', Tone: ui.Floating, On: s.drawer == songsDrawer}) {
			s.toggle(songsDrawer)
		}
		mute := ui.Button{ID: "Mute", Icon: ui.Sound, Tip: "Mute", Key: 'm', Tone: ui.Floating}
		if s.settings.Muted {
			mute.Icon, mute.Tip = ui.Muted, "Unmute"
		}
		if s.SoundTrouble != nil {
			mute.Icon, mute.Tip = ui.Muted, "No sound device"
		}
		badge := ui.Point{X: row.X + ui.Row - 5, Y: row.Y + 5}
		if c.ButtonLeft(&row, mute) {
			s.settings.Muted = !s.settings.Muted
		}
		if s.SoundTrouble != nil {
			c.Dot(badge, 4, ui.Coral)
		}
		if c.ButtonLeft(&row, ui.Button{Icon: ui.Sliders, Tip: "Settings", Tone: ui.Floating}) {
			s.openSettings(s.options.page)
		}
	})
}

func (s *Screen) toggle(d drawer) {
	if s.drawer == d {
		d = noDrawer
	}
	s.drawer, s.players.doomed = d, nil
}

// drawerRoom returns the part of the right-hand column that a drawer may fill,
// and whether that leaves the song card in sight.
func drawerRoom(column ui.Rect) (room ui.Rect, spare bool) {
	if spare = column.H >= 440; spare {
		column.CutBottom(cardHeight + ui.Gap)
	}
	return column, spare
}

func (s *Screen) drawDrawers(column ui.Rect) {
	room, _ := drawerRoom(column)
	s.drawDrawer(playersDrawer, "Players", room, s.playersHeight(), s.drawPlayers)
	s.drawDrawer(songsDrawer, "Songs", room, s.songsHeight(), s.drawSongs)
}

func (s *Screen) drawDrawer(d drawer, title string, room ui.Rect, height float64, draw func(beside, body ui.Rect)) {
	c := s.ui
	c.Reveal(title+" drawer", s.drawer == d, func(away float64) {
		room.H = c.Ease(title+" height", min(room.H, height+ui.Row+ui.Gap+2*(drawerRim-6)))
		r := room.Shift(24*away, 0)
		s.taken = append(s.taken, r)
		c.Panel(r)
		r = r.Inset(drawerRim, drawerRim-6)
		beside, closed := s.heading(&r, title)
		if closed {
			s.drawer = noDrawer
		}
		draw(beside.Inset(10, 0).Shift(0, 2), r)
	})
}
