package room

import (
	"cmp"
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// A beatFix lets a player hear the beat of a song of theirs against the song,
// and change it. Between rounds it plays the next song, on this machine only.
type beatFix struct {
	now     *moment
	state   *wire.RoomState
	jukebox *jukebox.Jukebox

	open    bool // the player has asked for it
	track   wire.Track
	starts  time.Duration // when the track's own start is, or would have been, heard
	private bool
	chart   *song.Chart // nil unless a beat is being fixed
	changed bool
}

// target returns the song whose beat could be fixed now, and whether it is this player's.
func (f *beatFix) target() (wire.Track, bool) {
	track := f.state.Round.Track
	if f.state.Round.ID == 0 {
		track = host.Next(f.state)
	}
	_, own := f.jukebox.Own(track)
	return track, own && track.Length > 0 // any guest may queue a track with this player's hash
}

func (f *beatFix) show(on bool) { f.open = on }

func (f *beatFix) step() {
	if !f.open && f.chart == nil {
		return
	}
	track, own := f.target()
	private := f.state.Round.ID == 0
	if f.chart != nil && (!f.open || track.Mark() != f.track.Mark() || private != f.private || f.now.Time > f.starts+track.Length) {
		f.chart = nil
	}
	if f.chart != nil || !f.open || !own {
		return
	}
	f.track, f.private, f.starts = track, private, f.state.Round.Starts
	if f.chart, f.changed = f.jukebox.OwnChart(track); private {
		f.starts = f.now.Time - strongest(f.chart)
	}
}

// strongest returns where a song's beat is easiest to hear: an introduction often has none.
func strongest(c *song.Chart) time.Duration {
	section := slices.MaxFunc(c.Sections, func(a, b song.Section) int { return cmp.Compare(a.Energy, b.Energy) })
	return min(c.Beats[section.Beat], c.Length/2)
}

func (f *beatFix) retime(i intent.Retime) {
	if f.chart == nil {
		return
	}
	var change func(song.Chart) song.Chart
	switch i.How {
	case intent.Shifted:
		change = song.Chart.Shifted
	case intent.Halved:
		change = song.Chart.Halved
	case intent.Doubled:
		change = song.Chart.Doubled
	case intent.Tapped:
		taps := make([]time.Duration, len(i.Taps))
		for n, at := range i.Taps {
			taps[n] = f.track.From + at
		}
		change = func(c song.Chart) song.Chart { return c.Tapped(taps) }
	case intent.AsFound:
	}
	f.jukebox.Retime(f.track, change)
	f.chart, f.changed = f.jukebox.OwnChart(f.track)
}

func (f *beatFix) view() *view.BeatFix {
	if f.chart == nil {
		return nil
	}
	return &view.BeatFix{Title: f.track.Title, Chart: f.chart, Starts: f.starts, Changed: f.changed}
}
