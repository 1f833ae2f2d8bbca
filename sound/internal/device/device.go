// Package device keeps one endless stream flowing to the speaker, and says of
// each stretch of it when it will be heard.
//
// The stream goes through oto. The exception is a Linux desktop with a
// PulseAudio or PipeWire server, which is spoken to directly: it reports the
// real latency of a stream, and can be dialled again after it restarts, and
// oto offers neither.
//
// Record goes the other way: it gives the sound of the speakers or the
// microphone, and says when that was heard.
package device

import (
	"context"
	"errors"
	"sync"
	"time"

	"shoal/internal/lang"
	"shoal/sound/song"
)

// The stream is 32-bit floats, left and right interleaved.
const (
	Rate       = song.Rate
	frameBytes = 2 * 4
)

const (
	// patience is how long a device may ask for nothing before it counts as
	// gone. Drivers report no error when the last speaker is unplugged.
	patience = 1500 * time.Millisecond
	// waking is how long one may take to start: seconds, for a sleeping Bluetooth speaker.
	waking = 6 * time.Second
	// redial is the pause between attempts to open a device.
	redial = 500 * time.Millisecond
)

// What a player is told when there is no sound.
var (
	errNone = lang.Errorf("no sound device was found, so the game is silent; connect one, and restart Shoal if sound does not return")
	errGone = lang.Errorf("the sound device has gone, so the game is silent; reconnect it, and restart Shoal if sound does not return")
)

// errIdle is no trouble. A page's stream waits while it is paused, and for the touch that a browser requires.
var errIdle = errors.New("the page's stream is idle")

// A Moment says when a stretch of the stream will be heard.
type Moment struct {
	// Heard is when its first frame leaves the speaker, or zero while that is unknown.
	Heard time.Time
	// Settling is set for a short while after a break in the stream, when
	// Heard may move in steps.
	Settling bool
	// Output names the device that plays it, or is empty if the system does not say.
	Output string
}

// A Source fills out with the next frames of the stream. It must not block.
// Calls never overlap.
type Source func(out []float32, when Moment)

// A driver feeds one device until that fails or ctx ends. It describes the
// device to opened before it first calls source.
type driver func(ctx context.Context, source Source, opened func(description string)) error

// A Speaker plays a Source on whichever device there is.
type Speaker struct {
	stop context.CancelFunc
	done chan struct{}

	mu          sync.Mutex
	description string    // of the last device that opened
	failure     error     // why no device is open
	fed         time.Time // when the device last asked for sound
	output      string    // the name of the last device that played
	playing     bool      // the device has said when its sound is heard
}

// Open starts to play source in the background.
func Open(source Source) *Speaker { return open(source, drivers) }

// open settles on the first of the drivers that finds a device. It does not
// move on when that device fails: seizing the hardware under a sound server
// that is only restarting would silence the whole desktop.
func open(source Source, drivers []driver) *Speaker {
	ctx, stop := context.WithCancel(context.Background())
	s := &Speaker{stop: stop, done: make(chan struct{}), fed: time.Now()}
	watched := func(out []float32, when Moment) {
		source(out, when)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.fed, s.playing, s.output = time.Now(), !when.Heard.IsZero(), when.Output
	}
	go func() {
		defer close(s.done)
		for {
			if opened := s.try(ctx, watched, drivers); opened != nil {
				drivers = []driver{opened}
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(redial):
			}
		}
	}()
	return s
}

// try plays through the first driver that opens until it fails, and returns
// that driver, if any.
func (s *Speaker) try(ctx context.Context, source Source, drivers []driver) (opened driver) {
	var failure error
	for _, play := range drivers {
		failure = errors.Join(failure, play(ctx, source, func(description string) {
			opened = play
			s.mu.Lock()
			defer s.mu.Unlock()
			s.description, s.failure, s.fed = description, nil, time.Now()
		}))
		if opened != nil || ctx.Err() != nil {
			break
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure, s.playing = failure, false
	return opened
}

// Close stops the stream. The source is not called again.
func (s *Speaker) Close() {
	s.stop()
	<-s.done
}

// Output names the device that played last, or is empty if the system does not say.
func (s *Speaker) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output
}

// Status describes the device if sound is flowing to it, and otherwise says
// why not in a sentence for the player. While the device starts it does neither.
func (s *Speaker) Status() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case errors.Is(s.failure, errors.ErrUnsupported):
		return "", errors.New("this build of Shoal is for servers and has no sound; use the desktop build to hear the game")
	case errors.Is(s.failure, errIdle):
		return "", nil
	case s.playing && time.Since(s.fed) < patience:
		return s.description, nil
	case !s.playing && s.failure == nil && time.Since(s.fed) < waking:
		return "", nil
	case s.description != "":
		return "", errGone
	default:
		return "", errNone
	}
}
