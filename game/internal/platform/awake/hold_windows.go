package awake

import (
	"context"
	"runtime"

	"golang.org/x/sys/windows"
)

var setThreadExecutionState = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")

func hold(ctx context.Context) {
	const continuous, displayRequired = 0x80000000, 0x2
	runtime.LockOSThread() // The request belongs to the thread that made it.
	defer runtime.UnlockOSThread()
	_, _, _ = setThreadExecutionState.Call(continuous | displayRequired)
	<-ctx.Done()
	_, _, _ = setThreadExecutionState.Call(continuous)
}
