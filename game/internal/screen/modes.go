package screen

import (
	"cmp"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
)

// modeWords are all that the screens say of one mode.
type modeWords struct {
	name, about string // on its card
	icon        *ui.Icon
	shout       string // as it begins
	tips        [3]tip // while it is counted in

	// score draws how the room stands, above the scoreboard. It is nil where each plays for themselves.
	score func(d *display, r ui.Rect)
	// verdict and picture draw the podium: its headline, and what is under it.
	verdict func(d *display, result *view.Result) string
	picture func(d *display, r ui.Rect, result *view.Result, age time.Duration)
}

type tip struct {
	icon *ui.Icon
	text string
}

var modes = map[pond.Mode]*modeWords{
	pond.Feast: {
		name: "Feast", about: "Eat the most in one song. A dash on the beat is free.", icon: ui.Food, shout: "Feast!",
		tips:    [3]tip{{ui.Food, "Eat in quick runs"}, {ui.Pearl, "Roll the pearl to the clam"}, {ui.Jelly, "Mind the jellyfish"}},
		verdict: feastVerdict, picture: drawSteps,
	},
	pond.PearlMatch: {
		name: "Pearl match", about: "Two teams, one pearl. Roll it into your own team's clam.", icon: ui.Pearl, shout: "Go!",
		tips:  [3]tip{{ui.Pearl, "Roll the pearl to your clam"}, {ui.Food, "A fat fish shoves harder"}, {ui.Dart, "Dash on the beat to shoot"}},
		score: drawGoals, verdict: teamVerdict, picture: drawTeams,
	},
	pond.Together: {
		name: "Together", about: "Earn stars as one shoal. Dodge the pike, and free your friends.", icon: ui.Star, shout: "Together!",
		tips:  [3]tip{{ui.Star, "All you eat fills the stars"}, {ui.Warning, "Dash clear of the pike"}, {ui.Heart, "Pop a bubble to free a friend"}},
		score: drawMeter, verdict: starsVerdict, picture: drawStars,
	},
}

// wordsFor falls back on a feast's, for a round that has just ended and is still fading out.
func wordsFor(mode pond.Mode) *modeWords { return cmp.Or(modes[mode], modes[pond.Feast]) }
