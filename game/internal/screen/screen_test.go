package screen_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

type seat struct {
	*screentest.Seat
	t *testing.T
}

func inRoom(t *testing.T, players int) seat {
	return seat{screentest.NewSeat(screentest.NewRoom(players), 1280, 720), t}
}

func alone(t *testing.T) seat {
	room := screentest.NewRoom(1)
	room.Shows.Connection = view.Connection{}
	return seat{screentest.NewSeat(room, 1280, 720), t}
}

// asked checks what was asked of the room since the last check, apart from rests.
func (s seat) asked(want ...intent.Intent) {
	s.t.Helper()
	got := slices.DeleteFunc(s.Asked, func(i intent.Intent) bool { _, rest := i.(intent.Rest); return rest })
	if s.Asked = nil; len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		s.t.Errorf("the room was asked for %#v, want %#v", got, want)
	}
}

func (s seat) shows(phrases ...string) {
	s.t.Helper()
	text := s.Text()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			s.t.Errorf("%q is not among: %s", phrase, text)
		}
	}
}

func (s seat) hides(phrase string) {
	s.t.Helper()
	if text := s.Text(); strings.Contains(text, phrase) {
		s.t.Errorf("%q is among: %s", phrase, text)
	}
}

const code = "chair-sugar-expert-pirate"

func TestAnInvitationShowsACodeToCopyOrHide(t *testing.T) {
	s := alone(t)
	s.Press("Invite friends")
	s.asked(intent.Invite{}) // and no dash
	s.Shows.Connection = view.Connection{State: view.InRoom, Code: code}
	s.shows(code, "Tell your friends")
	s.Press("Hide")
	s.hides("sugar")
	if s.Press("Copy"); s.Copied != code {
		t.Errorf("copied %q", s.Copied)
	}
	s.Press("Leave")
	s.asked(intent.Leave{})
}

func TestAnInvitationThatFailsSaysWhy(t *testing.T) {
	s := alone(t)
	s.Strike('i')
	s.Shows.Connection.Failure = link.ErrNoNetwork
	s.shows("there is no network")
}

func TestHungerPausesWhileACodeIsTyped(t *testing.T) {
	s := alone(t)
	s.Strike('j')
	s.Type("“Chair, Sugar, Expert, Pirate.” 1 m")
	s.Strike(ui.Escape)
	if want := []intent.Intent{intent.Rest{On: true}, intent.Rest{}}; !reflect.DeepEqual(s.Asked, want) || s.Settings.Muted {
		t.Errorf("typing asked for %#v, and muted: %v", s.Asked, s.Settings.Muted)
	}
}

func TestEnterAcceptsTheNearestWord(t *testing.T) {
	s := alone(t)
	s.Press("Join")
	s.Type("Chair Sugar Expert Pirat")
	s.Strike(ui.Enter)
	s.asked()
	s.shows("“pirat”", "“pirate”")
	s.Strike(ui.Enter)
	s.asked(intent.Join{Code: code})
}

func TestAJoinShowsItsStageAndAFailureKeepsTheText(t *testing.T) {
	s := alone(t)
	s.Copied = "\"CHAIR sugar — expert pirate.\"\r\n"
	s.Strike('j')
	s.Command('v')
	s.Press("Join room")
	s.asked(intent.Join{Code: code})
	s.Shows.Connection = view.Connection{State: view.Joining}
	s.shows("Looking for the room")
	s.Press("Cancel")
	s.asked(intent.Leave{})
	s.Shows.Connection = view.Connection{Failure: link.ErrLocked}
	s.shows("CHAIR sugar", "its leader has been told")
	s.Strike(ui.Escape, 'j')
	s.shows("CHAIR sugar")
}

func TestAReloadOpensItsRoomIfNobodyIsThere(t *testing.T) {
	s := alone(t)
	s.Screen.Resume(code)
	s.asked(intent.Reopen{Code: code})
}

func TestClosingTheSheetGivesUpAJoin(t *testing.T) {
	s := alone(t)
	s.Screen.Join(code)
	s.Shows.Connection = view.Connection{State: view.Joining}
	s.Press("Close")
	s.asked(intent.Join{Code: code}, intent.Leave{})
	s.hides("Looking for the room") // though the room has yet to answer
}

func TestAFeastThatBeginsBehindTheSettingsIsNotMissed(t *testing.T) {
	s := inRoom(t, 2)
	s.Strike(ui.Escape)
	s.Feast(-4 * time.Second)
	s.shows("Settings", "A round is on")
}

func TestRejoinIsOfferedForARoomThatHadCompany(t *testing.T) {
	s := inRoom(t, 1)
	if s.Wait(time.Second); s.Settings.LastRoom != "" {
		t.Error("a room of one was remembered")
	}
	s = inRoom(t, 2)
	s.Shows.Connection.Code = code
	s.Wait(time.Second)
	s.Shows.Connection = view.Connection{}
	s.Press("Rejoin")
	s.asked(intent.Join{Code: code})
	s.Shows.Connection = view.Connection{State: view.InRoom, Code: code}
	s.hides("Join your friends")
	s.Shows.Connection.State = view.Reconnecting
	s.shows("The connection is lost")
}

