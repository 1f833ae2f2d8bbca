package occlusion

import (
	"github.com/ebitengine/purego/objc"
	"github.com/hajimehoshi/ebiten/v2"
)

// A desktop asks AppKit, which tracks whether any of a program's windows can be seen.
type desktop struct{}

func (desktop) open()  {}
func (desktop) close() {}

func (desktop) covers() (covered bool) {
	const visible = 1 << 1 // NSApplicationOcclusionStateVisible
	ebiten.RunOnMainThread(func() {
		app := objc.ID(objc.GetClass("NSApplication")).Send(objc.RegisterName("sharedApplication"))
		covered = app != 0 && app.Send(objc.RegisterName("occlusionState"))&visible == 0
	})
	return covered
}
