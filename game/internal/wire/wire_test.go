package wire

import (
	"bytes"
	"encoding/hex"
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

// samples is one of each message from Ann, with its bytes in protocol 1.
var samples = []struct {
	Message
	hex string
}{
	{&Heartbeat{Seq: 300, Sent: time.Hour, Echoes: true, Echo: 7, Held: time.Millisecond, Follows: PrefixOf(ann), HearsHost: true, Cost: 40, Weight: 4, Term: 3}, "0105ac0280c8ceb40d07e8070a000000280403"},
	{&Swim{Tick: 1000, Fish: pond.Fish{
		Place: pond.Vec{X: 100.25, Y: -8}, Wraps: pond.Vec{X: -1735.25}, Heading: math.Pi / 2, Speed: 300, Drift: pond.Vec{Y: -3},
		Girth: 0.5, Length: 104, Target: pond.Vec{X: 800, Y: 450}, Seeking: true, Dash: 3, Numb: 150,
	}}, "0200e807a2063fb96c008020b0090005802060039601018032901c"},
	{&Move{Serial: 4, Tick: 1000, Pushed: 990, Motion: pond.Motion{Place: pond.Vec{X: 5, Y: 6}, Velocity: pond.Vec{X: -7.125}, Spin: 2}}, "0304e8070e28307100008002de07"},
	{&Push{Serial: 4, Tick: 990, Push: pond.Push{Kick: pond.Vec{X: 200, Y: -1}, Spin: -0.5}}, "0404de0780190f3f"},
	{&Status{Name: "Ann", Look: look, Watching: true, Ready: true, Song: 12345, Progress: 100}, "1003416e6e02030fc801010ab96064"},
	{&Say{Text: "Привет"}, "11000cd09fd180d0b8d0b2d0b5d182"},
	{&Register{Scores: Scores{[]Row{row}}, Queue: queue}, "12000106090b000000000000000000000001020304050601070b00000000000000000000000001000000000000000000000000000000000000000000000000000000000000008080c0020ce9af89e381aee381bce3828a8190d8c69e050105"},
	{&Bite{crumb.Name, 950}, "13050b00000000000000000000004db607"},
	{&Stung{}, "14"},
	{&Enqueue{7, tune}, "15070001000000000000000000000000000000000000000000000000000000000000008080c0020ce9af89e381aee381bce3828a8190d8c69e05"},
	{&Order{Verb: Reorder, Entry: 7, To: 2, Rules: Rules{PlayOn: true}, Player: bob}, "16030702040b0000000000000000000000"},
	{&RoomState{
		Term: annsTerm, Seats: []Seat{{ID: ann, Present: true, Arrival: 3, Wins: 1, Total: 500}}, Barred: []link.ID{bob}, Rules: Rules{Locked: true}, Builtin: 2,
		Round:  Round{ID: 9, Track: Track{Builtin: "lantern", Title: "Lanterns", Length: time.Minute}, Starts: time.Second, Mode: pond.Feast, Players: 2},
		Result: Result{Round: 8, Track: Track{Builtin: "current"}, Ended: time.Second, Skipped: true, Mode: pond.Feast, Standings: []Standing{{ID: ann, Name: "Ann", Look: look, Tally: tally}}},
	}, "1706010a0000000000000000000000010301f403010b00000000000000000000000100000209076c616e7465726e084c616e7465726e7380b09dc2df01c0843d0102080763757272656e740000c0843d01010a000000000000000000000003416e6e02030fc80101010203040506"},
	{&Scores{[]Row{row}}, "180106090b0000000000000000000000010203040506"},
	{&Award{Deed: pond.Ate, Pellet: crumb.Name, Row: row, Pellets: 12}, "1900050b00000000000000000000004d06090b00000000000000000000000102030405060c"},
	{&Food{true, []Pellet{crumb}}, "1a0101050b00000000000000000000004d84075064110001"},
	{&Bodies{[]Body{{Name{annsTerm, 4}, pond.Clam, 12}}}, "1b010604020c"},
	{&Welcome{0.25, 120}, "1c8010e001"},
	{&Handover{[]Pellet{crumb}}, "1d01050b00000000000000000000004d84075064110001"},
}

func packet(from link.ID, data []byte) link.Packet {
	if len(data) > 0 && data[0]&^framed < firstReliable {
		return link.Packet{From: from, Lane: link.Fast, Data: data}
	}
	return link.Packet{From: from, Lane: link.Reliable, Data: data}
}

// firstRelease returns a message of Ann's in protocol 1.
func firstRelease(m Message) []byte { return ForFirstRelease(packet(ann, Append(nil, ann, m))) }

func TestEveryMessageKeepsItsBytesAndComesBackWhole(t *testing.T) {
	for _, s := range samples {
		data := firstRelease(s.Message)
		if got := hex.EncodeToString(data); got != s.hex {
			t.Errorf("%T is now %s: the first release cannot read that", s.Message, got)
		}
		if got, err := Decode(packet(ann, data)); err != nil || !reflect.DeepEqual(got, []Message{s.Message}) {
			t.Errorf("%+v came back as %+v, %v", s.Message, got, err)
		}
		for cut := 1; cut < len(data); cut++ {
			if _, err := Decode(packet(ann, data[:cut])); err == nil {
				t.Errorf("%T was taken with %d of its %d bytes", s.Message, cut, len(data))
			}
		}
	}
}

func TestImpossibleMessagesAreRefused(t *testing.T) {
	swim := firstRelease(&Swim{Fish: pond.Fish{Length: pond.FryLength}})
	const speedAt = 8
	for name, p := range map[string]link.Packet{
		"a fish at light speed":      packet(ann, slices.Concat(swim[:speedAt], []byte{0xff, 0xff, 0xff, 0x7f}, swim[speedAt+1:])),
		"a room state in another's id":  packet(bob, Append(nil, bob, &RoomState{Term: annsTerm})),
		"an award in another's id":   packet(bob, Append(nil, bob, &Award{Row: row})),
		"a list that lies of length": packet(ann, []byte{byte(kindScores), 0xff, 0x03, 0}),
		"an unknown kind":            packet(ann, []byte{99}),
		"the wrong lane":             {From: ann, Lane: link.Fast, Data: Append(nil, ann, &Stung{})},
		"too many messages":          packet(ann, bytes.Repeat(Append(nil, ann, &Stung{}), MaxMessages+1)),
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
			Queue: full, Seats: slices.Repeat([]Seat{{Name: name, Arrival: math.MaxUint32, Total: maxCount, Match: maxCount, Gained: maxCount}}, MaxSeats),
			Kept:   Kept{name, slices.Repeat([]Win{{Number: math.MaxInt32, Lot: math.MaxUint32, Name: name}}, MaxWins)},
			Barred: make([]link.ID, MaxSeats),
			Result: Result{Round: 1, Standings: slices.Repeat([]Standing{{Name: name, Tally: big}}, link.MaxPlayers)},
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
	for _, s := range samples {
		f.Add(firstRelease(s.Message))
	}
	for _, m := range everyMessage() {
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
