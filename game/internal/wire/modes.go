package wire

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// ModeAt returns the mode that is played at that room time: free swim before the song, after it and in a pause.
func (r Round) ModeAt(now time.Duration) pond.Mode {
	if now < r.Starts || now >= r.Ends() || r.PausedAt(now) {
		return pond.FreeSwim
	}
	return r.Mode
}

// TeamID returns the ID under which a team's tally is kept, or for NoTeam the
// whole shoal's. No key hashes to it.
func TeamID(t pond.Team) link.ID { return link.ID{len(link.ID{}) - 2: 1 + uint8(t)} }

// TeamSizes counts the players who are present on each team.
func (h *RoomState) TeamSizes() (sizes [pond.Teams]int) {
	for _, s := range h.Seats {
		if s.Present {
			sizes[s.Team]++
		}
	}
	return sizes
}

// Team returns a fish's team in the round that is on. Each wild koi in turn joins the smaller.
func (h *RoomState) Team(id link.ID) (team pond.Team) {
	if !h.Round.Mode.Ruleset().Teams {
		return pond.NoTeam
	}
	if i := h.Seat(id); i >= 0 && Wild(id) == 0 {
		return h.Seats[i].Team
	}
	sizes := h.TeamSizes()
	for range Wild(id) {
		team = pond.Smaller(sizes)
		sizes[team]++
	}
	return team
}

// Outcome returns how a round stands.
func (s *Scores) Outcome(round Round) pond.Outcome {
	var teams [pond.Teams]pond.Tally
	for team := range teams {
		teams[team] = s.Sum(round.ID, TeamID(pond.Team(team)))
	}
	if round.Track.Live() && round.Track.Length < LiveTrack.Length {
		// Stars are shares of what the full length would have served. No round is judged by less than a minute.
		shoal := &teams[pond.NoTeam]
		shoal.Earned, shoal.Lost = uint32(float64(shoal.Points())*LiveTrack.Length.Seconds()/max(round.Track.Length, time.Minute).Seconds()), 0
	}
	return pond.OutcomeOf(teams)
}

// TeamKey returns the name of the row that the award's TeamTally belongs in.
func (a *Award) TeamKey() Key { return Key{a.Row.Term, a.Row.Round, TeamID(a.Team)} }
