package mp3

import (
	"math"
	"sync"
)

const (
	subbands   = 32
	slots      = granuleLines / subbands
	windowTaps = 16
)

// The shapes of a transform's window.
const (
	plainShape = iota
	startShape
	shortShape
	stopShape
)

// A row is one subband's share of a granule: first its lines, then its samples.
type row = [slots]float32

// A bank holds the coefficients of both filter banks.
type bank struct {
	alias   [8]struct{ sin, cos float32 }
	long    [slots]row            // the 18 outputs that the other 18 mirror
	short   [12][6]float32        // with their window
	shapes  [4][2 * slots]float32 // for long transforms; the short shape's is the plain one
	secants [subbands]float32     // for a cosine transform of size n, from n/2 on
	taps    [subbands]outputTaps
}

// outputTaps makes one of the 32 samples in a time slot. Its weights fall on
// two rows in turn, oldest slot first.
type outputTaps struct {
	rows    [2]int
	weights [windowTaps]float32
}

var filterBank = sync.OnceValue(func() *bank {
	b := new(bank)
	for i, slope := range aliasSlopes {
		sin, cos := math.Sincos(math.Atan(slope))
		b.alias[i].sin, b.alias[i].cos = float32(sin), float32(cos)
	}
	basis := func(n, i, k int) float32 {
		return float32(math.Cos(math.Pi * float64((2*i+1+n/2)*(2*k+1)) / float64(2*n)))
	}
	arch := func(n, i int) float32 { return float32(math.Sin(math.Pi * (float64(i) + 0.5) / float64(n))) }
	for i := range b.long {
		for k := range b.long[i] {
			b.long[i][k] = basis(36, i+9, k)
		}
	}
	for i := range b.short {
		for k := range b.short[i] {
			b.short[i][k] = basis(12, i, k) * arch(12, i)
		}
	}
	for i := range 2 * slots {
		b.shapes[plainShape][i], b.shapes[shortShape][i] = arch(36, i), arch(36, i)
		var start float32
		switch {
		case i < 18:
			start = arch(36, i)
		case i < 24:
			start = 1
		case i < 30:
			start = arch(12, i-18)
		}
		b.shapes[startShape][i], b.shapes[stopShape][2*slots-1-i] = start, start
	}
	for half := 1; half < subbands; half *= 2 {
		for i := range half {
			b.secants[half+i] = float32(0.5 / math.Cos(math.Pi*float64(2*i+1)/float64(4*half)))
		}
	}
	for j := range b.taps {
		b.taps[j] = newOutputTaps(j)
	}
	return b
})

// newOutputTaps folds the standard's vector of 64 cosine sums, which holds
// only 32 different ones, into the synthesis window.
func newOutputTaps(j int) (t outputTaps) {
	for age := range windowTaps {
		var weight int32
		switch i := subbands*age + j; {
		case i < len(halfWindow):
			weight = halfWindow[i]
		case i%64 == 0:
			weight = halfWindow[512-i]
		default:
			weight = -halfWindow[512-i]
		}
		source := 16 + j + subbands*(age%2)
		switch {
		case source == subbands:
			source, weight = 0, 0
		case source > subbands:
			source, weight = max(64-source, source-64), -weight
		}
		tap := windowTaps - 1 - age
		t.rows[tap%2], t.weights[tap] = source, float32(weight)/65536
	}
	return t
}

