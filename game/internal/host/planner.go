package host

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// A Planner keeps the plan of the round that is on. The host and each player have their own.
type Planner struct {
	of   planned
	plan *pond.Plan
}

// planned tells when a plan is out of date: a song's chart may come late, or be corrected.
type planned struct {
	round           wire.Round
	beats, sections int
	first, last     time.Duration
}

// Plan returns a round's plan, which must not be changed.
func (p *Planner) Plan(round wire.Round, chartOf func(wire.Track) song.Chart) *pond.Plan {
	if round.ID == 0 || round.OnHold() {
		return pond.Interlude
	}
	chart := chartOf(round.Track)
	of := planned{round: round, beats: len(chart.Beats), sections: len(chart.Sections)}
	if of.beats > 0 {
		of.first, of.last = chart.Beats[0], chart.Beats[of.beats-1]
	}
	if of != p.of {
		p.of, p.plan = of, pond.NewPlan(songOf(chart.WithBars(), round), uint64(round.Seed), round.Twists)
	}
	return p.plan
}

// songOf puts each of a chart's beats on its nearest tick.
func songOf(chart song.Chart, round wire.Round) pond.Song {
	s := pond.Song{Energy: chart.Energy, Ends: pond.TickAt(round.Ends())}
	for _, beat := range chart.Beats {
		s.Beats = append(s.Beats, pond.TickAt(round.Starts+beat+pond.Tick(1).Time()/2))
	}
	for i, section := range chart.Sections {
		s.Sections = append(s.Sections, pond.Section{Beat: section.Beat, Energy: section.Energy, Chorus: round.Mode.Scored() && chart.IsChorus(i)})
	}
	return s
}
