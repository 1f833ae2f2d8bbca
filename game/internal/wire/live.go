package wire

import (
	"math"
	"time"

	"shoal/game/internal/pond"
)

// LiveTrack stands for whatever music a player is listening to. A round of it may end early.
var LiveTrack = Track{Builtin: "live", Title: "Listen along", Length: 3 * time.Minute}

// Live reports whether the track is LiveTrack.
func (t Track) Live() bool { return t.Builtin == LiveTrack.Builtin }

// Live is what the player who listens along has heard. It carries no sound.
type Live struct {
	Hearing Hearing
	Piece   uint32 // how many pieces of music have begun
	BPM     float64
	Beats   []pond.LiveBeat // those that are newly announced
}

// A Hearing is what a listener hears.
type Hearing uint8

// The values of Hearing.
const (
	NotListening Hearing = iota
	HearsNoMusic         // silence or speech
	HearsMusic
	HearsPause // the music was cut off
)

// MaxLiveBeats is the most beats in one message.
const MaxLiveBeats = 16

func (l *Live) code(c *coder) {
	count(c, &l.Hearing, HearsPause)
	count(c, &l.Piece, math.MaxUint32)
	c.amount(&l.BPM, 0, 0.25, 300)
	list(c, &l.Beats, MaxLiveBeats, func(b *pond.LiveBeat, c *coder) {
		energy := float64(b.Energy)
		c.tick(&b.At)
		if c.amount(&energy, 0, 1.0/64, 1); c.reading {
			b.Energy = float32(energy)
		}
		c.flags(&b.Downbeat, &b.Chorus, &b.Calm)
	})
}
