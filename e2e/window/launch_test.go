//go:build e2e && linux

package window

import (
	"image"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"shoal/e2e/internal/rig"
)

// lit reports whether there is water on the display, which is otherwise black or grey.
func (d *desk) lit() bool {
	root := xproto.Drawable(xproto.Setup(d.x).DefaultScreen(d.x).Root)
	picture, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, root, int16(d.size.X/2), int16(d.size.Y/4), 1, 1, ^uint32(0)).Reply()
	return err == nil && picture.Data[0] != picture.Data[2] // blue and red
}

// BenchmarkFirstFrame times from launch until there is water on the screen. At
// the very first launch, software OpenGL has no compiled shaders in its cache.
func BenchmarkFirstFrame(b *testing.B) {
	rig.Binary(b)
	d := newDesk(b, rig.Isolated(b), image.Pt(1280, 720))
	launch := func() time.Duration {
		rig.Eventually(b, "an empty screen", func() bool { return !d.lit() })
		began := time.Now()
		defer d.launch().Stop()
		rig.Eventually(b, "the first frame", d.lit)
		return time.Since(began)
	}
	first, later := launch(), time.Duration(0)
	for b.Loop() {
		later += launch()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*first.Seconds(), "first-launch-ms")
	b.ReportMetric(1000*later.Seconds()/float64(b.N), "ms")
}