// filter turns the channel's lines into one side of out.
func (ch *channel) filter(g *granule, out [][2]float32, side int) {
	b := filterBank()
	longBands := ch.reorder(g, b)

	var rows, scratch [subbands]row
	for sb := range rows {
		var wave [2 * slots]float32
		switch lines := (*row)(ch.lines[sb*slots:]); {
		case *lines == row{}:
		case sb < longBands:
			b.longTransform(lines, &b.shapes[g.shape], &wave)
		default:
			b.shortTransforms(lines, &wave)
		}
		for t := range slots {
			rows[sb][t] = wave[t] + ch.overlap[sb][t]
		}
		ch.overlap[sb] = row(wave[slots:])
		for t := 1; sb%2 == 1 && t < slots; t += 2 { // odd subbands are stored upside down
			rows[sb][t] = -rows[sb][t]
		}
	}

	b.cosineTransform(rows[:], scratch[:])
	for sb := range rows {
		history := &ch.synthesis[sb]
		copy(history[:], history[slots:])
		copy(history[windowTaps-1:], rows[sb][:])
	}
	for j := range b.taps {
		w := &b.taps[j].weights
		even, odd := &ch.synthesis[b.taps[j].rows[0]], &ch.synthesis[b.taps[j].rows[1]]
		for t := range slots {
			out[t*subbands+j][side] = (w[0]*even[t] + w[2]*even[t+2] + w[4]*even[t+4] + w[6]*even[t+6]) +
				(w[8]*even[t+8] + w[10]*even[t+10] + w[12]*even[t+12] + w[14]*even[t+14]) +
				(w[1]*odd[t+1] + w[3]*odd[t+3] + w[5]*odd[t+5] + w[7]*odd[t+7]) +
				(w[9]*odd[t+9] + w[11]*odd[t+11] + w[13]*odd[t+13] + w[15]*odd[t+15])
		}
	}
}

// reorder puts short bands in order of frequency and undoes the aliasing
// between long subbands, and returns how many subbands are long.
func (ch *channel) reorder(g *granule, b *bank) (longBands int) {
	stored := ch.lines
	for _, band := range g.bands {
		if band.window == wholeGranule {
			longBands = band.end / slots
			continue
		}
		first := band.start - band.window*(band.end-band.start) + band.window
		for j, v := range stored[band.start:band.end] {
			ch.lines[first+3*j] = v
		}
	}
	for edge := slots; edge < longBands*slots; edge += slots {
		for i, turn := range b.alias {
			below, above := &ch.lines[edge-1-i], &ch.lines[edge+i]
			*below, *above = *below*turn.cos-*above*turn.sin, *above*turn.cos+*below*turn.sin
		}
	}
	return longBands
}

// longTransform is the inverse MDCT of 18 lines, under a window.
func (b *bank) longTransform(x *row, window, wave *[2 * slots]float32) {
	for i := range b.long {
		c := &b.long[i]
		v := (c[0]*x[0] + c[1]*x[1] + c[2]*x[2] + c[3]*x[3] + c[4]*x[4] + c[5]*x[5]) +
			(c[6]*x[6] + c[7]*x[7] + c[8]*x[8] + c[9]*x[9] + c[10]*x[10] + c[11]*x[11]) +
			(c[12]*x[12] + c[13]*x[13] + c[14]*x[14] + c[15]*x[15] + c[16]*x[16] + c[17]*x[17])
		wave[9+i] = v * window[9+i]
		if i < 9 {
			wave[8-i] = -v * window[8-i]
		} else {
			wave[44-i] = v * window[44-i]
		}
	}
}

// shortTransforms overlaps the inverse MDCTs of three interleaved sets of six lines.
func (b *bank) shortTransforms(x *row, wave *[2 * slots]float32) {
	for window := range 3 {
		for i := range b.short {
			for k, c := range &b.short[i] {
				wave[6+6*window+i] += c * x[3*k+window]
			}
		}
	}
}

// cosineTransform is a DCT-II down the rows, by Lee's halving, for every time
// slot at once.
func (b *bank) cosineTransform(x, scratch []row) {
	half := len(x) / 2
	sums, differences := scratch[:half], scratch[half:]
	for i := range half {
		low, high, sum, difference, secant := &x[i], &x[len(x)-1-i], &sums[i], &differences[i], b.secants[half+i]
		for t := range slots {
			sum[t], difference[t] = low[t]+high[t], (low[t]-high[t])*secant
		}
	}
	if half > 1 {
		b.cosineTransform(sums, x[:half])
		b.cosineTransform(differences, x[half:])
	}
	for i := range half {
		x[2*i], x[2*i+1] = sums[i], differences[i]
		if i+1 < half {
			odd, next := &x[2*i+1], &differences[i+1]
			for t := range slots {
				odd[t] += next[t]
			}
		}
	}
}
