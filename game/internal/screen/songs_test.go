package screen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

func queueOf(n int) (queue []view.Entry) {
	for i := range n {
		queue = append(queue, view.Entry{ID: wire.EntryID(i), Track: wire.Track{Title: fmt.Sprint("Song ", i)}})
	}
	return queue
}

// lastIntent returns the latest of that type that the screen has asked for.
func lastIntent[T intent.Intent](s *screentest.Seat) (last T) {
	for _, i := range s.Asked {
		if i, ok := i.(T); ok {
			last = i
		}
	}
	return last
}

func TestAFingerDragsASongDownAQueueThatScrollsUnderIt(t *testing.T) {
	s := screentest.NewPhone(screentest.NewRoom(2), 360, 640, ui.Insets{})
	s.Shows.Queue = queueOf(30)
	s.Strike('l')
	s.Wait(time.Second)
	grip := func(n int) ui.Point { box, _ := s.Find(fmt.Sprint("move ", n)); return box.Centre() }
	s.Drag(grip(3), grip(1))
	if got := lastIntent[intent.Order](s); got != (intent.Order{Verb: wire.Reorder, Entry: 3, To: 1}) {
		t.Errorf("a short drag asked for %+v", got)
	}
	s.Wait(2 * time.Second)
	s.Drag(grip(0), ui.Point{X: 50, Y: 639})
	if got := lastIntent[intent.Order](s); got.Entry != 0 || got.To < 15 {
		t.Errorf("a drag past the end asked for %+v", got)
	}
}

func TestTheKeysMoveASongToo(t *testing.T) {
	s := inRoom(t, 2)
	s.Shows.Queue = queueOf(4)
	s.Strike('l')
	s.Wait(time.Second)
	s.UI.Focus("move 2")
	s.Strike(ui.Enter, ui.Up, ui.Up, ui.Up, ui.Down, ui.Enter)
	s.asked(intent.Order{Verb: wire.Reorder, Entry: 2, To: 1})
}

func TestAGuestVotesToSkipAndTheLeaderSeesIt(t *testing.T) {
	s := inRoom(t, 4)
	s.Feast(time.Minute)
	s.Shows.Songs.Skip = view.SkipVote{Votes: 1, Needed: 3}
	s.Wait(time.Second)
	s.Strike('l')
	s.shows("1 of 3")
	s.Shows.Leader = screentest.ID(1)
	s.Press("Vote to skip")
	s.asked(intent.VoteSkip{On: true})
}

func TestABuiltInSongCanBeChosen(t *testing.T) {
	s := alone(t)
	s.Shows.Songs.Builtins = []wire.Track{{Builtin: "a", Title: "First"}, {Builtin: "b", Title: "Second"}}
	s.Strike('l')
	s.Press("Built-in")
	s.Press("b")
	s.asked(intent.QueueBuiltin{Name: "b"})
}

