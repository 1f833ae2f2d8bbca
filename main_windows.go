package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole lets a release print when it is run from a console. It is linked
// as a GUI program, so that a double click opens none, and so is given none.
func attachConsole() {
	const parentProcess = uintptr(^uint32(0)) // ATTACH_PARENT_PROCESS
	var unconnected []**os.File
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if _, err := (*stream).Stat(); err != nil { // One that is redirected stays so.
			unconnected = append(unconnected, stream)
		}
	}
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	// Go writes Unicode only to a console whose mode it may read.
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	for _, stream := range unconnected {
		*stream = screen
	}
}
