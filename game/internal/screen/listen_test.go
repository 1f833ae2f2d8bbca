package screen_test

import (
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/sound/listen"
)

func TestTheLeaderListensAlongAndCorrectsTheBeat(t *testing.T) {
	s := onPhone(t, 2)
	screentest.OfferListening(s.Seat)
	s.shows("No sound is sent or stored")
	s.Press("Microphone")
	s.asked(intent.Listen{Source: listen.Microphone})
	screentest.Listen(s.Seat, s.Shows.Self)
	s.Press("Halve")
	s.Press("Tap")
	s.asked(intent.ScaleBeat{By: 0.5}, intent.TapBeat{})
	s.Press("Stop listening")
	s.asked(intent.Listen{})
}

func TestAFriendOnACallTapsInTheirDelay(t *testing.T) {
	const period = 500 * time.Millisecond
	for _, c := range []struct{ present, tapped, want time.Duration }{
		{0, 180 * time.Millisecond, 180 * time.Millisecond},
		{0, 350 * time.Millisecond, 350 * time.Millisecond},
		{0, period - 20*time.Millisecond, 0}, // a little early
		{300 * time.Millisecond, period - 100*time.Millisecond, 200 * time.Millisecond},
	} {
		s := inRoom(t, 2)
		screentest.Listen(s.Seat, s.Shows.Players[1].ID)
		s.Shows.Live.Late = c.present
		screentest.OfferListening(s.Seat)
		for i := range 8 {
			since := (c.tapped + time.Duration(i%2*2-1)*30*time.Millisecond) % period
			s.Beat = &view.Beat{Since: since, Next: period - since}
			s.Strike(ui.Space)
		}
		s.asked(intent.HearLate{By: c.want})
	}
}
