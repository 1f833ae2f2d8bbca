package beat

import "math"

// leastMelodic is the strength of melody that speech and noise do not reach.
const leastMelodic = 0.15

// A melodyMeter measures how much of a sound is notes that hold their pitch for
// a quarter of a second, and then move on. Speech glides, and a hum never moves.
type melodyMeter struct {
	usual       [notes]runningMean
	recent      [6][notes]float64 // a ring of blocks: each note's peak, less its usual
	blocks      int
	held, power runningMean
}

// add takes the next block. The memory is in blocks.
func (m *melodyMeter) add(b *block, memory float64) {
	earlier := &m.recent[m.blocks%len(m.recent)]
	var held, power float64
	// In the bass, the window is too short to tell one note from the next.
	for note := bassNotes; note < notes-1; note++ {
		peak := math.Sqrt(float64(max(b.notes[note]-max(b.notes[note-1], b.notes[note+1]), 0)))
		unusual := peak - m.usual[note].add(peak, levelMemory*blockRate)
		held, power = held+unusual*earlier[note], power+peak*peak
		earlier[note] = unusual
	}
	m.held.add(held, memory)
	m.power.add(power, memory)
	m.blocks++
}

// strength is from about 0 to 1.
func (m *melodyMeter) strength() float64 { return m.held.mean() / max(m.power.mean(), silence) }
