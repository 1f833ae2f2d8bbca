package jukebox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"shoal/game/internal/profile"
	"shoal/game/internal/wire"
	"shoal/sound/song"
)

// drums returns a WAV file of 8,000 bytes a second, with a thud twice in each.
func drums(length time.Duration) []byte {
	const rate = 8000
	le, frames := binary.LittleEndian, int(length/time.Second)*rate
	b := le.AppendUint32([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"), rate)
	b = le.AppendUint32(append(le.AppendUint32(b, rate), "\x01\x00\x08\x00data"...), uint32(frames))
	for i := range frames {
		swing := max(0, 100-i%(rate/2)/10)
		b = append(b, byte(128+swing*(i/40%2*2-1)))
	}
	return b
}

// tagged adds an ID3 chunk with those frames to a WAV file.
func tagged(wav []byte, frames map[string]string) []byte {
	var body []byte
	for id, text := range frames {
		body = append(binary.BigEndian.AppendUint32(append(body, id...), uint32(1+len(text))), "\x00\x00\x00"+text...)
	}
	body = append(body, make([]byte, len(body)%2)...)
	n := len(body)
	tag := append([]byte{'I', 'D', '3', 3, 0, 0, 0, byte(n >> 14), byte(n >> 7 & 0x7f), byte(n & 0x7f)}, body...)
	return append(binary.LittleEndian.AppendUint32(append(wav, "id3 "...), uint32(len(tag))), tag...)
}

// outcomes returns the title of each song that was brought, or its error.
func outcomes(brought []Brought) (all []string) {
	for _, b := range brought {
		if b.Err != nil {
			b.Track.Title = b.Err.Error()
		}
		all = append(all, b.Track.Title)
	}
	return all
}

func TestASongsArtistCoverAndBarsTravelAheadOfIt(t *testing.T) {
	var cover bytes.Buffer
	if err := png.Encode(&cover, image.NewGray(image.Rect(0, 0, 600, 600))); err != nil {
		t.Fatal(err)
	}
	p := newParty(t, megabit)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tagged(drums(time.Minute), map[string]string{"TPE1": "The Carp", "APIC": "image/png\x00\x03\x00" + cover.String()})))
	p.until("the details", func() bool { artist, _ := all[1].Details(track); return artist == "The Carp" })
	p.step()
	if _, got := all[1].Details(track); got == nil || got.Bounds().Dx() > 256 || all[1].Progress(track) > 0.3 {
		t.Errorf("the cover is %v, with %.2f of the song", got, all[1].Progress(track))
	}
	if chart := all[1].Chart(track); len(chart.Downbeats) < 20 || len(chart.Sections) == 0 || !reflect.DeepEqual(chart, all[0].Chart(track)) {
		t.Errorf("the friend has the bars %v and the sections %v", chart.Downbeats, chart.Sections)
	}
}

func TestASongPlaysThoughItsDetailsNeverCome(t *testing.T) {
	p := newParty(t, lan)
	ann, bob := p.crowd(1)[0], p.join(Config{})
	p.add(ann, inMemory("a.wav", drums(10*time.Second)))
	p.queue[0].Details = [32]byte{1}
	p.untilReady(p.queue[0], bob)
	if silent(bob.hears(p.queue[0])) {
		t.Error("it is silent")
	}
}

