package wire

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

var (
	ann, bob = link.ID{0xa}, link.ID{0xb}
	annsTerm = Term{3, ann}
	tune     = Track{Hash: [32]byte{1}, Size: 5 << 20, Title: "鯉のぼり", Length: 3*time.Minute + 1}
	crumb    = Pellet{Name{Term{2, bob}, 77}, pond.Pellet{Born: 900, Origin: pond.Vec{X: 40, Y: 50}, Throw: pond.Vec{X: -9}, Golden: true}}
	tally    = pond.Tally{Pellets: 1, Earned: 2, Lost: 3, Pearls: 4, Stings: 5, BestStreak: 6}
	row      = Row{Key{annsTerm, 9, bob}, tally}
	queue    = Queue{Entries: []Entry{{7, bob, tune}}, Gone: []EntryID{5}}
	look     = pond.Look{Pattern: pond.Showa, Main: 3, Accent: 15, Seed: 200, Chosen: true}
)

// samples holds at least one of each message, from Ann.
var samples = []Message{
	&Heartbeat{Seq: 300, Sent: time.Hour, Echoes: true, Echo: 7, Held: time.Millisecond, Follows: PrefixOf(ann), HearsHost: true, Cost: 40, Weight: 4, Term: 3},
	&Swim{Tick: 1000, Fish: pond.Fish{
		Place: pond.Vec{X: 100.25, Y: -8}, Wraps: pond.Vec{X: -1735.25}, Heading: math.Pi / 2, Speed: 300, Drift: pond.Vec{Y: -3},
		Girth: 0.5, Length: 104, Target: pond.Vec{X: 800, Y: 450}, Seeking: true, Dash: 3, Numb: 150,
	}},
	&Move{Serial: 4, Tick: 1000, Pushed: 990, Motion: pond.Motion{Place: pond.Vec{X: 5, Y: 6}, Velocity: pond.Vec{X: -7.125}, Spin: 2}},
	&Push{Serial: 4, Tick: 990, Push: pond.Push{Kick: pond.Vec{X: 200, Y: -1}, Spin: -0.5}},
	&Status{Name: "Ann", Look: look, Watching: true, Ready: true, Song: 12345, Progress: 100},
	&Say{Text: "Привет"},
	&Register{Scores: Scores{[]Row{row}}, Queue: queue},
	&Bite{crumb.Name, 950},
	&Stung{},
	new(SongChanged),
	&Caller{bob, "Bob"},
	&Played{[]Track{tune}},
	&Order{Verb: LetIn, Repeat: true, Player: bob, Round: 9},
	&Status{Team: pond.Moon},
	&RoomState{Term: annsTerm, Vote: Vote{For: []link.ID{bob}, Lead: bob, Opened: time.Hour}, Rules: Rules{Minute: true}},
	&Enqueue{7, Track{Builtin: "lantern", From: time.Second, Length: time.Minute, Rest: time.Second}},
	&Enqueue{7, tune},
	&Order{Verb: Reorder, Entry: 7, To: 2, Rules: Rules{PlayOn: true}, Player: bob},
	&RoomState{
		Term: annsTerm, Barred: []link.ID{bob}, Rules: Rules{Locked: true}, Listener: bob, Waiting: true, Evening: Evening{
			Decided: 60, Seats: []Seat{{ID: ann, Present: true, Voter: true, Played: true, Arrival: 3, Wins: 1, Total: 500}}, Builtin: Builtins{Played: 3, Seed: 77},
			Round:  Round{ID: 9, Track: Track{Builtin: "lantern", Title: "Lanterns", Length: time.Minute}, Starts: time.Second, Mode: pond.Feast, Players: 2},
			Result: Result{Round: 8, Track: Track{Builtin: "current"}, Ended: time.Second, Skipped: true, Mode: pond.Feast, Standings: []Standing{{ID: ann, Name: "Ann", Look: look, Tally: tally}}},
		}},
	&Confirm{9},
	&Live{HearsMusic, 2, 120.25, []pond.LiveBeat{{At: 900, Energy: 0.5, Downbeat: true}, {At: 930, Chorus: true, Calm: true}}},
	&Scores{[]Row{row}},
	&Award{Deed: pond.Ate, Pellet: crumb.Name, Row: row, Pellets: 12},
	&Food{true, []Pellet{crumb}},
	&Bodies{[]Body{{Name{annsTerm, 4}, pond.Clam, 12}}},
	&Welcome{0.25, 120},
	&Handover{[]Pellet{crumb}},
	&Keep{Kept{RulesSet: 1_800_000_000, Name: "Fridays", Wins: []Win{{1, 77, bob, "Bob", look}}}, Rules{Match: 3, Mix: true}},
	&Status{Name: "Ann", Look: pond.Look{Pattern: pond.Kujaku}},
	&RoomState{
		Term: annsTerm, Kept: Kept{Name: "Fridays"}, Evening: Evening{
			Solo: true, Match: Match{3, 3, true},
			Seats: []Seat{{ID: bob, Name: "Bob", Look: look, Twin: 2, Colour: 4, Match: 320, Gained: 200, Attended: true, Assisted: true}},
		}},
	&Order{Verb: SetRules, Rules: Rules{Mode: pond.Together, Skill: pond.Hard, NoTwists: true}},
	&Evening{
		Seats:  []Seat{{ID: bob, Team: pond.Moon}},
		Round:  Round{ID: 9, Mode: pond.PearlMatch, Seed: 5, Paused: time.Second, Resumes: time.Minute, Twists: true, Closed: true},
		Result: Result{Round: 8, Champion: bob, Mode: pond.PearlMatch, Outcome: pond.Outcome{Goals: [2]int{3, 4}, Meter: 2500}, Standings: []Standing{{ID: bob, Team: pond.Moon, Won: true, Assisted: true}}},
	},
	&Award{Deed: pond.SavedFriend, Row: Row{row.Key, pond.Tally{Saves: 1, BestRun: 7}}, Team: pond.Sun, TeamTally: pond.Tally{Earned: 9}},
	&Swim{Fish: pond.Fish{Length: pond.FryLength, Run: 5, Held: 300}},
	&Move{Motion: pond.Motion{Strike: 140}},
	&Bodies{[]Body{{Name: Name{annsTerm, 4}, Kind: pond.Pike}}},
	&Membership{Codes: []Code{{"otter-mango-piano-river", []link.ID{{1}, {2}}}, {Words: "a-former-code"}}, Removed: []link.ID{{3}}},
	&Revise{Song: [32]byte{1}, Details: [32]byte{2}},
	&Order{Verb: Shuffle, Song: 77},
	&Status{Name: "Ann", Skip: 9, Assisted: true, Reluctant: true, Away: true},
	&Register{Queue: Queue{Gone: []EntryID{3}, Orphaned: []EntryID{3}, LastOwner: bob, Entries: []Entry{
		{4, bob, Track{Size: MaxSongSize, Title: "Mix", From: time.Minute, Length: time.Hour, Rest: time.Hour, Details: [32]byte{2}}},
	}}},
}

