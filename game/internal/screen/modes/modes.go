// Package modes is how each mode looks: its card, countdown, announcements,
// scoreboard and podium. Its rules are in package pond.
package modes

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// A Mode is all that the interface shows of one mode.
type Mode struct {
	Name, About lang.Message // on its card
	Icon        *ui.Icon
	Shout       lang.Message // as it begins
	Tips        [3]Tip       // in its countdown
	FreePearl   bool         // its pearl is anybody's to roll into the clam, as in free swim

	// Alert returns what has just happened, if it is urgent. It may be nil.
	Alert func(d *hud.Display) Announcement
	// Score draws how the room stands, above the scoreboard. It is nil where each plays for themselves.
	Score func(d *hud.Display, r ui.Rect)
	// Verdict and Picture draw the podium: its headline, and what is under it.
	Verdict func(d *hud.Display, result *view.Result) string
	Picture func(d *hud.Display, r ui.Rect, result *view.Result, age time.Duration)
}

// A Tip is one line of a countdown.
type Tip struct {
	Icon *ui.Icon
	Text lang.Message
}

// An Announcement is a few large words in a round. With no Title, there is none.
type Announcement struct {
	Icon         *ui.Icon
	Title, Under lang.Message
}

// All are the modes that a leader can choose.
var All = map[pond.Mode]*Mode{
	pond.Feast: {
		Name: lang.M("Feast"), About: lang.M("Eat the most in one song. A dash on the beat is free."), Icon: ui.Food, Shout: lang.M("Feast!"),
		Tips:      [3]Tip{{ui.Dart, lang.M("A dash on the beat is free")}, {ui.Pearl, lang.M("Roll the pearl to the clam")}, {ui.Jelly, lang.M("Mind the jellyfish")}},
		FreePearl: true, Verdict: feastVerdict, Picture: drawSteps,
	},
	pond.PearlMatch: {
		Name: lang.M("Pearl match"), About: lang.M("Two teams, one pearl. Roll it into your own team's clam."), Icon: ui.Pearl, Shout: lang.M("Go!"),
		Tips:  [3]Tip{{ui.Pearl, lang.M("Roll the pearl to your clam")}, {ui.Food, lang.M("A fat fish shoves harder")}, {ui.Dart, lang.M("Dash on the beat to shoot")}},
		Alert: goalAlert, Score: drawGoals, Verdict: teamVerdict, Picture: drawTeams,
	},
	pond.Together: {
		Name: lang.M("Together"), About: lang.M("Earn stars as one team. Dodge the pike, and free your friends."), Icon: ui.Star, Shout: lang.M("Together!"),
		Tips:  [3]Tip{{ui.Star, lang.M("All you eat fills the stars")}, {ui.Warning, lang.M("Dash clear of the pike")}, {ui.Heart, lang.M("Pop a bubble to free a friend")}},
		Alert: pikeAlert, Score: drawMeter, Verdict: starsVerdict, Picture: drawStars,
	},
}

// Of returns how a mode looks. Free swim has a feast's look, for a round that has ended and is fading out.
func Of(mode pond.Mode) *Mode { return cmp.Or(All[mode], All[pond.Feast]) }

func feastVerdict(d *hud.Display, result *view.Result) string {
	switch standings := result.Standings; {
	case len(standings) == 0 || standings[0].Points() == 0:
		return lang.T("Nobody ate a thing")
	case len(standings) > 1 && standings[1].Points() == standings[0].Points():
		return lang.T("A draw!")
	case standings[0].ID == d.View.Self:
		return lang.T("You win!")
	default:
		return lang.T("%s wins!", standings[0].Name)
	}
}

// drawSteps draws the first three of a feast, with the winner in the middle.
func drawSteps(d *hud.Display, r ui.Rect, result *view.Result, age time.Duration) {
	for column, i := range [...]int{1, 0, 2} {
		if i < len(result.Standings) {
			drawStep(d, r.Column(column, 3, ui.Gap), result.Standings, i, age)
		}
	}
}

