package wire

import (
	"math"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// Needs returns what a game must be able to do to play that mode.
func Needs(mode pond.Mode) Abilities {
	return [pond.Modes]Abilities{pond.PearlMatch: CanPearlMatch, pond.Together: CanTogether}[mode]
}

// ModeFor returns the mode that Start plays in a room whose players share those
// abilities: the leader's choice if all can play it, and otherwise a feast.
func (r Rules) ModeFor(shared Abilities) pond.Mode {
	if r.Mode.Scored() && shared.Has(Needs(r.Mode)) {
		return r.Mode
	}
	return pond.Feast
}

// Needs returns what a game must be able to do to take part in the round.
func (r Round) Needs() Abilities { return Needs(r.Mode) }

// ModeAt returns the mode that is played at that room time: free swim before the song and after it.
func (r Round) ModeAt(now time.Duration) pond.Mode {
	if now < r.Starts || now >= r.Ends() {
		return pond.FreeSwim
	}
	return r.Mode
}

// BeatAt reports whether a dash on the beat counts at that room time. In free
// swim, where it wins nothing, it always does.
func (r Round) BeatAt(now time.Duration) bool { return r.Beat || !r.ModeAt(now).Scored() }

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
	judge := round.Mode.Ruleset().Judge
	if judge == nil {
		return pond.Outcome{}
	}
	var teams [pond.Teams]pond.Tally
	for team := range teams {
		teams[team] = s.Sum(round.ID, TeamID(pond.Team(team)))
	}
	return judge(teams)
}

// TeamKey returns the name of the row that the award's TeamTally belongs in.
func (a *Award) TeamKey() Key { return Key{a.Row.Term, a.Row.Round, TeamID(a.Team)} }

// choice codes one of a list that later builds may lengthen. One that this build lacks reads as zero.
func choice[T ~uint8](c *coder, v *T, known T) {
	if count(c, v, math.MaxUint8); c.reading && *v >= known {
		*v = 0
	}
}

func (c *coder) outcome(o *pond.Outcome) {
	count(c, &o.Goals[0], maxCount)
	count(c, &o.Goals[1], maxCount)
	count(c, &o.Meter, maxMeter)
}
