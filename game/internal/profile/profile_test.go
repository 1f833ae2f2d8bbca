package profile

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/sound"
)

// version1 is what testdata/v1 holds. That folder never changes.
var version1 = Settings{
	Name: "Zoë さかな", Look: pond.Look{Pattern: pond.Showa, Main: 4, Accent: 9, Seed: 200, Chosen: true},
	Music: 0.5, Effects: 0.25, Muted: true, Nudge: -42500 * time.Microsecond,
	ReducedMotion: true, Quality: Light, InterfaceScale: 1.25, FrameCap: 120,
	WindowWidth: 1600, WindowHeight: 900, Fullscreen: true,
	HideCode: true, LastRoom: "otter-lemon-river-piano@example.org:7273", Best: map[string]int{"Café del Río": 412},
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, home string) *Profile {
	t.Helper()
	p := Open(home)
	t.Cleanup(p.Close)
	return p
}

func oldHome(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	must(t, os.CopyFS(home, os.DirFS("testdata/v1")))
	return home
}

func put(t *testing.T, home, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(home, "player-1", name), []byte(text), 0o600))
}

func get(t testing.TB, home, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(home, "player-1", name))
	must(t, err)
	return string(text)
}

func wantSettings(t *testing.T, p *Profile, want Settings) {
	t.Helper()
	if got := p.Settings(); !reflect.DeepEqual(got, want) {
		t.Errorf("settings are\n%+v, want\n%+v", got, want)
	}
}

func wantNotice(t *testing.T, p *Profile, part string) {
	t.Helper()
	if got := p.Notices; len(got) != 1 || !strings.Contains(got[0].String(), part) {
		t.Errorf("notices are %q, want one with %q", got, part)
	}
}

func TestAVersion1HomeOpensForEver(t *testing.T) {
	p := open(t, oldHome(t))
	wantSettings(t, p, version1)
	const public = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"
	if got := hex.EncodeToString(p.Key[32:]); got != public || len(p.Notices) > 0 {
		t.Errorf("key %s, notices %q", got, p.Notices)
	}
}

func TestARestartIsTheSamePlayer(t *testing.T) {
	home := t.TempDir()
	first := open(t, home)
	first.Close()
	second := open(t, home)
	if !second.Key.Equal(first.Key) {
		t.Error("the key changed")
	}
	wantSettings(t, second, first.Settings())

	must(t, second.Save(version1))
	second.Close()
	wantSettings(t, open(t, home), version1)
}

func TestTwoCopiesAreTwoPlayersWithSettingsOfTheirOwn(t *testing.T) {
	home := oldHome(t)
	ann, bob := open(t, home), open(t, home)
	if ann.Key.Equal(bob.Key) {
		t.Fatal("they share a key")
	}
	bobs := bob.Settings()
	bobs.Name = "Bob"
	must(t, bob.Save(bobs))
	bob.Close()
	wantSettings(t, open(t, home), bobs)
	ann.Close()
	wantSettings(t, open(t, home), version1)
}

func TestWithNoHomeTheSystemsFoldersAreUsed(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "AppData", "LocalAppData"} {
		t.Setenv(name, dir)
	}
	p := open(t, "")
	config, err := os.UserConfigDir()
	must(t, err)
	get(t, filepath.Join(config, "shoal"), "identity.json")
	if !strings.HasPrefix(p.SongCache, dir) {
		t.Errorf("songs go to %q", p.SongCache)
	}
}

func TestEveryGeneratedNameFits(t *testing.T) {
	for n := range 1 << 16 {
		if name := nameFrom([2]byte{byte(n), byte(n >> 8)}); wire.Clean(name, wire.MaxName) != name {
			t.Fatalf("%q does not fit", name)
		}
	}
}

func TestFilesSavedByNotepadMeanTheSame(t *testing.T) {
	text := strings.ReplaceAll(get(t, "testdata/v1", "settings.json"), "\n", "\r\n")
	wide := func(order unicode.Endianness) string {
		s, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		must(t, err)
		return s
	}
	for name, saved := range map[string]string{
		"CRLF": text, "UTF-8 BOM": "\ufeff" + text, "UTF-16 LE": wide(unicode.LittleEndian), "UTF-16 BE": wide(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			home := oldHome(t)
			put(t, home, "settings.json", saved)
			wantSettings(t, open(t, home), version1)
		})
	}
}

