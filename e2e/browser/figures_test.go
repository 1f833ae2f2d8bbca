//go:build e2e && linux

package browser_test

import (
	"cmp"
	"flag"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// BenchmarkPageJoin opens a link on a LAN in five new browsers. A phone is
// swimming once it has drawn a frame and can see its friend's fish.
func BenchmarkPageJoin(b *testing.B) {
	b.Run("with-UDP", func(b *testing.B) { pageJoin(b, func(*rig.Machine) {}) })
	b.Run("no-UDP", func(b *testing.B) { pageJoin(b, (*rig.Machine).DropUDP) })
}

func pageJoin(b *testing.B, prepare func(inviter *rig.Machine)) {
	home := rig.NewLab(b).Home(rig.Offline)
	inviter := home.Machine()
	prepare(inviter)
	_, link := invite(inviter)
	var seconds []float64
	for b.Loop() {
		for range 5 {
			browser := home.Machine().Chromium()
			phone := browser.Tab(rig.Phone)
			rig.Eval[bool](phone, `Boolean(document.createElement("canvas").getContext("webgl2"))`) // the end of the browser's own start
			opened := time.Now()
			phone.Visit(rig.Logged(link))
			phone.AwaitPond()
			drawn := time.Since(opened)
			seconds = append(seconds, max(drawn, phone.Await("joined").Time.Sub(opened)).Seconds())
			b.ReportMetric(float64(fetched(phone))/1e6, "fetched-MB")
			browser.Kill()
		}
	}
	slices.Sort(seconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds[len(seconds)/2], "median-s")
	b.ReportMetric(slices.Max(seconds), "worst-s")
}

// skipDrawing leaves out the work that a phone's graphics card would do.
const skipDrawing = `WebGL2RenderingContext.prototype.drawElements = () => {}`

var pointer = flag.String("pointer", "", "a recording that steers the fish in BenchmarkPageFish, which otherwise hunts and dashes")

// BenchmarkPageFish measures how far a page that has only its WebSocket shows a
// bot's fish from where the bot has it, on a LAN. All log their frames by one clock.
// A desktop on the same route watches too, to tell the page's share of the error from the game's.
func BenchmarkPageFish(b *testing.B) {
	home := rig.NewLab(b).Home(rig.Offline)
	inviter := home.Machine()
	inviter.DropUDP()
	ann, link := invite(inviter, "--pointer="+*pointer)
	phone := home.Machine().Chromium().Tab(rig.Phone)
	phone.Inject(skipDrawing)
	phone.Visit(rig.Logged(link, "log=frames"))
	bob := home.Machine().Bot(link, "--log-frames")
	phone.Await("ready", rig.About(phone.ID()))
	time.Sleep(15 * time.Second) // for the effects and the quiet loop to be made
	began := time.Now()
	for b.Loop() {
		time.Sleep(30 * time.Second)
	}
	page, desktop := fishErrors(phone.Player, ann, began), fishErrors(bob, ann, began)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(page)), "frames")
	b.ReportMetric(page[len(page)/2], "median-units")
	b.ReportMetric(page[len(page)*95/100], "p95-units")
	b.ReportMetric(3, "p95-units-target")
	b.ReportMetric(desktop[len(desktop)*95/100], "desktop-p95-units")
}

// fishErrors returns how far from the truth a watcher showed the owner's fish in each frame, the least first.
func fishErrors(watcher, owner *rig.Player, since time.Time) (errors []float64) {
	id, truth := owner.ID(), owner.Events("frame", rig.After(since))
	for _, shown := range watcher.Events("frame", rig.After(since)) {
		i, _ := slices.BinarySearchFunc(truth, shown.At, func(e rig.Event, at int64) int { return cmp.Compare(e.At, at) })
		if fish, ok := shown.FishOf(id); ok && i > 0 && i < len(truth) {
			from, _ := truth[i-1].FishOf(id)
			to, _ := truth[i].FishOf(id)
			part := float64(shown.At-truth[i-1].At) / float64(truth[i].At-truth[i-1].At)
			errors = append(errors, math.Hypot(from.X+part*(to.X-from.X)-fish.X, from.Y+part*(to.Y-from.Y)-fish.Y))
		}
	}
	slices.Sort(errors)
	return errors
}

