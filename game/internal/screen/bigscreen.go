package screen

import (
	"cmp"
	"strings"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// The bigScreen is what a television shows to a sofa: large scores, the song, and the way in.
type bigScreen struct {
	bar     *roomBar
	qr      ui.QR
	invited bool // it has asked for a room, or found itself in one
	served  bool // it has asked for the page, in this room
}

// ScaleWish returns how large the interface should be: as the player has set it, and larger for a sofa.
func ScaleWish(s *profile.Settings, v *view.View) float64 {
	if v.Me.Screen {
		return 1.3 * s.InterfaceScale
	}
	return s.InterfaceScale
}

// follow opens a room and has its page served, since a big screen is there to be joined.
func (b *bigScreen) follow(d *display) {
	if !d.View.Me.Screen {
		b.invited = false
		return
	}
	if !b.invited && d.View.Connection.State == view.Alone && !is[*joinSheet](d.sheet) {
		b.bar.invite(d)
	}
	b.invited = true
	if d.Link.CanServe && d.Link.URL == "" && !b.served {
		b.served = true
		b.bar.invitation.serve()
	}
	b.served = b.served && hasCode(d)
}

// wayIn returns the corner that the code has, which is empty if there is none to show.
func wayIn(d *display) ui.Rect {
	if !d.View.Me.Screen || !hasCode(d) || d.settings.HideCode {
		return ui.Rect{}
	}
	area := d.ui.Safe().Inset(margin, margin)
	side := max(130, 0.25*min(area.W, area.H))
	area = area.CutLeft(side)
	height := 70.0 // of the words
	if strings.Contains(d.View.Connection.Code, "@") {
		height += 16
	}
	if d.Link.URL != "" {
		height += side
	}
	return area.CutBottom(height)
}

// drawWayIn draws the QR code and the four words.
func (b *bigScreen) drawWayIn(d *display, r ui.Rect) {
	c := d.ui
	d.taken = append(d.taken, r)
	c.Fill(r, 10, ui.Glass.Fade(0.8))
	caption := "Join with"
	switch {
	case d.Link.URL != "":
		ui.DrawQR(c, r.CutTop(r.W), &b.qr, d.Link.URL)
		caption = "Scan, or join with"
	case d.Link.Preparing:
		caption = "QR code: " + percent(d.Link.Progress)
	}
	r = r.Inset(6, 4)
	c.Text(r.CutTop(18), caption, ui.Small.Centred())
	code, server, _ := strings.Cut(d.View.Connection.Code, "@")
	words := strings.Split(code, "-")
	for _, pair := range [...][]string{words[:len(words)/2], words[len(words)/2:]} {
		line := strings.Join(pair, " ")
		c.Text(r.CutTop(22), line, c.Shrunk(line, ui.Heading.Sized(19).In(ui.Gold).Centred(), r.W, 10))
	}
	if server != "" {
		c.Text(r, "@"+server, c.Shrunk("@"+server, ui.Small.In(ui.Gold).Centred(), r.W, 8))
	}
}

// drawSong names the song that is on, or the next, at the bottom right of area.
func (b *bigScreen) drawSong(d *display, area ui.Rect) {
	c, v := d.ui, d.View
	title, under, left, cover := v.Next, "Next: "+wordsFor(v.NextMode()).name, "", v.Songs.Next.Cover
	if v.Round.Phase != view.Idle {
		title, under, left = v.Round.Track.Title, cmp.Or(v.Songs.On.Artist, "Now playing"), clock(v.Round.Ends-max(v.Time, v.Round.Starts))
		cover = v.Songs.On.Cover
	} else if len(d.people()) == 0 {
		under = "Waiting for players"
	} else if waiting := waitingFor(d); waiting != "" {
		under = waiting
	}
	r := area.CutBottom(76)
	r = r.CutRight(min(r.W, 420))
	d.taken = append(d.taken, r)
	c.Fill(r, ui.Corner, ui.Glass.Fade(0.66))
	r = r.Inset(18, 10)
	if cover != nil && !d.narrow() {
		drawCover(d, r.CutLeft(r.H).Shift(-8, 0), cover)
	}
	if left != "" {
		c.Bar(r.CutBottom(5), played(d), ui.Gold)
		r.CutBottom(3)
		style := ui.Heading.Sized(min(32, r.W/6)).Righted()
		c.Text(r.CutRight(2.7*style.Size), left, style)
	}
	c.Text(r.CutTop(22), under, c.Shrunk(under, ui.Body.In(ui.Mist), r.W, 10))
	c.Text(r, title, c.Shrunk(title, ui.Body.Sized(22), r.W, 16))
}

// The showDrawer offers the ways to leave the game on show.
type showDrawer struct{}

func (showDrawer) title() string { return "On show" }

func (showDrawer) height(*display) float64 { return 2*settingRow + 2*ui.Small.Leading() }

func (showDrawer) draw(d *display, _, r ui.Rect) { drawShowSettings(d, &r) }

func drawShowSettings(d *display, r *ui.Rect) {
	big, bare := d.View.Me.Screen, d.bare
	toggleSetting(d, r, &big, "Big screen", "For a television: large scores and a QR code, and no fish of its own")
	toggleSetting(d, r, &d.bare, "Bare aquarium", "Nothing but the water, until the pointer moves or a key is pressed")
	if big != d.View.Me.Screen {
		d.do(intent.Screen{On: big})
	}
	if big && !d.View.Me.Screen || d.bare && !bare {
		d.closeSheet()
		d.drawer = nil
	}
}

// On show, the controls go away after this much stillness.
const showAfter = 3 * time.Second
