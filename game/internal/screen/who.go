package screen

import (
	"shoal/game/internal/paint"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/net/link"
)

// player returns a line of the player list, or an empty one.
func (s *Screen) player(id link.ID) view.Player {
	for _, p := range s.View.Players {
		if p.ID == id {
			return p
		}
	}
	return view.Player{}
}

// people returns the players who are not wild koi.
func (s *Screen) people() []view.Player {
	players := s.View.Players
	for len(players) > 0 && players[len(players)-1].Wild {
		players = players[:len(players)-1]
	}
	return players
}

// fish returns a player's fish, or nil if it is not in the water.
func (s *Screen) fish(id link.ID) *view.Fish {
	for i := range s.Frame.Fish {
		if f := &s.Frame.Fish[i]; f.ID == id {
			return f
		}
	}
	return nil
}

func colourOf(look pond.Look) ui.Colour { return ui.Opaque(paint.Colour(look.Main)) }

// inkOf is a player's colour, made pale enough for small text.
func inkOf(look pond.Look) ui.Colour { return colourOf(look).Mix(ui.Foam, 0.4) }
