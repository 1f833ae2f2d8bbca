package mp3

import (
	"math"
	"slices"
)

// splitStereo turns the two stored channels into left and right. Under
// intensity stereo the bands above the second channel's last sound are one
// signal, and that channel's scale factors say where to place it. The other
// bands may be a sum and a difference.
func splitStereo(h Header, g *granule, left, right *channel) {
	var sounded [4]bool // by band.window: the second channel has sound in this band or above
	for i, band := range slices.Backward(g.bands) {
		l, r := left.lines[band.start:band.end], right.lines[band.start:band.end]
		if h.intensity() {
			if slices.ContainsFunc(r, func(v float32) bool { return v != 0 }) {
				sounded[band.window], sounded[wholeGranule] = true, true
			}
			if toLeft, toRight, ok := pan(h, g, right, i); ok && !sounded[band.window] {
				for j, v := range l {
					l[j], r[j] = v*toLeft, v*toRight
				}
				continue
			}
		}
		if h.midSide() {
			for j := range l {
				l[j], r[j] = (l[j]+r[j])*(1/math.Sqrt2), (l[j]-r[j])*(1/math.Sqrt2)
			}
		}
	}
}

// pan returns how much of a band goes to each side, if it has a position.
func pan(h Header, g *granule, ch *channel, band int) (left, right float32, ok bool) {
	windows := 3
	if g.block == longBlock {
		windows = 1
	}
	if band >= len(g.bands)-windows { // the top band has no factor, and follows the one below
		band -= windows
	}
	position := ch.factors[band]
	if h.mpeg1() {
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return float32(sin / (sin + cos)), float32(cos / (sin + cos)), position < 7
	}
	ok = position < 16 // as ffmpeg has it
	far := float32(math.Exp2(-float64((position+1)/2<<(g.packing&1)) / 4))
	if position%2 == 1 {
		return far, 1, ok
	}
	return 1, far, ok
}
