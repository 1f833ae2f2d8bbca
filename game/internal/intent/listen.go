package intent

import "shoal/sound/listen"

// Listening along, which is for the leader.
type (
	// Listen starts to listen to a source, or with none stops.
	Listen struct{ Source listen.Source }
	// TapBeat is one tap on the beat of the music. A few in a row set it.
	TapBeat struct{}
	// ScaleBeat halves or doubles the tempo for the rest of the track.
	ScaleBeat struct{ By float64 }
)

func (Listen) intent()    {}
func (TapBeat) intent()   {}
func (ScaleBeat) intent() {}
