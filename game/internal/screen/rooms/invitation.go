package rooms

import (
	"strings"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
)

// The InvitationSheet shows each way into the room: its four words, its link, and the link's QR code.
type InvitationSheet struct {
	Serve       func() // asks for the page to be served from this machine
	words, link copyButton
}

// openForPhones opens the sheet, and takes that as asking for the QR code.
func (s *InvitationSheet) openForPhones(d *hud.Display) {
	if d.Open(s); d.Link.CanServe && d.Link.URL == "" {
		s.Serve()
	}
}

// Size implements hud.Sheet.
func (*InvitationSheet) Size(d *hud.Display) (w, h float64) {
	switch {
	case d.Narrow():
		return 400, 540
	case d.Compact():
		return 620, 320
	}
	return 680, 350
}

// Draw implements hud.Sheet.
func (s *InvitationSheet) Draw(d *hud.Display, r ui.Rect) {
	c, code := d.UI, d.View.Connection.Code
	hud.SheetHeading(d, &r, lang.T("Invite friends"), func(beside ui.Rect) {
		beside.CutRight(ui.Gap)
		drawHide(d, beside.CutRight(ui.Row))
		leave := ui.Button{ID: "Leave", Label: lang.T("Leave"), Tone: ui.Bare}
		if ui.ButtonWidth(c, leave) > beside.W+ui.Gap {
			leave.Label, leave.Icon = "", ui.Door
		}
		if d.Compact() && ui.DrawButtonRight(c, &beside, leave) {
			leaveRoom(d)
		}
	})
	if d.Narrow() {
		s.drawSquare(d, r.CutTop(210).Middle(210, 210))
		r.CutTop(12)
	} else {
		side := min(r.H, 0.42*r.W)
		s.drawSquare(d, r.CutLeft(side).Middle(side, side))
		r.CutLeft(d.Rim())
	}

	words, server, _ := strings.Cut(shownCode(d), "@")
	c.Text(r.CutTop(20), lang.T("In Shoal, they press Join and type"), ui.Small)
	c.Text(r.CutTop(32), words, ui.Heading.Sized(24).In(ui.Gold).DownTo(12))
	if server != "" {
		c.Text(r.CutTop(18), "@"+server, ui.Small.In(ui.Gold))
	}
	row := r.CutTop(ui.Row)
	s.words.draw(d, row, "Copy", lang.T("Copy the words"), code)
	if d.Link.CanServe || d.Link.Preparing || d.Link.Addresses[0].IsValid() {
		if ui.DrawButtonRight(c, &row, ui.Button{Label: lang.T("By address"), Tone: ui.Bare}) {
			d.Open(&addressSheet{serve: s.Serve})
		}
	}
	c.Rule(r.CutTop(2 * ui.Gap))
	if d.Link.URL == "" {
		c.Paragraph(&r, withoutLink(d), ui.Small)
		return
	}
	where := lang.T("Or they scan the QR code, or open")
	if strings.HasPrefix(d.Link.URL, "http://127.") {
		where = lang.T("No network: only this computer can open")
	} else if d.Link.Local {
		where = lang.T("On this Wi-Fi, scan the QR code or open")
	}
	c.Text(r.CutTop(20), where, ui.Small)
	row = r.CutBottom(ui.Row)
	s.link.draw(d, row, "Copy link", lang.T("Copy the link"), d.Link.URL)
	if d.Link.CanServe || d.Link.Addresses[1].IsValid() {
		other := ui.Button{ID: "Other address", Label: lang.T("Other link"), Tone: ui.Bare, Tip: lang.T("If a phone cannot open this link, try another of this computer's addresses")}
		if ui.DrawButtonRight(c, &row, other) {
			s.Serve()
		}
	}
	link, style := d.Link.URL, ui.Body.Sized(14)
	if d.Settings.HideCode {
		link = hiddenCode
	}
	lines := c.Wrap(link, r.W, style)
	if page, code, ok := strings.Cut(link, "#"); ok && len(lines) > 1 {
		lines = append(c.Wrap(page, r.W, style), "#"+code)
	}
	c.Lines(r, lines[:min(len(lines), int(r.H/style.Leading()))], style)
}

