package round

import (
	"maps"
	"slices"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/modes"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The OptionsSheet explains the modes, and lets the leader choose how the next song goes.
type OptionsSheet struct {
	height float64 // as last drawn
}

// Size implements hud.Sheet.
func (s *OptionsSheet) Size(*hud.Display) (w, h float64) { return 740, max(s.height, 300) }

// Draw implements hud.Sheet.
func (s *OptionsSheet) Draw(d *hud.Display, r ui.Rect) {
	c, v, top := d.UI, d.View, r.Y
	hud.SheetHeading(d, &r, lang.T("How to play"), func(beside ui.Rect) {
		beside.CutRight(ui.Gap)
		start, press := StartButton(d, lang.T("Start"))
		if start.Tip = ""; !v.Leads() {
			c.Text(beside, lang.T("The leader chooses"), ui.Small.Righted())
		} else if ui.DrawButtonRight(c, &beside, start) {
			d.Do(press)
		}
	})

	rules := v.Rules
	offered := slices.Sorted(maps.Keys(modes.All))
	var row ui.Rect
	if !d.Narrow() {
		row = r.CutTop(min(150, 0.32*d.UI.Safe().H))
		r.CutTop(ui.Gap)
	}
	for i, mode := range offered {
		card := row.Column(i, len(offered), ui.Gap)
		if d.Narrow() {
			card = r.CutTop(76)
			r.CutTop(6)
		}
		if drawModeCard(d, card, mode) {
			rules.Mode, rules.Mix = mode, false
		}
	}
	drawTeamChoice(d, &r)
	c.Inert(!v.Leads(), func() { drawOptions(d, &r, &rules) })
	switch set := func() { d.Do(intent.SetRules{Rules: rules}) }; {
	case rules.Match != v.Rules.Match && v.Match.Open():
		d.Ask(lang.T("End this match?"), lang.T("Its points are lost, and nobody is champion."), lang.T("End the match"), set)
	case rules != v.Rules:
		set()
	}
	s.height = r.Y - top + 2*(hud.SheetRim-4)
}

// drawModeCard reports whether the card was chosen.
func drawModeCard(d *hud.Display, r ui.Rect, mode pond.Mode) bool {
	c, words := d.UI, modes.Of(mode)
	chosen := d.View.NextMode() == mode
	var pressed ui.Response
	if d.View.Leads() {
		pressed = c.Press(words.Name.Local(), r, 14)
	}
	lit := c.Lit(words.Name.Local()+" chosen", chosen)
	c.Gradient(r, 14, ui.Shallows.Fade(0.16+0.34*lit+0.12*pressed.Hover), ui.Deep.Fade(0.4))
	c.Outline(r, 14, 1+lit, ui.Foam.Fade(0.14+0.76*lit))
	r = r.Inset(12, 6)
	if !d.Compact() {
		c.Icon(words.Icon, r.CutTop(56).Shift(0, 2).Centre(), 44, ui.Gold)
	}
	title := r.CutTop(26)
	c.Icon(ui.Check, title.CutRight(18).Centre(), 18, ui.Foam.Fade(lit))
	if d.Compact() {
		c.Icon(words.Icon, title.CutLeft(20).Centre(), 20, ui.Gold)
		title.CutLeft(6)
	}
	c.Text(title, words.Name.Local(), ui.Body.Sized(17).Strong().DownTo(13))
	c.Paragraph(&r, words.About.Local(), ui.Small.In(ui.Mist.Mix(ui.Foam, lit)))
	return pressed.Clicked
}

func drawOptions(d *hud.Display, r *ui.Rect, rules *wire.Rules) {
	c := d.UI
	row := hud.Setting(d, r, lang.T("Songs"), lang.T("A match is several songs, and ends with a champion"))
	rules.Match = hud.Choose(c, "match", row, rules.Match, []int{0, 3, 5}, lang.T("One"), lang.T("Match of 3"), lang.T("Match of 5"))
	c.Inert(d.View.Leads() && d.View.Rules.Match == 0, func() {
		hud.ToggleSetting(d, r, &rules.Mix, lang.T("Mix the modes"), lang.T("In a match, the three modes take turns"))
	})
	hud.ToggleSetting(d, r, &rules.Minute, lang.T("Best minute"), lang.T("Play only the strongest minute of each song"))
	row = hud.Setting(d, r, lang.T("Wild koi"), lang.T("Computer players, who join a small group"))
	rules.Skill = hud.Choose(c, "skill", row, rules.Skill, []pond.Skill{pond.Easy, pond.Normal, pond.Hard}, lang.T("Gentle"), lang.T("Lively"), lang.T("Fierce"))
	twists := !rules.NoTwists
	hud.ToggleSetting(d, r, &twists, lang.T("Twists"), lang.T("The song brings a current, darkness, jellyfish or gold"))
	rules.NoTwists = !twists
}

// drawTeamChoice is for every player, unlike the rules.
func drawTeamChoice(d *hud.Display, r *ui.Rect) {
	row := hud.Setting(d, r, lang.T("Your team"), lang.T("For a pearl match, if that team has room"))
	wants := d.Player(d.View.Self).Wants
	teams := []pond.Team{pond.NoTeam, pond.Sun, pond.Moon}
	if team := hud.Choose(d.UI, "team", row, wants, teams, lang.T("Either"), lang.T("Sun"), lang.T("Moon")); team != wants {
		d.Do(intent.ChooseTeam{Team: team})
	}
}
