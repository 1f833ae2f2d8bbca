package bot

import (
	"time"

	"shoal/game/internal/view"
)

const (
	podiumFor   = 8 * time.Second  // for people to read who won
	ceremonyFor = 14 * time.Second // and then who is champion
	pressEvery  = 2 * time.Second  // for the host to answer the last press
)

// A starter decides when to press Start.
type starter struct {
	with    int  // how many must be ready; zero is never
	live    bool // wait until the room follows what the bot hears
	pressed time.Time
}

// due reports whether to press it now.
func (s *starter) due(now time.Time, v *view.View) bool {
	feasting := v.Round.Phase != view.Idle && v.Round.Mode.Scored()
	pause := podiumFor
	if v.Match.Songs > 0 && !v.Match.Open() {
		pause = ceremonyFor
	}
	podium := v.Result != nil && v.Time-v.Result.Ended < pause
	if s.with == 0 || !v.Leads() || feasting || podium || now.Sub(s.pressed) < pressEvery {
		return false
	}
	if s.live && v.Live.Listener != v.Self {
		return false
	}
	ready := 0
	for _, p := range v.Players {
		switch {
		case p.ID == v.Self && !p.Ready:
			return false
		case p.Ready && !p.Wild:
			ready++
		}
	}
	if ready < s.with {
		return false
	}
	s.pressed = now
	return true
}
