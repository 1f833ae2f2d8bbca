//go:build !headless

package device

import (
	"context"
	"slices"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"shoal/internal/lang"
)

// Inputs lists what this system can record.
func Inputs() []Input { return []Input{Speakers, Microphone} }

const reopens = true

// run records from PulseAudio or PipeWire. The speakers are the monitor of the default sink.
func (r *recording) run(ctx context.Context, input Input) error {
	const backlog = 256 // packets: about four seconds
	packets, ended := make(chan []byte, backlog), make(chan struct{}, 1)
	server, err := dialPulse(func(message any) {
		switch message := message.(type) {
		case *proto.DataPacket:
			select {
			case packets <- slices.Clone(message.Data):
				return
			default: // Sound was lost, so the count of frames is wrong from here on.
			}
		case *proto.RecordStreamKilled, *proto.ConnectionClosed:
		default:
			return
		}
		select {
		case ended <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return lang.Errorf("listening needs PulseAudio or PipeWire, and neither is running")
	}
	defer server.conn.Close()

	source, errLost := "@DEFAULT_MONITOR@", lang.Errorf("the speakers cannot be heard: check this computer's sound settings")
	if input == Microphone {
		source, errLost = "@DEFAULT_SOURCE@", errNoMicrophone
	}
	var stream proto.CreateRecordStreamReply
	if server.Request(&proto.CreateRecordStream{
		SampleSpec:         pulseFormat,
		ChannelMap:         pulseChannels,
		ChannelVolumes:     pulseVolumes,
		SourceIndex:        proto.Undefined,
		SourceName:         source,
		DirectOnInputIndex: proto.Undefined,
		BufferMaxLength:    proto.Undefined,
		BufferFragSize:     uint32(size(pulsePeriod)),
		AdjustLatency:      true,
		Properties:         pulseProperties,
	}, &stream) != nil {
		return errLost
	}

	poll := time.NewTicker(pulsePoll)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ended:
			return errLost
		case data := <-packets:
			r.deliver(data, time.Now())
		case <-poll.C:
			var timing proto.GetRecordLatencyReply
			if server.Request(&proto.GetRecordLatency{StreamIndex: stream.StreamIndex}, &timing) != nil {
				return errLost
			}
			// A monitor has the sound before the speakers do, and a microphone after the room.
			ahead := (time.Duration(timing.MonitorLatency) - time.Duration(timing.Latency)) * time.Microsecond
			if server.isPipeWire && input == Speakers {
				// PipeWire reports a monitor as if it were a microphone. It hands over each cycle as
				// that begins to play, and fragments of pulsePeriod get cycles of this many frames.
				ahead = duration(512)
			}
			if now := time.Now(); timing.Running && timing.WriteIndex > 0 {
				r.clock.observe(timing.WriteIndex/frameBytes, now.Add(ahead), now)
			}
		}
	}
}