func TestALongSongStartsBeforeAFriendHasItAndIsFetchedAsItPlays(t *testing.T) {
	const length = 24 * time.Minute
	p := newParty(t, lan)
	ann, bob := p.join(Config{}), p.join(Config{Cache: t.TempDir()})
	whole := p.add(ann, inMemory("Mix.wav", drums(length)))
	sent := func() time.Duration { return time.Duration(float64(length) * float64(ann.songs) / float64(whole.Size)) }

	later := whole.After(5 * time.Minute)
	p.queue = []wire.Track{later}
	// Pieces are asked for in a random order, so it takes about two minutes' worth. An opening is never more than a part.
	if p.untilReady(later, ann, bob); sent() > wire.PartLength {
		t.Errorf("%+v was ready after %v of it had been sent", later, sent())
	}
	if silent(bob.hears(later)) || !slices.Equal(ann.hears(later), bob.hears(later)) {
		t.Error("Bob does not hear what Ann does")
	}
	if p.wait(20 * time.Second); sent() < fetchAhead || sent() > fetchAhead+2*time.Minute || bob.Stalled(later) {
		t.Errorf("%v was fetched ahead", sent())
	}
	p.played = 8 * time.Minute
	if p.wait(20 * time.Second); sent() < fetchAhead+p.played || bob.Progress(later) < 1 {
		t.Errorf("after %v of playing, %v had been fetched", p.played, sent())
	}

	part := later.Part()
	p.queue, p.played = []wire.Track{part}, 0
	p.step()
	if c := bob.Chart(part); c.Length != wire.PartLength || c.Beats[0] > time.Second || c.Beats[len(c.Beats)-1] < c.Length-time.Second {
		t.Errorf("the part's chart of %v runs from %v to %v", c.Length, c.Beats[0], c.Beats[len(c.Beats)-1])
	}
}

func TestALongSongIsQueuedBeforeItIsChartedAndItsFirstFeastThenKeepsItsBeats(t *testing.T) {
	source := inMemory("Mix.wav", drums(16*time.Minute))
	o, err := readOriginal(t.Context(), source, new(profile.Profile), nil)
	if err != nil {
		t.Fatal(err)
	}
	bpmAt := func(at time.Duration) int {
		return len(fromWire(o.details.Chart, at+time.Second/4, 30*time.Second).Beats) * 2
	}
	hear := func(upTo time.Duration) {
		a := analyst{ctx: t.Context(), profile: new(profile.Profile)}
		a.analyse(&a.quick, o, upTo)
		a.quick.wait()
		if a.step(); !a.revised {
			t.Errorf("charting %v of it was no news", upTo)
		}
	}
	if bpmAt(5*time.Second) != 120 || bpmAt(3*time.Minute) > 60 {
		t.Errorf("at first it has %d beats a minute, and later %d", bpmAt(5*time.Second), bpmAt(3*time.Minute))
	}
	o.retime(song.Chart.Halved)
	hear(6 * time.Minute)
	feast := fromWire(o.found, 0, wire.PartLength)
	hear(o.track.Length)
	if now := fromWire(o.found, 0, wire.PartLength); !reflect.DeepEqual(now, feast) || bpmAt(3*time.Minute) != 60 || bpmAt(15*time.Minute) != 60 {
		t.Errorf("the feast changed, or the halved tempo is %d and then %d", bpmAt(3*time.Minute), bpmAt(15*time.Minute))
	}
}

func TestAFriendIsSentAndKeepsNothingOfAVideoButItsSound(t *testing.T) {
	const video = "../../../sound/song/testdata/marked.mp4"
	cache := t.TempDir()
	p := newParty(t, lan)
	ann, bob := p.crowd(1)[0], p.join(Config{Cache: cache})
	ann.sent = []byte{}
	track := p.add(ann, File(video))
	p.untilReady(track, bob)
	files, _ := filepath.Glob(filepath.Join(cache, "*"))
	kept, err := os.ReadFile(files[0])
	if err != nil || track.Title != "Open" || silent(bob.hears(track)) {
		t.Fatalf("%q is silent, or was not kept: %v", track.Title, err)
	}
	for _, mark := range []string{"PRIVATE", "+12.34", "PNG", "marked"} {
		if bytes.Contains(ann.sent, []byte(mark)) || bytes.Contains(kept, []byte(mark)) {
			t.Errorf("the friend has %q", mark)
		}
	}
}

func TestASongThatStopsArrivingIsKnownToHave(t *testing.T) {
	p := newParty(t, megabit)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, 2*megabyte)))
	p.until("half of the song", func() bool {
		if all[1].Stalled(track) {
			t.Fatal("a slow song was taken for a stalled one")
		}
		return all[1].Progress(track) > 0.6
	})
	all[0].tamper = func(wire.Message) wire.Message { return nil }
	if took := p.until("the stall", func() bool { return all[1].Stalled(track) }); took > 10*time.Second || all[0].Stalled(track) {
		t.Errorf("it took %v to notice", took)
	}
	all[0].tamper = nil
	all[0].Arrived(all[1].id)
	if p.wait(2 * time.Second); all[1].Stalled(track) {
		t.Error("it is still stalled")
	}
}

