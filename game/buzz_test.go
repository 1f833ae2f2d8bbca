package game

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/view"
	"shoal/net/link"
)

func TestAControllerBuzzesOnceForEachOfItsOwnBitesAndStings(t *testing.T) {
	self, start := link.ID{1}, time.Now()
	events := map[time.Duration]view.Happening{
		100 * time.Millisecond: {Kind: view.Gulp, Fish: self},
		200 * time.Millisecond: {Kind: view.Gulp, Fish: link.ID{2}},
		300 * time.Millisecond: {Kind: view.Dash, Fish: self},
		400 * time.Millisecond: {Kind: view.Sting, Fish: self},
	}
	var b buzzer
	var felt []time.Duration
	for now := time.Duration(0); now < time.Second; now += time.Second / 60 {
		var frame view.Frame
		for at, h := range events {
			if h.Age = now - at; h.Age >= 0 {
				frame.Happenings = append(frame.Happenings, h)
			}
		}
		if length := b.due(&frame, self, start.Add(now)); length > 0 {
			felt = append(felt, length)
		}
	}
	if !slices.Equal(felt, []time.Duration{buzzes[view.Gulp], buzzes[view.Sting]}) {
		t.Errorf("it buzzed for %v", felt)
	}
}