// drawStep draws one place on the podium. The steps rise in turn, the winner's last.
func drawStep(d *hud.Display, r ui.Rect, standings []wire.Standing, i int, age time.Duration) {
	c, standing := d.UI, standings[i]
	place := slices.IndexFunc(standings, func(st wire.Standing) bool { return st.Points() == standing.Points() }) // equals share one
	metal := [...]ui.Colour{ui.Gold, ui.Mist.Mix(ui.Foam, 0.5), ui.Coral.Mix(ui.Gold, 0.3)}[place]
	risen := 1 - hud.Settling(age-time.Duration(2-place)*180*time.Millisecond, 700*time.Millisecond)
	const usual = 250 // the height at which nothing need be squeezed
	squeeze := max(0, min((r.H-130)/(usual-130), 1))
	step := r.CutBottom(52 + 10*squeeze + [...]float64{62, 34, 10}[place]*risen*(0.25+0.75*squeeze))
	c.Faded(risen, func() {
		c.Gradient(step, 12, metal.Mix(ui.Shallows, 0.15).Fade(0.42), ui.Shallows.Fade(0.05))
		c.Fill(ui.Rect{X: step.X + 12, Y: step.Y, W: step.W - 24, H: 2}, 1, metal)
		step = step.Inset(4, 2+6*squeeze)
		c.Text(step.CutTop(30), strconv.Itoa(standing.Points()), ui.Heading.Sized(27).In(metal.Mix(ui.Foam, 0.3)).Centred())
		if standing.Points() > 0 {
			c.Text(step.CutTop(20), [...]string{lang.T("first"), lang.T("second"), lang.T("third")}[place], ui.Small.In(ui.Foam).Centred())
		}
		c.Text(r.CutBottom(22+8*squeeze), standing.Name, ui.Body.Strong().Centred().DownTo(12))
		koi := r.CutBottom(32 + 38*squeeze)
		c.Picture(koi.Inset(6, 0), d.Portrait(standing.Look))
		if place == 0 && standing.Points() > 0 {
			c.Icon(ui.Crown, r.CutBottom(14+12*squeeze).Centre(), 18+8*squeeze, ui.Gold)
		}
	})
}

// sides are the teams in the order of Outcome.Goals, which is also that of their clams.
var sides = [...]pond.Team{pond.Sun, pond.Moon}

// TeamSign returns the shape by which a team can be told without its colour.
func TeamSign(team pond.Team) *ui.Icon {
	return [pond.Teams]*ui.Icon{pond.Sun: ui.Sun, pond.Moon: ui.Moon}[team]
}

// TeamName returns what a team is called.
func TeamName(team pond.Team) lang.Message {
	return [pond.Teams]lang.Message{pond.Sun: lang.M("Team Sun"), pond.Moon: lang.M("Team Moon")}[team]
}

// TeamColour returns a team's colour.
func TeamColour(team pond.Team) ui.Colour { return ui.Opaque(paint.TeamColour(team)) }

func goalAlert(d *hud.Display) Announcement {
	for _, h := range d.Frame.Happenings {
		if h.Kind == view.Burst && h.Team != pond.NoTeam {
			return Announcement{TeamSign(h.Team), lang.M("Goal!"), lang.M("%v scores", TeamName(h.Team))}
		}
	}
	return Announcement{}
}

// drawGoals draws a pearl match's score, with the player's own side lit.
func drawGoals(d *hud.Display, r ui.Rect) {
	c, size := d.UI, min(0.7*r.H, r.W/6)
	for i, team := range sides {
		half := r.Column(i, len(sides), ui.Gap)
		if d.Player(d.View.Self).Team == team {
			c.Outline(half, 10, 1.5, TeamColour(team))
			c.Fill(half, 10, TeamColour(team).Fade(0.16))
		}
		half = half.Middle(2.5*size, half.H)
		c.Icon(TeamSign(team), half.CutLeft(size).Centre(), size, TeamColour(team))
		c.Text(half, strconv.Itoa(d.View.Round.Outcome.Goals[i]), ui.Heading.Sized(size).Centred())
	}
}

func teamVerdict(d *hud.Display, result *view.Result) string {
	goals, winner := result.Outcome.Goals, pond.Sun
	if goals[1] > goals[0] {
		winner = pond.Moon
	}
	switch {
	case goals[0] == goals[1]:
		return lang.T("A draw!")
	case slices.ContainsFunc(result.Standings, func(st wire.Standing) bool { return st.ID == d.View.Self && st.Team == winner }):
		return lang.T("Your team wins!")
	}
	return lang.T("%v wins!", TeamName(winner))
}