func TestADamagedFileIsKeptAsideAndNamed(t *testing.T) {
	for _, name := range []string{"settings.json", "identity.json"} {
		home := oldHome(t)
		for i, text := range []string{"", `{"name": "An`, `[]`, `{"music": "loud", "seed": "c2hvcnQ="}`, "{}" + strings.Repeat(" ", mostBytes)} {
			put(t, home, name, text)
			p := open(t, home)
			kept := name + ".damaged-" + strconv.Itoa(i+1)
			wantNotice(t, p, kept)
			must(t, p.Save(p.Settings()))
			if get(t, home, kept) != text {
				t.Errorf("%s is not what was damaged", kept)
			}
			p.Close()
		}
		if p := open(t, home); len(p.Notices) > 0 {
			t.Errorf("the trouble lasts: %q", p.Notices)
		}
	}
}

func TestALaterVersionsFieldsSurviveASave(t *testing.T) {
	home := oldHome(t)
	put(t, home, "settings.json", `{"version": 7, "name": "Ann", "hat": {"size": 9007199254740993}}`)
	p := open(t, home)
	s := p.Settings()
	s.Muted = true
	must(t, p.Save(s))
	text := get(t, home, "settings.json")
	for _, want := range []string{`"version": 7`, `"name": "Ann"`, `"size": 9007199254740993`, `"muted": true`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in\n%s", want, text)
		}
	}
}

func TestValuesOutOfRangeAreMadeSafe(t *testing.T) {
	home := oldHome(t)
	put(t, home, "settings.json", `{"name": " \u202e ", "music": 11, "effects": -1, "nudge_ms": 1e300, "quality": "ultra",
		"interface_scale": 40, "frame_cap": 1, "window_width": -5, "window_height": 99999999, "koi_main": 256, "best": null}`)
	p := open(t, home)
	want := defaults(p.Key)
	want.Music, want.Effects, want.Nudge, want.InterfaceScale = 1, 0, sound.MaxNudge, maxScale
	want.FrameCap, want.WindowWidth, want.WindowHeight, want.Best = minFrameCap, minWidth, maxSide, map[string]int{}
	wantSettings(t, p, want)

	nan := want
	nan.Effects = math.NaN()
	must(t, p.Save(nan))
	wantSettings(t, p, want)
}

func TestTheLowestScoresMakeRoom(t *testing.T) {
	p := open(t, t.TempDir())
	s := p.Settings()
	for n := range mostSongs + 1 {
		s.Best[strconv.Itoa(n)] = n
	}
	if len(p.Settings().Best) > 0 {
		t.Fatal("changing a copy changed the profile")
	}
	must(t, p.Save(s))
	delete(s.Best, "0")
	wantSettings(t, p, s)
}

func TestAHomeThatCannotBeMadeDoesNotStopTheGame(t *testing.T) {
	home := filepath.Join(oldHome(t), "player-1", "settings.json")
	p := open(t, home)
	wantNotice(t, p, "--home")
	must(t, p.Save(version1))
	wantSettings(t, p, version1)
	if p.Key.Equal(open(t, home).Key) {
		t.Error("two copies are one player")
	}
}

func TestAReadOnlyHomeIsStillRead(t *testing.T) {
	if runtime.GOOS == "windows" || os.Getuid() == 0 {
		t.Skip("a folder's mode does not bind this user")
	}
	home := oldHome(t)
	open(t, home).Close()
	dir := filepath.Join(home, "player-1")
	must(t, os.Chmod(dir, 0o500))
	defer func() { must(t, os.Chmod(dir, 0o700)) }()
	p := open(t, home)
	wantNotice(t, p, "will not be kept")
	wantSettings(t, p, version1)
}

func TestAFailedSaveLeavesTheOldSettings(t *testing.T) {
	home := oldHome(t)
	p := open(t, home)
	must(t, os.Mkdir(filepath.Join(home, "player-1", "settings.json.new"), 0o700))
	if p.Save(Settings{}) == nil {
		t.Error("the save did not fail")
	}
	p.Close()
	wantSettings(t, open(t, home), version1)
}

func FuzzSettings(f *testing.F) {
	f.Add([]byte(get(f, "testdata/v1", "settings.json")))
	f.Add([]byte(get(f, "testdata/v1", "identity.json")))
	f.Fuzz(func(t *testing.T, text []byte) {
		if id, err := parseIdentity(text); err == nil {
			new(Profile).become(id)
		}
		usual := defaults(make([]byte, 64))
		first, err := parseSettings(text, usual)
		if err != nil {
			return
		}
		saved, err := json.Marshal(store(*first))
		must(t, err)
		second, err := parseSettings(saved, usual)
		must(t, err)
		if !reflect.DeepEqual(first, second) {
			t.Errorf("a save changed\n%+v to\n%+v", first, second)
		}
	})
}
