//go:build !headless

package device

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Inputs lists what this system can record.
func Inputs() []Input { return []Input{Microphone} }

const reopens = true

// A streamDescription is an AudioStreamBasicDescription.
type streamDescription struct {
	rate                                     float64
	format, flags, packetBytes, packetFrames uint32
	frameBytes, channels, bits, _            uint32
}

// A queueBuffer is the start of an AudioQueueBuffer.
type queueBuffer struct {
	capacity uint32
	data     *byte
	size     uint32
}

// The functions that are needed of AudioToolbox. Each returns an OSStatus.
var (
	audioQueueNewInput       func(format *streamDescription, callback, user, runLoop, runLoopMode uintptr, flags uint32, queue *uintptr) int32
	audioQueueAllocateBuffer func(queue uintptr, size uint32, buffer **queueBuffer) int32
	audioQueueEnqueueBuffer  func(queue uintptr, buffer *queueBuffer, packets uint32, descriptions uintptr) int32
	audioQueueStart          func(queue, at uintptr) int32
	audioQueueDispose        func(queue uintptr, immediately bool) int32
)

// queues has a chan []byte for each queue that is recording. A callback can never
// be freed, so there is one for them all.
var queues sync.Map

// loadAudioToolbox returns that callback, an AudioQueueInputCallback.
var loadAudioToolbox = sync.OnceValues(func() (uintptr, error) {
	library, err := purego.Dlopen("/System/Library/Frameworks/AudioToolbox.framework/AudioToolbox", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return 0, err
	}
	purego.RegisterLibFunc(&audioQueueNewInput, library, "AudioQueueNewInput")
	purego.RegisterLibFunc(&audioQueueAllocateBuffer, library, "AudioQueueAllocateBuffer")
	purego.RegisterLibFunc(&audioQueueEnqueueBuffer, library, "AudioQueueEnqueueBuffer")
	purego.RegisterLibFunc(&audioQueueStart, library, "AudioQueueStart")
	purego.RegisterLibFunc(&audioQueueDispose, library, "AudioQueueDispose")
	return purego.NewCallback(func(_, queue uintptr, buffer *queueBuffer, _ uintptr, _ uint32, _ uintptr) {
		if packets, recording := queues.Load(queue); recording {
			select {
			case packets.(chan []byte) <- slices.Clone(unsafe.Slice(buffer.data, buffer.size)):
			default: // The clock finds its place again after sound is lost.
			}
			audioQueueEnqueueBuffer(queue, buffer, 0, 0)
		}
	}), nil
})

// run records the default microphone through an AudioQueue. macOS asks the player's
// permission when the queue starts, and gives silence if that is refused.
func (r *recording) run(ctx context.Context, _ Input) error {
	const (
		packedFloat = 1 | 8 // kAudioFormatFlagIsFloat and IsPacked
		buffers     = 8
		period      = 20 * time.Millisecond
		latency     = 10 * time.Millisecond // a cycle of the device
		backlog     = 200                   // buffers: four seconds
	)
	callback, err := loadAudioToolbox()
	if err != nil {
		return err
	}
	format := streamDescription{
		rate: Rate, format: binary.BigEndian.Uint32([]byte("lpcm")), flags: packedFloat,
		packetBytes: frameBytes, packetFrames: 1, frameBytes: frameBytes, channels: 2, bits: 32,
	}
	var queue uintptr
	if audioQueueNewInput(&format, callback, 0, 0, 0, 0, &queue) != 0 {
		return errNoMicrophone
	}
	defer audioQueueDispose(queue, true)
	packets := make(chan []byte, backlog)
	queues.Store(queue, packets)
	defer queues.Delete(queue)
	for range buffers {
		var buffer *queueBuffer
		if audioQueueAllocateBuffer(queue, uint32(size(period)), &buffer) != 0 || audioQueueEnqueueBuffer(queue, buffer, 0, 0) != 0 {
			return errNoMicrophone
		}
	}
	if audioQueueStart(queue, 0) != 0 {
		return errNoMicrophone
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case data := <-packets:
			r.arrived(data, latency)
		}
	}
}
