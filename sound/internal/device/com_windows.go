//go:build !headless

package device

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// enterCOM lets this goroutine use COM until it calls leave.
func enterCOM() (leave func(), err error) {
	runtime.LockOSThread()
	if err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED); err != nil && !errors.Is(err, syscall.Errno(windows.S_FALSE)) {
		runtime.UnlockOSThread()
		return nil, err
	}
	return func() {
		windows.CoUninitialize()
		runtime.UnlockOSThread()
	}, nil
}

// A comObject is any COM interface: it begins with the table of its methods.
type comObject struct{ methods *[32]uintptr }

// A comMethod is a place in that table, by the order in the interface's header.
type comMethod int

// A comError is the HRESULT of a call that failed.
type comError uint32

func (h comError) Error() string { return fmt.Sprintf("HRESULT %#08x", uint32(h)) }

func outcome(result uintptr) error {
	if int32(result) < 0 {
		return comError(result)
	}
	return nil
}

// call calls a method. The directive keeps what args point to alive and in place.
//
//go:uintptrescapes
func (o *comObject) call(method comMethod, args ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, args...)...)
	return outcome(result)
}

func (o *comObject) release() {
	const release comMethod = 2
	_ = o.call(release) // Its result is a count.
}

var (
	ole32            = windows.NewLazySystemDLL("ole32.dll")
	coCreateInstance = ole32.NewProc("CoCreateInstance")
	propVariantClear = ole32.NewProc("PropVariantClear")
)

// guid parses one of this package's own constants.
func guid(text string) *windows.GUID {
	id, err := windows.GUIDFromString(text)
	if err != nil {
		panic(err)
	}
	return &id
}
