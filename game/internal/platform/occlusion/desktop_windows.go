package occlusion

import (
	"image"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A desktop reads the stack of windows, since Windows does not say what is
// covered. Only a maximised window counts as a cover: overlays and windows with
// a shape of their own can be seen through, and those are not maximised.
type desktop struct {
	stack   []windows.HWND // from the top down
	collect uintptr        // a callback that adds a window to the stack
}

func (d *desktop) open() {
	d.collect = windows.NewCallback(func(window windows.HWND, _ uintptr) uintptr {
		d.stack = append(d.stack, window)
		return 1 // Go on to the next.
	})
}

func (*desktop) close() {}

func (d *desktop) covers() bool {
	if d.stack = d.stack[:0]; windows.EnumWindows(d.collect, nil) != nil {
		return false
	}
	var above []image.Rectangle
	for _, window := range d.stack {
		if !windows.IsWindowVisible(window) {
			continue
		}
		switch info := infoOf(window); {
		case isGame(window):
			picture := rectangle(info.client)
			return cloaked(window) || !picture.Empty() && slices.ContainsFunc(above, picture.In)
		case info.isCover() && !cloaked(window):
			above = append(above, rectangle(info.frame))
		}
	}
	return false
}

var getWindowInfo = windows.NewLazySystemDLL("user32.dll").NewProc("GetWindowInfo")

// windowInfo is WINDOWINFO. Its rectangles are on the screen.
type windowInfo struct {
	size                 uint32
	frame, client        windows.Rect
	style, extendedStyle uint32
	_                    [4]uint32
}

// infoOf returns an empty window for one that has just closed.
func infoOf(window windows.HWND) (info windowInfo) {
	info.size = uint32(unsafe.Sizeof(info))
	_, _, _ = getWindowInfo.Call(uintptr(window), uintptr(unsafe.Pointer(&info)))
	return info
}

func (w windowInfo) isCover() bool {
	const (
		maximised, minimised       = 0x01000000, 0x20000000 // WS_MAXIMIZE, WS_MINIMIZE
		transparent, tool, layered = 0x20, 0x80, 0x80000    // WS_EX_TRANSPARENT, WS_EX_TOOLWINDOW, WS_EX_LAYERED
	)
	return w.style&(maximised|minimised) == maximised && w.extendedStyle&(transparent|tool|layered) == 0
}

// isGame tells the game's window from an input method's, which is in the same process.
func isGame(window windows.HWND) bool {
	var process uint32
	if _, err := windows.GetWindowThreadProcessId(window, &process); err != nil || process != windows.GetCurrentProcessId() {
		return false
	}
	var class [16]uint16
	_, err := windows.GetClassName(window, &class[0], int32(len(class)))
	return err == nil && windows.UTF16ToString(class[:]) == "GLFW30" // as Ebitengine names it
}

// cloaked reports whether Windows is hiding a window, as it does those of another virtual desktop.
func cloaked(window windows.HWND) bool {
	var reasons uint32
	err := windows.DwmGetWindowAttribute(window, windows.DWMWA_CLOAKED, unsafe.Pointer(&reasons), uint32(unsafe.Sizeof(reasons)))
	return err == nil && reasons != 0
}

func rectangle(r windows.Rect) image.Rectangle {
	return image.Rect(int(r.Left), int(r.Top), int(r.Right), int(r.Bottom))
}
