// Package people lists the players, their scores and their chat.
package people

import (
	"slices"
	"strconv"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/settings"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// The Drawer is the whole player list, with what can be done about each.
type Drawer struct {
	Settings  *settings.Sheet
	Keepsakes hud.Sheet
	list      ui.List
}

var routeNames = map[link.Route]lang.Message{link.Direct: lang.M("direct"), link.Forwarded: lang.M("forwarded"), link.Relay: lang.M("relay")}

// Title implements hud.Drawer.
func (*Drawer) Title() string { return lang.T("Players") }

// Height implements hud.Drawer.
func (*Drawer) Height(d *hud.Display) float64 {
	rows := float64(len(d.People()) + len(d.View.Screens))
	if d.Compact() {
		rows++ // for the keepsakes
	}
	return rows*hud.ListRow + 2*ui.Row + ui.Row + 3*ui.Gap + 6
}

// Draw implements hud.Drawer.
func (l *Drawer) Draw(d *hud.Display, beside, r ui.Rect) {
	c, v, people := d.UI, d.View, d.People()
	c.Text(beside, strconv.Itoa(len(people)), ui.Body.In(ui.Mist))
	r.CutBottom(6)
	if d.Compact() { // where the menu has no room for it
		if ui.DrawButton(c, r.CutBottom(ui.Row), ui.Button{ID: "Keepsakes", Label: lang.T("Rooms and records"), Icon: ui.Star, Key: 'k'}) {
			d.Open(l.Keepsakes)
		}
		r.CutBottom(ui.Gap)
	}
	buttons := r.CutBottom(ui.Row)
	r.CutBottom(ui.Gap)
	switches := r.CutBottom(2 * ui.Row)
	c.Rule(r.CutBottom(2 * ui.Gap))
	rows := slices.Concat(people, v.Screens)
	ui.DrawList(c, r, &l.list, len(rows), hud.ListRow, func(i int, row ui.Rect) { l.drawPlayer(d, row, &rows[i], i >= len(people)) })

	rules := v.Rules
	ui.Switch(c, switches.CutTop(ui.Row), lang.T("Lock the room"), &rules.Locked, v.Leads() && v.Connection.State != view.Alone)
	ui.Switch(c, switches, lang.T("No hunger between rounds"), &rules.NoHunger, v.Leads())
	if rules != v.Rules {
		d.Do(intent.SetRules{Rules: rules})
	}
	if ui.DrawButton(c, buttons.Column(0, 2, ui.Gap), ui.Button{ID: "Calibrate sound", Label: lang.T("Calibrate"), Icon: ui.Calibrate}) {
		d.Open(settings.CalibrationSheet{})
	}
	if v.Me.Screen {
		return
	}
	if v.Me.Life == view.Watching {
		if ui.DrawButton(c, buttons.Column(1, 2, ui.Gap), ui.Button{ID: "watch", Label: lang.T("Swim again"), Icon: ui.Fish}) {
			d.Do(intent.Play{})
		}
	} else if ui.DrawButton(c, buttons.Column(1, 2, ui.Gap), ui.Button{ID: "watch", Label: lang.T("Just watch"), Icon: ui.Eye}) {
		d.Do(intent.Watch{})
	}
}

func (l *Drawer) drawPlayer(d *hud.Display, r ui.Rect, p *view.Player, screen bool) {
	c := d.UI
	if at := r.CutLeft(24).Centre(); screen {
		c.Icon(ui.Television, at, 22, ui.Mist)
	} else {
		c.Icon(ui.Fish, at, 24, hud.ColourOf(p.Look))
	}
	r.CutLeft(6)
	l.drawButtons(d, &r, p, screen)
	top := r.Inset(0, 4)
	under := top.CutBottom(17)
	drawName(d, top, p, ui.Body)

	state, tint := lang.T("ready"), ui.Mint
	switch {
	case screen:
		c.Text(under, lang.T("a big screen"), ui.Small)
		return
	case p.Silent:
		state, tint = lang.T("not answering"), ui.Coral
	case !p.Ready && p.Progress < 1:
		state, tint = lang.T("song %s", hud.Percent(p.Progress)), ui.Gold
	case !p.Ready:
		state, tint = lang.T("getting ready"), ui.Gold
	case p.Away:
		state, tint = lang.T("away"), ui.Mist
	case p.Watching:
		state, tint = lang.T("watching"), ui.Mist
	}
	line := ""
	if p.Route != "" && !p.Silent {
		line = hud.Milliseconds(p.RoundTrip) + " " + routeNames[p.Route].Local()
	}
	under.CutLeft(c.Text(under, state, ui.Small.In(tint)).W)
	for _, fact := range [...]string{lang.T("%d pellets", p.Pellets), line} {
		if style := ui.Small.Sized(12); fact != "" && c.Width(" · "+fact, style) <= under.W {
			under.CutLeft(c.Text(under, " · "+fact, style).W)
		}
	}
}

// drawButtons cuts what can be done about a player off the right of r.
func (l *Drawer) drawButtons(d *hud.Display, r *ui.Rect, p *view.Player, screen bool) {
	n := 1
	if own := p.ID == d.View.Self; d.View.Leads() && !own {
		n = 3
	} else if !d.View.Leads() && own {
		n = 2
	}
	row := r.CutRight(float64(n)*ui.Row + 4)
	row.CutLeft(4)
	press := func(verb string, icon *ui.Icon, tip string, on bool) bool {
		b := ui.Button{ID: verb + " " + p.ID.String(), Icon: icon, Tip: tip, Tone: ui.Bare, On: on}
		return ui.DrawButton(d.UI, row.CutLeft(ui.Row).Middle(ui.Row, ui.Row), b)
	}
	if p.ID == d.View.Self {
		if !screen && !d.View.Leads() && press("ask to lead", ui.Crowning, lang.T("Ask to lead, by a vote"), false) {
			d.Do(intent.Order{Verb: wire.VoteLead, Player: p.ID})
		}
		if !screen && press("rename", ui.Pencil, lang.T("Change your name and koi"), false) {
			l.Settings.OpenKoi(d)
		}
		return
	}
	if d.View.Leads() {
		if screen {
			row.CutLeft(ui.Row)
		} else if press("lead", ui.Crowning, lang.T("Make them the leader"), false) {
			pass := intent.Order{Verb: wire.PassLead, Player: p.ID}
			d.Ask(lang.T("Make %s the leader?", p.Name), lang.T("They will start the songs and set the rules, in your place."), lang.T("Pass the lead"), func() { d.Do(pass) })
		}
		if press("remove", ui.Door, lang.T("Remove from the room"), false) {
			remove := intent.Remove{Player: p.ID}
			consequence := lang.T("They cannot come back, and this cannot be undone. The room gets a new code, and everybody else stays in it.")
			d.Ask(lang.T("Remove %s?", p.Name), consequence, lang.T("Remove"), func() { d.Do(remove) })
		}
	}
	icon, tip := ui.Speech, lang.T("Mute their chat and emotes")
	if p.Muted {
		icon, tip = ui.Hushed, lang.T("Unmute")
	}
	if !screen && press("mute", icon, tip, p.Muted) {
		d.Do(intent.Mute{Player: p.ID, On: !p.Muted})
	}
}

// drawName draws a player's name, and after it the leader's crown.
func drawName(d *hud.Display, r ui.Rect, p *view.Player, style ui.Style) {
	const crown = 20
	if p.ID != d.View.Leader || len(d.People()) == 1 {
		d.UI.Text(r, p.Name, style)
		return
	}
	r.CutRight(crown)
	name := d.UI.Text(r, p.Name, style)
	d.UI.Icon(ui.Crown, ui.Point{X: name.Right() + crown/2 + 2, Y: r.Centre().Y}, 14, ui.Gold)
}
