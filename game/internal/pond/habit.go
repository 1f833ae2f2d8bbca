package pond

// A Habit is the character of a fish that steers itself.
type Habit struct {
	Reaction Tick    // how long it takes to notice new food or a pike's jaws, and to change its mind
	Appetite float64 // when food scores nothing, it hunts only while thinner than this
	Dash     float64 // the chance that it dashes when that would help
	Rhythm   float64 // how well it times a dash to the beat, from 0, not at all, to 1
	Blunder  float64 // the chance that it wanders off instead
	Pearl    float64 // how much it cares for the pearl in a feast, from 0 to 1
	Wary     bool    // it steers round jellyfish
}

// Hunter plays as well as a practised player does.
var Hunter = Habit{Reaction: 12, Appetite: 2, Dash: 0.8, Rhythm: 0.9, Pearl: 0.3, Wary: true}

// A Skill is how well the wild koi play. Its number crosses the wire.
type Skill uint8

// The levels of skill.
const (
	Normal Skill = iota
	Easy
	Hard

	Skills = iota // how many there are
)

// WildHabit returns the character of a wild koi, numbered from 1.
func WildHabit(n uint8, skill Skill) Habit {
	h := [Company - 1]Habit{
		{Reaction: 44, Appetite: 0.45, Dash: 0.1, Blunder: 0.3, Wary: true},               // dreamy
		{Reaction: 24, Appetite: 0.5, Dash: 0.7, Blunder: 0.11},                           // rash
		{Reaction: 30, Appetite: 0.45, Dash: 0.25, Blunder: 0.14, Pearl: 0.5, Wary: true}, // loves the pearl
	}[n-1]
	switch skill {
	case Easy:
		h.Reaction, h.Dash, h.Blunder = h.Reaction*3/2, h.Dash/3, h.Blunder+0.25
	case Hard:
		h.Reaction, h.Dash, h.Blunder, h.Rhythm, h.Wary = h.Reaction/2, max(h.Dash, 0.6), h.Blunder/8, 0.75, true
	case Normal:
	}
	return h
}
