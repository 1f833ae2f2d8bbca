package player

import (
	"sync"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/view"
	"shoal/sound/listen"
)

// A recorder is a listen.Listener.
type recorder interface {
	Take() listen.Report
	Tap(at time.Time)
	Scale(by float64)
	Close()
}

// A listener listens along when the player has asked, and only for as long as the room takes its beat.
type listener struct {
	sources  []listen.Source
	open     func(listen.Source) recorder
	asLeader listen.Source // to open whenever the player leads, as --hear asks

	recorder recorder // nil unless it is listening
	source   listen.Source
	needed   time.Time // when the player last led, or the room followed this beat
	effects  float64   // the gain that sound effects may have while it is listening
	failure  error     // why it last stopped by itself
	closing  sync.WaitGroup
}

func openRecorder(source listen.Source) recorder { return listen.Open(source) }

// do ignores an intent that is not its own.
func (l *listener) do(i intent.Intent, now time.Time, v *view.View) {
	switch i := i.(type) {
	case intent.Listen:
		if l.stop(); v.Leads() && i.Source != 0 {
			l.start(i.Source, now)
		}
		l.asLeader = 0
	case intent.TapBeat:
		if l.recorder != nil {
			l.recorder.Tap(now)
		}
	case intent.ScaleBeat:
		if l.recorder != nil {
			l.recorder.Scale(i.By)
		}
	}
}

func (l *listener) start(source listen.Source, now time.Time) {
	l.recorder, l.source, l.needed, l.effects, l.failure = l.open(source), source, now, 0, nil
}

// stop does not wait for the device, which may be slow to let go.
func (l *listener) stop() {
	if l.recorder != nil {
		l.closing.Go(l.recorder.Close)
	}
	l.recorder, l.source = nil, 0
}

func (l *listener) close() {
	l.stop()
	l.closing.Wait()
}

// step returns what has been heard since the last, or nil if it is not listening. The error is why it has just stopped.
func (l *listener) step(now time.Time, v *view.View) (*listen.Report, error) {
	const patience = 3 * time.Second // outlasts a change of host
	leads := v.Leads() && v.Connection.State != view.Joining
	if leads && l.recorder == nil && l.asLeader != 0 {
		l.start(l.asLeader, now)
	}
	if leads || v.Live.Listener == v.Self {
		l.needed = now
	} else if now.Sub(l.needed) > patience {
		l.stop()
	}
	if l.recorder == nil {
		return nil, nil
	}
	report := l.recorder.Take()
	if report.Err != nil {
		l.stop()
		l.failure, l.asLeader = report.Err, 0
		return nil, report.Err
	}
	l.effects = report.Effects
	return &report, nil
}

// effectsGain keeps this machine's own effects from being taken for the music.
func (l *listener) effectsGain() float64 {
	if l.recorder == nil {
		return 1
	}
	return l.effects
}

func (l *listener) describe(live *view.Live) {
	live.Sources, live.Source, live.Failure = l.sources, l.source, l.failure
}
