package beat

// A Replay gives a whole piece to a Live, and keeps what that announces.
type Replay struct{ *Live }

// NewReplay returns a Replay for music of that many samples a second.
func NewReplay(rate int) Replay { return Replay{NewLive(rate)} }

// Pulse ends the piece. It has the calm beats too, and is nil if there were no others.
func (r Replay) Pulse() *Pulse {
	p := &Pulse{Sections: []int{0}}
	var music []float64
	for i, b := range r.Take() {
		p.Beats, p.Energy = append(p.Beats, b.At), append(p.Energy, b.Energy)
		if b.Downbeat {
			p.Downbeats = append(p.Downbeats, i)
		}
		if b.Chorus {
			p.Sections = append(p.Sections, i)
		}
		if !b.Calm {
			music = append(music, b.At)
		}
	}
	if len(music) < leastBeats {
		return nil
	}
	p.BPM = 60 / usualGap(music)
	return p
}