// withoutLink says why there is no link yet.
func withoutLink(d *hud.Display) string {
	switch link := d.Link; {
	case link.Failure != nil:
		return hud.Sentence(link.Failure)
	case link.Preparing:
		return lang.T("Only the first time takes long. You can swim meanwhile.")
	case link.CanServe:
		return lang.T("Friends on this Wi-Fi can play in a phone's browser, with nothing to install. This computer serves them the page.")
	}
	return lang.T("There is no page for phones to open. Name a site that has one in Settings, under More.")
}

// drawSquare draws the QR code, or what stands in the way of one.
func (s *InvitationSheet) drawSquare(d *hud.Display, r ui.Rect) {
	c, link := d.UI, d.Link
	if link.URL != "" && !d.Settings.HideCode {
		c.QR(r, link.URL)
		return
	}
	c.Fill(r, 12, ui.Deep.Fade(0.5))
	icon, under := r.Centre().Add(ui.Point{Y: -28}), r.Middle(r.W-32, ui.Row).Shift(0, 34)
	switch {
	case link.URL != "":
		c.Icon(ui.EyeShut, icon, 48, ui.Mist)
		c.Text(under, lang.T("The code is hidden"), ui.Body.In(ui.Mist).Centred())
	case link.Preparing:
		c.Icon(ui.Phone, icon, 48, ui.Mist)
		c.Text(under, lang.T("Making the page: %s", hud.Percent(link.Progress)), ui.Body.Sized(14).Centred())
		c.Bar(under.Middle(under.W, 4).Shift(0, 24), c.Ease("page progress", link.Progress), ui.Mint)
	case link.CanServe:
		c.Icon(ui.Phone, icon, 48, ui.Mist)
		if ui.DrawButton(c, under, ui.Button{Label: lang.T("Show a QR code"), Tone: ui.Primary}) {
			s.Serve()
		}
	default:
		c.Icon(ui.Phone, r.Centre(), 48, ui.Mist.Fade(0.4))
	}
}

const hiddenCode = "•••• - •••• - •••• - ••••"

func shownCode(d *hud.Display) string {
	if d.Settings.HideCode {
		return hiddenCode
	}
	return d.View.Connection.Code
}

func drawHide(d *hud.Display, r ui.Rect) {
	hide := ui.Button{ID: "Hide", Icon: ui.Eye, Tone: ui.Bare, Tip: lang.T("Hide the code, for a shared screen")}
	if d.Settings.HideCode {
		hide.Icon, hide.Tip = ui.EyeShut, lang.T("Show the code")
	}
	if ui.DrawButton(d.UI, r, hide) {
		d.Settings.HideCode = !d.Settings.HideCode
	}
}

// A copyButton says for a while that it has worked.
type copyButton struct{ until time.Duration }

func (b *copyButton) button(d *hud.Display, id, label string) ui.Button {
	if d.UI.Now() < b.until {
		return ui.Button{ID: id, Label: lang.T("Copied"), Icon: ui.Check}
	}
	return ui.Button{ID: id, Label: label, Icon: ui.Copy}
}

func (b *copyButton) draw(d *hud.Display, row ui.Rect, id, label, text string) {
	if ui.DrawButton(d.UI, row.CutLeft(170), b.button(d, id, label)) {
		b.copy(d, text)
	}
}

func (b *copyButton) copy(d *hud.Display, text string) {
	if err := d.UI.Clipboard.Write(text); err != nil {
		d.Notify(lang.T("Cannot copy (%v): read the four words out instead", err), true)
		return
	}
	b.until = d.UI.Now() + 2*time.Second
}
