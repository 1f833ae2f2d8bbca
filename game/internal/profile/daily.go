package profile

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// A keptBest is a wire.Best, as the file has it.
type keptBest struct {
	Day    wire.Day `json:"day"` // since 1 January 1970
	Player string   `json:"player"`
	Points int      `json:"points"`
	Name   string   `json:"name"`
	Koi    [4]uint8 `json:"koi"`
}

func storeBests(bests []wire.Best) (stored []keptBest) {
	for _, b := range bests {
		stored = append(stored, keptBest{b.Day, b.Player.String(), b.Points, b.Name, storeLook(b.Look)})
	}
	return stored
}

// readBests leaves out any that is out of range.
func readBests(stored []keptBest) (bests []wire.Best) {
	for _, s := range stored {
		id, ok := readID(s.Player)
		b := wire.Best{Day: s.Day, Player: id, Points: s.Points, Name: wire.Clean(s.Name, wire.MaxName), Look: readLook(s.Koi)}
		if ok && b.InRange() {
			bests = append(bests, b)
		}
	}
	bests, _ = wire.UniteBests(nil, bests)
	return bests
}

// DailyBests returns the player's records for the songs of this week's days, wherever they were played.
func (s *Settings) DailyBests(self link.ID, today wire.Day) (bests []wire.Best) {
	for day := today.Monday(); day <= today; day++ {
		points := s.Best[recordKey(wire.Track{Builtin: sound.DayName(day.Date())}, pond.Feast, false)]
		if b := (wire.Best{Day: day, Player: self, Points: points, Name: s.Name, Look: s.Look}); b.InRange() {
			bests = append(bests, b)
		}
	}
	return bests
}
