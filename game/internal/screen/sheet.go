package screen

import (
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
)

// A sheet is a panel in the middle of the window.
type sheet uint8

const (
	noSheet sheet = iota
	joinSheet
	settingsSheet
	browserSheet
	calibrationSheet
	podiumSheet
	starvedSheet
)

const sheetRim = 24

func (s *Screen) open(which sheet) {
	s.sheet, s.openedAt, s.chat.open = which, s.ui.Now(), false
	s.ui.Focus("")
}

// veiled reports whether a sheet has taken the place of the corners. The starved one leaves them be.
func (s *Screen) veiled() bool { return s.sheet != noSheet && s.sheet != starvedSheet }

// settled reports whether a sheet that opened by itself has been there long
// enough to be pressed on purpose, and not by a click that was meant for a dash.
func (s *Screen) settled() bool { return s.ui.Now()-s.openedAt > 700*time.Millisecond }

func (s *Screen) drawSheets() {
	c := s.ui
	c.Reveal("veil", s.veiled(), func(float64) {
		c.Cover(c.Bounds())
		c.Fill(c.Bounds().Inset(-2, -2), 0, ui.Deep.Fade(0.35))
	})
	for _, each := range [...]struct {
		sheet sheet
		id    string
		w, h  float64
		draw  func(ui.Rect)
	}{
		{joinSheet, "join sheet", 560, 268, s.drawJoin},
		{settingsSheet, "settings sheet", 740, 410, s.drawSettings},
		{browserSheet, "browser sheet", 620, min(540, c.Bounds().H-2*margin), s.drawBrowser},
		{calibrationSheet, "calibration sheet", 540, 384, s.drawCalibration},
		{podiumSheet, "podium sheet", 760, 422, s.drawPodium},
		{starvedSheet, "starved sheet", 340, 164, s.drawStarved},
	} {
		c.Reveal(each.id, s.sheet == each.sheet, func(away float64) {
			r := c.Bounds().Middle(each.w, each.h).Shift(0, 18*away)
			if each.sheet == starvedSheet && s.drawer != noDrawer { // the one sheet that a drawer stays open beside
				r.X = min(r.X, c.Bounds().W-drawerWidth-2*margin-r.W)
			}
			s.taken = append(s.taken, r)
			c.Panel(r)
			c.Entrance()
			each.draw(r.Inset(sheetRim, sheetRim-4))
		})
	}
	if s.veiled() {
		s.drawStrip()
	}
}

// heading cuts a title and a cross off the top of r. It returns the room between
// them, and whether the cross was pressed.
func (s *Screen) heading(r *ui.Rect, title string) (between ui.Rect, closed bool) {
	row := r.CutTop(ui.Row)
	r.CutTop(ui.Gap)
	closed = s.ui.Button(row.CutRight(ui.Row-ui.Gap).Middle(ui.Row, ui.Row).Shift(4, 0), ui.Button{ID: "Close", Icon: ui.Close, Tone: ui.Bare})
	s.ui.Entrance()
	row.CutLeft(s.ui.Text(row, title, ui.Heading).W)
	return row, closed
}

// sheetHeading is heading for a sheet, which the cross closes.
func (s *Screen) sheetHeading(r *ui.Rect, title string) ui.Rect {
	between, closed := s.heading(r, title)
	if closed {
		s.open(noSheet)
	}
	return between
}

// defaulted reports whether Enter was pressed with no control to receive it.
func (s *Screen) defaulted() bool { return s.ui.Focused() == "" && s.ui.Take(ui.Enter) }

func (s *Screen) drawStarved(r ui.Rect) {
	c := s.ui
	c.Text(r.CutTop(ui.Row), "Your koi starved", ui.Heading.Centred())
	c.Text(r.CutTop(26), "A pellet now and then keeps it plump.", ui.Body.In(ui.Mist).Centred())
	row := r.CutBottom(ui.Row + 4)
	again := c.Button(row.Column(0, 2, 12), ui.Button{Label: "Play again", Tone: ui.Primary}) || s.defaulted()
	watch := c.Button(row.Column(1, 2, 12), ui.Button{Label: "Just watch"})
	switch {
	case again && s.settled():
		s.do(intent.Play{})
	case watch && s.settled():
		s.do(intent.Watch{})
	}
}
