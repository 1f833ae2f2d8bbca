//go:build e2e && linux

package rig

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"shoal/internal/site"
)

// compilePage fills the caches from which each process then serves the page within seconds.
var compilePage = sync.OnceValues(func() (site.Files, error) {
	dir, err := root()
	if err != nil {
		return nil, err
	}
	return site.Compile(context.Background(), dir, site.Scratch(dir), func(float64) {})
})

// LendGo lets the processes that start from now on compile the page, as they would under go run.
func (m *Machine) LendGo() {
	m.t.Helper()
	_, err := compilePage()
	check(m.t, err)
	cache, err := os.UserCacheDir()
	check(m.t, err)
	m.Setenv("XDG_CACHE_HOME", cache)
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, err := exec.Command("go", "env", name).Output()
		check(m.t, err)
		m.Setenv(name, strings.TrimSpace(string(value)))
	}
}

// A Browser is a headless Chromium with a new profile.
type Browser struct {
	*Process
	devtools *cdp.Client
	consoles sync.Map // each tab's event log, by its session
}

// Chromium starts a browser that asks nothing of the network by itself.
func (m *Machine) Chromium(flags ...string) *Browser {
	m.t.Helper()
	theirIn, ourOut, err := os.Pipe()
	check(m.t, err)
	ourIn, theirOut, err := os.Pipe()
	check(m.t, err)
	cmd := exec.Command("chromium", append([]string{
		"--headless", "--no-sandbox", "--remote-debugging-pipe", "--user-data-dir=" + m.profile(), "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions",
		"--disable-dev-shm-usage", "--disable-crash-reporter", "--no-startup-window",
		"--enable-gpu", "--ignore-gpu-blocklist", "--use-angle=gl-egl", // Mesa draws ten times as fast as Chromium's own software.
		"--log-level=3",
	}, flags...)...)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	b := &Browser{Process: m.StartCmd(cmd), devtools: cdp.New().Start(devtoolsPipes{bufio.NewReader(ourIn), ourOut})}
	_, _ = theirIn.Close(), theirOut.Close()
	var receiving sync.WaitGroup
	receiving.Go(func() {
		for event := range b.devtools.Event() {
			if log, ok := b.consoles.Load(event.SessionID); ok {
				logConsole(log.(*os.File), event.Params)
			}
		}
	})
	m.t.Cleanup(func() {
		_, _ = ourIn.Close(), ourOut.Close()
		receiving.Wait()
	})
	b.Call("Browser.getVersion", nil, nil)
	return b
}

// profile is not a test's own folder, whose removal fails the test if a dying browser writes one more file.
func (m *Machine) profile() string {
	m.t.Helper()
	dir, err := os.MkdirTemp("", "browser")
	check(m.t, err)
	m.t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Call calls a method of the DevTools Protocol on the whole browser. The result may be nil.
func (b *Browser) Call(method string, params Params, result any) {
	b.machine.t.Helper()
	b.call("", method, params, result)
}

// Freeze suspends every process of the browser, as locking a phone does.
func (b *Browser) Freeze() { check(b.machine.t, syscall.Kill(-b.PID(), syscall.SIGSTOP)) }

// Wake undoes Freeze.
func (b *Browser) Wake() { check(b.machine.t, syscall.Kill(-b.PID(), syscall.SIGCONT)) }

// TabMemory returns the bytes of the largest process that runs a page. Like the
// browser's task manager, it leaves out the browser's own code, which all share.
func (b *Browser) TabMemory() (most float64) {
	for _, process := range b.renderers() {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID)) // It may just have ended.
		total := 0.0
		for _, field := range regexp.MustCompile(`(?:RssAnon|RssShmem|VmSwap):\s*(\d+)`).FindAllSubmatch(status, -1) {
			kB, err := strconv.ParseFloat(string(field[1]), 64)
			check(b.machine.t, err)
			total += kB * 1024
		}
		most = max(most, total)
	}
	return most
}

// TabCPU returns the time that the processes which run pages have used.
func (b *Browser) TabCPU() (total time.Duration) {
	for _, process := range b.renderers() {
		total += time.Duration(process.CPUTime * float64(time.Second))
	}
	return total
}

type browserProcess struct {
	Type    string
	ID      int
	CPUTime float64 // seconds
}

func (b *Browser) renderers() []browserProcess {
	var all struct{ ProcessInfo []browserProcess }
	b.Call("SystemInfo.getProcessInfo", nil, &all)
	return slices.DeleteFunc(all.ProcessInfo, func(p browserProcess) bool { return p.Type != "renderer" })
}

// A Screen is what a tab is shown on, in CSS pixels.
type Screen struct {
	Width, Height int
	Touch         bool
}

// The screens are small, because they are drawn without a graphics card.
var (
	Desktop        = Screen{Width: 800, Height: 450}
	Phone          = Screen{Width: 360, Height: 640, Touch: true}
	PhoneOnItsSide = Screen{Width: 640, Height: 360, Touch: true}
)

// Tab opens an empty tab.
func (b *Browser) Tab(screen Screen) *Tab {
	b.machine.t.Helper()
	var ids struct{ TargetID, SessionID string }
	b.Call("Target.createTarget", Params{"url": "about:blank"}, &ids)
	b.Call("Target.attachToTarget", Params{"targetId": ids.TargetID, "flatten": true}, &ids)
	console := b.machine.newLog()
	tab := &Tab{Player: b.logging(console.Name()), browser: b, target: ids.TargetID, session: ids.SessionID}
	b.consoles.Store(tab.session, console)
	tab.Call("Runtime.enable", nil, nil)
	tab.Resize(screen)
	return tab
}

// Logged returns a page's link with the event log turned on, and any other options.
func Logged(link string, options ...string) string {
	return strings.Replace(link, "#", "?"+strings.Join(append(options, "log", "no-public"), "&")+"#", 1)
}