func makeFiles(t *testing.T, folder string, names ...string) {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTypingInThePickerFindsAFileAndFiresNoShortcut(t *testing.T) {
	music := musicFolder(t)
	makeFiles(t, music, "1 a.mp3", "10 c.mp3", "2 b.mp3", "Moé/Live/3 Mambo.m4a", "Moé/Live/4 Other.m4a")
	s := alone(t)
	s.Strike('l')
	s.Press("Add a song")
	s.shows("1 a.mp3 2 b.mp3 10 c.mp3")
	s.Strike(ui.Down) // the focus is on a row
	s.Type("moe 3")
	s.hides("2 b.mp3")
	s.hides("Other")
	s.Strike(ui.Enter)
	s.asked(intent.Bring{Path: filepath.Join(music, "Moé", "Live", "3 Mambo.m4a")})
	if s.Settings.Muted {
		t.Error("the M muted the game")
	}
}

func TestErasingWhatWasTypedDoesNotLeaveTheFolder(t *testing.T) {
	music := musicFolder(t)
	s := alone(t)
	s.Strike('l')
	s.Press("Add a song")
	s.Type("ab")
	if s.Strike(slices.Repeat([]ui.Key{ui.Backspace}, 20)...); s.Settings.SongFolder != music {
		t.Fatalf("holding Backspace went to %s", s.Settings.SongFolder)
	}
	s.Wait(time.Second)
	if s.Strike(ui.Backspace); s.Settings.SongFolder != filepath.Dir(music) {
		t.Errorf("Backspace went to %s", s.Settings.SongFolder)
	}
}

func TestThePickerOpensWhereItWasAndOffersRecentSongs(t *testing.T) {
	music := musicFolder(t)
	makeFiles(t, music, "Album/old.mp3", "Album/new.mp3", "Elsewhere/here.mp3")
	yesterday := alone(t)
	for i, name := range []string{"old.mp3", "deleted.mp3", "new.mp3"} {
		yesterday.Shows.Queue = append(yesterday.Shows.Queue, view.Entry{ID: wire.EntryID(i), Path: filepath.Join(music, "Album", name)})
	}
	yesterday.Strike('l')
	yesterday.Press("Add a song")
	yesterday.Press("item 1")

	s := alone(t)
	s.Settings = yesterday.Settings
	s.Strike('l')
	s.Press("Add a song")
	s.shows("here.mp3")
	places, _ := s.Find("places")
	s.Click(places.Column(3, 4, 0).Centre())
	s.hides("deleted")
	s.Press("item 0")
	s.asked(intent.Bring{Path: filepath.Join(music, "Album", "new.mp3")})
}

func TestYourSongsAreStillYoursAfterAReload(t *testing.T) {
	music := musicFolder(t)
	s := inRoom(t, 2)
	s.Shows.Queue = []view.Entry{{ID: 1, Owner: s.Shows.Self, File: "mine.mp3"}}
	s.Wait(time.Second)
	reloaded := inRoom(t, 2)
	reloaded.Settings.QueuedFiles = s.Settings.QueuedFiles
	reloaded.Shows.Queue = []view.Entry{{ID: 1, Owner: s.Shows.Self}, {ID: 2, Owner: s.Shows.Self, File: "later.mp3"}}
	reloaded.Strike('l')
	reloaded.Press("Save")
	saved, _ := filepath.Glob(filepath.Join(music, "*.m3u8"))
	if len(saved) != 1 {
		t.Fatalf("there are %d playlists", len(saved))
	}
	if text, _ := os.ReadFile(saved[0]); !slices.Equal(strings.Fields(string(text)), []string{"#EXTM3U", "mine.mp3", "later.mp3"}) {
		t.Errorf("it holds %q", text)
	}
}

func TestAQueueIsSavedAsAPlaylist(t *testing.T) {
	music := musicFolder(t)
	s := inRoom(t, 2)
	mine := filepath.Join(music, "mine.mp3")
	s.Shows.Queue = []view.Entry{{ID: 1, Path: mine}, {ID: 2, By: "Bob", Track: wire.Track{Title: "His"}}, {ID: 3, File: "lantern.shoal"}}
	s.Strike('l')
	s.Press("Save")
	s.shows("Saved as")
	saved, _ := filepath.Glob(filepath.Join(music, "*.m3u8"))
	if len(saved) != 1 {
		t.Fatalf("there are %d playlists", len(saved))
	}
	text, _ := os.ReadFile(saved[0])
	if got, want := strings.Fields(string(text)), strings.Fields("#EXTM3U "+mine+" lantern.shoal # From Bob: His"); !slices.Equal(got, want) {
		t.Errorf("it holds %q", text)
	}
}

func TestTheBeatIsTappedOnSpaceAndTheClickStopsWithTheSheet(t *testing.T) {
	s := inRoom(t, 2)
	screentest.FixBeat(s.Seat)
	s.Press("The click falls between the beats")
	if !lastIntent[intent.FixBeat](s.Seat).On || !reflect.DeepEqual(s.Asked[len(s.Asked)-1], intent.Retime{How: intent.Shifted}) {
		t.Fatalf("it asked for %+v", s.Asked)
	}
	for range 5 {
		s.Strike(ui.Space)
		s.Wait(400 * time.Millisecond)
	}
	s.Wait(2 * time.Second)
	got := lastIntent[intent.Retime](s.Seat)
	if got.How != intent.Tapped || len(got.Taps) != 5 || got.Taps[4]-got.Taps[0] != 2*time.Second {
		t.Errorf("five taps gave %+v", got)
	}
	if s.Press("Done"); lastIntent[intent.FixBeat](s.Seat).On {
		t.Error("the click goes on")
	}
}
