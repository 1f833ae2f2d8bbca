package released

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/wire"
	"shoal/sound"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// copyOf returns a home that the test may change.
func copyOf(t *testing.T, release string) string {
	t.Helper()
	home := t.TempDir()
	must(t, os.CopyFS(home, os.DirFS(filepath.Join("testdata", release))))
	return home
}

// open opens a home, saves it and opens it again, so that a migration must survive both.
func open(t *testing.T, home string) *profile.Profile {
	t.Helper()
	first := profile.Open(home)
	same(t, "notices", first.Notices, nil)
	must(t, first.Save(first.Settings()))
	first.Close()
	p := profile.Open(home)
	t.Cleanup(p.Close)
	same(t, "notices after a save", p.Notices, nil)
	return p
}

// playerID is as the event log gives it.
func playerID(p *profile.Profile) string {
	sum := sha256.Sum256(p.Key[32:])
	return hex.EncodeToString(sum[:12])
}

func TestTheHomeOf260b109OpensWhole(t *testing.T) {
	p := open(t, copyOf(t, "260b109"))
	s := p.Settings()
	same(t, "id", playerID(p), "067c3085d5653f3e6cc60943")
	same(t, "name", s.Name, "Þóra")
	same(t, "koi", s.Look, pond.Look{Pattern: 5, Main: 2, Accent: 7, Seed: 31, Chosen: true})
	same(t, "volumes and scale", []float64{s.Music, s.Effects, s.InterfaceScale}, []float64{0.6, 0.3, 0.9})
	same(t, "nudge", s.Nudge, 120*time.Millisecond)
	same(t, "quality", s.Quality, profile.Light)
	same(t, "window", []int{s.FrameCap, s.WindowWidth, s.WindowHeight}, []int{15, 800, 450})
	same(t, "switches", []bool{s.Muted, s.ReducedMotion, s.HideCode, s.Fullscreen}, []bool{true, true, true, false})
	same(t, "last room", s.LastRoom, "fresh-twig-silk-oxygen")
	same(t, "records", s.Best, map[string]int{"fd55c94fba05d4368a5d69f72ee0626b": 334})
}

func TestTheHomeOf721230bOpensWhole(t *testing.T) {
	p := open(t, copyOf(t, "721230b"))
	s := p.Settings()
	same(t, "id", playerID(p), "1ac409889e15e619d9fcc21c")
	same(t, "name", s.Name, "Zoë さかな")
	same(t, "koi", s.Look, pond.Look{Pattern: pond.Kujaku, Main: 4, Accent: 9, Seed: 200, Chosen: true})
	same(t, "volumes and scale", []float64{s.Music, s.Effects, s.InterfaceScale}, []float64{0.5, 0.25, 0.9})
	same(t, "nudge", s.Nudge, -42500*time.Microsecond)
	same(t, "other nudges", s.OtherNudgesMS, map[string]float64{"Headphones": 180})
	same(t, "speaker", s.Speaker, sound.LeftSpeaker)
	same(t, "quality", s.Quality, profile.Light)
	same(t, "window", []int{s.FrameCap, s.WindowWidth, s.WindowHeight}, []int{15, 800, 450})
	same(t, "switches", []bool{s.Muted, s.ReducedMotion, s.HideCode, s.OpenGL, s.Named, s.Taught, s.Fullscreen},
		[]bool{true, true, true, true, true, true, false})
	same(t, "texts", []string{s.Output, s.Site, s.SongFolder, s.LastRoom},
		[]string{"Kitchen speaker", "https://example.org/shoal/", "/tmp/music", "paprika-tower-wisdom-enjoy"})
	same(t, "recent songs", s.RecentSongs, []string{"/tmp/music/encore.opus", "/tmp/music/keepsake.mp3"})
	same(t, "feats", s.Feats, profile.Feats{Songs: 3, Matches: 3})

	var records []int
	for _, r := range s.Records() {
		records = append(records, r.Points)
	}
	same(t, "records, for Encore and then Keepsake", records, []int{142, 36, 70})

	wantTuesdayPond(t, s, "paprika-tower-wisdom-enjoy")
	same(t, "the room's songs", s.Rooms[0].Songs, []string{"/tmp/music/keepsake.mp3", "/tmp/music/encore.opus"})

	var song [32]byte
	_, err := hex.Decode(song[:], []byte("9a90a4b53938e775158953e6b668e98a"))
	must(t, err)
	if len(p.Beat(song)) == 0 {
		t.Error("the fixed beat is gone")
	}
}