func TestAStarvedPlayerChoosesAndCanReturnFromWatching(t *testing.T) {
	s := alone(t)
	s.Shows.Me.Life = view.Starved
	s.Step(ui.Input{})
	s.Strike(ui.Enter)
	s.shows("Say something") // It was meant for the chat.
	s.Strike(ui.Escape, ui.Space)
	s.asked() // too soon to be meant
	s.Wait(time.Second)
	s.Press("Just watch")
	s.Shows.Me.Life = view.Watching
	s.Press("Swim again")
	s.asked(intent.Watch{}, intent.Play{})
}

func TestOnlyTheLeaderStartsAndMayStartAnyway(t *testing.T) {
	s := inRoom(t, 4)
	s.Press("Start")
	s.Shows.Players[3].Ready = false
	s.shows("Start anyway", "Waiting for 錦鯉")
	s.Strike('g')
	s.asked(intent.Start{}, intent.Start{Anyway: true})
	s.Shows.Leader = screentest.ID(2)
	s.Strike('g')
	s.asked(intent.Order{Verb: wire.VoteStart})
	s.Feast(-4 * time.Second)
	s.shows("4 players")
}

func TestTheLeaderKeepsOrderFromThePlayerList(t *testing.T) {
	s, friend := inRoom(t, 4), screentest.ID(2)
	s.Press("Players")
	s.shows("194 ms relay", "202 pellets")
	s.Press("mute " + friend.String())
	s.Press("lead " + friend.String())
	s.Wait(time.Second)
	s.Press("Pass the lead")
	s.Wait(time.Second)
	s.Press("Lock the room")
	s.Press("remove " + friend.String())
	s.asked(intent.Mute{Player: friend, On: true}, intent.Order{Verb: wire.PassLead, Player: friend}, intent.SetRules{Rules: wire.Rules{Locked: true}})
	s.shows("cannot be undone", "new code")
	s.Wait(time.Second)
	s.Press("Remove")
	s.Press("Calibrate sound")
	s.Press("+1 ms")
	s.Press("Done")
	s.asked(intent.Remove{Player: friend}, intent.Calibrate{On: true}, intent.Calibrate{})
	if s.Settings.Nudge != time.Millisecond {
		t.Errorf("the nudge is %v", s.Settings.Nudge)
	}
}

func TestTheKeyboardScrollsToTheLastPlayer(t *testing.T) {
	s := inRoom(t, 32)
	s.Strike('p', ui.Tab)
	for range 31 {
		s.Strike(ui.Down)
	}
	s.Strike(ui.Enter)
	s.asked(intent.Mute{Player: screentest.ID(31), On: true})
	s.Press("mute " + screentest.ID(31).String())
	s.asked(intent.Mute{Player: screentest.ID(31), On: true})
}

func TestAGuestRemovesOnlyTheirOwnSongs(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Queue = []view.Entry{{ID: 7, Owner: screentest.ID(1)}, {ID: 8, Owner: screentest.ID(0)}}
	s.Strike('l')
	s.Wait(time.Second)
	s.UI.Focus("move 7")
	s.Strike(ui.Enter, ui.Down, ui.Enter)
	s.Shows.Leader = screentest.ID(1)
	s.Press("unqueue 8")
	s.Press("confirm unqueue 8")
	s.asked(intent.Order{Verb: wire.Reorder, Entry: 7, To: 1}, intent.Order{Verb: wire.Unqueue, Entry: 8})
	for _, id := range []string{"unqueue 7", "move 7", "Play the queue between rounds"} {
		if _, ok := s.Find(id); ok {
			t.Errorf("a guest is offered %q", id)
		}
	}
}

// musicFolder makes an empty folder the player's Music, until the test ends.
func musicFolder(t *testing.T) string {
	usual := xdg.UserDirs.Music
	t.Cleanup(func() { xdg.UserDirs.Music = usual })
	xdg.UserDirs.Music = t.TempDir()
	return xdg.UserDirs.Music
}

