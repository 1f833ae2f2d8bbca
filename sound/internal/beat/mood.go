package beat

import "math"

// A mood follows the energy of one track, from the beats so far.
type mood struct {
	sound       runningMean // the level since the last beat
	levels      []float64   // of the latest beats
	sinceChorus int         // beats
}

// hear takes the next block.
func (m *mood) hear(b *block) {
	for _, v := range b.bands[0] {
		m.sound.add(math.Sqrt(float64(v)), math.Inf(1))
	}
}

// describe sets a beat's energy, and whether it opens a chorus. That is known a bar or so after the chorus began.
func (m *mood) describe(b *Beat) {
	const (
		memory       = 512 // beats
		bar, phrase  = 4, 32
		strong, lift = 0.62, 0.2
	)
	m.levels, m.sound = append(m.levels[max(len(m.levels)-memory, 0):], m.sound.mean()), runningMean{}
	n, scale := len(m.levels), newEnergyScale(m.levels)
	b.Energy = scale.energy(average(m.levels[max(n-bar, 0):]))
	if m.sinceChorus++; b.Downbeat && m.sinceChorus >= phrase && b.Energy >= strong {
		if before := average(m.levels[n-phrase/2-bar : n-bar]); b.Energy-scale.energy(before) >= lift {
			b.Chorus, m.sinceChorus = true, 0
		}
	}
}
