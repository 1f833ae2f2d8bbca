package pond

import (
	"math/rand/v2"
	"slices"
)

// A LiveBeat is a coming beat of music that a player is listening to.
type LiveBeat struct {
	At       Tick
	Energy   float32 // from 0 to 1
	Downbeat bool
	Chorus   bool // it opens one
	Calm     bool // there is no music, and it is only a pulse
}

// A LiveSong is the latest beats of music that is known only a moment ahead.
type LiveSong struct {
	first     int // how many beats came before those that it keeps
	beats     []Tick
	energy    []float32
	foodBeats []foodBeat
}

// Add takes the next beat. One that is too close to the last is ignored.
func (s *LiveSong) Add(b LiveBeat) {
	const keep, shortest = 32, Second / 5
	if n := len(s.beats); n > 0 && b.At < s.beats[n-1]+shortest {
		return
	}
	if len(s.beats) == keep {
		s.first, s.beats, s.energy = s.first+1, s.beats[1:], s.energy[1:]
	}
	s.beats, s.energy = append(s.beats, b.At), append(s.energy, b.Energy)
	if next, served := s.nextFoodBeat(b); served {
		s.foodBeats = append(s.foodBeats[max(0, len(s.foodBeats)+1-keep):], next)
	}
}

// nextFoodBeat returns a beat's step in a pattern of food, if it has one. A pattern
// begins on a downbeat, and is seeded by that beat's tick, which every machine knows.
func (s *LiveSong) nextFoodBeat(b LiveBeat) (next foodBeat, served bool) {
	const downbeatWait = 2 * Second
	first := foodBeat{tick: b.At, bar: int(b.At), energy: float64(b.Energy), surge: b.Chorus}
	if len(s.foodBeats) == 0 || b.Chorus {
		return first, true
	}
	switch last := s.foodBeats[len(s.foodBeats)-1]; {
	case b.At < last.tick+quickBeat-1: // a very quick song is served on every other beat
		return next, false
	case b.Downbeat && last.step >= stepsInBar/2, b.At > last.tick+downbeatWait:
		return first, true
	case last.step == stepsInBar-1:
		return first, b.Calm
	default:
		last.tick, last.step = b.At, last.step+1
		return last, true
	}
}

// Plan lays out as much of a round as is known. The player hears each beat that late.
func (s *LiveSong) Plan(starts, ends, late Tick, seed uint64, twists bool) *Plan {
	p := &Plan{seed: seed, firstBeat: s.first, energy: slices.Clone(s.energy)}
	for _, beat := range s.beats {
		p.beats, p.Known = append(p.beats, beat+late), beat
	}
	// The beat goes on for a moment if the next message is late, so that no run is lost to the network.
	for n := len(p.beats); n >= 2 && n < len(s.beats)+2; n++ {
		p.beats, p.energy = append(p.beats, 2*p.beats[n-1]-p.beats[n-2]), append(p.energy, p.energy[n-1])
	}
	if twists {
		p.twists = liveTwists(starts, ends, rand.New(rand.NewPCG(seed, 0)))
	}
	// The round is taken to go on as the latest beats do.
	if p.setFood(slices.Clone(s.foodBeats)); len(s.beats) > 0 {
		p.Points *= float64(ends-starts) / float64(max(p.Known-s.foodBeats[0].tick, Second))
	}
	p.foodBeats = slices.DeleteFunc(p.foodBeats, func(c foodBeat) bool { return c.tick > ends-lastCall })
	p.choruses = slices.DeleteFunc(p.choruses, func(c Chorus) bool { return c.At < starts || c.At > ends-lastCall })
	return p
}

// liveTwists spaces the twists evenly, since the sections to come are unknown, and ends with the golden one.
func liveTwists(starts, ends Tick, r *rand.Rand) (twists []Twist) {
	const gap = 20 * Second
	golden := Twist{Kind: Golden, From: ends - longestTwist, To: ends}
	for from := starts + gap; from+longestTwist+twistGap <= golden.From; from += longestTwist + gap {
		twists = append(twists, Twist{From: from, To: from + longestTwist})
	}
	dealTwists(twists, len(twists)/2, r)
	return append(twists, golden)
}