// drawTeams draws each side's goals, under its koi.
func drawTeams(d *hud.Display, r ui.Rect, result *view.Result, age time.Duration) {
	c, goals := d.UI, result.Outcome.Goals
	for i, team := range sides {
		column, won := r.Column(i, len(sides), ui.Gap), goals[i] > goals[1-i]
		height := 66.0
		if won {
			height += 0.16 * r.H * (1 - hud.Settling(age, 700*time.Millisecond))
		}
		step := column.CutBottom(height)
		c.Gradient(step, 12, TeamColour(team).Fade(0.36), ui.Shallows.Fade(0.05))
		step.CutTop(4)
		score := step.CutTop(38).Middle(84, 38)
		c.Icon(TeamSign(team), score.CutLeft(34).Centre(), 28, TeamColour(team))
		c.Text(score, strconv.Itoa(goals[i]), ui.Heading.Sized(32).Centred())
		c.Text(step.CutTop(20), TeamName(team).Local(), ui.Small.In(ui.Foam).Centred())
		members := slices.DeleteFunc(slices.Clone(result.Standings), func(st wire.Standing) bool { return st.Team != team })
		drawShoal(d, column.CutBottom(min(column.H-22, 60+16*float64(len(members)))), members)
		if won {
			c.Icon(ui.Crown, column.CutBottom(22).Centre(), 24, ui.Gold)
		}
	}
}

// drawShoal draws every member's koi over its name, in as many rows as that takes. A
// crowd with no room for that has small koi alone, and the table has the names.
func drawShoal(d *hud.Display, r ui.Rect, members []wire.Standing) {
	const leastWidth, leastHeight = 56, 38
	n := len(members)
	rows := int(math.Ceil(float64(n) / max(1, math.Floor(r.W/leastWidth))))
	named := float64(rows)*leastHeight <= r.H
	if !named {
		rows = int(math.Ceil(math.Sqrt(float64(n) * 1.6 * r.H / r.W)))
	}
	for i, member := range members {
		place := r.Cell(i, n, (n+rows-1)/max(1, rows)).Inset(2, 0)
		if named {
			d.UI.Text(place.CutBottom(18), member.Name, ui.Body.Sized(14).Centred().DownTo(11))
		}
		d.UI.Picture(place, d.Portrait(member.Look))
	}
}

func pikeAlert(d *hud.Display) Announcement {
	switch caught := slices.IndexFunc(d.View.Players, func(p view.Player) bool { return p.Caught }); {
	case d.View.Me.Caught:
		return Announcement{ui.Warning, lang.M("Caught!"), lang.M("A friend can pop your bubble")}
	case slices.ContainsFunc(d.Frame.Happenings, func(h view.Happening) bool { return h.Kind == view.Loss }):
		return Announcement{ui.EmptyStar, lang.M("Too late"), lang.M("You all lose part of a star")}
	case caught >= 0:
		return Announcement{ui.Heart, lang.M("Rescue %s", d.View.Players[caught].Name), lang.M("Swim into the bubble")}
	}
	return Announcement{}
}

// drawStar draws a star that is filled from the left by a share. An empty one is an outline.
func drawStar(d *hud.Display, centre ui.Point, size, share float64) {
	c, box := d.UI, ui.Around(centre, size, size)
	c.Icon(ui.EmptyStar, centre, size, ui.Mist.Fade(0.7))
	if share >= 1 {
		c.Glow(box.Inset(size/4, size/4), size/4, size/3, ui.Gold.Fade(0.4))
		c.Icon(ui.Star, centre, size, ui.Gold)
	} else if share > 0 {
		c.Clipped(box.CutLeft(size*(0.1+0.8*share)), func() { c.Icon(ui.Star, centre, size, ui.Foam.Fade(0.8)) })
	}
}

// drawMeter draws the stars that the shoal is filling.
func drawMeter(d *hud.Display, r ui.Rect) {
	meter := d.UI.Ease("meter", float64(d.View.Round.Outcome.Meter)/pond.Star)
	r = r.Middle(min(r.W, 1.4*pond.MostStars*r.H), r.H)
	for i := range pond.MostStars {
		drawStar(d, r.Column(i, pond.MostStars, 0).Centre(), r.H, meter-float64(i))
	}
}

// StarCounts are the words for each number of stars.
var StarCounts = [pond.MostStars + 1]lang.Message{lang.M("No star this time"), lang.M("One star!"), lang.M("Two stars!"), lang.M("Three stars!")}

func starsVerdict(_ *hud.Display, result *view.Result) string {
	return StarCounts[result.Outcome.Stars()].Local()
}

// drawStars fills the stars in turn, over the koi.
func drawStars(d *hud.Display, r ui.Rect, result *view.Result, age time.Duration) {
	const perStar = 500 * time.Millisecond
	meter := min(float64(result.Outcome.Meter)/pond.Star, float64(age)/float64(perStar))
	size := min(0.35*r.H, 88)
	r = r.Middle(r.W, min(r.H, size+70+10*float64(len(result.Standings))))
	row := r.CutTop(size).Middle(min(r.W, 3.6*size), size)
	for i := range pond.MostStars {
		drawStar(d, row.Column(i, pond.MostStars, 0).Centre(), size, meter-float64(i))
	}
	drawShoal(d, r, result.Standings)
}
