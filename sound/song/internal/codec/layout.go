package codec

import "math"

// A layout has a letter for each channel's speaker: L, R and C in front, l, r
// and c beside or behind the listener, E for low effects, and M for a lone one.
type layout string

// The layouts that each family of formats implies, by the count of channels.
var (
	waveLayouts   = []layout{1: "M", "LR", "LRC", "LRlr", "LRClr", "LRCElr", "LRCEclr", "LRCElrlr"}
	vorbisLayouts = []layout{1: "M", "LR", "LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrcE", "LCRlrlrE"}
	mpegLayouts   = []layout{1: "M", "LR", "CLR", "CLRc", "CLRlr", "CLRlrE", "CLRlrcE", "CLRLRlrE"}
)

// gains says how much of each channel goes to the left and to the right.
// Channels that no layout covers go to each side in turn.
func gains(layouts []layout, channels int) []frame {
	all := make([]frame, channels)
	for i := range all {
		if channels < len(layouts) {
			all[i] = speakerGains[layouts[channels][i]]
		} else {
			all[i][i%2] = 1
		}
	}
	return all
}

const halfPower = math.Sqrt2 / 2

// speakerGains follows ITU-R BS.775, which leaves the low effects out.
var speakerGains = map[byte]frame{
	'M': {1, 1},
	'L': {1, 0},
	'R': {0, 1},
	'C': {halfPower, halfPower},
	'l': {halfPower, 0},
	'r': {0, halfPower},
	'c': {0.5, 0.5},
}

// mixIn adds one channel to out: every stride-th of the samples.
func mixIn[S int16 | int32 | float32](out []frame, samples []S, stride int, gain frame, scale float32) {
	left, right := gain[0]*scale, gain[1]*scale
	for i := range out {
		v := float32(samples[i*stride])
		out[i][0] += v * left
		out[i][1] += v * right
	}
}

// fullScale turns a whole number of that many bits into one between -1 and 1.
func fullScale(depth int) float32 { return 1 / float32(int64(1)<<(depth-1)) }
