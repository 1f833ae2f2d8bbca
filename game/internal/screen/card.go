package screen

import (
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// The songCard shows the song that is on or is next, and Start.
type songCard struct {
	play         *playSheet
	podium       *podiumSheet
	start, feast ui.Rect // where each last was, to fade out there
}

const cardHeight = 60

func (k *songCard) draw(d *display, r ui.Rect) {
	c, shown := d.ui, !r.Empty()
	if shown && d.feasting {
		k.feast = r
	} else if shown {
		k.start = r
	}
	c.Reveal("start card", shown && !d.feasting, func(away float64) { k.drawStart(d, k.start.Shift(0, 12*away)) })
	c.Reveal("feast card", shown && d.feasting, func(away float64) { drawFeastCard(d, k.feast.Shift(0, 12*away)) })
}

func (k *songCard) drawStart(d *display, r ui.Rect) {
	c, v := d.ui, d.View
	mode := wordsFor(v.NextMode())
	how := ui.Button{ID: "How to play", Label: mode.name, Icon: mode.icon, Tip: "Choose Feast, Pearl match or Together", Key: 'h'}
	if r.W < 450 {
		how.Label = ""
	}
	title, under := v.Next, "Next: "+mode.name
	if how.Label != "" {
		under = "Next song"
	}
	switch waiting, playingOn := waitingFor(d), v.Round.Phase != view.Idle; {
	case playingOn && v.Leads(): // Start is beside it, and begins another song.
		title, under = v.Round.Track.Title, "Next: "+v.Next
	case playingOn:
		title, under = v.Round.Track.Title, "Playing on, "+clock(v.Round.Ends-max(v.Time, v.Round.Starts))+" left"
	case waiting != "":
		under = waiting
	}
	start, anyway := startButton(d, "Start")
	width := max(c.Width(title, ui.Body), c.Width(under, ui.Small), 110) + ui.ButtonWidth(c, how) + 36
	if v.Leads() {
		width += ui.ButtonWidth(c, start) + 12
	}
	cover := v.Songs.Next.Cover
	if v.Round.Phase != view.Idle {
		cover = v.Songs.On.Cover
	}
	if d.compact() {
		cover = nil
	}
	if cover != nil {
		width += cardHeight - 12
	}
	if v.Result != nil {
		width += ui.Row
	}
	if d.narrow() {
		width = r.W
	}
	r = r.CutRight(c.Ease("card width", min(width, r.W)))
	d.occupy("card", r, func() {
		c.Pane(r, cardHeight/2)
		r = r.Inset(10, 10)
		if v.Leads() && ui.DrawButtonRight(c, &r, start) {
			d.do(intent.Start{Anyway: anyway})
		}
		results := ui.Button{Icon: ui.Podium, Tip: "The last feast's results", Tone: ui.Bare}
		if v.Result != nil && ui.DrawButton(c, r.CutRight(ui.Row).Middle(ui.Row, ui.Row), results) {
			k.podium.open(d)
		}
		if ui.DrawButton(c, r.CutLeft(max(r.H, ui.ButtonWidth(c, how))), how) {
			d.open(k.play)
		}
		r.CutLeft(8)
		if cover != nil {
			drawCover(d, r.CutLeft(r.H), cover)
			r.CutLeft(8)
		}
		r.CutRight(4)
		c.Text(r.CutBottom(18), under, c.Shrunk(under, ui.Small, r.W, 11))
		c.Text(r, title, ui.Body)
	})
}

// waitingFor says who is holding up the next feast, if anybody is.
func waitingFor(d *display) string {
	late := slices.DeleteFunc(slices.Clone(d.people()), func(p view.Player) bool { return p.Ready })
	switch {
	case d.View.Songs.Stalled:
		return "The song has stopped arriving"
	case len(late) == 1 && late[0].ID == d.View.Self:
		return "Getting the song ready"
	case len(late) == 1:
		if late[0].Progress > 0 && late[0].Progress < 1 {
			return "Waiting for " + late[0].Name + ", " + percent(late[0].Progress)
		}
		return "Waiting for " + late[0].Name
	case len(late) == 2:
		return "Waiting for " + late[0].Name + " and " + late[1].Name
	case len(late) > 2:
		return d.byRoom("Waiting for "+count(len(late), "player"), "Waiting for "+strconv.Itoa(len(late)))
	case !d.View.Leads() && d.View.Round.Phase == view.Idle && len(d.people()) > 0:
		return d.player(d.View.Leader).Name + " starts the next song"
	}
	return ""
}

// startButton is Start, or Again. While a friend is not ready it is Start anyway.
func startButton(d *display, label string) (b ui.Button, anyway bool) {
	b = ui.Button{ID: label, Label: label, Icon: ui.Play, Tone: ui.Primary, Key: 'g', Tip: wordsFor(d.View.NextMode()).about}
	if anyway = slices.ContainsFunc(d.people(), func(p view.Player) bool { return !p.Ready }); anyway {
		b.Label, b.Icon, b.Tone, b.Tip = label+" anyway", nil, ui.Plain, "Whoever is late fades in when the song arrives"
	}
	if anyway && len(d.people()) == 1 { // There is nobody to wait for but the song itself, which fades in.
		b.Label, b.Icon, b.Tone, b.Tip = label, ui.Play, ui.Primary, ""
	}
	return b, anyway
}

func drawFeastCard(d *display, r ui.Rect) {
	const lastCall = 10 * time.Second
	c, v := d.ui, d.View
	r = r.CutBottom(min(r.H, 52))
	r = r.CutRight(min(r.W, 340))
	left, style := v.Round.Ends-max(v.Time, v.Round.Starts), ui.Body.Sized(min(22, r.H/2)).Strong().Righted()
	if left < lastCall {
		style.Colour, style.Swell = ui.Gold, 0.25*settling(time.Second-left%time.Second, 400*time.Millisecond)
	}
	d.occupy("card", r, func() {
		c.Fill(r, ui.Corner, ui.Glass.Fade(0.62))
		r = r.Middle(r.W-30, min(r.H-6, 38))
		c.Text(r.CutRight(3*style.Size), clock(left), style)
		if cover := v.Songs.On.Cover; cover != nil && !d.narrow() {
			drawCover(d, r.CutLeft(r.H).Shift(-6, 0), cover)
			r.CutLeft(2)
		}
		bar := r.CutBottom(r.H / 3)
		c.Bar(bar.Middle(bar.W, 4), played(d), ui.Gold)
		title, small := facts(v.Round.Track.Title, v.Songs.On.Artist), ui.Body.Sized(14)
		if c.Width(title, small) > r.W {
			title = v.Round.Track.Title
		}
		c.Text(r, title, small)
	})
}
