package beat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"
)

const (
	// sampleRate is the rate at which all music is analysed. Rhythm needs no
	// treble, and cymbals alias down into what is left.
	sampleRate = 12000

	// A frame is the unit of time of the bands, about 11 ms, and a block that of the notes.
	frameSamples = 128
	frameRate    = float64(sampleRate) / frameSamples
	blockFrames  = 4
	blockRate    = frameRate / blockFrames

	// Attacks need a short window, and pitch a long one. Both are in samples.
	bandWindow, noteWindow = 512, 2048

	bands      = 28
	notes      = 60    // five octaves
	lowestNote = 65.41 // C2, in hertz
	bassNotes  = 20

	// Registers are groups of neighbouring bands. The lowest is the bass drum's.
	registers     = 7
	registerBands = bands / registers

	// silence is an amplitude far below anything audible. It keeps divisors above zero.
	silence = 1e-6
)

// A block is 43 ms of a spectrogram, as amplitudes.
type block struct {
	bands [blockFrames][bands]float32
	notes [notes]float32 // at the first frame
}

// A spectrometer turns samples into blocks.
type spectrometer struct {
	ratio       float64   // of sampleRate to the rate of the input
	sum, filled float64   // of the sample that is being resampled; filled runs from 0 to 1
	samples     []float64 // the next frame is in the middle of these, once there are noteWindow

	bands, notes *filterBank
	block        block
	frame        int // the next of block
}

// newSpectrometer takes the rate of its input, in samples a second.
func newSpectrometer(rate int) *spectrometer {
	// Bands are evenly spaced in pitch, from the lowest note of a bass to the top.
	const lowestBin = 2
	bandEdges := []int{lowestBin}
	for i := 1; i <= bands; i++ {
		edge := int(lowestBin * math.Pow(bandWindow/2/lowestBin, float64(i)/bands))
		bandEdges = append(bandEdges, max(bandEdges[i-1]+1, edge))
	}
	var noteEdges []int
	for note := range notes + 1 {
		hertz := lowestNote * math.Exp2((float64(note)-0.5)/12)
		noteEdges = append(noteEdges, int(math.Ceil(hertz*noteWindow/sampleRate)))
	}
	return &spectrometer{
		ratio:   sampleRate / float64(rate),
		samples: make([]float64, noteWindow/2, noteWindow),
		bands:   newFilterBank(bandWindow, bandEdges),
		notes:   newFilterBank(noteWindow, noteEdges),
	}
}

// write takes stereo samples, and calls emit with each block that they complete.
func (s *spectrometer) write(samples [][2]float32, emit func(*block)) {
	for _, pair := range samples {
		mono, left := float64(pair[0]+pair[1])/2, s.ratio
		for s.filled+left >= 1 {
			if s.samples = append(s.samples, s.sum+mono*(1-s.filled)); len(s.samples) == noteWindow {
				s.measure(emit)
			}
			left -= 1 - s.filled
			s.sum, s.filled = 0, 0
		}
		s.sum, s.filled = s.sum+mono*left, s.filled+left
	}
}

func (s *spectrometer) measure(emit func(*block)) {
	if s.frame == 0 {
		s.notes.measure(s.block.notes[:], s.samples)
	}
	s.bands.measure(s.block.bands[s.frame][:], s.samples[(noteWindow-bandWindow)/2:][:bandWindow])
	s.samples = slices.Delete(s.samples, 0, frameSamples)
	if s.frame = (s.frame + 1) % blockFrames; s.frame == 0 {
		emit(&s.block)
	}
}

// A filterBank measures the amplitude in each of several ranges of pitch.
type filterBank struct {
	fft    *fourier.FFT
	window window.Values
	edges  []int // of the ranges, as bins

	windowed []float64
	bins     []complex128
}

func newFilterBank(samples int, edges []int) *filterBank {
	return &filterBank{fft: fourier.NewFFT(samples), window: window.NewValues(window.Hann, samples), edges: edges, windowed: make([]float64, samples)}
}

func (f *filterBank) measure(amplitudes []float32, samples []float64) {
	f.bins = f.fft.Coefficients(f.bins, floats.MulTo(f.windowed, samples, f.window))
	for i := range amplitudes {
		var power float64
		for _, bin := range f.bins[f.edges[i]:f.edges[i+1]] {
			power += real(bin)*real(bin) + imag(bin)*imag(bin)
		}
		amplitudes[i] = float32(math.Sqrt(power) / float64(len(samples)))
	}
}
