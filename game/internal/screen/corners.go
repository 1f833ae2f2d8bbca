package screen

import (
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/newcomer"
	"shoal/game/internal/screen/people"
	"shoal/game/internal/screen/rooms"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/screen/status"
	"shoal/game/internal/screen/touch"
	"shoal/game/internal/screen/water"
	"shoal/game/internal/ui"
)

// corners are the parts that lie on the water while no sheet does. Each keeps
// clear of those drawn before it, so their order is their priority.
type corners struct {
	thumbs    touch.Thumbs
	roomBar   rooms.Bar
	card      round.Card
	requests  round.Requests
	menu      menu
	chat      people.Chat
	network   status.NetworkPanel
	notices   status.Notices
	announcer round.Announcer
	guide     newcomer.Guide
	bigScreen rooms.BigScreen
}

func (k *corners) follow(d *hud.Display) {
	k.roomBar.Follow(d)
	k.guide.Follow(d)
	k.bigScreen.Follow(d)
	k.notices.Follow(d)
	k.network.Follow(d)
}

func (k *corners) draw(d *hud.Display, at places) {
	round.DrawCountdown(d)
	k.menu.songs.Listen.DrawMark(d, &at.left)
	if d.View.Me.Screen {
		k.drawForBigScreen(d, at)
	} else {
		k.drawForPlayer(d, at)
	}
}

func (k *corners) drawForPlayer(d *hud.Display, at places) {
	const dimAfter = 30 * time.Second // of stillness, after which it is an aquarium to look at
	c := d.UI
	// What is in the middle of a small window needs the room of what is around it.
	crowded := d.Compact() && d.Sheet != nil || d.CountingIn() && !d.Chatting && c.Safe().W < 1100
	if d.Sheet != nil {
		at.dash = ui.Rect{}
	}
	c.Reveal("pad", d.Pad && d.Sheet == nil && !d.Typing() && !d.CountingIn(), func(float64) { touch.DrawPad(d, at.pad) })
	k.thumbs.Draw(d, at.dash)
	c.Faded(1-0.7*c.Lit("dimmed", !d.Pad && c.Now()-d.LastInput > dimAfter), func() {
		k.roomBar.Draw(d, at.roomBar)
		k.card.Draw(d, at.card)
		k.menu.draw(d, at.menu)
		listed := !d.Compact() || d.InRound && !d.Typing() // A phone has room for the scores alone.
		if roster := people.DrawRoster(d, at.roster, listed && !d.Pad && d.Drawer == nil && !crowded); d.Narrow() && at.roster == at.right {
			at.left.CutTop(roster + ui.Gap)
		}
		if c.Focused() != hud.WelcomeField || !at.cramped {
			k.chat.Draw(d, &at.left, !crowded && (!d.Pad || d.Chatting))
		}
	})
	if !crowded {
		k.requests.Draw(d, &at.left)
		k.network.Draw(d, &at.left)
	}
	// Upright, the guide's field and buttons come first, so that a notice never moves them from under a thumb.
	if !crowded && !d.Narrow() {
		k.notices.Draw(d, at.left)
	}
	calm := d.Sheet == nil && d.Drawer == nil && !d.Chatting && !d.CountingIn()
	announcing := k.announcer.Draw(d, at.lesson)
	k.guide.Draw(d, at.lesson, calm && !announcing)
	if !crowded && d.Narrow() {
		first := at.left
		at.left.CutTop(d.Under(first.CutTop(ui.Row)).Y - at.left.Y)
		k.notices.Draw(d, at.left)
	}
	if !d.Pad {
		newcomer.DrawTitle(d, calm && !d.InRound)
		water.DrawEdgeMarks(d)
	}
}

// drawForBigScreen draws a big screen's corners. The controls come out only while the pointer moves.
func (k *corners) drawForBigScreen(d *hud.Display, at places) {
	c := d.UI
	c.Reveal("big screen's controls", !d.Unattended(), func(float64) {
		k.roomBar.Draw(d, at.roomBar)
		k.menu.draw(d, at.menu)
	})
	crowded := d.CountingIn() && c.Safe().W < 1100
	roster := people.DrawRoster(d, at.right, d.Drawer == nil && !crowded)
	if d.Drawer == nil && !crowded {
		area := c.Safe().Inset(hud.Margin, hud.Margin)
		area.CutLeft(rooms.JoinCorner(d).W + hud.Margin)
		k.bigScreen.DrawSong(d, area)
	}
	if d.Narrow() {
		at.left.CutTop(roster + ui.Gap)
	}
	if at.left.CutBottom(rooms.JoinCorner(d).H + ui.Gap); !crowded {
		k.requests.Draw(d, &at.left)
		k.network.Draw(d, &at.left)
		k.notices.Draw(d, at.left)
	}
	k.announcer.Draw(d, at.lesson)
}
