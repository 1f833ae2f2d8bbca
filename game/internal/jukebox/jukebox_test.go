package jukebox

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/wire"
	"shoal/sound"
)

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestABotIsReadyForABuiltInSongWithoutAWorker(t *testing.T) {
	j, b := New(Config{Silent: true, Cache: t.TempDir(), Profile: fixesInMemory{}}), sound.Builtins()[0]
	defer j.Close()
	track, unknown := wire.Track{Builtin: b.Name}, wire.Track{Builtin: "from the future"}
	j.Want([]wire.Track{{}, track, unknown}, 0)
	j.Settle()
	if len(j.library.files)+len(j.decks.loaded) > 0 {
		t.Error("a worker ran")
	}
	if chart := j.Chart(track); !j.Ready(track) || j.Stream(track) != nil || chart.Length != b.Chart.Length {
		t.Errorf("ready: %v, with a chart of %v", j.Ready(track), chart.Length)
	}
	if j.Ready(unknown) || j.Failed(unknown) == nil {
		t.Error("an unknown built-in song did not fail")
	}
}

func TestOnlyTheFirstTwoSongsHaveSamples(t *testing.T) {
	p := newParty(t, lan)
	ann := p.join(Config{})
	for i := range byte(4) {
		p.add(ann, inMemory("a.wav", tune(i, 10_000)))
	}
	tracks := p.queue
	for first := range tracks {
		p.queue = tracks[first:]
		p.wait(time.Second)
		for i, track := range tracks {
			if want := i == first || i == first+1; ann.Ready(track) != want {
				t.Errorf("while song %d plays, song %d is ready: %v", first, i, !want)
			}
		}
	}
	p.queue = tracks[:1]
	p.untilReady(tracks[0], ann) // played again
}

func TestAFolderBringsItsSongsInOrderAndPassesOverTheRest(t *testing.T) {
	p := newParty(t, lan)
	brought := p.read(p.crowd(1)[0], Source{Name: "Album", Path: ".", FS: fstest.MapFS{
		"CD1/10 Last.wav":  {Data: tune(1, 10_000)},
		"CD1/2 second.wav": {Data: tune(2, 10_000)},
		"CD1/01 First.mp3": {Data: tune(3, 10_000)},
		"CD1/._01 First":   {Data: tune(4, 10_000)},
		"CD2/Bonus.wma":    {Data: []byte("\x30\x26\xb2\x75\x8e\x66\xcf\x11\xa6\xd9\x00\xaa\x00\x62\xce\x6c")},
		"cover.jpg":        {Data: []byte("\xff\xd8\xff\xe0 a picture")},
		"album.m3u":        {Data: []byte("CD1/01 First.mp3\n")},
		"empty.log":        {},
	}})
	var got []string
	for _, b := range brought {
		got = append(got, b.Track.Title)
	}
	if !slices.Equal(got, []string{"01 First", "2 second", "10 Last", ""}) {
		t.Fatalf("got %q", got)
	}
	if err := brought[3].Err.Error(); !strings.Contains(err, "Bonus.wma") || !strings.Contains(err, "WMA") {
		t.Error(err)
	}
}

func TestAFailedDownloadInAFolderIsNamed(t *testing.T) {
	p := newParty(t, lan)
	brought := p.read(p.crowd(1)[0], Source{Name: "Downloads", Path: ".", FS: fstest.MapFS{
		"1.mp3":     {Data: []byte("<html>This file has gone</html>")},
		"2.MP3":     {},
		"notes.txt": {Data: []byte("Songs for Friday")},
	}})
	if len(brought) != 2 {
		t.Fatalf("got %v", brought)
	}
	for i, name := range []string{"1.mp3", "2.MP3"} {
		if err := brought[i].Err; err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestASongWhoseNameIsOlderThanUTF8IsBrought(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system allows no such name")
	}
	path := write(t, filepath.Join(t.TempDir(), "Caf\xe9.wav"), tune(1, 10_000))
	p := newParty(t, lan)
	ann := p.crowd(1)[0]
	for _, source := range []string{path, filepath.Dir(path)} {
		if got := p.read(ann, File(source)); len(got) != 1 || got[0].Track.Title != "Café" {
			t.Errorf("%q gave %v", source, got)
		}
	}
}

func TestAHugeFolderFillsTheQueueAndSaysSo(t *testing.T) {
	folder := fstest.MapFS{}
	for i := range wire.MaxQueue + 5 {
		folder[strconv.Itoa(i)] = &fstest.MapFile{Data: tune(byte(i), 5000)}
	}
	p := newParty(t, lan)
	brought := p.read(p.crowd(1)[0], Source{Name: "Music", FS: folder, Path: "."})
	if len(brought) != wire.MaxQueue+1 || !strings.Contains(brought[wire.MaxQueue].Err.Error(), "left out") {
		t.Errorf("%d were brought, ending with %v", len(brought), brought[len(brought)-1])
	}
}

func TestWhatCannotBeBroughtIsNamedWithItsCause(t *testing.T) {
	dir, pictures := t.TempDir(), t.TempDir()
	write(t, filepath.Join(pictures, "cover.jpg"), []byte("\xff\xd8\xff"))
	p := newParty(t, lan)
	ann := p.crowd(1)[0]
	for path, want := range map[string]string{
		filepath.Join(dir, "gone.mp3"):                                    `"gone.mp3" cannot be read`,
		write(t, filepath.Join(dir, "cover.mp3"), []byte("\xff\xd8\xff")): `"cover.mp3": this is a picture`,
		pictures + string(filepath.Separator):                             "no songs in it",
	} {
		if got := p.read(ann, File(path)); len(got) != 1 || got[0].Err == nil || !strings.Contains(got[0].Err.Error(), want) {
			t.Errorf("%s gave %v, not %q", path, got, want)
		}
	}
}

func TestAFileThatChangesWhileQueuedComesBackFromAFriend(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "c.wav"), tune(3, 100_000))
	p := newParty(t, lan)
	ann := p.join(Config{})
	p.add(ann, inMemory("a.wav", tune(1, 10_000)))
	p.add(ann, inMemory("b.wav", tune(2, 10_000)))
	track, bob := p.add(ann, File(path)), p.crowd(1)[0]
	p.untilReady(track, bob)

	write(t, path, tune(4, 100_000))
	p.queue = []wire.Track{track}
	p.until("the song", func() bool {
		if err := ann.Failed(track); err != nil {
			t.Fatal(err)
		}
		return ann.Ready(track)
	})
}

