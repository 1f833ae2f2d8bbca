package synth

import (
	"math/rand/v2"
	"strings"

	"shoal/sound/internal/compose"
)

// A role is what a section is for. Roles combine as a set.
type role uint8

const (
	intro role = 1 << iota
	verse
	fullVerse // the verse again, with more players
	rise
	chorus
	lastChorus
	breakdown
	ending

	verses   = verse | fullVerse
	choruses = chorus | lastChorus
	full     = fullVerse | rise | choruses
	moving   = verse | full | ending
	always   = moving | intro | breakdown
)

const lastRank = 10

// fullForm is the longest order of sections. Those with the lowest rank are always
// played, and the others are added by rank until the song is long enough for its tempo.
var fullForm = []struct {
	role   role
	rank   int
	energy [2]float64
}{
	{intro, 0, [2]float64{0.1, 0.2}},
	{verse, 0, [2]float64{0.3, 0.38}},
	{fullVerse, 5, [2]float64{0.42, 0.48}},
	{rise, 2, [2]float64{0.48, 0.7}},
	{chorus, 0, [2]float64{0.85, 0.85}},
	{chorus, 8, [2]float64{0.88, 0.88}},
	{intro, 7, [2]float64{0.3, 0.35}},
	{verse, 9, [2]float64{0.38, 0.42}},
	{fullVerse, 0, [2]float64{0.45, 0.52}},
	{rise, 6, [2]float64{0.5, 0.7}},
	{chorus, 3, [2]float64{0.9, 0.9}},
	{chorus, 10, [2]float64{0.92, 0.92}},
	{breakdown, 0, [2]float64{0.15, 0.25}},
	{breakdown, 4, [2]float64{0.25, 0.35}},
	{rise, 1, [2]float64{0.45, 0.75}},
	{chorus, 4, [2]float64{0.93, 0.93}},
	{lastChorus, 0, [2]float64{1, 1}},
	{ending, 0, [2]float64{0.5, 0.25}},
}

// Compose returns the song of a seed, and the name of its style. Seeds that
// follow one another have different styles.
func Compose(seed uint64) (score Score, styleName string) {
	all := styles()
	style, chance := all[seed%uint64(len(all))], rand.New(rand.NewPCG(seed, 0))
	a := newArrangement(style, chance)
	score = Score{
		Title: titleOf(seed),
		bpm:   float64(style.slowest + chance.IntN(style.fastest-style.slowest+1)),
		metre: style.Metre, swing: style.swing, hall: style.hall, tail: 2, trim: style.trim,
		chords: a.song.Chorus.Chords(),
	}
	// No rank adds more than half a minute, so a song stays under three.
	least := (125 + chance.IntN(20)) * int(score.bpm) / 60 / style.Metre
	for rank := 0; rank <= lastRank && score.bars() < least; rank++ {
		score.form = a.form(rank)
	}
	return score, style.name
}

// An arrangement is a composed song, and who plays what in it.
type arrangement struct {
	style   style
	song    compose.Song
	leads   [3]*player // of the verse, the chorus and the break
	backing []part     // one for each of the style's layers
	bass    [2]string  // the patterns of the verse and the chorus
}

func newArrangement(s style, chance *rand.Rand) arrangement {
	a := arrangement{style: s, song: compose.New(s.Style, chance)}
	first := chance.IntN(2)
	a.leads = [3]*player{s.leads[first], s.leads[1-first], s.leads[2]}
	a.bass = [2]string{compose.Pick(chance, s.calmBass), compose.Pick(chance, s.busyBass)}
	for _, l := range s.layers {
		a.backing = append(a.backing, part{l.player, compose.Pick(chance, l.lines)})
	}
	return a
}

func (a arrangement) form(rank int) (form []section) {
	for _, s := range fullForm {
		if s.rank <= rank {
			form = append(form, a.section(s.role, s.energy))
		}
	}
	last := a.song.Last
	return append(form, section{last.Harmony(), [2]float64{0.2, 0.05}, []part{
		{a.leads[0], last.Tune()}, {a.style.layers[0].player, "1234"}, {a.style.bass, "0"},
	}})
}

func (a arrangement) section(r role, energy [2]float64) section {
	passage, lead, bass := a.song.Verse, a.leads[0], a.bass[0]
	switch r {
	case intro:
		passage, lead, bass = a.song.Intro, a.leads[2], "r"
	case rise:
		passage, bass = a.song.Rise, a.bass[1]
	case chorus, lastChorus:
		passage, lead, bass = a.song.Chorus, a.leads[1], a.bass[1]
	case breakdown:
		passage, lead, bass = a.song.Break, a.leads[2], "r"
	case ending:
		passage = a.song.Ending
	}
	parts := []part{{lead, passage.Tune()}, {a.style.bass, passage.Bass(bass)}}
	for i, l := range a.style.layers {
		if l.roles&r != 0 {
			parts = append(parts, a.backing[i])
		}
	}
	rests := strings.Repeat(" | .", passage.Bars()-1)
	if r&choruses != 0 {
		parts = append(parts, part{crash, "x" + rests})
	}
	if r == lastChorus {
		parts = append(parts, part{a.leads[2], passage.Tune()})
	}
	if r == rise {
		parts = append(parts, part{roll, ". | . | . | x"}, part{a.style.fill.player, ". | . | . |" + a.style.fill.line})
	}
	return section{passage.Harmony(), energy, parts}
}

// In every style a cymbal swells into a chorus, and another marks its start.
var (
	roll  = &player{instrument: swell, level: -17, doubled: true, reverb: 0.45}
	crash = &player{instrument: cymbal, level: -13, doubled: true, reverb: 0.35}
)
