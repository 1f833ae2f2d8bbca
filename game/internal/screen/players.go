package screen

import (
	"slices"
	"strconv"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// The playersDrawer is the whole player list, with what can be done about each.
type playersDrawer struct {
	settings  *settingsSheet
	keepsakes *keepsakesSheet
	list      ui.List
	removing  *link.ID // Remove was pressed for this player, and waits to be confirmed
}

const (
	listRow   = 48
	switchRow = ui.Row
	rowButton = ui.Row
)

func (*playersDrawer) title() string { return "Players" }

func (*playersDrawer) height(d *display) float64 {
	rows := float64(len(d.people()) + len(d.View.Screens))
	if d.compact() {
		rows++ // for the keepsakes
	}
	return rows*listRow + 2*switchRow + ui.Row + 3*ui.Gap + 6
}

func (l *playersDrawer) draw(d *display, beside, r ui.Rect) {
	c, v, people := d.ui, d.View, d.people()
	c.Text(beside, strconv.Itoa(len(people)), ui.Body.In(ui.Mist))
	r.CutBottom(6)
	if d.compact() { // where the menu has no room for it
		if ui.DrawButton(c, r.CutBottom(ui.Row), ui.Button{ID: "Keepsakes", Label: "Kept rooms and records", Icon: ui.Star, Key: 'k'}) {
			d.open(l.keepsakes)
		}
		r.CutBottom(ui.Gap)
	}
	buttons := r.CutBottom(ui.Row)
	r.CutBottom(ui.Gap)
	switches := r.CutBottom(2 * switchRow)
	c.Rule(r.CutBottom(2 * ui.Gap))
	rows := slices.Concat(people, v.Screens)
	ui.DrawList(c, r, &l.list, len(rows), listRow, func(i int, row ui.Rect) {
		if i < len(people) {
			l.drawPlayer(d, row, &rows[i])
		} else {
			l.drawScreen(d, row, &rows[i])
		}
	})

	rules := v.Rules
	if ui.Switch(c, switches.CutTop(switchRow), "Lock the room", rules.Locked, v.Leads() && v.Connection.State != view.Alone) {
		rules.Locked = !rules.Locked
	}
	if ui.Switch(c, switches, "No hunger between feasts", rules.NoHunger, v.Leads()) {
		rules.NoHunger = !rules.NoHunger
	}
	if rules != v.Rules {
		d.do(intent.SetRules{Rules: rules})
	}
	if ui.DrawButton(c, buttons.Column(0, 2, ui.Gap), ui.Button{ID: "Calibrate sound", Label: "Calibrate", Icon: ui.Calibrate}) {
		d.open(calibrationSheet{})
	}
	if v.Me.Screen {
		return
	}
	if v.Me.Life == view.Watching {
		if ui.DrawButton(c, buttons.Column(1, 2, ui.Gap), ui.Button{ID: "watch", Label: "Swim again", Icon: ui.Fish}) {
			d.do(intent.Play{})
		}
	} else if ui.DrawButton(c, buttons.Column(1, 2, ui.Gap), ui.Button{ID: "watch", Label: "Just watch", Icon: ui.Eye}) {
		d.do(intent.Watch{})
	}
}

func (l *playersDrawer) drawPlayer(d *display, r ui.Rect, p *view.Player) {
	c := d.ui
	c.Icon(ui.Fish, r.CutLeft(24).Centre(), 24, colourOf(p.Look))
	r.CutLeft(6)
	if l.confirming(d, p) {
		l.drawRemoval(d, r, p)
		return
	}
	l.drawButtons(d, &r, p)
	top := r.Inset(0, 4)
	under := top.CutBottom(17)
	drawName(d, top, p, ui.Body)

	state, tint := "ready", ui.Mint
	switch {
	case p.Silent:
		state, tint = "not answering", ui.Coral
	case !p.Ready && p.Progress < 1:
		state, tint = "song "+percent(p.Progress), ui.Gold
	case !p.Ready:
		state, tint = "getting ready", ui.Gold
	case p.Away:
		state, tint = "away", ui.Mist
	case p.Watching:
		state, tint = "watching", ui.Mist
	}
	line := ""
	if p.Route != "" && !p.Silent {
		line = milliseconds(p.RoundTrip) + " " + string(p.Route)
	}
	under.CutLeft(c.Text(under, state, ui.Small.In(tint)).W)
	for _, fact := range [...]string{count(p.Pellets, "pellet"), line} {
		if style := ui.Small.Sized(12); fact != "" && c.Width(" · "+fact, style) <= under.W {
			under.CutLeft(c.Text(under, " · "+fact, style).W)
		}
	}
}

// drawScreen lists a game that only shows the room. The leader can put it out like anyone.
func (l *playersDrawer) drawScreen(d *display, r ui.Rect, p *view.Player) {
	c := d.ui
	c.Icon(ui.Television, r.CutLeft(24).Centre(), 22, ui.Mist)
	r.CutLeft(6)
	if l.confirming(d, p) {
		l.drawRemoval(d, r, p)
		return
	}
	remove := ui.Button{ID: "remove " + p.ID.String(), Icon: ui.Door, Tip: "Remove from the room", Tone: ui.Bare}
	if d.View.Leads() && p.ID != d.View.Self && ui.DrawButton(c, r.CutRight(2*rowButton).Middle(rowButton, rowButton).Shift(-rowButton/2, 0), remove) {
		l.removing = new(p.ID)
	}
	r = r.Inset(0, 4)
	c.Text(r.CutBottom(17), "a big screen", ui.Small)
	c.Text(r, p.Name, ui.Body)
}

func (l *playersDrawer) confirming(d *display, p *view.Player) bool {
	return l.removing != nil && *l.removing == p.ID && d.View.Leads()
}

// drawButtons cuts what can be done about a player off the right of r.
func (l *playersDrawer) drawButtons(d *display, r *ui.Rect, p *view.Player) {
	n := 1
	if d.View.Leads() && p.ID != d.View.Self {
		n = 3
	}
	row := r.CutRight(float64(n)*rowButton + 4)
	row.CutLeft(4)
	press := func(verb string, icon *ui.Icon, tip string, on bool) bool {
		b := ui.Button{ID: verb + " " + p.ID.String(), Icon: icon, Tip: tip, Tone: ui.Bare, On: on}
		return ui.DrawButton(d.ui, row.CutLeft(rowButton).Middle(rowButton, rowButton), b)
	}
	if p.ID == d.View.Self {
		if press("dress", ui.Pencil, "Change your name and koi", false) {
			l.settings.open(d, koiPage)
		}
		return
	}
	if d.View.Leads() {
		if press("lead", ui.Crowning, "Pass the lead", false) {
			d.do(intent.PassLead{Player: p.ID})
		}
		if press("remove", ui.Door, "Remove from the room", false) {
			l.removing = new(p.ID)
		}
	}
	icon, tip := ui.Speech, "Mute their chat and emotes"
	if p.Muted {
		icon, tip = ui.Hushed, "Unmute"
	}
	if press("mute", icon, tip, p.Muted) {
		d.do(intent.Mute{Player: p.ID, On: !p.Muted})
	}
}

func (l *playersDrawer) drawRemoval(d *display, r ui.Rect, p *view.Player) {
	c, id := d.ui, p.ID.String()
	row := r.Middle(r.W, rowButton)
	// Keep lies where the door was and has its focus, so a double press removes nobody.
	if ui.DrawButtonRight(c, &row, ui.Button{ID: "remove " + id, Label: "Keep"}) {
		l.removing = nil
	}
	if ui.DrawButtonRight(c, &row, ui.Button{ID: "confirm " + id, Label: "Remove", Tone: ui.Primary}) {
		l.removing = nil
		d.do(intent.Remove{Player: p.ID})
	}
	text := r.Inset(0, 4)
	text.W = row.W
	c.Text(text.CutBottom(17), "Locks the room", ui.Small.In(ui.Coral))
	c.Text(text, p.Name, ui.Body)
}
