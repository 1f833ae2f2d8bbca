package profile

import (
	"encoding/hex"
	"slices"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A KeptRoom is this player's copy of a room that its players come back to.
type KeptRoom struct {
	Code  string     `json:"code"`
	Name  string     `json:"name"`
	Rules keptRules  `json:"rules"`
	Wins  []keptWin  `json:"wins,omitempty"`
	Bests []keptBest `json:"bests,omitempty"`
	Songs []string   `json:"songs,omitempty"` // the paths of this player's own files in its queue

	RulesSet int64      `json:"rules_set,omitempty"` // see wire.Kept
	Codes    []keptCode `json:"codes,omitempty"`
	Removed  []string   `json:"removed,omitempty"`
	// Excluded says that this player was removed, and so must not open the room again under its old code.
	Excluded bool `json:"excluded,omitempty"`
}

// The file has types of its own, so that a change to the wire's cannot change it.
type (
	keptRules struct {
		Mode     string `json:"way"`
		Skill    int    `json:"skill"`
		NoTwists bool   `json:"no_twists"`
		NoHunger bool   `json:"no_hunger"`
		PlayOn   bool   `json:"play_on"`
		Match    int    `json:"match"`
		Mix      bool   `json:"mix"`
		Minute   bool   `json:"best_minute,omitempty"`
	}
	keptWin struct {
		Number uint32   `json:"number"`
		Lot    uint32   `json:"lot"`
		Player string   `json:"player"`
		Name   string   `json:"name"`
		Koi    [4]uint8 `json:"koi"` // pattern, main colour, accent, seed
	}
)

// MaxRooms is how many rooms a player keeps. The longest unvisited makes way.
const MaxRooms = 20

// NewKeptRoom returns the copy of a room as it is now.
func NewKeptRoom(code string, kept wire.Kept, rules wire.Rules, songs []string) KeptRoom {
	r := KeptRoom{Code: code, Name: kept.Name, Songs: songs, Bests: storeBests(kept.Bests), RulesSet: kept.RulesSet, Rules: keptRules{
		Mode: rules.Mode.String(), Skill: int(rules.Skill), NoTwists: rules.NoTwists,
		NoHunger: rules.NoHunger, PlayOn: rules.PlayOn, Match: rules.Match, Mix: rules.Mix, Minute: rules.Minute,
	}}
	for _, w := range kept.Wins {
		r.Wins = append(r.Wins, keptWin{w.Number, w.Lot, w.Player.String(), w.Name, storeLook(w.Look)})
	}
	return r
}

// Memory returns what to tell the room on coming back, with every value in range.
func (r KeptRoom) Memory() wire.Keep {
	mode, _ := pond.ModeNamed(r.Rules.Mode)
	k := wire.Keep{Kept: wire.Kept{Name: r.Name, Bests: readBests(r.Bests), RulesSet: r.RulesSet}, Rules: wire.Rules{
		Mode: mode, Skill: pond.Skill(clamp(r.Rules.Skill, 0, pond.Skills-1)), NoTwists: r.Rules.NoTwists,
		NoHunger: r.Rules.NoHunger, PlayOn: r.Rules.PlayOn, Match: clamp(r.Rules.Match, 0, wire.MaxMatch), Mix: r.Rules.Mix, Minute: r.Rules.Minute,
	}}
	for _, w := range r.Wins {
		if id, ok := readID(w.Player); ok {
			win := wire.Win{Number: w.Number, Lot: w.Lot, Player: id, Name: wire.Clean(w.Name, wire.MaxName), Look: readLook(w.Koi)}
			k.Wins = append(k.Wins, win)
		}
	}
	k.Wins, _ = wire.Unite(nil, k.Wins)
	return k
}

func readID(text string) (id link.ID, ok bool) {
	decoded, err := hex.DecodeString(text)
	ok = err == nil && copy(id[:], decoded) == len(id)
	return id, ok
}

func storeLook(l pond.Look) [4]uint8 {
	return [4]uint8{uint8(l.Pattern), uint8(l.Main), uint8(l.Accent), l.Seed}
}

func readLook(koi [4]uint8) pond.Look {
	look := pond.LookFrom(koi)
	if pattern := pond.Pattern(koi[0]); pattern.Earned() {
		look.Pattern = pattern
	}
	return look
}

// Keep puts a room first among the kept ones, in place of any copy under this code or a former one.
func (s *Settings) Keep(room KeptRoom) {
	s.Rooms = slices.DeleteFunc(slices.Clone(s.Rooms), func(r KeptRoom) bool { return room.hasHad(r.Code) })
	s.Rooms = append([]KeptRoom{room}, s.Rooms[:min(len(s.Rooms), MaxRooms-1)]...)
}

// Forget drops a kept room.
func (s *Settings) Forget(code string) {
	s.Rooms = slices.DeleteFunc(slices.Clone(s.Rooms), func(r KeptRoom) bool { return r.Code == code })
}

func safeRooms(rooms []KeptRoom) (safe []KeptRoom) {
	for _, r := range rooms {
		r.Code, r.Name = wire.Clean(r.Code, mostText), wire.Clean(r.Name, wire.MaxRoomName)
		r.Songs = r.Songs[:min(len(r.Songs), wire.MaxQueue)]
		if r.Code != "" && r.Name != "" && len(safe) < MaxRooms {
			safe = append(safe, r)
		}
	}
	return safe
}
