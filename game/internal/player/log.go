package player

import (
	"context"
	"log/slog"
	"math"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

// A gatedHandler lets log records through only while it is open.
type gatedHandler struct {
	slog.Handler
	open func() bool
}

func (g gatedHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return g.open() && g.Handler.Enabled(ctx, level)
}

// A frameLog writes what would be drawn, and each beat of a round.
type frameLog struct {
	frame view.Frame
	beat  time.Duration // the room time of the last that was logged
}

type loggedFish struct {
	Player string  `json:"player"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Girth  float64 `json:"girth"`
}

type loggedBody struct {
	ID   string  `json:"id"`
	Kind string  `json:"kind"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

var kindNames = [pond.Kinds]string{pond.Pearl: "pearl", pond.Jellyfish: "jellyfish", pond.Clam: "clam", pond.Pike: "pike"}

func (l *frameLog) write(log *slog.Logger, v *view.View, steering pond.Steering) {
	now, f := time.Now(), &l.frame
	v.Scene.Frame(now, steering, f)
	const sameBeat = 150 * time.Millisecond // one that is corrected as it passes is not a second beat
	round, beat := v.Round, f.Time-f.Beat.Since
	if inPlay := !round.Paused && beat >= max(round.Starts, round.Resumes) && beat < round.Ends; inPlay && f.Beat.Next > 0 && (beat-l.beat).Abs() > sameBeat {
		l.beat = beat
		log.Info("beat", "at", now.Add(-f.Beat.Since).UnixMicro())
	}
	fish, bodies := make([]loggedFish, 0, len(f.Fish)), make([]loggedBody, 0, len(f.Pellets)+len(f.Bodies))
	for _, x := range f.Fish {
		fish = append(fish, loggedFish{x.ID.String(), rounded(x.Unwrapped.X), rounded(x.Unwrapped.Y), rounded(x.Girth)})
	}
	for _, p := range f.Pellets {
		bodies = append(bodies, loggedBody{p.ID.String(), "food", rounded(p.Place.X), rounded(p.Place.Y)})
	}
	for _, b := range f.Bodies {
		bodies = append(bodies, loggedBody{b.ID.String(), kindNames[b.Kind], rounded(b.Place.X), rounded(b.Place.Y)})
	}
	log.Info("frame", "at", now.UnixMicro(), "fish", fish, "bodies", bodies)
}

// rounded rounds to four decimals, which halves the log.
func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
