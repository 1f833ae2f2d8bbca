package beat

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A track is what a Live knows of one piece of music, and tells it from the next.
type track struct {
	period   float64 // at which it was most like itself in its first seconds; it may drift
	chosen   float64 // the period of its rhythm when that was last heard
	stride   float64 // how many of those make one beat that is announced
	timbre   timbre
	mood     mood
	began    float64
	familiar float64 // when the music last sounded like this track
}

func newTrack(f *follower, now float64) track {
	return track{period: f.rhythm.period, chosen: f.rhythm.period, stride: 1, timbre: f.timbre, began: now, familiar: now}
}

// hear takes the next block.
func (t *track) hear(b *block) {
	const memory = 30 // seconds
	t.mood.hear(b)
	t.timbre.add(b, memory)
}

// gaveWay reports whether other music has taken over with no gap. Both the tempo and the timbre
// must have changed: a chorus changes the one, and a band that slows down the other. It errs
// towards no, since a mistake ends a round in the middle of a song.
func (t *track) gaveWay(f *follower, now float64) bool {
	const (
		leastFit, mostDistance = 0.5, 0.07
		clearPulse             = 0.25 // a likeness that speech, and music with a loose beat, do not reach
		drift                  = 0.05
		toSettle, toBeSure     = 6, 2 // seconds
	)
	clearest := f.clearest()
	if t.chosen = f.rhythm.period; now-t.began < toSettle {
		t.period = clearest.frames / frameRate
	} else if math.Abs(t.chosen/t.period-1) < drift {
		t.period = t.chosen
	}
	if clearest.likeness < clearPulse || f.fits(t.period) >= leastFit || f.timbre.distance(&t.timbre) < mostDistance {
		t.familiar = now
	}
	return now-t.familiar >= toBeSure
}

// resumes reports whether the music after a pause is still this track. It is judged on a few seconds, and so leniently.
func (t *track) resumes(f *follower) bool {
	const leastFit, mostDistance = 0.45, 0.25
	return f.fits(t.period) >= leastFit && f.timbre.distance(&t.timbre) < mostDistance
}

// A timbre is the recent loudness of each band.
type timbre [bands]runningMean

func (t *timbre) add(b *block, seconds float64) {
	for band, v := range b.bands[0] {
		t[band].add(math.Sqrt(float64(v)), seconds*blockRate)
	}
}

// distance is how far two timbres differ in shape, from 0 to 2, whatever their volume.
func (t *timbre) distance(other *timbre) float64 {
	var shapes [2][bands]float64
	for band := range bands {
		shapes[0][band], shapes[1][band] = t[band].mean(), other[band].mean()
	}
	for i := range shapes {
		floats.Scale(1/max(floats.Sum(shapes[i][:]), silence), shapes[i][:])
	}
	return floats.Distance(shapes[0][:], shapes[1][:], 1)
}
