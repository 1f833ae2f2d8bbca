package wire

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

// A Day is a date, as a count of days since 1 January 1970.
type Day uint32

const secondsInDay = 24 * 60 * 60

// DayOf returns a time's date, in its own zone.
func DayOf(t time.Time) Day {
	_, offset := t.Zone()
	return Day((t.Unix() + int64(offset)) / secondsInDay)
}

// Date returns the day's midnight in UTC.
func (d Day) Date() time.Time { return time.Unix(int64(d)*secondsInDay, 0).UTC() }

// Monday returns the first day of the day's week.
func (d Day) Monday() Day { return d - Day(d.Date().Weekday()+6)%7 }

// Daily reports whether a track is the song of some date.
func (t Track) Daily() bool { return strings.HasPrefix(t.Builtin, "day-") }

// A Best is a player's best score in a feast on one day's song.
type Best struct {
	Day    Day
	Player link.ID
	Points int
	Name   string
	Look   pond.Look
}

// Limits on a kept room's bests. A member whose calendar is wrong can push out only their own.
const (
	bestsEach = 7
	maxBests  = bestsEach * 32
	maxDay    = 1 << 20
)

// UniteBests returns the higher of each player's scores for each of their latest seven
// days, the latest first. It returns a new slice if there is any news.
func UniteBests(ours, theirs []Best) (all []Best, news bool) {
	sorted := slices.Concat(ours, theirs)
	slices.SortStableFunc(sorted, func(a, b Best) int {
		return cmp.Or(cmp.Compare(b.Day, a.Day), a.Player.Compare(b.Player), cmp.Compare(b.Points, a.Points))
	})
	days := map[link.ID]int{}
	for _, b := range slices.CompactFunc(sorted, func(a, b Best) bool { return a.Day == b.Day && a.Player == b.Player }) {
		if days[b.Player]++; days[b.Player] <= bestsEach && len(all) < maxBests {
			all = append(all, b)
		}
	}
	if slices.Equal(all, ours) {
		return ours, false
	}
	return all, true
}

// InRange reports whether the wire can carry a best.
func (b Best) InRange() bool { return b.Day <= maxDay && b.Points > 0 && b.Points <= maxCount }

func (b *Best) code(c *coder) {
	count(c, &b.Day, maxDay)
	c.id(&b.Player)
	count(c, &b.Points, maxCount)
	c.text(&b.Name, MaxName)
	c.look(&b.Look)
}
