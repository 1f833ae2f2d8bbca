//go:build e2e && linux

package game

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/screentest"
	"shoal/game/internal/view"
	"shoal/game/internal/window"
)

// A process can open one window, and only from its main goroutine. So each
// measurement runs this binary again, with pictureVariable saying what to show.
const pictureVariable = "SHOAL_BENCH_PICTURE"

const (
	emptyPicture   = "empty"
	fading         = "-fading" // after a quality: one palette is always fading into another
	warmUp, frames = 15, 60
)

func TestMain(m *testing.M) {
	picture := os.Getenv(pictureVariable)
	if picture == "" {
		os.Exit(m.Run())
	}
	if err := show(picture); err != nil {
		log.Fatal(err)
	}
}

// costs are those of one frame.
type costs struct {
	Go  time.Duration // in Update, Draw and DrawFinalScreen: the median
	CPU time.Duration // of the whole process, software OpenGL included: the mean
}

// show runs a window at 1280×720, empty or with 32 fish in a feast, and prints its costs.
func show(picture string) error {
	m := &meter{Game: emptyWindow{}}
	var err error
	if picture == emptyPicture {
		ebiten.SetWindowSize(1280, 720)
		ebiten.SetTPS(ebiten.SyncWithFPS)
		err = ebiten.RunGame(m)
	} else {
		err = feast(m, picture)
	}
	if err != nil {
		return err
	}
	slices.Sort(m.spent)
	return json.NewEncoder(os.Stderr).Encode(costs{m.spent[len(m.spent)/2], m.cpu / frames})
}

// pictures are the ways in which the feast is shown.
var pictures = []string{string(profile.Full), string(profile.Full) + fading, string(profile.Light), string(profile.Light) + fading}

// A themedScene has one palette throughout, or changes it before each fade has ended.
type themedScene struct {
	view.Scene
	fades  bool
	theme  int
	frame  int
	change time.Time
}

func (s *themedScene) Frame(now time.Time, steering pond.Steering, f *view.Frame) {
	s.Scene.Frame(now, steering, f)
	f.Music.Theme = []string{"lantern", "current", "moonpool"}[s.theme%3]
	// However quick the frames are, the start of a fade is among those that are measured.
	if s.frame++; s.fades && (now.After(s.change) || s.frame == warmUp) {
		s.theme, s.change = s.theme+1, now.Add(2300*time.Millisecond)
	}
}

func feast(m *meter, picture string) error {
	room := screentest.NewRoom(32)
	quality, fades := strings.CutSuffix(picture, fading)
	room.Shows.Scene = &themedScene{Scene: room, fades: fades}
	room.Feast(time.Minute)
	room.Say(2, "Mind the jellyfish!", 0)
	settings := profile.Settings{Quality: profile.Quality(quality), InterfaceScale: 1}
	graphics, err := newGraphics(new(screentest.Clipboard))
	if err != nil {
		return err
	}
	w := newLoop(context.Background(), room, graphics, Config{}, settings)
	w.saver = profile.NewSaver(func(profile.Settings) error { return nil }, settings)
	defer w.saver.Close(settings)
	m.Game = w
	return window.Open(m, "Shoal", window.SavedPlace(profile.Settings{WindowWidth: 1280, WindowHeight: 720}), ebiten.GraphicsLibraryAuto)
}

type emptyWindow struct{}

func (emptyWindow) Update() error              { return nil }
func (emptyWindow) Draw(*ebiten.Image)         {}
func (emptyWindow) Layout(w, h int) (int, int) { return w, h }

// A meter measures the game inside it, and ends it.
type meter struct {
	ebiten.Game

	frame   int
	working time.Duration // in this frame so far
	spent   []time.Duration
	cpu     time.Duration
}

func (m *meter) LayoutF(w, h float64) (float64, float64) {
	if game, ok := m.Game.(ebiten.LayoutFer); ok {
		return game.LayoutF(w, h)
	}
	return w, h
}

func (m *meter) DrawFinalScreen(dst ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	began := time.Now()
	if game, ok := m.Game.(ebiten.FinalScreenDrawer); ok {
		game.DrawFinalScreen(dst, picture, place)
	} else {
		ebiten.DefaultDrawFinalScreen(dst, picture, place)
	}
	if m.frame >= warmUp {
		m.spent = append(m.spent, m.working+time.Since(began))
	}
}

func (m *meter) Update() error {
	if m.frame++; m.frame == warmUp || m.frame == warmUp+frames {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			return err
		}
		if m.cpu = time.Duration(usage.Utime.Nano()+usage.Stime.Nano()) - m.cpu; m.frame > warmUp {
			return ebiten.Termination
		}
	}
	defer func(began time.Time) { m.working = time.Since(began) }(time.Now())
	return m.Game.Update()
}

func (m *meter) Draw(dst *ebiten.Image) {
	began := time.Now()
	m.Game.Draw(dst)
	m.working += time.Since(began)
}

// measure shows a picture on a display of its own, and returns its costs and what Ebitengine printed.
func measure(b *testing.B, binary, picture string) (c costs, printed string) {
	b.Helper()
	report := filepath.Join(b.TempDir(), "costs")
	cmd := exec.Command("xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "sh", "-c", `"$0" 2>"$1"`, binary, report)
	cmd.Env = append(os.Environ(), pictureVariable+"="+picture)
	out, err := cmd.Output()
	text, _ := os.ReadFile(report) // If it is missing, err says why.
	if err != nil || json.Unmarshal(text, &c) != nil {
		b.Fatalf("xvfb-run: %v: %s", err, text)
	}
	return c, string(out)
}

// BenchmarkFeast shows 32 fish in a feast at 1280×720, beside an empty window. Other work
// on the machine can only add to a cost, so the pictures take turns and the least of each counts.
func BenchmarkFeast(b *testing.B) {
	const turns = 3
	least := map[string]costs{}
	for b.Loop() {
		for range turns {
			for _, picture := range append([]string{emptyPicture}, pictures...) {
				c, _ := measure(b, os.Args[0], picture)
				if was, ok := least[picture]; ok {
					c = costs{min(c.Go, was.Go), min(c.CPU, was.CPU)}
				}
				least[picture] = c
			}
		}
	}
	ms := func(d time.Duration) float64 { return 1000 * d.Seconds() }
	empty := ms(least[emptyPicture].CPU)
	b.ReportMetric(empty, "empty-cpu-ms")
	for _, picture := range pictures {
		b.ReportMetric(ms(least[picture].Go), picture+"-go-ms")
		b.ReportMetric(ms(least[picture].CPU), picture+"-cpu-ms")
		b.ReportMetric(ms(least[picture].CPU)/empty, picture+"/empty")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkDrawCalls counts what Ebitengine's debug build says it sends to the
// graphics driver in the same feast's busiest frame, its own calls included.
func BenchmarkDrawCalls(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "debug")
	if out, err := exec.Command("go", "test", "-c", "-tags", "e2e,ebitenginedebug", "-o", binary).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for b.Loop() {
		for _, picture := range pictures {
			_, printed := measure(b, binary, picture)
			all, most := strings.Split(printed, "Update count per frame"), 0
			if len(all) < warmUp+frames {
				b.Fatalf("Ebitengine described only %d frames", len(all))
			}
			for _, frame := range all[warmUp:] {
				most = max(most, strings.Count(frame, "draw-triangles:"))
			}
			b.ReportMetric(float64(most), picture+"-calls")
		}
	}
	b.ReportMetric(0, "ns/op")
}
