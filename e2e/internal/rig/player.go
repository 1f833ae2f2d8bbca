//go:build e2e && linux

package rig

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Player is a bot or a window, and its event log. It is for one goroutine.
type Player struct {
	*Process
	// Home is its home folder. Pass it as --home to be the same player again.
	Home string

	log     *os.File
	partial []byte // the start of a line that is still being written
	events  []Event
}

// Bot starts shoal bot with --no-public, an event log and, unless args has
// "--home", a new home folder.
func (m *Machine) Bot(args ...string) *Player {
	m.t.Helper()
	return m.Play(Binary(m.t), append([]string{"bot"}, args...)...)
}

// Window is Bot for the window. It needs a DISPLAY from Setenv.
func (m *Machine) Window(args ...string) *Player {
	m.t.Helper()
	return m.Play(Binary(m.t), args...)
}

// Play is Bot or Window for a binary that came from elsewhere.
func (m *Machine) Play(binary string, args ...string) *Player {
	m.t.Helper()
	if !slices.Contains(args, "--home") {
		args = append(slices.Clone(args), "--home", filepath.Join(m.t.TempDir(), "home"))
	}
	log := m.newLog().Name()
	p := m.Start(binary, slices.Concat(args, []string{"--no-public", "--log", log})...).logging(log)
	p.Home = args[slices.Index(args, "--home")+1]
	return p
}

// newLog returns an empty file for an event log.
func (m *Machine) newLog() *os.File {
	log, err := os.Create(filepath.Join(m.t.TempDir(), "events"))
	check(m.t, err)
	m.t.Cleanup(func() { _ = log.Close() })
	return log
}

// logging returns the process as a player whose event log is that file.
func (p *Process) logging(path string) *Player {
	t := p.machine.t
	t.Helper()
	log, err := os.Open(path)
	check(t, err)
	player := &Player{Process: p, log: log}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s logged:\n%s", p, player.story())
		}
		_ = log.Close()
	})
	return player
}

// Code waits until the player is in a room, and returns its code.
func (p *Player) Code() string {
	p.machine.t.Helper()
	return p.Await("room").Code
}

// ID waits until the player is in a room, and returns its id.
func (p *Player) ID() string {
	p.machine.t.Helper()
	return p.Await("room").Player
}

// Events returns the events so far that have that msg and satisfy every match.
func (p *Player) Events(msg string, matches ...Match) []Event {
	p.machine.t.Helper()
	p.read()
	var found []Event
	for _, e := range p.events {
		if e.Msg == msg && !slices.ContainsFunc(matches, func(match Match) bool { return !match(e) }) {
			found = append(found, e)
		}
	}
	return found
}

// Last returns the latest of Events, or the zero Event.
func (p *Player) Last(msg string, matches ...Match) Event {
	p.machine.t.Helper()
	if found := p.Events(msg, matches...); len(found) > 0 {
		return found[len(found)-1]
	}
	return Event{}
}

// Await returns the first of Events, waiting for it if need be. It may be one
// from long ago: use After to skip those.
func (p *Player) Await(msg string, matches ...Match) Event {
	p.machine.t.Helper()
	return p.AwaitWithin(Patience, msg, matches...)
}

// AwaitWithin is Await for what may take longer than Patience.
func (p *Player) AwaitWithin(limit time.Duration, msg string, matches ...Match) Event {
	t := p.machine.t
	t.Helper()
	for deadline := time.Now().Add(limit); ; time.Sleep(20 * time.Millisecond) {
		running := p.Running()
		switch found := p.Events(msg, matches...); {
		case len(found) > 0:
			return found[0]
		case !running:
			t.Fatalf("%s exited without logging the awaited %q", p, msg)
		case time.Now().After(deadline):
			t.Fatalf("waited %v for %s to log %q", limit, p, msg)
		}
	}
}

func (p *Player) read() {
	t := p.machine.t
	t.Helper()
	fresh, err := io.ReadAll(p.log)
	check(t, err)
	p.partial = append(p.partial, fresh...)
	for {
		line, rest, whole := bytes.Cut(p.partial, []byte("\n"))
		if !whole {
			return
		}
		p.partial = rest
		e := Event{Line: string(line)}
		if err := json.Unmarshal(line, &e); err != nil {
			t.Errorf("%s logged %q: %v", p, line, err)
		}
		p.events = append(p.events, e)
	}
}

// story returns the end of the log, without the events that would drown it.
func (p *Player) story() string {
	p.read()
	var text strings.Builder
	for _, e := range p.events {
		if e.Msg != "frame" && e.Msg != "ate" {
			text.WriteString(e.Line + "\n")
		}
	}
	return lastLines(text.String(), 60)
}
