// Package listen finds the beat of music that another program plays, a little
// ahead of time. The sound goes from the device to the beat finder and nowhere
// else: only the times and the strength of its beats leave this package.
package listen

import (
	"context"
	"slices"
	"sync"
	"time"

	"shoal/sound/internal/beat"
	"shoal/sound/internal/device"
)

// A Source is what a Listener listens to. The zero Source is none.
type Source = device.Input

// The sources.
const (
	Speakers   = device.Speakers // what this machine plays; in a page, a shared tab
	Microphone = device.Microphone
)

// Sources lists those that this machine offers.
func Sources() []Source { return device.Inputs() }

// A State is what a Listener hears.
type State = beat.State

// The states. In all but Playing, the beats are a calm pulse.
const (
	Calm    = beat.Calm    // silence, speech or noise; after Playing, the track has ended
	Playing = beat.Playing // music
	Paused  = beat.Paused  // the music was cut off, and none has come since
)

// A Beat is one that is about to be heard.
type Beat struct {
	At       time.Time
	Downbeat bool
	Chorus   bool    // the music has just become clearly stronger
	Calm     bool    // it is the calm pulse, and not a beat of the music
	Energy   float32 // from 0 to 1 within the track so far
}

// A Report is what a Listener has found.
type Report struct {
	State State
	Track int     // how many pieces of music have begun
	Beats []Beat  // those since the last Report, in order, each at least half a second ahead
	BPM   float64 // while Playing
	// Effects is the most gain that this machine's own sound effects may have, from 0 to 1,
	// without being taken for the music.
	Effects float64
	Err     error // why the Listener has stopped
}

// A Listener listens until it is closed. Its methods are safe to call from any goroutine, and do not wait for sound.
type Listener struct {
	source  Source
	stop    context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	stream stream
	taps   []time.Time
	err    error
}

// Open starts to listen, in the background. The system may first ask the player's permission.
func Open(source Source) *Listener {
	ctx, stop := context.WithCancel(context.Background())
	l := &Listener{source: source, stop: stop, stream: newStream(time.Now())}
	l.running.Go(func() {
		err := device.Record(ctx, source, func(frames [][2]float32, heard time.Time) {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.stream.write(frames, heard)
		})
		l.mu.Lock()
		defer l.mu.Unlock()
		l.err = err
	})
	return l
}

// Close stops listening, and lets go of the device.
func (l *Listener) Close() {
	l.stop()
	l.running.Wait()
}

// Take returns what has been found since the last call.
func (l *Listener) Take() Report {
	l.mu.Lock()
	defer l.mu.Unlock()
	report := l.stream.report(time.Now())
	if report.Err = l.err; l.source == Microphone {
		report.Effects = 0 // Nothing says how loud this machine's speakers are at its microphone.
	}
	return report
}

// Tap takes a tap on the beat. From the fourth in a row, the beat is the one that is tapped.
func (l *Listener) Tap(at time.Time) {
	const enough, most, longestGap = 4, 12, 2 * time.Second
	l.mu.Lock()
	defer l.mu.Unlock()
	if n := len(l.taps); n > 0 && at.Sub(l.taps[n-1]) > longestGap {
		l.taps = nil
	}
	l.taps = append(slices.Delete(l.taps, 0, max(len(l.taps)+1-most, 0)), at)
	if len(l.taps) >= enough {
		l.stream.tap(l.taps)
	}
}

// Scale halves or doubles the tempo for the rest of the track, unless that would be too slow or too quick to play.
func (l *Listener) Scale(by float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stream.finder.ScaleTempo(by)
}
