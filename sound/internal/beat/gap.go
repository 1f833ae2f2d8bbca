package beat

// A gapMeter finds where a stretch of sound begins and ends.
type gapMeter struct {
	recent, overall runningMean      // the level of the last few seconds of sound, and of the last minute
	sounds          history[float64] // the levels of the last 1.4 s of sound
	peak            float64          // falls slowly
	quiet           int              // blocks in a row
}

func newGapMeter() gapMeter { return gapMeter{sounds: newHistory[float64](32)} }

// add takes the level of the next block. It reports whether that is far louder than
// what went before, and whether a silence has just grown too long for a rest in the music.
func (g *gapMeter) add(level float64) (begins, ends bool) {
	const (
		inaudible = 5e-6
		hush      = 0.06 // of the recent level: a microphone never hears true silence
		leap      = 4
		// A gap is longer than a rest, in seconds. After a fade-out, a short one is proof enough.
		gap, shortGap = 1.5, 0.7
		faded         = 0.2
	)
	if level < max(hush*g.recent.mean(), inaudible) {
		g.quiet++
		return false, g.quiet >= blocksIn(gap) || g.quiet >= blocksIn(shortGap) && g.ending() < faded
	}
	begins = level > leap*g.peak
	g.quiet, g.peak = 0, max(level, g.peak*(1-1/(levelMemory*blockRate)))
	g.recent.add(level, levelMemory*blockRate)
	g.overall.add(level, 60*blockRate)
	g.sounds.add(level)
	return begins, false
}

// cutOff reports whether the sound stopped at full strength, as at a pause. A track's end fades, or rings out.
func (g *gapMeter) cutOff() bool { return g.ending() > 0.4 }

// ending returns the level of the last sound, against that of the last minute.
func (g *gapMeter) ending() float64 { return average(g.sounds.values) / max(g.overall.mean(), silence) }