type fixesInMemory map[[32]byte][]byte

func (f fixesInMemory) Beat(song [32]byte) []byte { return f[song] }

func (fixesInMemory) RenameSong(_, _ [32]byte) {}

func (f fixesInMemory) KeepBeat(song [32]byte, beat []byte) error {
	f[song] = beat
	return nil
}

func TestAFixedBeatReachesAFriendAndIsKeptForThatSong(t *testing.T) {
	config, source := Config{Silent: true, Profile: fixesInMemory{}}, inMemory("a.wav", drums(time.Minute))
	p := newParty(t, lan)
	ann, bob := p.join(config), p.crowd(1)[0]
	track := p.add(ann, source)
	p.untilReady(track, bob)
	found := bob.Chart(track)

	ann.songs = 0
	ann.Retime(track, song.Chart.Halved)
	own, _ := ann.Own(track)
	p.queue[0].Details = own.Details
	p.wait(time.Second)
	if got := bob.Chart(p.queue[0]); got.BPM > found.BPM*0.51 || len(got.Beats) > len(found.Beats)/2+1 || ann.songs > 5000 {
		t.Errorf("%.0f beats a minute became %.0f, for %d bytes", found.BPM, got.BPM, ann.songs)
	}

	tomorrow := p.join(config)
	if again := p.add(tomorrow, source); again != p.queue[0] {
		t.Errorf("it came back as %+v, not %+v", again, p.queue[0])
	}
	tomorrow.Retime(track, nil)
	p.step()
	if again := p.add(p.join(config), source); again != track {
		t.Errorf("after a reset it came back as %+v, not %+v", again, track)
	}
}

func TestAnyChartIsMadeFitToTravel(t *testing.T) {
	const ms = time.Millisecond
	c := song.Chart{Length: 20 * time.Second, BPM: 100, Beats: []time.Duration{4000 * ms, 4100 * ms, 4600 * ms, 12000 * ms}, Energy: make([]float32, 4)}
	d, err := wire.DecodeDetails((&wire.Details{Length: c.Length, Chart: toWire(c)}).Encode())
	if err != nil {
		t.Fatal(err)
	}
	if got := fromWire(d.Chart, 0, c.Length).Beats; !slices.Contains(got, 4600*ms) || !slices.Contains(got, 12000*ms) || slices.Contains(got, 4100*ms) {
		t.Errorf("its beats are %v", got)
	}
}

func TestAnAlbumPlaysInItsTrackOrder(t *testing.T) {
	track := func(seed byte, album, disc, number string) *fstest.MapFile {
		return &fstest.MapFile{Data: tagged(tune(seed, 6000), map[string]string{"TALB": album, "TPOS": disc, "TRCK": number})}
	}
	files := fstest.MapFS{
		"Zebra.wav": track(1, "Pond", "1", "2/10"), "Mango.wav": track(2, "Pond", "1", "10/10"), "Apple.wav": track(3, "Pond", "2", "1"),
		"Bonus.wav": {Data: tune(4, 6000)},
		// Somebody's own mix goes by the numbers that they gave it.
		"Mix/10 c.wav": track(5, "X", "1", "1"), "Mix/2 b.wav": track(6, "Y", "1", "5"), "Mix/1 a.wav": track(7, "Z", "1", "9"),
	}
	p := newParty(t, lan)
	ann, want := p.crowd(1)[0], []string{"Zebra", "Mango", "Apple", "Bonus", "1 a", "2 b", "10 c"}
	if got := outcomes(p.read(ann, Source{Name: "Pond", FS: files, Path: "."})); !slices.Equal(got, want) {
		t.Errorf("the folder gave %q", got)
	}
	for _, name := range []string{"Apple.wav", "Bonus.wav", "Mango.wav"} {
		ann.Bring(Source{Name: name, FS: files, Path: name})
	}
	if got := outcomes(p.read(ann, Source{Name: "Zebra.wav", FS: files, Path: "Zebra.wav"})); !slices.Equal(got, want[:4]) {
		t.Errorf("its files, dropped together, gave %q", got)
	}
}

