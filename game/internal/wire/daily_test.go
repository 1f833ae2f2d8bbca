package wire

import (
	"slices"
	"testing"
	"time"
)

func TestADayIsThePlayersOwnDateAndAWeekBeginsOnMonday(t *testing.T) {
	for _, hours := range []int{-11, 0, 13} {
		for _, hour := range []int{0, 23} {
			sunday := DayOf(time.Date(2027, 1, 3, hour, 30, 0, 0, time.FixedZone("", hours*3600)))
			got := []string{sunday.Date().Format(time.DateOnly), sunday.Monday().Date().Format(time.DateOnly), (sunday + 1).Monday().Date().Format(time.DateOnly)}
			if want := []string{"2027-01-03", "2026-12-28", "2027-01-04"}; !slices.Equal(got, want) {
				t.Errorf("at %d:30 in UTC%+d: %q, want %q", hour, hours, got, want)
			}
		}
	}
}

func TestCopiesOfARoomAgreeOnEachMembersBests(t *testing.T) {
	ours := []Best{{Day: 10, Player: ann, Points: 500}, {Day: 9, Player: bob, Points: 70}}
	theirs := []Best{{Day: 10, Player: ann, Points: 400}, {Day: 10, Player: bob, Points: 900}}
	one, news := UniteBests(ours, theirs)
	other, _ := UniteBests(theirs, ours)
	if !news || !slices.Equal(one, other) || len(one) != 3 || !slices.Contains(one, ours[0]) {
		t.Fatalf("one copy has %v, and the other %v", one, other)
	}
	if _, news := UniteBests(one, theirs); news {
		t.Error("what is known is news")
	}
	var wrongCalendar []Best
	for day := range Day(maxBests) {
		wrongCalendar = append(wrongCalendar, Best{Day: 5000 + day, Player: bob, Points: 1})
	}
	if all, _ := UniteBests(one, wrongCalendar); len(all) != bestsEach+1 || !slices.Contains(all, ours[0]) {
		t.Errorf("a wrong calendar leaves %v", all)
	}
}
