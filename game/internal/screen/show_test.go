package screen_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/internal/share"
)

func (s seat) showsQR() bool {
	s.Wait(time.Second)
	return slices.ContainsFunc(s.UI.Marks(), func(m ui.Mark) bool { return m.QR != "" && m.QR == s.Link.URL })
}

func TestThePageIsServedOnlyOnceThePlayerAsks(t *testing.T) {
	s := inRoom(t, 2)
	s.Link.CanServe = true
	if s.Wait(time.Second); s.Served != 0 {
		t.Fatal("the page was served unasked")
	}
	if s.Press("Phones"); s.Served != 1 {
		t.Errorf("the page was asked for %d times", s.Served)
	}
	s.Link = share.Link{Preparing: true, Progress: 0.4}
	s.shows("40%")
	s.Link = share.Link{Failure: errors.New("the page did not compile")}
	s.shows("The page did not compile")
	s.Link = screentest.Link
	if s.Press("Copy link"); string(s.Copied) != s.Link.URL || !s.showsQR() {
		t.Errorf("copied %q; a QR code is shown: %v", s.Copied, s.showsQR())
	}
	s.Press("Hide")
	if s.hides("walnut"); s.showsQR() {
		t.Error("the QR code gives a hidden code away")
	}
}

func TestTheCodeIsWithinReachInAFeast(t *testing.T) {
	for _, s := range []seat{inRoom(t, 2), onPhone(t, 2)} {
		s.Feast(time.Minute)
		s.Press("Invitation")
		if s.Press("Copy"); string(s.Copied) != s.Shows.Connection.Code {
			t.Errorf("copied %q", s.Copied)
		}
	}
}

func TestABigScreenOpensARoomAndAlwaysShowsTheWayIn(t *testing.T) {
	s := alone(t)
	s.Strike('b')
	s.Press("Big screen")
	s.Shows.Me = view.Me{Screen: true, Life: view.Watching}
	s.Wait(time.Second)
	s.asked(intent.Screen{On: true}, intent.Invite{})
	s.Shows.Connection, s.Link.CanServe = view.Connection{State: view.InRoom, Code: code}, true
	if s.Wait(time.Second); s.Served != 1 {
		t.Errorf("the page was asked for %d times", s.Served)
	}
	s.Link = screentest.Link
	for when, change := range map[string]func(){
		"a countdown": func() { s.Feast(-3 * time.Second) },
		"a feast":     func() { s.Feast(time.Minute) },
		"the podium":  func() { s.Finish(1, 500) },
	} {
		if change(); !s.showsQR() {
			t.Errorf("there is no QR code in %s", when)
		}
		s.shows("chair sugar expert pirate")
	}
	s.Settings.HideCode = true
	if s.hides("sugar"); s.showsQR() {
		t.Error("the QR code gives a hidden code away")
	}
	s.Shows.Connection = view.Connection{}
	s.Wait(time.Second)
	s.asked(intent.Invite{})
}

func TestABareAquariumShowsNothingUntilThePlayerStirs(t *testing.T) {
	s := inRoom(t, 4)
	s.Strike('b')
	s.Press("Aquarium only")
	s.Wait(5 * time.Second)
	s.Finish(1, 500)
	if s.Wait(time.Second); len(s.UI.Marks()) > 0 || !s.resting() {
		t.Errorf("it shows %q; hunger is paused: %v", s.Text(), s.resting())
	}
	s.Click(ui.Point{X: 600, Y: 300})
	s.shows("Start")
}