func TestAPlaylistQueuesItsFilesInOrderAndNamesWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "lists"), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "up.wav"), tune(1, 6000))
	write(t, filepath.Join(dir, "lists", "copied.wav"), tune(2, 6000))
	lines := []string{
		"\ufeff#EXTM3U", write(t, filepath.Join(dir, "absolute.wav"), tune(3, 6000)), "gone.wav", `..\up.wav`,
		"http://radio.invalid/live.mp3", `C:\Users\Ann\copied.wav`, "lantern" + BuiltinEnding,
	}
	list := write(t, filepath.Join(dir, "lists", "party.m3u"), []byte(strings.Join(lines, "\r\n")))
	p := newParty(t, lan)
	got := outcomes(p.read(p.crowd(1)[0], File(list)))
	want := []string{"absolute", `"gone.wav": it is not where "party.m3u" says`, "up", "never fetches", "copied", builtinNamed("lantern" + BuiltinEnding).Title}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q", got)
	}
}

func TestAPlaylistFindsItsFilesHoweverTheirNamesAreSpelt(t *testing.T) {
	files := fstest.MapFS{
		"Beyonc\u00e9/D\u00e9j\u00e0 Vu.wav": {Data: tune(1, 6000)}, "Zoe\u0308.wav": {Data: tune(2, 6000)}, "Album/Song.WAV": {Data: tune(3, 6000)},
		"#1 Crush.wav": {Data: tune(4, 6000)}, "#2.wav": {Data: tune(5, 6000)}, "dropped.wav": {Data: tune(6, 6000)},
		"list.m3u": {Data: []byte("Beyonce\u0301/De\u0301ja\u0300 Vu.wav\nZO\u00cb.wav\nalbum\\song.wav\n#EXTINF:1,\n#1 Crush.wav\n#2.wav\n#dropped.wav\n#old/dropped.wav\n")},
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	p := newParty(t, lan)
	for _, list := range []Source{File(filepath.Join(dir, "list.m3u")), {Name: "list.m3u", FS: files, Path: "list.m3u"}} {
		if got := outcomes(p.read(p.crowd(1)[0], list)); !slices.EqualFunc(got, []string{"Déjà Vu", "Zoë", "Song", "#1 Crush", "#2"}, strings.EqualFold) {
			t.Errorf("got %q", got)
		}
	}
}

func TestAPlaylistThatIsPickedWithItsSongsQueuesEachOnce(t *testing.T) {
	p := newParty(t, lan)
	ann := p.crowd(1)[0]
	ann.Bring(inMemory("a.wav", tune(1, 6000)))
	ann.Bring(inMemory("b.wav", tune(2, 6000)))
	if got := outcomes(p.read(ann, inMemory("list.m3u8", []byte("/music/b.wav\nold/a.wav\n")))); !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("got %q", got)
	}
}

func TestAPlaylistOfMissingSongsNamesAFewAndCountsTheRest(t *testing.T) {
	var text bytes.Buffer
	for i := range 10 {
		fmt.Fprintln(&text, i, "gone.mp3")
	}
	p := newParty(t, lan)
	if got := outcomes(p.read(p.crowd(1)[0], inMemory("old.m3u", text.Bytes()))); len(got) != 4 || !strings.Contains(got[3], "7 more") {
		t.Errorf("got %q", got)
	}
}

func TestASongTravelsThoughAnotherTracksDetailsGoByItsHash(t *testing.T) {
	p := newParty(t, megabit)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, 100<<10)))
	p.queue = append(p.queue, wire.Track{Hash: [32]byte{1}, Size: 1, Length: time.Second, Details: track.Hash})
	p.until("the song", func() bool { return all[1].Progress(track) == 1 })
}
