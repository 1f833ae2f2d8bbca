package hud

import (
	"cmp"
	"slices"

	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// Player returns a line of the player list, or an empty one.
func (d *Display) Player(id link.ID) view.Player {
	if i := slices.IndexFunc(d.View.Players, func(p view.Player) bool { return p.ID == id }); i >= 0 {
		return d.View.Players[i]
	}
	return view.Player{}
}

// People returns the players who are not wild koi.
func (d *Display) People() []view.Player {
	players := d.View.Players
	for len(players) > 0 && players[len(players)-1].Wild {
		players = players[:len(players)-1]
	}
	return players
}

// ColourOf returns a koi's main colour.
func ColourOf(look pond.Look) ui.Colour { return ui.Opaque(paint.Colour(look.Main)) }

// InkOf is a player's colour, made pale enough for small text.
func InkOf(look pond.Look) ui.Colour { return ColourOf(look).Mix(ui.Foam, 0.55) }

// HasCode reports whether the player is in a room that friends can join.
func HasCode(d *Display) bool {
	state := d.View.Connection.State
	return state == view.InRoom || state == view.Reconnecting
}

// Ranked returns those who are playing a round, wild koi and all, with the best first.
func Ranked(d *Display) []view.Player {
	players := slices.SortedStableFunc(slices.Values(d.View.Players), func(a, b view.Player) int { return cmp.Compare(b.Points, a.Points) })
	return slices.DeleteFunc(players, func(p view.Player) bool { return p.Watching && p.Points == 0 })
}

// Played returns how much of the song that is on has gone by.
func Played(d *Display) float64 {
	round := d.View.Round
	return float64(d.View.Time-round.Starts) / float64(max(1, round.Ends-round.Starts))
}

// Look returns the player's koi, whose colour the room deals until they choose one.
func (d *Display) Look() pond.Look {
	if p := d.Player(d.View.Self); !d.Settings.Look.Chosen && p.ID == d.View.Self {
		return p.Look
	}
	return d.Settings.Look
}

// TagColour is a player's colour, made pale enough for dark text to be read on it.
func TagColour(look pond.Look) ui.Colour { return ColourOf(look).Mix(ui.Foam, 0.3) }

// Hungry reports whether the player's fish is close to starving.
func Hungry(d *Display) bool {
	const thin = 0.14
	return d.View.Me.Life == view.Swimming && d.View.Me.Girth < thin && (d.InRound || !d.View.Rules.NoHunger)
}
