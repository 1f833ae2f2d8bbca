// Package rooms invites friends, joins them, and keeps a room for another evening.
package rooms

import (
	"strings"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// The Bar invites friends, or shows the code that lets them in.
type Bar struct {
	Join       *JoinSheet
	Invitation *InvitationSheet
	inviting   bool // Invite was pressed, and has neither worked nor failed
	invitedAt  time.Duration
	copier     copyButton
}

// Follow closes the sheets that led into a room, and says how an invitation went.
func (b *Bar) Follow(d *hud.Display) {
	const stale = 100 * time.Millisecond // until then, a failure may be that of the call before
	conn := d.View.Connection
	if d.Sheet == b.Invitation && !hud.HasCode(d) {
		d.CloseSheet()
	}
	switch conn.State {
	case view.InRoom:
		if d.Sheet == b.Join {
			d.CloseSheet()
			b.Join.clear()
		}
		switch {
		case !b.inviting || d.View.Me.Screen:
		case d.Compact(): // where the bar has no room for the code
			d.Open(b.Invitation)
		case d.Settings.HideCode:
			d.Notify(lang.T("Your room is open. Copy its code, and send it to your friends: they press Join, and paste it."), false)
		default:
			d.Notify(lang.T("Your room is open. Tell your friends these four words: they press Join, and type them. For a QR code, press Phones."), false)
		}
		b.inviting = false
		if len(d.People()) > 1 { // A room ends with its last player, so only one with company can be rejoined.
			d.Settings.LastRoom = conn.Code
		}
	case view.Alone:
		if b.inviting && conn.Failure != nil && d.UI.Now()-b.invitedAt > stale {
			b.inviting = false
			d.Notify(lang.T("Cannot open a room: %v", conn.Failure), true)
		}
	}
}

// Draw offers Invite and Join, or in a room its code.
func (b *Bar) Draw(d *hud.Display, row ui.Rect) {
	c, inRoom := d.UI, hud.HasCode(d)
	// In a feast every click is a dash, so Leave is not left lying about.
	calm := !d.InRound || d.Drawer != nil
	c.Reveal("alone bar", calm && !inRoom, func(away float64) { b.drawInvite(d, row.Shift(0, -12*away)) })
	c.Reveal("room bar", inRoom && calm && !d.Compact(), func(away float64) { b.drawCode(d, row.Shift(0, -12*away)) })
	c.Reveal("short room bar", inRoom && (!calm || d.Compact()), func(float64) { b.drawShort(d, row) })
}

// drawShort keeps the invitation one press away.
func (b *Bar) drawShort(d *hud.Display, row ui.Rect) {
	c := d.UI
	button := ui.Button{ID: "Invitation", Label: lang.T("Room"), Icon: ui.Plus, Tone: ui.Floating, Key: 'i', Tip: lang.T("The room's code")}
	if !d.Compact() {
		button.Label, button.Icon = shownCode(d), nil
	} else if d.InRound {
		button.Label = ""
	}
	r := row.CutLeft(min(ui.ButtonWidth(c, button), row.W))
	d.Occupy("room bar", r, func() {
		if ui.DrawButton(c, r, button) {
			d.Open(b.Invitation)
		}
	})
}

func (b *Bar) invite(d *hud.Display) {
	b.inviting, b.invitedAt = true, d.UI.Now()
	d.Do(intent.Invite{})
}

func (b *Bar) drawInvite(d *hud.Display, row ui.Rect) {
	c, whole, opening := d.UI, row, d.View.Connection.State == view.Opening
	invite := ui.Button{Label: lang.T("Invite friends"), Icon: ui.Plus, Tone: ui.Floating, Key: 'i', Tip: lang.T("Open a room, and get its code"), Off: opening}
	if d.Narrow() {
		invite.ID, invite.Label, invite.Icon = invite.Label, lang.T("Invite"), nil
	}
	join := ui.Button{Label: lang.T("Join"), Tone: ui.Floating, Key: 'j', Tip: lang.T("Type a friend's code"), Off: opening}
	if ui.ButtonWidth(c, invite)+ui.ButtonWidth(c, join) > row.W {
		invite.ID, invite.Label, invite.Icon = lang.T("Invite friends"), "", ui.Plus
	}
	if ui.DrawButtonLeft(c, &row, invite) {
		b.invite(d)
	}
	if ui.DrawButtonLeft(c, &row, join) {
		b.Join.open(d)
	}
	back := func(code string, button ui.Button) {
		if button.Tone, button.Off = ui.Floating, opening; d.Compact() || ui.ButtonWidth(c, button) > row.W {
			button.Label = ""
		}
		if ui.ButtonWidth(c, button) <= row.W && ui.DrawButtonLeft(c, &row, button) {
			b.Join.Enter(d, code)
		}
	}
	last := d.Settings.LastRoom
	if _, kept := d.Settings.Room(last); last != "" && !kept {
		back(last, ui.Button{ID: "Rejoin", Label: lang.T("Rejoin"), Icon: ui.Return, Tip: lang.T("Go back to your last room")})
	}
	if rooms := d.Settings.Rooms; len(rooms) > 0 {
		back(rooms[0].Code, ui.Button{ID: "Kept room", Label: rooms[0].Name, Icon: ui.Star, Tip: lang.T("Open your kept room, or join whoever is in it")})
	}
	d.Taken = append(d.Taken, whole.CutLeft(whole.W-row.W))
}

func (b *Bar) drawCode(d *hud.Display, row ui.Rect) {
	const rim, copyWidth = 16, 96
	c, code := d.UI, d.View.Connection.Code
	phones := ui.Button{Label: lang.T("Phones"), Icon: ui.Phone, Tone: ui.Floating, Key: 'i', Tip: lang.T("A QR code and a link, to play in a browser")}
	leave := ui.Button{Label: lang.T("Leave"), Icon: ui.Door, Tone: ui.Floating, Tip: lang.T("Leave the room, and swim alone")}
	if row.W < 640 {
		phones.ID, phones.Label, leave.ID, leave.Label = phones.Label, "", leave.Label, ""
	}
	if d.View.Rules.Locked {
		lock := row.CutLeft(ui.Row)
		row.CutLeft(ui.Gap)
		c.Pane(lock, ui.Row/2)
		c.Icon(ui.Lock, lock.Centre(), 18, ui.Gold)
	}
	const fixed = rim + ui.Gap + copyWidth + ui.Row
	buttons := ui.ButtonWidth(c, phones) + ui.Gap + ui.ButtonWidth(c, leave)
	room := row.W - buttons - ui.Gap - fixed
	style := c.Shrunk(code, ui.Body.Sized(18).In(ui.Gold).Strong().DownTo(11), room)
	// One width for both, or hiding the code would slide Leave under the pointer.
	pill := row.CutLeft(min(max(c.Width(code, style), c.Width(hiddenCode, style)), room) + fixed)
	row.CutLeft(ui.Gap)
	d.Taken = append(d.Taken, ui.Rect{W: row.X + buttons, H: row.Bottom()})

	c.Cover(pill)
	c.Pane(pill, ui.Row/2)
	pill.CutLeft(rim)
	c.Text(pill.CutLeft(pill.W-copyWidth-ui.Row), shownCode(d), style)
	copyIt := b.copier.button(d, "Copy", lang.T("Copy"))
	copyIt.Tone = ui.Bare
	if ui.DrawButton(c, pill.CutLeft(copyWidth), copyIt) || !d.Chatting && c.TakeCommand('c') {
		b.copier.copy(d, code)
	}
	drawHide(d, pill)
	if ui.DrawButtonLeft(c, &row, phones) {
		b.Invitation.openForPhones(d)
	}
	if ui.DrawButtonLeft(c, &row, leave) {
		leaveRoom(d)
	}
}

// leaveRoom asks first if that would give away the lead, or the player's place in a match.
func leaveRoom(d *hud.Display) {
	var losses []string
	company := len(d.People()) > 1
	switch match := d.View.Match.Open(); {
	case match && company:
		losses = append(losses, lang.T("The match goes on without you."))
	case match:
		losses = append(losses, lang.T("The match ends, and its points are lost."))
	}
	if company && d.View.Leads() {
		losses = append(losses, lang.T("A friend becomes the leader."))
	}
	leave := func() { d.Do(intent.Leave{}) }
	if len(losses) == 0 {
		leave()
		return
	}
	d.Ask(lang.T("Leave the room?"), strings.Join(losses, " "), lang.T("Leave"), leave)
}
