package device

import (
	"context"
	"syscall/js"
	"time"

	"shoal/internal/browser"
)

// A page over plain HTTP has no AudioWorklet, and its one thread also draws. So
// the stream is handed over early, as buffers that each begin at a frame of the
// AudioContext's own clock. A stall is heard only if it outlasts that lead.

// An output is a stream to the loader's Sound, and the bounds on how far ahead of the
// sound card it is kept. Within them the lead is as short as the page's recent stalls allow.
type output struct {
	least, most time.Duration
	paused      func() bool // the stream stops while this is true
}

var drivers []driver // A page has no use for Open.

// OpenPrompt starts a stream that is heard as soon as can be, and stops while it is paused.
func OpenPrompt(source Source, paused func() bool) *Speaker {
	return open(source, []driver{output{40 * time.Millisecond, 250 * time.Millisecond, paused}.play})
}

// OpenSteady is OpenPrompt for a source that may run well ahead of what is heard, as
// music may and the answer to a touch may not.
func OpenSteady(source Source, paused func() bool) *Speaker {
	return open(source, []driver{output{300 * time.Millisecond, 1500 * time.Millisecond, paused}.play})
}

func (o output) play(ctx context.Context, source Source, opened func(string)) error {
	out := browser.Loader().Get("sound")
	audio := out.Get("context")
	running := func() bool {
		return !o.paused() && out.Get("playing").Bool() && out.Get("context").Equal(audio)
	}
	if !running() {
		return errIdle
	}
	opened("the browser's")

	const forget = 10 * time.Second // in which the memory of a stall fades to a third
	var (
		s       = stream{source: source}
		bytes   = make([]byte, size(o.least/2))
		array   = js.Global().Get("Uint8Array").New(len(bytes))
		longest time.Duration // between two turns of this loop, lately
	)
	for last := time.Now(); running(); {
		frame, heard, now := sight(out)
		s.clock.observe(frame, heard, now)
		gap := now.Sub(last)
		longest, last = max(gap, time.Duration(float64(longest)*(1-float64(gap)/float64(forget)))), now

		// The card takes its frames in bursts of about the base latency.
		taken := frameAt(audio.Get("currentTime").Float() + audio.Get("baseLatency").Float())
		s.delivered = max(s.delivered, taken) // what was missed is skipped, and the clock still holds
		for ahead := min(max(2*longest, o.least), o.most); s.delivered < taken+frameAt(ahead.Seconds()); {
			first := s.delivered
			s.fill(bytes, now)
			js.CopyBytesToJS(array, bytes)
			out.Call("play", array, first)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(o.least/4, slot/2)):
		}
	}
	return errIdle
}

// sight returns a frame of the context, and an instant by which it is heard.
func sight(out js.Value) (frame int64, heard, now time.Time) {
	stamp := out.Call("heard")
	age := js.Global().Get("performance").Call("now").Float() - stamp.Get("performanceTime").Float()
	now = time.Now() // after the browser's, so that a stall between them errs late
	seconds := stamp.Get("contextTime").Float()
	if seconds == 0 { // nothing has been heard yet
		return 0, now.Add(time.Second), now
	}
	return frameAt(seconds), now.Add(-time.Duration(age * float64(time.Millisecond))), now
}

func frameAt(seconds float64) int64 { return int64(seconds * Rate) }
