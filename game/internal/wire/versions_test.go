package wire

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// laterSamples are messages that hold what protocol 1 has no place for.
var laterSamples = []Message{
	&Hello{Revision: 7, Can: 1<<40 | 1, Reluctant: true},
	&Keep{Kept{"Fridays", []Win{{1, 77, bob, "Bob", look}}}, Rules{Match: 3, Mix: true}},
	&Status{Name: "Ann", Look: pond.Look{Pattern: pond.Kujaku}},
	&RoomState{
		Term: annsTerm, Solo: true, Match: Match{3, 3, bob}, Kept: Kept{Name: "Fridays"},
		Seats: []Seat{{ID: bob, Name: "Bob", Look: look, Twin: 2, Colour: 4, Match: 320, Gained: 200}},
	},
	&RoomState{
		Term: annsTerm, Seats: []Seat{{ID: bob, Team: pond.Moon}}, Rules: Rules{Mode: pond.Together, Skill: pond.Hard, NoTwists: true},
		Round:  Round{ID: 9, Mode: pond.PearlMatch, Beat: true, Twists: true},
		Result: Result{Round: 8, Mode: pond.PearlMatch, Outcome: pond.Outcome{Goals: [2]int{3, 4}, Meter: 2500}, Standings: []Standing{{ID: bob, Team: pond.Moon, Won: true}}},
	},
	&Award{Deed: pond.SavedFriend, Row: Row{row.Key, pond.Tally{Saves: 1, BestRun: 7}}, Team: pond.Sun, TeamTally: pond.Tally{Earned: 9}},
	&Swim{Fish: pond.Fish{Length: pond.FryLength, Run: 5, Held: 300}},
	&Move{Motion: pond.Motion{Strike: 140}},
	&Bodies{[]Body{{Name: Name{annsTerm, 4}, Kind: pond.Pike}}},
	&Revise{Song: [32]byte{1}, Details: [32]byte{2}},
	&Order{Verb: Shuffle, Song: 77},
	&Status{Name: "Ann", Skip: 9},
	&Register{Queue: Queue{Gone: []EntryID{3}, Orphaned: []EntryID{3}, LastOwner: bob, Entries: []Entry{
		{4, bob, Track{Size: MaxSongSize, Title: "Mix", From: time.Minute, Length: time.Hour, Rest: time.Hour, Details: [32]byte{2}, Newer: true}},
	}}},
}

func everyMessage() []Message {
	all := slices.Clone(laterSamples)
	for _, s := range samples {
		all = append(all, s.Message)
	}
	return all
}

func TestEveryMessageComesBackWholeBetweenLaterBuilds(t *testing.T) {
	sampled := map[kind]bool{}
	for _, m := range everyMessage() {
		sampled[m.kind()] = true
		data := Append(nil, ann, m)
		if got, err := Decode(packet(ann, data)); err != nil || !reflect.DeepEqual(got, []Message{m}) {
			t.Errorf("%+v came back as %+v, %v", m, got, err)
		}
		for cut := 1; cut < len(data); cut++ {
			if _, err := Decode(packet(ann, data[:cut])); err == nil {
				t.Errorf("%T was taken with %d of its %d bytes", m, cut, len(data))
			}
		}
	}
	if len(sampled) != len(blanks) {
		t.Errorf("samples of %d of the %d messages", len(sampled), len(blanks))
	}
}

func TestTheFirstReleaseIsSentNothingThatItWouldRefuse(t *testing.T) {
	for _, m := range everyMessage() {
		c := coder{reading: true, buf: firstRelease(m), sender: ann}
		if len(c.buf) > 0 {
			k := kind(c.buf[0])
			c.buf = c.buf[1:]
			readFirstRelease(&c, k)
		}
		if c.err != nil || len(c.buf) > 0 {
			t.Errorf("%+v: %v, with %d bytes over", m, c.err, len(c.buf))
		}
	}
}

// future is a message as some later build writes it.
type future struct {
	as     kind
	fields func(*coder)
}

func (f future) kind() kind    { return f.as }
func (f future) code(c *coder) { f.fields(c) }

func TestWhatALaterBuildAddsIsSkipped(t *testing.T) {
	novelty := func(c *coder) { c.raw([]byte("novelty")) }
	hello, body := &Say{Text: "hello"}, Body{Name: Name{annsTerm, 4}, Kind: pond.Clam, Born: 12}
	var data []byte
	for _, m := range []Message{
		future{127, novelty},
		future{kindSay, func(c *coder) { hello.code(c); novelty(c) }},
		future{kindBodies, func(c *coder) {
			list(c, &[]Body{body, body}, maxBodies, func(b *Body, c *coder) {
				b.Name.code(c)
				count(c, &b.Kind, pond.Clam)
				c.tick(&b.Born)
				c.added(func() { c.raw(make([]byte, 300)) })
			})
		}},
	} {
		data = Append(data, ann, m)
	}
	got, err := Decode(packet(ann, data))
	if want := []Message{hello, &Bodies{[]Body{body, body}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFieldsThatAnEarlierBuildLacksAreZero(t *testing.T) {
	old, newer, after := 5, 0, 9
	w := coder{}
	w.added(func() { count(&w, &old, 9) })
	count(&w, &after, 9)

	old, after = 0, 0
	r := coder{reading: true, buf: w.buf}
	r.added(func() { count(&r, &old, 9) }, func() { count(&r, &newer, 9) })
	if count(&r, &after, 9); r.err != nil || old != 5 || newer != 0 || after != 9 {
		t.Errorf("read %d, %d and %d: %v", old, newer, after, r.err)
	}
}

func TestAnImpossibleMessageDoesNotCostItsNeighbours(t *testing.T) {
	data := Append(Append(nil, ann, future{kindSay, func(c *coder) { c.raw([]byte{99}) }}), ann, &Stung{})
	if got, err := Decode(packet(ann, data)); err == nil || !reflect.DeepEqual(got, []Message{&Stung{}}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTuningFitsTheWire(t *testing.T) {
	for name, fits := range map[string]bool{
		"the pond's size":   pond.Width == pondWidth && pond.Height == pondHeight,
		"the tick":          pond.Second == ticksPerSecond,
		"a fish's speed":    pond.MaxSpeed <= maxSpeed,
		"a fish's drift":    pond.MaxDrift <= maxDrift,
		"a fish's length":   pond.FryLength >= minLength && pond.MaxLength <= maxLength,
		"the dash":          pond.DashRest <= maxDash,
		"the bubble":        pond.HeldTicks <= maxHeld,
		"the stars":         pond.MostStars*pond.Star <= maxMeter,
		"the sting":         pond.NumbTicks <= maxNumb,
		"the pearl's speed": pond.MaxPearlSpeed <= maxPearlSpeed,
		"the pearl's spin":  pond.MaxSpin <= maxSpin,
		"the colours":       pond.Colours == colours,
		"the patterns":      pond.Patterns == firstPatterns,
		"a full room":       link.MaxPlayers <= maxPlayers,
	} {
		if !fits {
			t.Errorf("%s has outgrown protocol 1, which the first release speaks", name)
		}
	}
}

func TestTheFirstReleaseSeesAnEarnedPatternAsItsPlainKin(t *testing.T) {
	got, err := Decode(packet(ann, firstRelease(&Status{Look: pond.Look{Pattern: pond.Kumonryu}})))
	if err != nil || got[0].(*Status).Look.Pattern != pond.Utsuri {
		t.Errorf("got %+v, %v", got, err)
	}
}
