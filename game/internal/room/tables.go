package room

import (
	"cmp"
	"slices"

	"shoal/game/internal/host"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// evening returns the evening's tally, best first, with those who have scored and left.
func evening(c *wire.RoomState, who cast) (rows []view.Tallied) {
	for _, s := range c.Seats {
		if name, look := who.shown(s.ID); wire.Wild(s.ID) == 0 && name != "" && (s.Present || s.Total > 0) {
			rows = append(rows, view.Tallied{ID: s.ID, Name: name, Look: look, Wins: int(s.Wins), Total: int(s.Total), Gone: !s.Present})
		}
	}
	slices.SortStableFunc(rows, func(a, b view.Tallied) int { return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Total, a.Total)) })
	return rows
}

// match returns the match that is on or has just ended.
func match(c *wire.RoomState, who cast) view.Match {
	if c.Match.Songs == 0 {
		return view.Match{}
	}
	m := view.Match{Match: c.Match}
	for _, s := range slices.SortedStableFunc(slices.Values(c.Seats), host.ByMatch) {
		if s.Present || s.Match > 0 {
			name, look := who.shown(s.ID)
			m.Table = append(m.Table, view.Rival{ID: s.ID, Name: name, Look: look, Points: int(s.Match), Gained: int(s.Gained)})
		}
	}
	return m
}
