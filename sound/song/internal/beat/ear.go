// Package beat finds the pulse of a piece of music.
//
// An Ear notes how loud each band of pitch is about 86 times a second. Wherever
// bands grow louder a note has begun. The tempo is the spacing at which those
// onsets best resemble themselves a beat, two beats and a bar later, and the
// beats are the path through them that gathers the most while keeping time.
package beat

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

const (
	// listeningRate is about how many samples a second the ear keeps. Rhythm
	// needs no treble, and cymbals still fold down into what is left.
	listeningRate = 11025
	span          = 512 // samples in each spectrum
	hop           = 128 // samples between spectra
	bands         = 28
)

// A spectrum holds each band's amplitude.
type spectrum [bands]float32

// An Ear listens to one piece from start to end.
type Ear struct {
	thinning int     // frames in each kept sample
	perSec   float64 // spectra
	sum      float32 // of the frames towards the next sample
	summed   int
	samples  []float64

	fft     *fourier.FFT
	window  window.Values
	edges   [bands + 1]int
	shaped  []float64
	bins    []complex128
	spectra []spectrum
}

// NewEar returns an Ear for music of that many frames a second.
func NewEar(rate int) *Ear {
	e := &Ear{
		thinning: max((rate+listeningRate/2)/listeningRate, 1),
		samples:  make([]float64, span/2, span), // so that spectrum n is centred on hop n
		fft:      fourier.NewFFT(span),
		window:   window.NewValues(window.Hann, span),
		shaped:   make([]float64, span),
		bins:     make([]complex128, span/2+1),
	}
	e.perSec = float64(rate) / float64(e.thinning*hop)
	// Bands widen evenly from the lowest note of a bass to the top.
	const lowest = 2
	e.edges[0] = lowest
	for i := 1; i <= bands; i++ {
		e.edges[i] = max(e.edges[i-1]+1, int(lowest*math.Pow(span/2/lowest, float64(i)/bands)))
	}
	return e
}

// Hear takes the next frames, left and right.
func (e *Ear) Hear(frames [][2]float32) {
	for _, f := range frames {
		e.sum += f[0] + f[1]
		if e.summed++; e.summed < e.thinning {
			continue
		}
		e.samples = append(e.samples, float64(e.sum)/float64(2*e.thinning))
		e.sum, e.summed = 0, 0
		if len(e.samples) == span {
			e.analyse()
			e.samples = slices.Delete(e.samples, 0, hop)
		}
	}
}

func (e *Ear) analyse() {
	e.window.TransformTo(e.shaped, e.samples)
	e.fft.Coefficients(e.bins, e.shaped)
	var s spectrum
	for band := range s {
		var power float64
		for _, bin := range e.bins[e.edges[band]:e.edges[band+1]] {
			power += real(bin * cmplx.Conj(bin))
		}
		s[band] = float32(math.Sqrt(power) / span)
	}
	e.spectra = append(e.spectra, s)
}

// loudness returns, for each spectrum, how loud the music seems and how much
// of that is new, both against the piece's mean.
func (e *Ear) loudness() (level, onsets []float64) {
	const (
		silence = 1e-6
		// An attack takes about this many spectra to enter the window.
		attack = 2
	)
	level, onsets = make([]float64, len(e.spectra)), make([]float64, len(e.spectra))
	var mean float64
	for _, s := range e.spectra {
		for _, v := range s {
			mean += float64(v) / float64(bands*len(e.spectra))
		}
	}
	var recent [attack][bands]float64
	for t, s := range e.spectra {
		before := &recent[t%attack]
		for band, v := range s {
			// Loudness grows about as the square root of amplitude. A logarithm
			// would let a faint hi-hat off the beat outweigh the drum on it.
			now := math.Sqrt(float64(v) / max(mean, silence))
			level[t] += now / bands
			onsets[t] += max(now-before[band], 0) / bands
			before[band] = now
		}
	}
	return level, onsets
}
