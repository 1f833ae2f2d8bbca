package device

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"shoal/internal/lang"
)

// An Input is something that can be recorded.
type Input uint8

// The inputs.
const (
	Speakers   Input = iota + 1 // what this machine plays; in a page, a shared tab
	Microphone                  // the default one
)

// What a player is told on more than one system.
var (
	errCannotRecord = lang.Errorf("Shoal cannot listen to that on this device")
	errNoMicrophone = lang.Errorf("no microphone was found: connect one, and try again")
)

// A Sink takes the next frames of a recording, at Rate, and the instant at which
// the first of them is heard. It must not keep them. Calls never overlap.
type Sink func(frames [][2]float32, heard time.Time)

// Record gives sink an input's sound until ctx ends, or the input fails. One that has
// worked is opened again for a few seconds, since devices come and go.
func Record(ctx context.Context, input Input, sink Sink) error {
	if !slices.Contains(Inputs(), input) {
		return errCannotRecord
	}
	var worked time.Time
	for {
		r := &recording{sink: sink}
		err := r.run(ctx, input)
		if r.frames > 0 && reopens {
			worked = time.Now()
		}
		if time.Since(worked) > waking {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(redial):
		}
	}
}

// A recording turns the bytes from a driver into frames for a Sink. Each system has its own run method.
type recording struct {
	sink    Sink
	clock   clock
	frames  int64
	scratch [][2]float32
}

// deliver takes whole frames. Those that come before the clock's first sighting are dropped.
func (r *recording) deliver(data []byte, now time.Time) {
	// A device may send any bits at all, and one NaN would spoil every running mean after it.
	sample := func(at int) float32 {
		if v := math.Float32frombits(binary.LittleEndian.Uint32(data[at:])); v > -16 && v < 16 {
			return v
		}
		return 0
	}
	r.scratch = r.scratch[:0]
	for at := 0; at+frameBytes <= len(data); at += frameBytes {
		r.scratch = append(r.scratch, [2]float32{sample(at), sample(at + frameBytes/2)})
	}
	if heard := r.clock.moment(r.frames, now).Heard; !heard.IsZero() {
		r.sink(r.scratch, heard)
	}
	r.frames += int64(len(r.scratch))
}