func packet(from link.ID, data []byte) link.Packet {
	if len(data) > 0 && data[0] < firstReliable {
		return link.Packet{From: from, Lane: link.Fast, Data: data}
	}
	return link.Packet{From: from, Lane: link.Reliable, Data: data}
}

func TestEveryMessageComesBackWhole(t *testing.T) {
	sampled := map[byte]bool{}
	for _, m := range samples {
		sampled[kinds.kindOf(m)] = true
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
	for kind, m := range kinds {
		if m != nil && !sampled[byte(kind)] {
			t.Errorf("there is no sample of %T", m)
		}
	}
}

func TestImpossibleMessagesAreRefused(t *testing.T) {
	swim := Append(nil, ann, &Swim{Fish: pond.Fish{Length: pond.FryLength}})
	const speedAt = 8
	for name, p := range map[string]link.Packet{
		"a fish at light speed":        packet(ann, slices.Concat(swim[:speedAt], []byte{0xff, 0xff, 0xff, 0x7f}, swim[speedAt+1:])),
		"a room state in another's id": packet(bob, Append(nil, bob, &RoomState{Term: annsTerm})),
		"an award in another's id":     packet(bob, Append(nil, bob, &Award{Row: row})),
		"a list that lies of length":   packet(ann, []byte{kinds.kindOf(&Scores{}), 0xff, 0x03, 0}),
		"an unknown kind":              packet(ann, []byte{99}),
		"the wrong lane":               {From: ann, Lane: link.Fast, Data: Append(nil, ann, &Stung{})},
		"too many messages":            packet(ann, bytes.Repeat(Append(nil, ann, &Stung{}), MaxMessages+1)),
	} {
		if got, err := Decode(p); err == nil {
			t.Errorf("%s was taken as %+v", name, got)
		}
	}
}

func TestNoNaNCrossesTheWire(t *testing.T) {
	nan := math.NaN()
	sent := &Swim{Fish: pond.Fish{Place: pond.Vec{X: nan, Y: math.Inf(1)}, Speed: nan, Girth: nan}}
	if got, err := Decode(packet(ann, Append(nil, ann, sent))); err == nil {
		if f := got[0].(*Swim).Fish; math.IsNaN(f.Place.X+f.Speed+f.Girth) || math.IsInf(f.Place.Y, 0) {
			t.Errorf("got %+v", f)
		}
	}
}

func TestTheLargestMessagesFitOnePacket(t *testing.T) {
	big := pond.Tally{Pellets: maxCount, Earned: maxCount, Lost: maxCount, Pearls: maxCount, Stings: maxCount, BestStreak: maxCount}
	long := Track{Size: MaxSongSize, Title: strings.Repeat("𝄞", MaxTitle), From: time.Hour / 2, Length: time.Hour, Rest: time.Hour / 2}
	name := strings.Repeat("𝄞", MaxName)
	gone := slices.Repeat([]EntryID{math.MaxUint64}, maxGone)
	full := Queue{Entries: slices.Repeat([]Entry{{math.MaxUint64, bob, long}}, MaxQueue), Gone: gone, Orphaned: gone}
	for _, m := range []Message{
		&Register{Queue: full, Scores: Scores{slices.Repeat([]Row{{Key{Term{MaxTerm, bob}, math.MaxUint32, bob}, big}}, maxRows)}},
		&RoomState{
			Queue:  full,
			Kept:   Kept{RulesSet: 1_800_000_000, Name: name, Wins: slices.Repeat([]Win{{Number: math.MaxInt32, Lot: math.MaxUint32, Name: name}}, MaxWins)},
			Barred: make([]link.ID, MaxSeats),
			Evening: Evening{
				Seats:  slices.Repeat([]Seat{{Name: name, Arrival: math.MaxUint32, Total: maxCount, Match: maxCount, Gained: maxCount}}, MaxSeats),
				Result: Result{Round: 1, Standings: slices.Repeat([]Standing{{Name: name, Tally: big}}, MaxSeats+WildKoi)},
			},
		},
		&Food{Pellets: slices.Repeat([]Pellet{crumb}, MaxPellets)},
	} {
		if size := len(Append(nil, ann, m)); size > link.MaxPacket {
			t.Errorf("%T takes %d bytes", m, size)
		}
	}
}

func TestTextIsCleaned(t *testing.T) {
	for text, want := range map[string]string{
		"  Ann \t\n Lee ":               "Ann Lee",
		"abc\u202edef\u2066\x00\x1b[2J": "abcdef[2J",
		"Ελένη Юля さくら":                 "Ελένη Юля さくら",
		"Rene\u0301e":                   "Renée",
		"x\u0489\u0489\u0489\u0489y":    "x\u0489\u0489y",
		"bad \xff\xfe bytes":            "bad bytes",
		"<b>%s</b>":                     "<b>%s</b>",
		strings.Repeat("鯉", 99):         strings.Repeat("鯉", MaxName),
	} {
		if got := Clean(text, MaxName); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestScoresMergeAlikeInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var rows []Row
	for _, term := range []Term{{1, ann}, {2, bob}, {2, ann}} {
		for n := range uint32(10) {
			rows = append(rows, Row{Key{term, 0, bob}, pond.Tally{Pellets: n + 1}})
		}
	}
	for range 20 {
		r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		var s Scores
		if s.Merge(rows...); s.Merge(rows...) || s.Sum(0, bob).Pellets != 30 {
			t.Fatalf("merged to %+v", s)
		}
	}
}

func TestUnitingQueuesDoesNotBringBackAPlayedSong(t *testing.T) {
	ours := Queue{Entries: []Entry{{ID: 2}, {ID: 3}, {ID: 4}}, Gone: []EntryID{1}}
	ours.Unite(Queue{Entries: []Entry{{ID: 1}, {ID: 5}, {ID: 2}}, Gone: []EntryID{3}})
	if want := []Entry{{ID: 2}, {ID: 4}, {ID: 5}}; !slices.Equal(ours.Entries, want) {
		t.Errorf("got %v", ours.Entries)
	}
}

// Whatever decodes must encode to something that decodes to the same.
func FuzzDecode(f *testing.F) {
	for _, m := range samples {
		f.Add(Append(nil, ann, m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		messages, _ := Decode(packet(ann, data))
		for _, m := range messages {
			once := Append(nil, ann, m)
			again, err := Decode(packet(ann, once))
			if err != nil || !bytes.Equal(Append(nil, ann, again[0]), once) {
				t.Fatalf("%+v came back as %+v, %v", m, again, err)
			}
		}
	})
}

// Games of one protocol must read each other's bytes. So when this fails, note the
// new sum, and if a release had this protocol, raise link.Protocol too.
func TestTheBytesChangeOnlyWithTheProtocol(t *testing.T) {
	var all []byte
	for _, m := range samples {
		all = Append(all, ann, m)
	}
	if got, want := fmt.Sprintf("protocol %d: %08x", link.Protocol, crc32.ChecksumIEEE(all)), "protocol 2: 8e08e306"; got != want {
		t.Errorf("the samples' sum is now %q, and was %q", got, want)
	}
}
