package screen

import (
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// The roomBar invites friends, or shows the code that lets them in.
type roomBar struct {
	inviting    bool // Invite was pressed, and has neither worked nor failed
	invitedAt   time.Duration
	copiedUntil time.Duration
}

const hiddenCode = "•••• - •••• - •••• - ••••"

func (s *Screen) followConnection() {
	const stale = 100 * time.Millisecond // until then, a failure may be that of the call before
	conn := s.View.Connection
	switch conn.State {
	case view.InRoom:
		if s.sheet == joinSheet {
			s.open(noSheet)
			s.join.clear()
		}
		if s.room.inviting && s.settings.HideCode {
			s.Notify("Your room is open. Copy its code, and send it to your friends: they press Join, and paste it.", false)
		} else if s.room.inviting {
			s.Notify("Your room is open. Tell your friends these four words: they press Join, and type them.", false)
		}
		s.room.inviting = false
		if len(s.people()) > 1 { // A room ends with its last player, so only one with company can be rejoined.
			s.settings.LastRoom = conn.Code
		}
	case view.Alone:
		if s.room.inviting && conn.Failure != nil && s.ui.Now()-s.room.invitedAt > stale {
			s.room.inviting = false
			s.Notify("Cannot open a room: "+conn.Failure.Error(), true)
		}
	}
}

func (s *Screen) drawRoomBar(row ui.Rect) {
	c, state := s.ui, s.View.Connection.State
	// In a feast every click is a dash, so Leave is not left lying about.
	wanted := !s.feasting || s.drawer != noDrawer
	inRoom := state == view.InRoom || state == view.Reconnecting
	c.Reveal("alone bar", wanted && !inRoom, func(away float64) { s.drawInvite(row.Shift(0, -12*away)) })
	c.Reveal("room bar", wanted && inRoom, func(away float64) { s.drawCode(row.Shift(0, -12*away)) })
}

func (s *Screen) drawInvite(row ui.Rect) {
	c, whole, opening := s.ui, row, s.View.Connection.State == view.Opening
	invite := ui.Button{Label: "Invite friends", Icon: ui.Plus, Tone: ui.Floating, Key: 'i', Tip: "Open a room, and get its code", Off: opening}
	if c.ButtonLeft(&row, invite) {
		s.room.inviting, s.room.invitedAt = true, c.Now()
		s.do(intent.Invite{})
	}
	if c.ButtonLeft(&row, ui.Button{Label: "Join", Tone: ui.Floating, Key: 'j', Tip: "Type a friend's code", Off: opening}) {
		s.openJoin()
	}
	rejoin := ui.Button{Label: "Rejoin", Icon: ui.Return, Tone: ui.Floating, Tip: "Go back to your last room", Off: opening}
	if s.settings.LastRoom != "" && c.ButtonLeft(&row, rejoin) {
		s.Join(s.settings.LastRoom)
	}
	s.taken = append(s.taken, whole.CutLeft(whole.W-row.W))
}

func (s *Screen) drawCode(row ui.Rect) {
	const rim, copyWidth = 16, 96
	c, code := s.ui, s.View.Connection.Code
	shown := code
	if s.settings.HideCode {
		shown = hiddenCode
	}
	leave := ui.Button{Label: "Leave", Icon: ui.Door, Tone: ui.Floating, Tip: "Go back to your own pond"}
	if s.View.Rules.Locked {
		lock := row.CutLeft(ui.Row)
		row.CutLeft(ui.Gap)
		c.Pane(lock, ui.Row/2)
		c.Icon(ui.Lock, lock.Centre(), 18, ui.Gold)
	}
	const fixed = rim + ui.Gap + copyWidth + ui.Row
	room := row.W - c.ButtonWidth(leave) - ui.Gap - fixed
	style := c.Shrunk(code, ui.Body.Sized(18).In(ui.Gold).Strong(), room, 11)
	// One width for both, or hiding the code would slide Leave under the pointer.
	pill := row.CutLeft(min(max(c.Width(code, style), c.Width(hiddenCode, style)), room) + fixed)
	row.CutLeft(ui.Gap)
	s.taken = append(s.taken, ui.Rect{W: row.X + c.ButtonWidth(leave), H: row.Bottom()})

	c.Cover(pill)
	c.Pane(pill, ui.Row/2)
	pill.CutLeft(rim)
	c.Text(pill.CutLeft(pill.W-copyWidth-ui.Row), shown, style)
	copyIt := ui.Button{ID: "Copy", Label: "Copy", Icon: ui.Copy, Tone: ui.Bare}
	if c.Now() < s.room.copiedUntil {
		copyIt.Label, copyIt.Icon = "Copied", ui.Check
	}
	if c.Button(pill.CutLeft(copyWidth).Inset(0, 3), copyIt) || !s.chat.open && c.TakeCommand('c') {
		s.copyCode(code)
	}
	s.drawHide(pill.Inset(3, 3))
	if c.ButtonLeft(&row, leave) {
		s.do(intent.Leave{})
	}
}

func (s *Screen) drawHide(r ui.Rect) {
	hide := ui.Button{ID: "Hide", Icon: ui.Eye, Tone: ui.Bare, Tip: "Hide the code, for a shared screen"}
	if s.settings.HideCode {
		hide.Icon, hide.Tip = ui.EyeShut, "Show the code"
	}
	if s.ui.Button(r, hide) {
		s.settings.HideCode = !s.settings.HideCode
	}
}

func (s *Screen) copyCode(code string) {
	if err := s.ui.Clipboard.Write(code); err != nil {
		s.Notify("Cannot copy ("+err.Error()+"): read the four words out instead", true)
		return
	}
	s.room.copiedUntil = s.ui.Now() + 2*time.Second
}
