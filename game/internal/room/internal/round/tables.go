package round

import (
	"cmp"
	"slices"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// Shown returns the name and look that a fish is shown with. A stranger has no name.
type Shown func(link.ID) (string, pond.Look)

// Titled returns a track as it is shown. Live music has no title of its own.
func Titled(t wire.Track) wire.Track {
	if t.Live() {
		t.Title = lang.T("Listen along")
	}
	return t
}

// mostAwards is how many a podium has room for.
const mostAwards = 3

var awards = [...]struct {
	title lang.Message
	least uint32
	count func(pond.Tally) uint32
}{
	{lang.M("Lifesaver"), 1, func(t pond.Tally) uint32 { return t.Saves }},
	{lang.M("Pearl master"), 1, func(t pond.Tally) uint32 { return t.Pearls }},
	{lang.M("Longest run"), pond.FullRun / 2, func(t pond.Tally) uint32 { return t.BestRun }},
	{lang.M("Bite streak"), 2, func(t pond.Tally) uint32 { return t.BestStreak }},
	{lang.M("Most stung"), 1, func(t pond.Tally) uint32 { return t.Stings }},
}

// Result returns how the last round ended, or nil.
func Result(from *wire.Result, shown Shown) *view.Result {
	if from.Round == 0 {
		return nil
	}
	v := &view.Result{Result: *from}
	v.Track, v.Standings = Titled(from.Track), slices.Clone(from.Standings)
	for i, s := range from.Standings {
		if name, look := shown(s.ID); name != "" {
			v.Standings[i].Name, v.Standings[i].Look = name, look
		}
	}
	for _, a := range awards {
		best := view.Award{Title: a.title}
		for i, s := range from.Standings { // a tie goes to the lower placed, who needs it more
			if n := a.count(s.Tally); n >= a.least && int(n) >= best.Count {
				best.Winner, best.Count = v.Standings[i], int(n)
			}
		}
		if best.Count > 0 && len(v.Awards) < mostAwards {
			v.Awards = append(v.Awards, best)
		}
	}
	return v
}

// Evening returns the evening's tally, best first, with those who have scored and left.
func Evening(c *wire.RoomState, shown Shown) (rows []view.Player) {
	for _, s := range c.Seats {
		if name, look := shown(s.ID); wire.Wild(s.ID) == 0 && name != "" && (s.Present || s.Total > 0) {
			rows = append(rows, view.Player{ID: s.ID, Name: name, Look: look, Wins: int(s.Wins), Total: int(s.Total), Away: !s.Present})
		}
	}
	slices.SortStableFunc(rows, func(a, b view.Player) int { return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Total, a.Total)) })
	return rows
}

// Match returns the match that is on or has just ended.
func Match(c *wire.RoomState, shown Shown) view.Match {
	if c.Match.Songs == 0 {
		return view.Match{}
	}
	m := view.Match{Match: c.Match}
	for _, s := range host.MatchTable(&c.Evening) {
		if s.Present || s.Match > 0 {
			name, look := shown(s.ID)
			m.Table = append(m.Table, view.Player{ID: s.ID, Name: name, Look: look, Points: int(s.Match), Gained: int(s.Gained)})
		}
	}
	return m
}
