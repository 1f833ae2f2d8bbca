//go:build !headless

package device

import (
	"context"
	"errors"
	"time"
	"unsafe"

	"shoal/internal/lang"
)

// Inputs lists what this system can record.
func Inputs() []Input { return []Input{Speakers, Microphone} }

const reopens = true

var iidCaptureClient = guid("{c8adbd64-e71e-48a0-a4de-185c395cd317}")

const (
	captureGetBuffer     comMethod = 3
	captureReleaseBuffer comMethod = 4

	errAccessDenied comError = 0x80070005
)

// run records through WASAPI. The speakers are a loopback stream on the default output.
func (r *recording) run(ctx context.Context, input Input) error {
	err := r.runWASAPI(ctx, input)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case input == Speakers:
		return lang.Errorf("the speakers cannot be heard: check this computer's sound settings")
	case errors.Is(err, errAccessDenied):
		return lang.Errorf("Shoal may not use the microphone: allow it in the system's privacy settings")
	}
	return errNoMicrophone
}

func (r *recording) runWASAPI(ctx context.Context, input Input) error {
	const (
		loopback = 0x20000 // AUDCLNT_STREAMFLAGS_LOOPBACK
		poll     = 10 * time.Millisecond
	)
	leave, err := enterCOM()
	if err != nil {
		return err
	}
	defer leave()
	flow, flags, latency := captureFlow, uintptr(0), poll
	if input == Speakers {
		flow, flags = renderFlow, loopback
	}
	device, err := defaultDevice(flow)
	if err != nil {
		return err
	}
	defer device.release()
	if input == Speakers { // The loopback has the sound before the speakers do.
		latency = deviceBuffer - wasapiOutput("", engineDelay(device)).latency
	}
	client, capture, err := openCapture(device, flags)
	if err != nil {
		return err
	}
	defer client.release() // which also stops it
	defer capture.release()

	name := nameOf(device)
	for checked := time.Now(); ctx.Err() == nil; time.Sleep(poll) {
		if err := r.drain(capture, latency); err != nil {
			return err
		}
		if time.Since(checked) > redial {
			if checked = time.Now(); defaultName(flow) != name {
				return errors.New("another device has become the default")
			}
		}
	}
	return ctx.Err()
}

func defaultName(flow dataFlow) string {
	device, err := defaultDevice(flow)
	if err != nil {
		return ""
	}
	defer device.release()
	return nameOf(device)
}

// openCapture starts a stream that Windows converts to this package's format.
func openCapture(device *comObject, flags uintptr) (client, capture *comObject, err error) {
	const (
		shared    = 0
		convert   = 0x80000000 | 0x08000000 // AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM and _SRC_DEFAULT_QUALITY
		ieeeFloat = 3
		buffer    = time.Second
	)
	format := struct { // WAVEFORMATEX
		tag, channels          uint16
		rate, bytesPerSecond   uint32
		blockSize, bits, extra uint16
	}{ieeeFloat, 2, Rate, Rate * frameBytes, frameBytes, 32, 0}
	if err := device.call(deviceActivate, uintptr(unsafe.Pointer(iidAudioClient)), anyContext, 0, uintptr(unsafe.Pointer(&client))); err != nil {
		return nil, nil, err
	}
	if err := errors.Join(
		client.call(clientInitialize, shared, flags|convert, uintptr(buffer/referenceTime), 0, uintptr(unsafe.Pointer(&format)), 0),
		client.call(clientStart),
		client.call(clientGetService, uintptr(unsafe.Pointer(iidCaptureClient)), uintptr(unsafe.Pointer(&capture))),
	); err != nil {
		client.release()
		return nil, nil, err
	}
	return client, capture, nil
}

// drain delivers every packet that is waiting. A loopback stream has none while nothing plays.
func (r *recording) drain(capture *comObject, latency time.Duration) error {
	const discontinuity, silent = 1, 2 // AUDCLNT_BUFFERFLAGS
	for {
		var data *byte
		var frames, flags uint32
		err := capture.call(captureGetBuffer, uintptr(unsafe.Pointer(&data)), uintptr(unsafe.Pointer(&frames)), uintptr(unsafe.Pointer(&flags)), 0, 0)
		if err != nil || frames == 0 {
			return err
		}
		if flags&discontinuity != 0 {
			r.clock.interrupt()
		}
		if flags&silent != 0 {
			r.arrived(make([]byte, frames*frameBytes), latency)
		} else {
			r.arrived(unsafe.Slice(data, frames*frameBytes), latency)
		}
		if err := capture.call(captureReleaseBuffer, uintptr(frames)); err != nil {
			return err
		}
	}
}
