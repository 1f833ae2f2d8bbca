package pond

import (
	"math/rand/v2"
	"slices"
)

// A Twist changes the pond for part of a song. The zero Twist is none.
type Twist struct {
	Kind     TwistKind
	From, To Tick
	Flow     Vec // a current's velocity
}

// A TwistKind is a sort of twist.
type TwistKind uint8

// The twists.
const (
	NoTwist  TwistKind = iota
	Current            // carries fish and food to one side
	Darkness           // only food and one's own surroundings can be seen
	Bloom              // jellyfish gather
	Golden             // half of the last chorus's food is golden
)

const (
	currentSpeed = 120 // a fish can swim against it, but slowly
	bloomJellies = 5

	shortestTwist = 8 * Second
	longestTwist  = 16 * Second
	twistGap      = 12 * Second // of plain water before each, its warning included
)

// Strength returns how far the twist has set in at a tick, whole or not. It
// rises from 0 to 1 in its first second, and falls in its last.
func (t Twist) Strength(now float64) float64 {
	return clamp(min(now-float64(t.From), float64(t.To)-now)*dt, 0, 1)
}

func (t Twist) is(kind TwistKind, now Tick) bool { return t.Kind == kind && now >= t.From }

// Jellies returns how many more jellyfish the twist brings at that tick.
func (t Twist) Jellies(now Tick) int {
	if t.is(Bloom, now) {
		return bloomJellies
	}
	return 0
}

// carry drifts a fish along a current.
func (t Twist) carry(f *Fish, now Tick) {
	if t.is(Current, now) {
		f.Drift = f.Drift.Add(t.Flow.Scale(t.Strength(float64(now)) * (1 - driftDecay))).Limit(MaxDrift)
	}
}

// alter changes the food that is born during the twist.
func (t Twist) alter(born Tick, pellets []Pellet) {
	for i := range pellets {
		p := &pellets[i]
		switch {
		case t.is(Current, born):
			const shore = 60 // no food is carried nearer to an edge
			p.Throw.X = clamp(p.Origin.X+p.Throw.X+1.5*t.Flow.X, shore, Width-shore) - p.Origin.X
		case t.is(Golden, born):
			p.Golden = p.Golden || i%2 == 0
		}
	}
}

// layTwists gives the last chorus its gold, and deals the other twists to the
// sections that have room for one. The quietest of those gets the darkness.
func layTwists(song Song, r *rand.Rand) []Twist {
	golden := goldenChorus(song)
	var twists []Twist
	quietest, free := float32(2), Tick(0)
	dark := -1
	for i, section := range song.Sections {
		// A long section has room for one every eight bars.
		for beat := section.Beat; beat < song.end(i); beat += 8 * stepsInBar {
			t := Twist{From: song.Beats[beat]}
			t.To = min(t.From+longestTwist, song.Ends)
			clash := golden.Kind == Golden && t.From < golden.To+twistGap && golden.From < t.To+Warning
			opensChorus := section.Chorus && beat == section.Beat // its burst is enough to watch for
			if t.From < max(free, song.Beats[0])+twistGap || t.To-t.From < longestTwist || clash || opensChorus {
				continue
			}
			if section.Energy < quietest {
				quietest, dark = section.Energy, len(twists)
			}
			twists, free = append(twists, t), t.To
		}
	}
	if dealTwists(twists, dark, r); golden.Kind == Golden {
		twists = append(twists, golden)
	}
	return twists
}

// dealTwists gives each twist its kind, and the one at index dark the darkness.
func dealTwists(twists []Twist, dark int, r *rand.Rand) {
	deck, dealt := [...]TwistKind{Current, Bloom, Current, Darkness, Bloom}, r.IntN(2)
	for i := range twists {
		t := &twists[i]
		if t.Kind = deck[dealt%len(deck)]; i == dark {
			t.Kind = Darkness
		} else {
			dealt++
		}
		if t.Kind == Current {
			t.Flow.X = currentSpeed * float64(2*r.IntN(2)-1)
		}
	}
}

// goldenChorus returns the twist for the last chorus, if that is in the song's second half.
func goldenChorus(song Song) Twist {
	for i, section := range slices.Backward(song.Sections) {
		if !section.Chorus || 2*section.Beat < len(song.Beats) {
			continue
		}
		from := song.Beats[section.Beat]
		to := min(max(song.Beats[song.end(i)-1], from+shortestTwist), from+longestTwist, song.Ends)
		return Twist{Kind: Golden, From: from, To: to}
	}
	return Twist{}
}
