package game

import (
	"time"

	"shoal/game/internal/view"
	"shoal/net/link"
)

// buzzes are how long a controller vibrates for what happens to its own fish.
var buzzes = map[view.HappeningKind]time.Duration{
	view.Gulp: 15 * time.Millisecond, view.GoldenGulp: 40 * time.Millisecond,
	view.Sting: 180 * time.Millisecond, view.Catch: 180 * time.Millisecond,
}

// A buzzer picks out what is new in each frame, since a happening stays in many.
type buzzer struct{ last time.Time } // when the latest happening that it buzzed for took place

// due returns how long to vibrate now, which is usually zero.
func (b *buzzer) due(frame *view.Frame, self link.ID, now time.Time) (length time.Duration) {
	const wander = 40 * time.Millisecond // An age follows room time, which is not quite this clock.
	seen := b.last.Add(wander)
	for _, h := range frame.Happenings {
		if at := now.Add(-h.Age); h.Fish == self && buzzes[h.Kind] > 0 && at.After(seen) {
			length = max(length, buzzes[h.Kind])
			if at.After(b.last) {
				b.last = at
			}
		}
	}
	return length
}