// BenchmarkPageFetch times a four-minute MP3 on its way to a page on a LAN, from the page's entering the room until it is ready.
func BenchmarkPageFetch(b *testing.B) {
	mp3 := fourMinuteMP3(b)
	for name, prepare := range map[string]func(*rig.Machine){"with-UDP": func(*rig.Machine) {}, "no-UDP": (*rig.Machine).DropUDP} {
		b.Run(name, func(b *testing.B) {
			home := rig.NewLab(b).Home(rig.Offline)
			inviter := home.Machine()
			prepare(inviter)
			ann, link := invite(inviter, "--song", mp3, "--start-with", "1")
			ann.Await("song", rig.Titled("Long"))
			for b.Loop() {
				browser := home.Machine().Chromium()
				phone := browser.Tab(rig.Phone)
				phone.Inject(skipDrawing)
				phone.Visit(rig.Logged(link))
				ready := phone.AwaitWithin(4*rig.Patience, "ready", rig.About(phone.ID()))
				b.ReportMetric(ready.Time.Sub(phone.Await("room").Time).Seconds(), "s")
				browser.Kill()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func fourMinuteMP3(b *testing.B) string {
	mp3 := filepath.Join(b.TempDir(), "Long.mp3")
	rig.Isolated(b).Run("lame", "--quiet", "-q", "7", "-b", "192", rig.Tune(b, b.TempDir(), "Long", 240), mp3)
	return mp3
}

// watchStalls keeps in stall the longest that a timer has been kept waiting.
const watchStalls = `{
	let last = performance.now();
	globalThis.stall = 0;
	setInterval(() => { stall = Math.max(stall, performance.now() - last); last = performance.now(); }, 4);
}`

// BenchmarkPageSong has a tab play a built-in song, and then add and play a
// four-minute MP3. A stall includes the page's own work on a frame.
func BenchmarkPageSong(b *testing.B) {
	m, mp3 := rig.Isolated(b), fourMinuteMP3(b)
	m.LendGo()
	m.Shoal("serve")
	m.AwaitPort("127.0.0.1:7273")
	for b.Loop() {
		browser := m.Chromium("--autoplay-policy=no-user-gesture-required")
		for name, add := range map[string]func(*rig.Tab){
			"synthesis": func(*rig.Tab) {},
			"decoding":  func(tab *rig.Tab) { tab.Pick(mp3); time.Sleep(30 * time.Second) }, // to be read through once
		} {
			tab := browser.Tab(rig.Desktop)
			tab.Inject(skipDrawing)
			tab.Visit(rig.Logged("http://127.0.0.1:7273/#", "name=Ann"))
			tab.AwaitPond()
			pressUntil(b, tab, "KeyI", "room")
			tab.Frames(60)
			rig.Eval[int](tab, watchStalls+"0")
			add(tab)
			pressUntil(b, tab, "KeyG", "song")
			if title := tab.Last("song").Title; (title == "Long") != (name == "decoding") {
				b.Fatalf("for %s it played %q", name, title)
			}
			time.Sleep(15 * time.Second)
			b.ReportMetric(rig.Eval[float64](tab, "stall"), name+"-stall-ms")
			b.ReportMetric(browser.TabMemory()/1e6, name+"-MB")
			tab.Close()
		}
		browser.Kill()
	}
	b.ReportMetric(0, "ns/op")
}

var minutes = flag.Int("minutes", 30, "how long BenchmarkPageMemory plays")

// BenchmarkPageMemory has a phone play song after song, and reports its memory a third of the way through and at the end.
// Each is the least of three minutes, since garbage comes and goes. With -v it logs each minute's.
func BenchmarkPageMemory(b *testing.B) {
	home := rig.NewLab(b).Home(rig.Offline)
	desk := home.Machine()
	desk.LendGo()
	ann := desk.Bot("--web", ":7274", "--start-with", "2")
	for b.Loop() {
		browser := home.Machine().Chromium("--autoplay-policy=no-user-gesture-required")
		phone := browser.Tab(rig.Phone)
		phone.Inject(skipDrawing)
		phone.Visit(strings.Replace(ann.Await("web").URL, "#", "?name=Cat&no-public#", 1)) // The debugger would keep an event log.
		var megabytes []float64
		for minute := range *minutes {
			time.Sleep(time.Minute)
			megabytes = append(megabytes, browser.TabMemory()/1e6)
			b.Logf("minute %d, song %d: %.0f MB", minute+1, len(ann.Events("song")), megabytes[minute])
		}
		if len(ann.Last("result").Scores) != 2 {
			b.Errorf("the phone did not play to the end: %s", ann.Last("result").Line)
		}
		for when, minute := range map[string]int{"early-MB": *minutes / 3, "late-MB": *minutes} {
			b.ReportMetric(slices.Min(megabytes[max(0, minute-3):max(1, minute)]), when)
		}
		browser.Kill()
	}
	b.ReportMetric(0, "ns/op")
}

// moveThumb circles a thumb on the screen, with an event in every frame.
const moveThumb = `{
	const touch = (type, angle) => document.querySelector("canvas").dispatchEvent(new PointerEvent(type,
		{ bubbles: true, pointerId: 7, pointerType: "touch", clientX: 180 + 50 * Math.cos(angle), clientY: 200 + 50 * Math.sin(angle) }));
	touch("pointerdown", 0);
	setInterval(() => touch("pointermove", performance.now() / 500), 1000 / 60);
}`

// BenchmarkPagePad measures a tab in a song, as the whole game and as a controller, with
// the thumb at rest and then never still. Its CPU is that of the page's own process.
func BenchmarkPagePad(b *testing.B) {
	for b.Loop() {
		for _, kind := range []string{"full", "pad"} {
			home := rig.NewLab(b).Home(rig.Offline)
			ann, link := invite(home.Machine(), "--start-with", "2")
			browser := home.Machine().Chromium("--autoplay-policy=no-user-gesture-required")
			phone := browser.Tab(rig.Phone)
			phone.Inject(skipDrawing)
			phone.Visit(rig.Logged(link, "name=Cat", kind))
			phone.Await("song")
			time.Sleep(15 * time.Second) // for the effects and the quiet loop to be made
			measure := func(thumb string) {
				const window = 15 * time.Second
				before := browser.TabCPU()
				time.Sleep(window)
				b.ReportMetric(100*(browser.TabCPU()-before).Seconds()/window.Seconds(), kind+"-"+thumb+"-%core")
			}
			measure("resting")
			rig.Eval[int](phone, moveThumb)
			measure("moving")
			b.ReportMetric(browser.TabMemory()/1e6, kind+"-MB")
			browser.Kill()
			ann.Stop()
		}
	}
	b.ReportMetric(0, "ns/op")
}
