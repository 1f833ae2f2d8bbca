package rooms

import (
	"cmp"
	"strings"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// The BigScreen is what a television shows to a sofa: large scores, the song, and the way in.
type BigScreen struct {
	Bar     *Bar
	invited bool // it has asked for a room, or found itself in one
	served  bool // it has asked for the page, in this room
}

// Follow opens a room and has its page served, since a big screen is there to be joined.
func (b *BigScreen) Follow(d *hud.Display) {
	if !d.View.Me.Screen {
		b.invited = false
		return
	}
	if !b.invited && d.View.Connection.State == view.Alone && !hud.Is[*JoinSheet](d.Sheet) {
		b.Bar.invite(d)
	}
	b.invited = !hud.HasCode(d) // so that it opens another room when it leaves this one
	if d.Link.CanServe && d.Link.URL == "" && !b.served {
		b.served = true
		b.Bar.Invitation.Serve()
	}
	b.served = b.served && hud.HasCode(d)
}

// JoinCorner returns the corner that the code has, which is empty if there is none to show.
func JoinCorner(d *hud.Display) ui.Rect {
	if !d.View.Me.Screen || !hud.HasCode(d) || d.Settings.HideCode {
		return ui.Rect{}
	}
	area := d.UI.Safe().Inset(hud.Margin, hud.Margin)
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

// DrawJoinCorner draws the QR code and the four words.
func (b *BigScreen) DrawJoinCorner(d *hud.Display, r ui.Rect) {
	c := d.UI
	d.Taken = append(d.Taken, r)
	c.Fill(r, 10, ui.Glass.Fade(0.8))
	caption := lang.T("Join with")
	switch {
	case d.Link.URL != "":
		c.QR(r.CutTop(r.W), d.Link.URL)
		caption = lang.T("Scan, or join with")
	case d.Link.Preparing:
		caption = lang.T("QR code: %s", hud.Percent(d.Link.Progress))
	}
	if d.View.Rules.Locked {
		caption = lang.T("Locked: ask to join")
	}
	r = r.Inset(6, 4)
	c.Text(r.CutTop(18), caption, ui.Small.Centred())
	code, server, _ := strings.Cut(d.View.Connection.Code, "@")
	words := strings.Split(code, "-")
	for _, pair := range [...][]string{words[:len(words)/2], words[len(words)/2:]} {
		line := strings.Join(pair, " ")
		c.Text(r.CutTop(22), line, ui.Heading.Sized(19).In(ui.Gold).Centred().DownTo(10))
	}
	if server != "" {
		c.Text(r, "@"+server, ui.Small.In(ui.Gold).Centred().DownTo(8))
	}
}

// DrawSong names the song that is on, or the next, at the bottom right of area.
func (b *BigScreen) DrawSong(d *hud.Display, area ui.Rect) {
	c, v := d.UI, d.View
	title, under, left, cover := v.Next, lang.T("Next: %v", modes.Of(v.NextMode()).Name), "", v.Songs.Next.Cover
	if v.Round.Phase != view.Idle {
		title, under, left = v.Round.Track.Title, cmp.Or(v.Songs.On.Artist, lang.T("Now playing")), hud.Clock(v.Round.Ends-max(v.Time, v.Round.Starts))
		cover = v.Songs.On.Cover
	} else if len(d.People()) == 0 {
		under = lang.T("Waiting for players")
	} else if waiting := hud.WaitingFor(d); waiting != "" {
		under = waiting
	}
	r := area.CutBottom(76)
	r = r.CutRight(min(r.W, 420))
	d.Occupy("song", r, func() {
		c.Fill(r, ui.Corner, ui.Glass.Fade(0.66))
		r = r.Inset(18, 10)
		if cover != nil && !d.Narrow() {
			hud.DrawCover(d, r.CutLeft(r.H).Shift(-8, 0), cover)
		}
		if left != "" {
			c.Bar(r.CutBottom(5), hud.Played(d), ui.Gold)
			r.CutBottom(3)
			style := ui.Heading.Sized(min(32, r.W/8)).Righted()
			c.Text(r.CutRight(2.7*style.Size), left, style)
		}
		c.Text(r.CutTop(22), under, ui.Body.In(ui.Mist).DownTo(10))
		c.Text(r, title, ui.Body.Sized(22).DownTo(16))
	})
}
