package host

import (
	"cmp"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// A Planner keeps the plan of the round that is on. The host and each player have their own.
type Planner struct {
	of   planned
	plan *pond.Plan

	live *pond.LiveSong // nil unless somebody listens along
	late pond.Tick
}

// Hear adds a listener's beats to the plan. Those of the far future, which would keep all others out, are refused.
func (p *Planner) Hear(m *wire.Live, now pond.Tick) {
	p.live, p.plan = cmp.Or(p.live, &pond.LiveSong{}), nil
	for _, b := range m.Beats {
		if b.At < now+5*pond.Second {
			p.live.Add(b)
		}
	}
}

// StopListening forgets the listener's beats.
func (p *Planner) StopListening() {
	if p.live != nil {
		p.live, p.plan = nil, nil
	}
}

// SetLate says how much later than the listener this player hears live music.
func (p *Planner) SetLate(by time.Duration) {
	if late := pond.NearestTick(by); late != p.late {
		p.late, p.plan = late, nil
	}
}

// planned tells when a plan is out of date: a song's chart may come late, or be corrected.
type planned struct {
	round           wire.Round
	beats, sections int
	first, last     time.Duration
}

// Plan returns a round's plan, which must not be changed.
func (p *Planner) Plan(round wire.Round, chartOf func(wire.Track) song.Chart) *pond.Plan {
	switch live := round.ID == 0 || round.Track.Live(); {
	case live && p.live != nil:
		return p.livePlan(round)
	case live || round.OnHold():
		return pond.Interlude
	}
	chart := chartOf(round.Track)
	of := planned{round: round, beats: len(chart.Beats), sections: len(chart.Sections)}
	if of.beats > 0 {
		of.first, of.last = chart.Beats[0], chart.Beats[of.beats-1]
	}
	if of != p.of || p.plan == nil {
		p.of, p.plan = of, pond.NewPlan(songOf(chart, round), uint64(round.Seed), round.Twists)
	}
	return p.plan
}

func (p *Planner) livePlan(round wire.Round) *pond.Plan {
	if of := (planned{round: round}); of != p.of || p.plan == nil {
		starts, ends := pond.TickAt(round.Starts), pond.TickAt(round.Starts+wire.LiveTrack.Length)
		if round.ID == 0 || round.OnHold() || round.Track.Length < wire.LiveTrack.Length {
			starts, ends, round.Twists = 0, 0, false // only the beat goes on
		}
		p.of, p.plan = of, p.live.Plan(starts, ends, p.late, uint64(round.Seed), round.Twists)
	}
	return p.plan
}

// songOf puts each of a chart's beats on its nearest tick.
func songOf(chart song.Chart, round wire.Round) pond.Song {
	s := pond.Song{Energy: chart.Energy, Ends: pond.TickAt(round.Ends())}
	for _, beat := range chart.Beats {
		s.Beats = append(s.Beats, pond.NearestTick(round.Starts+beat))
	}
	for i, section := range chart.Sections {
		s.Sections = append(s.Sections, pond.Section{Beat: section.Beat, Energy: section.Energy, Chorus: round.Mode.Scored() && chart.IsChorus(i)})
	}
	return s
}
