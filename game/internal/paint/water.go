package paint

import "shoal/game/internal/pond"

// The surface is lost from sight at belowWaves, and the sand hides the water below shore.
const belowWaves, shore = 135, 802

// drawWater covers the pond down to the shore, in three bands. Each has a shader
// that does only what that band needs, since the water is most of the picture.
func drawWater(b *brush, dst Target) {
	level := func(y float64) func(float64) float64 { return func(float64) float64 { return y } }
	band := func(s shader, top, foot func(x float64) float64) {
		const columns = 9
		for _, u := range b.strip(columns, 2) {
			x := u * pond.Width
			for _, at := range [...]vec{xy(x, top(x)), xy(x, foot(x))} {
				b.point(at, at, white, form{})
			}
		}
		b.replace(dst, s)
	}
	band("surface", level(0), level(belowWaves))
	band("water", level(belowWaves), skyline)
	band("hills", skyline, level(shore))
}

// skyline returns a depth that the hills shader's tallest crag stays below.
func skyline(x float64) float64 {
	side := (x - 830) / 800
	return max(belowWaves, 726-500*(0.16+side*side))
}
