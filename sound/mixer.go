package sound

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"shoal/internal/lang"
	"shoal/sound/internal/device"
)

// MaxNudge covers the slowest Bluetooth speakers.
const MaxNudge = 500 * time.Millisecond

// A Mixer feeds the sound device. Its methods are safe to call from any
// goroutine, and a nil Mixer is a silent one.
type Mixer struct {
	speaker speaker
	stop    context.CancelFunc
	loading sync.WaitGroup
	prepare func() // starts loading, once
	kit     atomic.Pointer[kit]
	paused  atomic.Bool

	mu     sync.Mutex
	orders orders
	cues   chan pendingCue

	engine engine // belongs to the device's goroutine
}

// orders are the latest of what the game has asked for.
type orders struct {
	timeline  Timeline
	programme Programme
	levels    Levels
}

// A pendingCue waits for the device, but no longer than cueLife: those that
// piled up while it was gone must not all sound when it returns.
type pendingCue struct {
	Cue
	asked time.Time
}

const cueLife = time.Second

// Open returns a mixer at once. The device opens in the background, and is
// tried again whenever it fails; Trouble says how that is going.
func Open() *Mixer {
	m := newMixer()
	var ctx context.Context
	ctx, m.stop = context.WithCancel(context.Background())
	m.prepare = sync.OnceFunc(func() { m.loading.Go(func() { m.load(ctx) }) })
	m.speaker = m.openSpeaker()
	return m
}

// Prepare starts to synthesise the effects and the quiet loop, which are silent until
// then. That takes a phone seconds, so the game picks the moment. Call it before Close.
func (m *Mixer) Prepare() {
	if m != nil {
		m.prepare()
	}
}

func (m *Mixer) load(ctx context.Context) {
	kit, err := loadKit(ctx)
	if err != nil { // the mixer was closed
		return
	}
	m.kit.Store(kit)
	if kit, err = kit.withLoop(ctx); err == nil {
		m.kit.Store(kit)
	}
}

// Pause silences the music and drops the cues. A page then mixes nothing, to spare the battery.
func (m *Mixer) Pause(paused bool) {
	if m != nil {
		m.paused.Store(paused)
	}
}

func newMixer() *Mixer {
	return &Mixer{
		orders: orders{levels: Levels{Music: 0.8, Effects: 0.8}},
		cues:   make(chan pendingCue, maxVoices),
	}
}

// Close stops the sound, and waits until the mixer's goroutines have ended.
func (m *Mixer) Close() {
	if m == nil {
		return
	}
	m.stop()
	m.speaker.Close()
	m.loading.Wait()
}

// Trouble is nil while sound plays or is starting. Otherwise it tells the
// player why the game is silent, and what to do.
func (m *Mixer) Trouble() error {
	if m == nil {
		return nil
	}
	_, err := m.speaker.Status()
	return err
}

// Output names the device that the sound goes to, so that each can have a nudge
// of its own. It is empty until one has played, and if the system does not say.
func (m *Mixer) Output() string {
	if m == nil {
		return ""
	}
	return m.speaker.Output()
}

// Follow tells the mixer what the room time is. There is no music before the
// first call. At must carry a monotonic reading, as time.Now's result does.
func (m *Mixer) Follow(timeline Timeline) {
	if !(timeline.Rate > 0.5 && timeline.Rate < 2) {
		timeline.Rate = 1
	}
	m.order(func(o *orders) { o.timeline = timeline })
}

// Play tells the mixer what the room is listening to. Repeating a programme
// changes nothing. A song that is replaced fades out, and one that is handed
// over late fades in where it should be by now.
func (m *Mixer) Play(programme Programme) {
	m.order(func(o *orders) { o.programme = programme })
}

// SetLevels applies the player's settings. Until it is called, both volumes are 0.8.
func (m *Mixer) SetLevels(levels Levels) {
	levels.Music, levels.Effects = unit(levels.Music), unit(levels.Effects)
	levels.Nudge = max(-MaxNudge, min(levels.Nudge, MaxNudge))
	m.order(func(o *orders) { o.levels = levels })
}

// Cue sounds an effect at once. Of a flood of them, some are dropped.
func (m *Mixer) Cue(cue Cue) {
	if m == nil || m.paused.Load() {
		return
	}
	cue.Pan, cue.Gain = math.Copysign(unit(math.Abs(cue.Pan)), cue.Pan), unit(cue.Gain)
	select {
	case m.cues <- pendingCue{cue, time.Now()}:
	default:
	}
}

func (m *Mixer) order(change func(*orders)) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.orders)
}

// read is the device's source. It neither allocates nor waits.
func (m *Mixer) read(out []float32, when device.Moment) {
	m.update(&m.engine)
	for range len(m.cues) {
		if cue := <-m.cues; time.Since(cue.asked) < cueLife {
			m.engine.cue(cue.Cue)
		}
	}
	m.engine.read(out, when)
}

// update gives an engine the latest orders. If the game is just now giving new ones,
// the last ones serve for a few milliseconds more.
func (m *Mixer) update(e *engine) {
	if m.mu.TryLock() {
		e.orders = m.orders
		m.mu.Unlock()
	}
	if m.paused.Load() {
		e.timeline = Timeline{} // With no time to follow, an engine plays no music.
	}
	e.kit = m.kit.Load()
}

// Check opens the sound device, plays silence on it, and describes it.
func Check(ctx context.Context) (string, error) {
	speaker := device.Open(func(out []float32, _ device.Moment) { clear(out) })
	defer speaker.Close()
	for {
		if description, err := speaker.Status(); description != "" || err != nil {
			return description, err
		}
		select {
		case <-ctx.Done():
			return "", lang.Errorf("the sound device did not start; check that other programs can play sound: %w", ctx.Err())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// unit limits x to between 0 and 1. NaN becomes 0.
func unit(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return max(0, min(x, 1))
}
