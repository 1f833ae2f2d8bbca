//go:build !headless

package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"shoal/sound/song"
)

type songCommand struct {
	File string `arg:"" help:"A file of music, or a video with sound."`
	JSON bool   `help:"Print JSON, with the time of every beat, bar and section."`
	Live bool   `help:"Find the beat as listening along does: each at least half a second before it is due."`
}

// A songReport is what --json prints.
type songReport struct {
	Title   string    `json:"title"`
	Artist  string    `json:"artist"`
	Seconds float64   `json:"seconds"`
	BPM     float64   `json:"bpm"`
	Beats   []float64 `json:"beats"`

	Downbeats []float64       `json:"downbeats"`
	Sections  []sectionReport `json:"sections"`
}

type sectionReport struct {
	Start  float64 `json:"start"`
	Energy float32 `json:"energy"`
}

func (c *songCommand) Run(ctx context.Context, con console) error {
	inspect := song.InspectFile
	if c.Live {
		inspect = song.InspectFileLive
	}
	s, err := inspect(ctx, c.File)
	if err != nil {
		return err
	}
	chart := s.Chart
	if !c.JSON {
		length := chart.Length.Round(time.Second)
		_, err := fmt.Fprintf(con.out, "title   %s\nlength  %d:%02d\ntempo   %.1f BPM\nbeats   %d\n",
			s.Title, length/time.Minute, length%time.Minute/time.Second, chart.BPM, len(chart.Beats))
		return err
	}
	return json.NewEncoder(con.out).Encode(newSongReport(s.Title, s.Artist, chart))
}

func newSongReport(title, artist string, chart song.Chart) songReport {
	report := songReport{Title: title, Artist: artist, Seconds: chart.Length.Seconds(), BPM: chart.BPM, Beats: []float64{}, Downbeats: []float64{}, Sections: []sectionReport{}}
	for _, beat := range chart.Beats {
		report.Beats = append(report.Beats, beat.Seconds())
	}
	for _, beat := range chart.Downbeats {
		report.Downbeats = append(report.Downbeats, report.Beats[beat])
	}
	for _, section := range chart.Sections {
		report.Sections = append(report.Sections, sectionReport{report.Beats[section.Beat], section.Energy})
	}
	return report
}
