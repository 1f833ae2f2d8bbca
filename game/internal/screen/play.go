package screen

import (
	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
)

// The playSheet explains the modes, and lets the leader choose how the next song goes.
type playSheet struct {
	height float64 // as last drawn
}

func (s *playSheet) size(*display) (w, h float64) { return 740, max(s.height, 300) }

func (s *playSheet) draw(d *display, r ui.Rect) {
	c, v, top := d.ui, d.View, r.Y
	beside := sheetHeading(d, &r, "How to play")
	beside.CutRight(ui.Gap)
	start, anyway := startButton(d, "Start")
	if start.Tip = ""; !v.Leads() {
		c.Text(beside, "The leader chooses", ui.Small.Righted())
	} else if ui.DrawButtonRight(c, &beside, start) {
		d.do(intent.Start{Anyway: anyway})
	}

	rules := v.Rules
	offered := [...]pond.Mode{pond.Feast, pond.PearlMatch, pond.Together}
	var row ui.Rect
	if !d.narrow() {
		row = r.CutTop(min(150, 0.32*d.ui.Safe().H))
		r.CutTop(ui.Gap)
	}
	for i, mode := range offered {
		card := row.Column(i, len(offered), ui.Gap)
		if d.narrow() {
			card = r.CutTop(76)
			r.CutTop(6)
		}
		if drawModeCard(d, card, mode) {
			rules.Mode = mode
		}
	}
	c.Inert(!v.Leads(), func() { drawOptions(d, &r, &rules) })
	if rules != v.Rules {
		d.do(intent.SetRules{Rules: rules})
	}
	s.height = r.Y - top + 2*(sheetRim-4)
}

// drawModeCard reports whether the card was chosen.
func drawModeCard(d *display, r ui.Rect, mode pond.Mode) bool {
	c, words := d.ui, wordsFor(mode)
	chosen := d.View.NextMode() == mode
	var pressed ui.Response
	if d.View.Leads() {
		pressed = c.Press(words.name, r, 14)
	}
	lit := c.Lit(words.name+" chosen", chosen)
	c.Wash(r, 14, ui.Shallows.Fade(0.16+0.34*lit+0.12*pressed.Hover), ui.Deep.Fade(0.4))
	c.Outline(r, 14, 1+lit, ui.Foam.Fade(0.14+0.76*lit))
	r = r.Inset(12, 6)
	if !d.compact() {
		c.Icon(words.icon, r.CutTop(56).Shift(0, 2).Centre(), 44, ui.Gold)
	}
	title := r.CutTop(26)
	c.Icon(ui.Check, title.CutRight(18).Centre(), 18, ui.Foam.Fade(lit))
	if d.compact() {
		c.Icon(words.icon, title.CutLeft(20).Centre(), 20, ui.Gold)
		title.CutLeft(6)
	}
	c.Text(title, words.name, c.Shrunk(words.name, ui.Body.Sized(17).Strong(), title.W, 13))
	c.Paragraph(&r, words.about, ui.Small.In(ui.Mist.Mix(ui.Foam, lit)))
	return pressed.Clicked
}

func drawOptions(d *display, r *ui.Rect, rules *wire.Rules) {
	c := d.ui
	row := setting(d, r, "Songs", "A match of several ends with a champion")
	rules.Match = choose(c, "match", row, rules.Match, []int{0, 3, 5}, "One", "Match of 3", "Match of 5")
	if rules.Match > 0 {
		toggleSetting(d, r, &rules.Mix, "Mix the ways", "Each song of the match is played in another way")
	}
	row = setting(d, r, "Wild koi", "They make up the numbers in a small room")
	rules.Skill = choose(c, "skill", row, rules.Skill, []pond.Skill{pond.Easy, pond.Normal, pond.Hard}, "Gentle", "Lively", "Fierce")
	twists := !rules.NoTwists
	toggleSetting(d, r, &twists, "Twists", "The song brings a current, darkness, jellyfish or gold")
	rules.NoTwists = !twists
}
