package sound

import "shoal/sound/internal/device"

// A speaker is two streams in a page. The music is mixed far enough ahead to
// outlast a stall of the page, and the effects, which must answer at once, are not.
type speaker struct {
	*device.Speaker
	effects *device.Speaker
}

func (m *Mixer) openSpeaker() speaker {
	var music engine
	return speaker{
		Speaker: device.OpenSteady(func(out []float32, when device.Moment) {
			m.update(&music)
			music.read(out, when)
		}, m.paused.Load),
		effects: device.OpenPrompt(func(out []float32, _ device.Moment) {
			m.read(out, device.Moment{}) // With no time to follow, an engine plays no music.
		}, m.paused.Load),
	}
}

func (s speaker) Close() {
	s.Speaker.Close()
	s.effects.Close()
}
