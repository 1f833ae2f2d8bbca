//go:build !headless

package device

import (
	"errors"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var drivers = []driver{playOto}

// From mmdeviceapi.h, audioclient.h and propsys.h.
var (
	classEnumerator = guid("{bcde0395-e52f-467c-8e3d-c4579291692e}")
	iidEnumerator   = guid("{a95664d2-9614-4f35-a746-de8db63617e6}")
	iidAudioClient  = guid("{1cb9ad4c-dbfa-4c32-b178-c2f568a703b2}")
	iidRenderClient = guid("{f294acfc-3146-4483-a7bf-addca7c260e2}")
	iidAudioClock   = guid("{cd63314f-3fba-4a1b-812c-ef96358728e7}")

	friendlyName = windows.DEVPROPKEY{FmtID: windows.DEVPROPGUID(*guid("{a45c254e-df1c-4efd-8020-67d146a850e0}")), PID: 14}
)

const (
	enumeratorGetDefault comMethod = 4
	deviceActivate       comMethod = 3
	deviceOpenProperties comMethod = 4
	propertiesGetValue   comMethod = 5
	clientInitialize     comMethod = 3
	clientGetBufferSize  comMethod = 4
	clientGetPadding     comMethod = 6
	clientGetMixFormat   comMethod = 8
	clientStart          comMethod = 10
	clientStop           comMethod = 11
	clientGetService     comMethod = 14
	renderGetBuffer      comMethod = 3
	renderReleaseBuffer  comMethod = 4
	clockGetFrequency    comMethod = 3
	clockGetPosition     comMethod = 4

	errNotFound comError = 0x80070490

	anyContext    = 0x17 // CLSCTX_ALL
	referenceTime = 100 * time.Nanosecond
)

// defaultOutput measures each device once, when it becomes the default.
func defaultOutput(last output) (output, error) {
	unknown := wasapiOutput("", unknownDelay)
	leave, err := enterCOM()
	if err != nil {
		return unknown, nil
	}
	defer leave()

	device, err := defaultDevice(renderFlow)
	switch {
	case errors.Is(err, errNotFound):
		return output{}, err
	case err != nil:
		return unknown, nil
	}
	defer device.release()
	name := nameOf(device)
	if name == last.name && last.latency > 0 {
		return last, nil
	}
	return wasapiOutput(name, engineDelay(device)), nil
}

// A dataFlow says whether a device plays or records.
type dataFlow uintptr

const renderFlow, captureFlow dataFlow = 0, 1

// defaultDevice returns the default for games, which oto plays on too.
func defaultDevice(flow dataFlow) (device *comObject, err error) {
	const console = 0
	var enumerator *comObject
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(classEnumerator)), 0, anyContext,
		uintptr(unsafe.Pointer(iidEnumerator)), uintptr(unsafe.Pointer(&enumerator)))
	if err := outcome(result); err != nil {
		return nil, err
	}
	defer enumerator.release()
	err = enumerator.call(enumeratorGetDefault, uintptr(flow), console, uintptr(unsafe.Pointer(&device)))
	return device, err
}

func nameOf(device *comObject) string {
	const readOnly, wideString = 0, 31 // STGM_READ, VT_LPWSTR
	var properties *comObject
	if device.call(deviceOpenProperties, readOnly, uintptr(unsafe.Pointer(&properties))) != nil {
		return ""
	}
	defer properties.release()
	var value struct { // PROPVARIANT
		kind uint16
		_    [3]uint16
		text *uint16
		_    uintptr
	}
	if properties.call(propertiesGetValue, uintptr(unsafe.Pointer(&friendlyName)), uintptr(unsafe.Pointer(&value))) != nil || value.kind != wideString {
		return ""
	}
	name := windows.UTF16PtrToString(value.text)
	_, _, _ = propVariantClear.Call(uintptr(unsafe.Pointer(&value))) // It fails only for a kind that it does not know.
	return name
}

// engineDelay plays a moment of silence beside oto's stream, which goes through
// the same engine, and returns the most that the engine had read but not played.
func engineDelay(device *comObject) time.Duration {
	s, err := openSilence(device)
	defer s.close()
	if err != nil {
		return unknownDelay
	}
	most := unknownDelay
	// A delay is known only once the first frame has come out of the far end.
	for heard, began := 0, time.Now(); heard < 60 && time.Since(began) < silenceLength/2; time.Sleep(time.Millisecond) {
		read, played, err := s.positions()
		if err != nil {
			return unknownDelay
		}
		if played > 0 {
			most, heard = max(most, read-played, 0), heard+1
		}
	}
	return most
}

const silenceLength = 2 * time.Second

// A silentStream was filled once, and is playing.
type silentStream struct {
	client, render, clock *comObject
	frames, rate          uint32
	frequency             uint64 // of the clock
}

// openSilence returns a stream to close, even with an error.
func openSilence(device *comObject) (*silentStream, error) {
	const shared, noPersist, silent = 0, 0x80000, 2
	s := new(silentStream)
	if err := device.call(deviceActivate, uintptr(unsafe.Pointer(iidAudioClient)), anyContext, 0, uintptr(unsafe.Pointer(&s.client))); err != nil {
		return s, err
	}
	var format *struct { // the start of a WAVEFORMATEX
		_    [2]uint16
		rate uint32
	}
	if err := s.client.call(clientGetMixFormat, uintptr(unsafe.Pointer(&format))); err != nil {
		return s, err
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(format))
	s.rate = format.rate
	if err := errors.Join(
		s.client.call(clientInitialize, shared, noPersist, uintptr(silenceLength/referenceTime), 0, uintptr(unsafe.Pointer(format)), 0),
		s.client.call(clientGetBufferSize, uintptr(unsafe.Pointer(&s.frames))),
		s.client.call(clientGetService, uintptr(unsafe.Pointer(iidRenderClient)), uintptr(unsafe.Pointer(&s.render))),
		s.client.call(clientGetService, uintptr(unsafe.Pointer(iidAudioClock)), uintptr(unsafe.Pointer(&s.clock))),
	); err != nil {
		return s, err
	}
	var buffer uintptr
	return s, errors.Join(
		s.clock.call(clockGetFrequency, uintptr(unsafe.Pointer(&s.frequency))),
		s.render.call(renderGetBuffer, uintptr(s.frames), uintptr(unsafe.Pointer(&buffer))),
		s.render.call(renderReleaseBuffer, uintptr(s.frames), silent),
		s.client.call(clientStart),
	)
}

// positions returns how much the engine has read, and how much has been played.
// In that order, a pause between the two can only make the delay look shorter.
func (s *silentStream) positions() (read, played time.Duration, err error) {
	var unread uint32
	var position uint64
	err = errors.Join(
		s.client.call(clientGetPadding, uintptr(unsafe.Pointer(&unread))),
		s.clock.call(clockGetPosition, uintptr(unsafe.Pointer(&position)), 0),
	)
	const second = float64(time.Second)
	return time.Duration(second * float64(s.frames-unread) / float64(s.rate)), time.Duration(second * float64(position) / float64(s.frequency)), err
}

func (s *silentStream) close() {
	if s.client != nil {
		_ = s.client.call(clientStop) // It fails if the stream never started.
	}
	for _, o := range []*comObject{s.clock, s.render, s.client} {
		if o != nil {
			o.release()
		}
	}
}