func TestThePickerOpensAtMusicAndAddsASong(t *testing.T) {
	music := musicFolder(t)
	song := filepath.Join(music, "Album", "b.FLAC")
	if err := errors.Join(os.Mkdir(filepath.Dir(song), 0o700), os.WriteFile(song, nil, 0o600),
		os.WriteFile(filepath.Join(music, "Album", "a cover.jpg"), nil, 0o600), os.WriteFile(filepath.Join(music, ".hidden"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	s := alone(t)
	s.Strike('l')
	s.Press("Add a song")
	s.hides("hidden")
	s.Press("item 0")
	s.shows("b.FLAC a cover.jpg")
	s.Press("item 0")
	s.asked(intent.Bring{Path: song})
	s.shows("Now playing")
}

func TestThePodiumKeepsTheBestScoreAndOffersAgain(t *testing.T) {
	s := inRoom(t, 4)
	for i, points := range []int{500, 900, 700} {
		s.Feast(time.Minute)
		s.hides("You win!")
		s.Finish(uint32(i+1), points)
		if text := s.Text(); strings.Contains(text, "A new best!") != (points == 900) {
			t.Errorf("after %d points: %s", points, text)
		}
	}
	s.shows("You win!", "Your best 900", "Pearl master")
	s.Press("Next song")
	s.asked(intent.Start{})
	s.Press("Free swim")
	s.hides("You win!")
}

func TestANewcomerIsNotShownAnOldPodium(t *testing.T) {
	s := inRoom(t, 4)
	s.Finish(1, 500)
	s.Shows.Result.Standings = s.Shows.Result.Standings[1:] // a newcomer did not play
	s.Shows.Time += time.Minute
	s.hides("wins!")
	s.Press("The last round's results")
	s.shows("wins!")
}

func TestChatAndEmotesAreSentAndADraftIsKept(t *testing.T) {
	s := inRoom(t, 2)
	s.Strike('3', ui.Enter)
	s.Type("go 1 more")
	s.Strike(ui.Escape, 't')
	s.Type(" 回")
	s.Strike(ui.Enter)
	s.asked(intent.Emote{Emote: wire.Wow}, intent.Say{Text: "go 1 more 回"})
	if s.Screen.Busy() {
		t.Error("the keys did not go back to the fish")
	}
}

func TestANameIsSentWhenItIsFinished(t *testing.T) {
	s := alone(t)
	s.Strike(ui.Escape, ui.Tab, ui.Tab)
	s.Command('a')
	s.Type(" Анна\u202e ")
	s.asked()
	s.Strike(ui.Escape)
	s.asked(intent.SetLook{Name: "Анна", Look: s.Settings.Look})
	if s.Settings.Name != "Анна" {
		t.Errorf("the saved name is %q", s.Settings.Name)
	}
}

func TestTwoOfOneLongNameCanBeToldApart(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Players[0].Name, s.Shows.Players[1].Name = screentest.Names[1], screentest.Names[1]+" 2"
	s.shows("W... 2")
}

func TestNoSoundIsSaidOnceAndStaysInTheSettings(t *testing.T) {
	s := alone(t)
	s.Silence = errors.New("the speaker is gone")
	s.shows("The speaker is gone")
	s.Wait(6 * time.Second)
	s.hides("The speaker is gone")
	s.Strike(ui.Escape, ui.Tab, ui.Right)
	s.shows("The speaker is gone")
	if s.Strike(ui.Tab, ui.Left, ui.Left, 'm'); s.Settings.Music > 0.701 || s.Settings.Music < 0.699 || !s.Settings.Muted {
		t.Errorf("music is %v, muted %v", s.Settings.Music, s.Settings.Muted)
	}
}

func TestHidingTheCodeMovesNoButton(t *testing.T) {
	s := inRoom(t, 2)
	s.Wait(time.Second)
	before, _ := s.Find("Leave")
	s.Press("Hide")
	if after, found := s.Find("Leave"); !found || after != before {
		t.Errorf("Leave moved from %v to %v", before, after)
	}
}

func TestSeveralGuessedWordsAreAllShownBeforeEnterAcceptsThem(t *testing.T) {
	s := alone(t)
	s.Press("Join")
	s.Type("chairr sugar expurt pirat")
	s.Strike(ui.Enter)
	s.shows("“chairr” and 2 more", code)
	s.Strike(ui.Enter)
	s.asked(intent.Join{Code: code})
}

func TestTheArrowsGoIntoAListOnTheWayDown(t *testing.T) {
	music := musicFolder(t)
	if err := os.WriteFile(filepath.Join(music, "a.mp3"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := seat{screentest.NewSeat(screentest.NewRoom(1), 800, 450), t} // where the buttons below are near
	s.Strike('l')
	s.Press("Add a song")
	s.Wait(time.Second)
	if s.Strike(ui.Down); s.UI.Focused() != "item 0" {
		t.Errorf("Down went from the field to %q", s.UI.Focused())
	}
}

func TestFriendsCanChatAtThePodium(t *testing.T) {
	s := inRoom(t, 4)
	s.Finish(1, 500)
	s.Say(1, "one more?", 0)
	s.shows("You win!", "one more?")
	s.Strike('t')
	s.Type("yes")
	s.Strike(ui.Enter)
	s.asked(intent.Say{Text: "yes"})
	s.shows("You win!")
}

func TestEqualScoresShareAPlaceAndNoPointsEarnNone(t *testing.T) {
	s := inRoom(t, 3)
	s.Finish(1, 500)
	s.Shows.Result.Standings[1].Tally.Earned = 500
	s.shows("A draw!", "third")
	s.hides("second")
	s.Finish(2, 0)
	s.shows("Nobody ate a thing")
	s.hides("first")
}

func TestTheLeaderSeesWhichSongStartWouldPlay(t *testing.T) {
	s := inRoom(t, 2)
	s.Feast(time.Minute)
	s.Shows.Round.Mode, s.Shows.Next = pond.FreeSwim, "Pudding"
	s.shows("Next: Pudding")
}
