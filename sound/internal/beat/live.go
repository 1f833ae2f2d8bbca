package beat

// A State is what a Live hears.
type State uint8

// The states.
const (
	Calm    State = iota // silence, speech or noise
	Playing              // music
	Paused               // music was cut off, and none has come since
)

// A Beat is one that is about to come.
type Beat struct {
	At       float64 // seconds from the first sample
	Downbeat bool
	Chorus   bool    // the music has just become clearly stronger
	Calm     bool    // it is the calm pulse, and not a beat of the music
	Energy   float32 // from 0 to 1 within the track so far
}

const calmEnergy = 0.3

// A Live finds the beats of music while it plays, and announces each at least
// 0.6 s before it is due. It keeps 20 s of a spectrogram, and no sound.
type Live struct {
	spectrometer *spectrometer
	blocks       int
	gaps         gapMeter
	follower     *follower // nil in silence
	announcer    announcer
	announced    []Beat

	state       State
	tracks      int
	track       track
	since       float64 // when the sound last agreed with the state
	pausedLevel float64 // of the music, when it was cut off
}

// NewLive returns a Live for sound of that many samples a second.
func NewLive(rate int) *Live {
	return &Live{spectrometer: newSpectrometer(rate), gaps: newGapMeter(), announcer: announcer{calm: true}}
}

// Write takes the next samples, left and right.
func (l *Live) Write(samples [][2]float32) { l.spectrometer.write(samples, l.add) }

// Take returns the beats that have been announced since the last call.
func (l *Live) Take() []Beat {
	beats := l.announced
	l.announced = nil
	return beats
}

// State says what is being heard.
func (l *Live) State() State { return l.state }

// Track counts the pieces of music that have begun.
func (l *Live) Track() int { return l.tracks }

// BPM is the tempo of the music's beats as they are announced, or zero without music.
func (l *Live) BPM() float64 {
	if l.state != Playing {
		return 0
	}
	return 60 / (l.follower.rhythm.period * l.track.stride)
}

// Level is the recent level of the music, in no unit, or zero without music or in a rest.
func (l *Live) Level() float64 {
	if l.state != Playing || l.gaps.quiet > blocksIn(0.25) {
		return 0
	}
	return l.gaps.recent.mean()
}

// ScaleTempo multiplies the tempo for the rest of the track, unless the result could not be played.
func (l *Live) ScaleTempo(by float64) {
	if l.state != Playing {
		return
	}
	r := l.follower.rhythm
	if period := r.period * l.track.stride / by; period >= quickestBeat && period <= slowestBeat {
		l.track.stride /= by
		l.follower.pinned = true
		l.announcer.obey(r.beat - float64(r.place)*r.period)
	}
}

// Tap makes the beat the one that somebody tapped at those times, for the rest
// of the track. From there it follows the music. Taps in silence do nothing.
func (l *Live) Tap(times []float64) {
	middle, period := FitLine(times)
	if l.follower == nil || l.follower.heard() < 1 || !(period >= quickestBeat && period <= slowestBeat) {
		return
	}
	last, stride := middle+period*float64(len(times)-1)/2, 1.0
	if period*stepRate < shortestPeriod {
		stride = 0.5
	} else if period*stepRate > longestPeriod {
		stride = 2
	}
	f := l.follower
	if l.state != Playing {
		f.update()
		l.play()
	}
	f.rhythm, f.pinned = rhythm{beat: last, period: period / stride}, true
	f.update()
	l.track.stride = stride
	l.announcer.obey(last)
}

// now is the time of the last sample that has been analysed.
func (l *Live) now() float64 {
	return float64((l.blocks*blockFrames-1)*frameSamples+noteWindow/2) / sampleRate
}

func (l *Live) add(b *block) {
	l.hear(b)
	l.blocks++

	var r rhythm
	if l.state == Playing {
		r = l.follower.rhythm
	}
	if beat, due := l.announcer.next(l.now(), r, l.track.stride); due {
		if beat.Energy = calmEnergy; !beat.Calm {
			l.track.mood.describe(&beat)
		}
		l.announced = append(l.announced, beat)
	}
}

func (l *Live) hear(b *block) {
	var level float64
	for i := range b.bands {
		level += meanOf(b.bands[i][:]) / blockFrames
	}
	begins, ends := l.gaps.add(level)
	if ends {
		l.stop()
	}
	if l.state != Playing && begins {
		l.follower, l.since = newFollower(float64(l.blocks)/blockRate), l.now()
	}
	if l.follower == nil {
		return
	}
	judged := l.follower.add(b, level)
	if l.state == Playing {
		if l.track.hear(b); judged {
			l.followMusic()
		}
	} else if judged {
		l.awaitMusic()
	}
}

// stop ends a stretch of sound.
func (l *Live) stop() {
	if l.state == Playing {
		if l.state = Calm; l.gaps.cutOff() {
			l.state, l.pausedLevel = Paused, l.gaps.overall.mean()
		}
	}
	l.follower, l.gaps = nil, newGapMeter()
}

// awaitMusic is called a few times a second while there is sound, but no music yet.
func (l *Live) awaitMusic() {
	const (
		toHear, toBeSure = 3, 0.4 // seconds
		notAPause        = 10     // seconds of some other sound
		audible          = 0.1    // of the music's level: more than the hiss of a quiet room
	)
	switch f := l.follower; {
	case f.heard() < toHear || f.musicality() < 0:
		if l.since = l.now(); f.heard() > notAPause && f.level.mean() > audible*l.pausedLevel {
			l.state = Calm
		}
	case l.now()-l.since >= toBeSure:
		f.update()
		l.play()
	}
}

// followMusic is called a few times a second while there is music.
func (l *Live) followMusic() {
	const (
		doubt = 0.02
		toEnd = 8 // seconds: longer than most breakdowns
	)
	f := l.follower
	f.update()
	if f.pinned || f.musicality() > -doubt {
		l.since = l.now()
	}
	if l.now()-l.since >= toEnd {
		l.state, l.since = Calm, l.now()
	} else if l.track.gaveWay(f, l.now()) {
		l.beginTrack()
	}
}

// play takes up music that has just been recognised.
func (l *Live) play() {
	if l.state == Paused && l.track.resumes(l.follower) {
		l.follower.keepTempo(l.track.chosen)
	} else {
		l.beginTrack()
	}
	l.state, l.since, l.track.familiar = Playing, l.now(), l.now()
}

func (l *Live) beginTrack() {
	l.tracks++
	l.follower.pinned = false
	l.track = newTrack(l.follower, l.now())
}
