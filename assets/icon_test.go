package assets

import (
	"image"
	"testing"
)

func TestTheIconIsAKoiInWaterAtEverySize(t *testing.T) {
	for _, size := range []int{16, 24, 48, 256} {
		icon := Icon(size)
		if icon.Bounds() != image.Rect(0, 0, size, size) {
			t.Fatalf("Icon(%d) has the bounds %v", size, icon.Bounds())
		}
		var red, water int
		for i := range size * size {
			switch c := icon.RGBAAt(i%size, i/size); {
			case max(c.R, c.G, c.B) > c.A:
				t.Fatalf("Icon(%d) holds %v, which is not premultiplied", size, c)
			case c.R > 200 && c.G < 140:
				red++
			case c.A == 0xff && c.B/2 > c.R:
				water++
			}
		}
		if area := size * size; red < area/25 || water < area/3 || icon.RGBAAt(0, 0).A > 16 {
			t.Errorf("Icon(%d) has %d red pixels, %d of water, and the corner %v", size, red, water, icon.RGBAAt(0, 0))
		}
	}
}