func wantTuesdayPond(t *testing.T, s profile.Settings, code string) {
	t.Helper()
	if len(s.Rooms) != 1 {
		t.Fatalf("%d rooms are kept, want 1", len(s.Rooms))
	}
	room := s.Rooms[0].Memory()
	same(t, "the room's code", s.Rooms[0].Code, code)
	same(t, "its name", room.Name, "Tuesday pond")
	same(t, "its mode", room.Rules.Mode.String(), "pearl")
	same(t, "its match", room.Rules.Match, 1)
	same(t, "its titles", len(room.Wins), 3)
	for _, win := range room.Wins {
		same(t, "its champion", win.Player.String()+" "+win.Name, "1ac409889e15e619d9fcc21c Zoë さかな")
	}
}

// A page stores the same documents as a desktop, so the desktop's reader can judge them.
func TestThePageStorageOf721230bOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/721230b/localStorage.json")
	must(t, err)
	var entries map[string]string
	must(t, json.Unmarshal(text, &entries))
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "shoal", "player-1"), 0o700))
	for name, value := range entries {
		must(t, os.WriteFile(filepath.Join(root, name), []byte(value), 0o600))
	}
	p := open(t, filepath.Join(root, "shoal"))
	s := p.Settings()
	same(t, "the start of the key's seed", hex.EncodeToString(p.Key[:6]), "58bc18c75fc1")
	same(t, "name", s.Name, "Merry Guppy")
	same(t, "koi", s.Look, pond.Look{Pattern: 2, Main: 7, Accent: 3, Seed: 147})
	wantTuesdayPond(t, s, "paprika-tower-wisdom-enjoy@127.0.0.1:7300")
}

// newJukebox returns a player's jukebox, once it has migrated the cache.
func newJukebox(t *testing.T, home string, p *profile.Profile) *jukebox.Jukebox {
	j := jukebox.New(jukebox.Config{Cache: filepath.Join(home, "songs"), Profile: p, Silent: true})
	t.Cleanup(j.Close)
	j.Settle()
	return j
}

func settle(j *jukebox.Jukebox) {
	for range 3 {
		j.Step(time.Unix(1e9, 0), nil)
		j.Settle()
	}
}

// bring returns one of the tunes, as it is queued today.
func bring(t *testing.T, j *jukebox.Jukebox, tune string) wire.Track {
	t.Helper()
	j.Bring(jukebox.File(filepath.Join("testdata", "music", tune)))
	settle(j)
	brought := j.Brought()
	must(t, brought[0].Err)
	return brought[0].Track
}

func TestEveryCachedSongOpensWholeAndKeepsItsRecord(t *testing.T) {
	for _, c := range []struct {
		release, tune string
		mode          pond.Mode
		record        int
	}{
		{"260b109", "keepsake.mp3", pond.Feast, 334},     // manifest 1, and a record with no title
		{"721230b", "keepsake.mp3", pond.Feast, 36},      // manifest 1
		{"721230b", "encore.opus", pond.PearlMatch, 142}, // manifest 2
	} {
		t.Run(c.release+"/"+c.tune, func(t *testing.T) {
			track := bring(t, newJukebox(t, t.TempDir(), open(t, t.TempDir())), c.tune) // by a friend
			track.Title = "Tagged again"
			home := copyOf(t, c.release)
			p := open(t, home)
			before := p.Settings()
			j := newJukebox(t, home, p)
			j.Want([]wire.Track{track}, 0)
			settle(j)
			same(t, "the share of it that is in the cache", j.Progress(track), 1)
			old, _ := filepath.Glob(filepath.Join(home, "songs", "*.song1"))
			same(t, "friends' whole files that are left", old, nil)

			must(t, p.Save(before)) // as the window does, with the copy that it began with
			s := p.Settings()
			same(t, "its record", s.Record(track, c.mode), c.record)
		})
	}
}

func TestAPlayersOwnSongsFindTheirRecordsAndTheirFixedBeat(t *testing.T) {
	home := copyOf(t, "721230b")
	must(t, os.RemoveAll(filepath.Join(home, "songs"))) // a player's own songs were never in the cache
	p := open(t, home)
	for range 2 { // the beat is migrated, and then found where it was put
		j, s, fixed := newJukebox(t, home, p), p.Settings(), 0
		for tune, points := range map[string]int{"keepsake.mp3": 70, "encore.opus": 142} {
			track := bring(t, j, tune)
			same(t, "the record of "+tune, s.Record(track, pond.PearlMatch), points)
			same(t, "beating it", s.Score(track, pond.PearlMatch, false, points+1), true)
			if _, is := j.OwnChart(track); is {
				fixed++
			}
		}
		same(t, "fixed beats", fixed, 1)
		same(t, "records", len(s.Records()), 3)
	}
}