func TestAFileThatChangesWhenNobodyElseHasItFailsUntilItIsAddedAgain(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.wav"), tune(1, 100_000))
	p := newParty(t, lan)
	ann := p.join(Config{})
	track := p.add(ann, File(path))
	write(t, path, tune(2, 100_000))
	p.until("the failure", func() bool { return ann.Failed(track) != nil })

	write(t, path, tune(1, 100_000))
	p.untilReady(p.add(ann, File(path)), ann)
}

func TestAFileThatIsTaggedAgainWhileQueuedStillReachesAFriend(t *testing.T) {
	wav := tune(1, megabyte)
	path := write(t, filepath.Join(t.TempDir(), "a.wav"), wav)
	p := newParty(t, megabit)
	ann, bob := p.join(Config{}), p.join(Config{})
	track := p.add(ann, File(path))
	p.until("some of the song", func() bool { return bob.Progress(track) > 0.2 })
	write(t, path, slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x01\x00"), make([]byte, 128), tagged(wav, map[string]string{"TIT2": "New"})))
	p.untilReady(track, ann, bob)
}

func TestWithNoDiskOnlyAStretchOfALargeSongIsKept(t *testing.T) {
	p := newParty(t, lan)
	ann, bob := p.crowd(1)[0], p.join(Config{})
	track := p.add(ann, inMemory("a.wav", tune(1, 3*store.MostHeld)))
	p.untilReady(track, bob)
	for p.played = 0; p.played < track.Length; p.played += track.Length / 6 {
		p.wait(3 * time.Second)
		f, held := bob.library.file(track), 0
		for piece := 1; piece <= f.manifest.Pieces(); piece++ {
			data, _ := f.stored.Piece(piece)
			held += len(data)
		}
		if held > store.MostHeld || bob.Progress(track) < 1 {
			t.Fatalf("at %v, %d bytes are held, and %.2f of what is to be played next", p.played, held, bob.Progress(track))
		}
	}
}

func TestACachedSongIsNotSentAgain(t *testing.T) {
	config := Config{Cache: filepath.Join(t.TempDir(), "songs")}
	p := newParty(t, lan)
	ann, twins := p.crowd(1)[0], []*player{p.join(config), p.join(config)}
	track := p.add(ann, inMemory("a.wav", tune(1, megabyte)))
	p.untilReady(track, twins...)
	for _, pl := range p.players {
		pl.node.Crash()
	}
	p.untilReady(track, p.join(config))
}

func TestOnlyTheDamagedPartOfACachedSongIsSentAgain(t *testing.T) {
	config := Config{Cache: t.TempDir()}
	p := newParty(t, lan)
	ann, bob := p.crowd(1)[0], p.join(config)
	track := p.add(ann, inMemory("a.wav", tune(1, megabyte)))
	p.untilReady(track, bob)
	bob.node.Crash()

	files, _ := filepath.Glob(filepath.Join(config.Cache, "*"))
	if err := os.Truncate(files[0], megabyte*9/10); err != nil {
		t.Fatal(err)
	}
	ann.songs = 0
	p.untilReady(track, p.join(config))
	if ann.songs < megabyte/10 || ann.songs > megabyte/5 {
		t.Errorf("%d bytes were sent to mend a tenth of a megabyte", ann.songs)
	}
}

func TestADiskThatTakesNothingLosesOnlyTheCacheAndTheFarEndOfTheQueue(t *testing.T) {
	notAFolder := write(t, filepath.Join(t.TempDir(), "file"), nil)
	p := newParty(t, lan)
	ann, bob := p.crowd(1)[0], p.join(Config{Cache: notAFolder})
	first, second := p.add(ann, inMemory("a.wav", tune(1, 100_000))), p.add(ann, inMemory("b.wav", tune(2, 100_000)))
	far := p.add(ann, inMemory("c.wav", tune(3, aheadInMemory)))
	p.untilReady(first, bob)
	p.untilReady(second, bob)
	if p.wait(time.Second); bob.Progress(far) > 0 {
		t.Error("a large song far down the queue is being kept in memory")
	}
	p.queue = p.queue[1:]
	p.until("its turn to be fetched", func() bool { return bob.Progress(far) > 0 })
}
