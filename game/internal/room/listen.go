package room

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/sound/listen"
)

// maxLateness is the most by which a player can say that they hear live music late.
const maxLateness = time.Second

// Hear tells the room what this machine has found by listening along, or with nil that it has stopped.
// While it listens, call Hear at each step.
func (r *Room) Hear(report *listen.Report) {
	var live wire.Live
	if report != nil {
		live = wire.Live{Hearing: wire.HearsNoMusic + wire.Hearing(report.State), Piece: uint32(report.Track), BPM: report.BPM}
		for _, b := range report.Beats {
			live.Beats = append(live.Beats, pond.LiveBeat{
				At: pond.NearestTick(r.now.TimeAt(b.At)), Energy: b.Energy, Downbeat: b.Downbeat, Chorus: b.Chorus, Calm: b.Calm,
			})
		}
	}
	if len(live.Beats) > 0 || live.Hearing != r.hearing {
		r.hearing = live.Hearing
		r.post.broadcast(&live)
	}
}
