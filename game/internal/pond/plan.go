package pond

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Song is what the rules need to know of a song, in room time.
type Song struct {
	Beats    []Tick    // in rising order
	Energy   []float32 // one for each beat, from 0 to 1
	Sections []Section // in order
	Ends     Tick
}

// A Section is a stretch of a song in one mood.
type Section struct {
	Beat   int // its first, as an index into the song's
	Energy float32
	Chorus bool
}

// A Plan is what a song has in store: its beats, food, choruses and twists. It
// follows from the song and a seed, so every machine makes the same one and none
// of it is sent. A new host finishes the arc of food that the old one began.
type Plan struct {
	// Points is what one helping of all the song's food is worth, without streaks.
	Points float64
	// Known is the tick up to which the plan is complete. Only live music has one that grows.
	Known Tick

	seed      uint64
	beats     []Tick
	energy    []float32 // of each beat
	firstBeat int       // how many live beats came before those
	steady    Tick      // in place of beats, one at each multiple of this
	foodBeats []foodBeat
	choruses  []Chorus
	twists    []Twist
}

// Interlude is the plan between songs: only the beat of the quiet loop, at 72 to the minute.
var Interlude = &Plan{Known: math.MaxInt64, steady: 60 * Second / 72}

// A Chorus is where and when a chorus opens with a burst of food. The zero Chorus is none.
type Chorus struct {
	At    Tick
	Place Vec
}

// Warning is how long ahead a chorus or a twist is announced: a bar or two,
// and time enough to cross most of the pond.
const Warning = 7 * Second / 2

// NewPlan lays a song out.
func NewPlan(song Song, seed uint64, twists bool) *Plan {
	p := &Plan{Known: math.MaxInt64, seed: seed, beats: song.Beats, energy: song.Energy}
	if twists {
		p.twists = layTwists(song, rand.New(rand.NewPCG(seed, 0)))
	}
	p.setFood(layFoodBeats(song))
	return p
}

// setFood finds the choruses among the beats that serve food, and adds up what that food is worth.
func (p *Plan) setFood(beats []foodBeat) {
	p.foodBeats = beats
	for _, c := range beats {
		if c.surge && c.step == 0 {
			p.choruses = append(p.choruses, Chorus{c.tick, newFormation(c, p.dice(c)).centre})
		}
		for _, pellet := range p.Serve(c.tick, 1) {
			p.Points += float64(biteTally(pellet, 1, 0).Earned)
		}
	}
}

// Music returns how many beats have passed at a room time, whole or not, and the energy of the last.
func (p *Plan) Music(now time.Duration) (beats, energy float64) {
	next, _ := slices.BinarySearch(p.beats, TickAt(now)+1)
	if beats = float64(p.firstBeat + max(0, next-1)); next == 0 || next == len(p.beats) {
		return beats, 0
	}
	from, to := p.beats[next-1].Time(), p.beats[next].Time()
	return beats + float64(now-from)/float64(to-from), float64(p.energy[next-1])
}

// Beats returns the last beat at or before a tick, and the next one. Before the
// song's first beat and after its last there are none.
func (p *Plan) Beats(now Tick) (last, next Tick, ok bool) {
	if p.steady > 0 {
		last = now - now%p.steady
		return last, last + p.steady, true
	}
	i, _ := slices.BinarySearch(p.beats, now+1)
	if i == 0 || i == len(p.beats) {
		return 0, 0, false
	}
	return p.beats[i-1], p.beats[i], true
}

// Chorus returns the chorus that is announced at that tick, if one is.
func (p *Plan) Chorus(now Tick) Chorus {
	for _, c := range p.choruses {
		if now >= c.At-Warning && now < c.At {
			return c
		}
	}
	return Chorus{}
}

// Twist returns the twist that is announced or under way at that tick, if one is.
func (p *Plan) Twist(now Tick) Twist {
	for _, t := range p.twists {
		if now >= t.From-Warning && now < t.To {
			return t
		}
	}
	return Twist{}
}

// Serve returns the food that is born at a tick, in that many helpings. A part
// of a helping is the chance of one more for the bar. A chorus always gets one.
func (p *Plan) Serve(born Tick, helpings float64) []Pellet {
	i, found := slices.BinarySearchFunc(p.foodBeats, born, func(c foodBeat, t Tick) int { return cmp.Compare(c.tick, t) })
	if !found {
		return nil
	}
	c := p.foodBeats[i]
	r := p.dice(c)
	formation := newFormation(c, r)
	count := int(helpings + r.Float64())
	if c.surge {
		count = max(1, count)
	}
	var pellets []Pellet
	for range count {
		pellets, formation = formation.serve(pellets), newFormation(c, r)
	}
	p.Twist(born).alter(born, pellets)
	return pellets
}

// dice returns the same random numbers for every beat of a bar.
func (p *Plan) dice(c foodBeat) *rand.Rand { return rand.New(rand.NewPCG(p.seed, uint64(c.bar))) }

// A foodBeat is a beat on which food is served.
type foodBeat struct {
	tick   Tick
	bar    int     // seeds its pattern
	step   int     // of its bar
	energy float64 // of its bar
	surge  bool    // its bar opens a chorus
}

const (
	// stepsInBar is how many beats one pattern of food takes to lay, whatever the song's metre.
	stepsInBar = 4
	quickBeat  = 60 * Second / 150
	lastCall   = 3 * Second / 2 // food any nearer to the end could not be reached
)

// layFoodBeats counts bars from the start of each section, so that a burst falls
// on a chorus's first beat. A very quick song is served on every other beat.
func layFoodBeats(song Song) (foodBeats []foodBeat) {
	stride, bar := 1, 0
	if n := len(song.Beats); n > 1 && song.Beats[n-1]-song.Beats[0] < quickBeat*Tick(n-1) {
		stride = 2
	}
	for i, section := range song.Sections {
		end := song.end(i)
		for first := section.Beat; first < end; first += stride * stepsInBar {
			last, energy := min(first+stride*stepsInBar, end), 0.0
			for _, e := range song.Energy[first:last] {
				energy += float64(e) / float64(last-first)
			}
			bar++
			for beat := first; beat < last && song.Beats[beat] <= song.Ends-lastCall; beat += stride {
				foodBeats = append(foodBeats, foodBeat{song.Beats[beat], bar, (beat - first) / stride, energy, section.Chorus && first == section.Beat})
			}
		}
	}
	return foodBeats
}

// end returns the index of the beat after a section's last.
func (s Song) end(section int) int {
	if section+1 < len(s.Sections) {
		return s.Sections[section+1].Beat
	}
	return len(s.Beats)
}
