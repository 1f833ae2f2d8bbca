//go:build !headless

package device

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

const (
	// pulsePeriod is how much sound the server asks for at a time, and how far
	// ahead it keeps the hardware.
	pulsePeriod = 15 * time.Millisecond
	// pulsePoll is how often the server is asked what is being heard. It is no
	// multiple of the period, so that the server is not always caught busy.
	pulsePoll = 37 * time.Millisecond
)

// A pulseFeed is one playback stream on a PulseAudio server.
type pulseFeed struct {
	stream
	server pulseServer
	index  uint32
	cycle  *cycle // nil unless the server is PipeWire

	// Set by the connection's own goroutine, which then signals wake.
	owed     atomic.Int64 // bytes
	ranDry   atomic.Bool
	wasEnded atomic.Bool
	movedTo  atomic.Pointer[string]
	wake     chan struct{}
}

// How both of Shoal's streams are described to the server.
var (
	pulseFormat     = proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: 2, Rate: Rate}
	pulseChannels   = proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight}
	pulseVolumes    = proto.ChannelVolumes{proto.VolumeNorm, proto.VolumeNorm}
	pulseProperties = proto.PropList{
		"application.name": proto.PropListString("Shoal"),
		"media.name":       proto.PropListString("Shoal"),
	}
)

// A pulseServer is a connection to the sound server.
type pulseServer struct {
	*proto.Client
	conn       net.Conn
	isPipeWire bool
}

// dialPulse connects. The connection's own goroutine calls notice with each message, which must not block, or replies would.
func dialPulse(notice func(message any)) (pulseServer, error) {
	client, conn, err := proto.Connect("")
	if err != nil {
		return pulseServer{}, err
	}
	if conn == nil { // every server named was for another machine
		return pulseServer{}, errors.New("no sound server")
	}
	client.Callback = notice
	var info proto.GetServerInfoReply
	if err := errors.Join(
		client.Request(&proto.SetClientName{Props: pulseProperties}, &proto.SetClientNameReply{}),
		client.Request(&proto.GetServerInfo{}, &info),
	); err != nil {
		return pulseServer{}, errors.Join(err, conn.Close())
	}
	return pulseServer{client, conn, strings.Contains(info.PackageName, "PipeWire")}, nil
}

func playPulse(ctx context.Context, source Source, opened func(string)) (err error) {
	feed := &pulseFeed{stream: stream{source: source}, wake: make(chan struct{}, 1)}
	if feed.server, err = dialPulse(feed.notice); err != nil {
		return err
	}
	defer feed.server.conn.Close()
	if err := feed.create(); err != nil {
		return err
	}
	opened(fmt.Sprintf("%s, through the sound server, which reports its latency", feed.output))
	return feed.run(ctx)
}

// create opens the stream.
func (f *pulseFeed) create() error {
	if f.server.isPipeWire {
		f.cycle = new(cycle)
	}
	var created proto.CreatePlaybackStreamReply
	err := f.server.Request(&proto.CreatePlaybackStream{
		SampleSpec:            pulseFormat,
		ChannelMap:            pulseChannels,
		ChannelVolumes:        pulseVolumes,
		SinkIndex:             proto.Undefined,
		BufferMaxLength:       proto.Undefined,
		BufferPrebufferLength: proto.Undefined,
		BufferTargetLength:    uint32(size(deviceBuffer)),
		BufferMinimumRequest:  uint32(size(pulsePeriod)),
		EarlyRequests:         true,
		Properties:            pulseProperties,
	}, &created)
	f.index, f.output = created.StreamIndex, created.SinkName
	f.notice(&proto.Request{Length: created.Missing})
	return err
}

// notice takes a message from the server.
func (f *pulseFeed) notice(message any) {
	switch message := message.(type) {
	case *proto.Request:
		f.owed.Add(int64(message.Length))
	case *proto.PlaybackStreamMoved:
		f.movedTo.Store(&message.DestName)
		f.ranDry.Store(true)
	case *proto.Underflow, *proto.PlaybackStreamSuspended:
		f.ranDry.Store(true)
	case *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		f.wasEnded.Store(true)
	}
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *pulseFeed) run(ctx context.Context) error {
	poll := time.NewTicker(pulsePoll)
	defer poll.Stop()
	buffer := make([]byte, size(deviceBuffer))
	for !f.wasEnded.Load() {
		var err error
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-poll.C:
			err = f.sight()
		case <-f.wake:
			// PipeWire asks just after a cycle, the one instant at which its answer is fresh.
			if err = f.pay(buffer); err == nil && f.cycle != nil {
				err = f.sight()
			}
		}
		if err != nil {
			return err
		}
	}
	return errors.New("the sound server ended the stream")
}

// pay sends the sound that the server has asked for.
func (f *pulseFeed) pay(buffer []byte) error {
	for f.owed.Load() >= frameBytes {
		out := buffer[:min(int64(len(buffer)), f.owed.Load()/frameBytes*frameBytes)]
		f.fill(out, time.Now())
		f.owed.Add(-int64(len(out)))
		if err := f.server.Send(f.index, out); err != nil {
			return err
		}
	}
	return nil
}

// sight asks how far the device has read, and how long until that is heard.
func (f *pulseFeed) sight() error {
	var timing proto.GetPlaybackLatencyReply
	if err := f.server.Request(&proto.GetPlaybackLatency{StreamIndex: f.index}, &timing); err != nil {
		return err
	}
	now := time.Now()
	if name := f.movedTo.Swap(nil); name != nil {
		f.output = *name
	}
	read, latency := timing.ReadIndex/frameBytes, time.Duration(timing.Latency)*time.Microsecond
	switch {
	case f.ranDry.Swap(false):
		f.clock.interrupt() // and this answer may be from before the break
	case !timing.Running:
	case f.cycle == nil:
		f.clock.observe(read, now.Add(latency), now)
	default:
		if began, known := f.cycle.began(read); known {
			f.clock.observe(began, now.Add(latency), now)
		}
	}
	return nil
}
