package rooms

import (
	"net/netip"
	"slices"
	"strings"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/internal/lang"
	"shoal/internal/share"
)

// The addressSheet is for friends whom the four words do not bring. It says what
// is in the way, if that is known, and offers codes that name this machine.
type addressSheet struct {
	serve  func() // asks this machine to listen
	copies [share.MaxAddresses]copyButton
}

// addressRow holds an address and its button.
const addressRow = ui.Row + ui.Gap

func (*addressSheet) Size(d *hud.Display) (float64, float64) {
	w, h, advice := 520.0, 168.0, 62.0
	if d.Narrow() {
		w, h, advice = 400, 196, 98
	}
	if d.View.Connection.Reach.Advice != nil {
		h += advice
	}
	return w, h + addressRow*float64(max(0, len(addressesOf(d))-1))
}

func addressesOf(d *hud.Display) []netip.AddrPort {
	return slices.DeleteFunc(slices.Clone(d.Link.Addresses[:]), func(a netip.AddrPort) bool { return !a.IsValid() })
}

func (s *addressSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	hud.SheetHeading(d, &r, lang.T("Join by address"))
	if advice := d.View.Connection.Reach.Advice; advice != nil {
		c.Paragraph(&r, hud.Sentence(advice), ui.Small.In(ui.Coral))
		r.CutTop(ui.Gap)
	}
	c.Paragraph(&r, lang.T("On a VPN, or on Wi-Fi that keeps devices apart, friends can paste a code that has this computer's address."), ui.Small)
	r.CutTop(ui.Gap)
	addresses := addressesOf(d)
	switch {
	case len(addresses) > 0:
	case d.Link.Failure != nil && !d.Link.CanServe:
		c.Paragraph(&r, hud.Sentence(d.Link.Failure), ui.Small.In(ui.Coral))
	case d.Link.CanServe:
		if ui.DrawButton(c, r.CutTop(ui.Row), ui.Button{Label: lang.T("Let friends in by address"), Tone: ui.Primary}) {
			s.serve()
		}
	default:
		c.Paragraph(&r, lang.T("This computer has no address that a friend could reach."), ui.Small.In(ui.Coral))
	}
	words, _, _ := strings.Cut(d.View.Connection.Code, "@")
	for i, address := range addresses {
		row, suffix := r.CutTop(ui.Row), "@"+address.String()
		r.CutTop(ui.Gap)
		if ui.DrawButton(c, row.CutRight(110), s.copies[i].button(d, "Copy "+suffix, lang.T("Copy"))) {
			s.copies[i].copy(d, words+suffix)
		}
		row.CutRight(ui.Gap)
		shown := "…" + suffix
		if !d.Narrow() && !d.Settings.HideCode && address.Addr().Is4() {
			shown = words + suffix
		}
		c.Text(row, shown, ui.Body.In(ui.Gold).DownTo(12))
	}
}
