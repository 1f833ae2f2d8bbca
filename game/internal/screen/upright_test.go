package screen_test

import (
	"testing"
	"time"
)

func TestANoticeDoesNotMoveWhatANewcomerIsAboutToTouch(t *testing.T) {
	s := newPhone(t)
	s.Wait(time.Second)
	before, found := s.Find("That's me")
	s.Screen.Notify("Ann is here", false)
	s.Wait(time.Second)
	s.shows("Ann is here")
	if after, _ := s.Find("That's me"); !found || after != before {
		t.Errorf("the button has moved from %v to %v", before, after)
	}
}
