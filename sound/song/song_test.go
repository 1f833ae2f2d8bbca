package song

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const taggedTitle = "Café 金魚"

// sweep is the sound in every sample file. It never repeats, so a decoder that
// is one sample early or late does not match it.
func sweep(t float64) [2]float64 {
	return [2]float64{0.4 * math.Sin(2*math.Pi*(200+2000*t)*t), 0.2 * math.Sin(2*math.Pi*(1500-1000*t)*t)}
}

func sample(tb testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func opener(data []byte) Opener {
	return func() (*io.SectionReader, io.Closer, error) { return section(data), io.NopCloser(nil), nil }
}

func scan(t testing.TB, data []byte) *Original {
	t.Helper()
	o, err := Scan(t.Context(), section(data), "My Song.xyz")
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func inspect(t testing.TB, data []byte) Info {
	t.Helper()
	o := scan(t, data)
	analysis, err := o.Analyse(t.Context(), section(data), MaxLength, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Info{o, analysis}
}

func fixedGain(gain float32) func() float32 { return func() float32 { return gain } }

type heardSong struct {
	Title   string
	Samples []int16
	Chart   Chart
}

// read returns a song as a friend would hear it.
func read(t testing.TB, data []byte) *heardSong {
	t.Helper()
	info := inspect(t, data)
	pieces, samples := info.Extractor(opener(data)), make([]int16, 2*info.Manifest.frames())
	defer pieces.Close()
	if err := (&reader{manifest: info.Manifest, pieces: pieces, wantedGain: fixedGain(info.Gain)}).read(t.Context(), samples, 0); err != nil {
		t.Fatal(err)
	}
	return &heardSong{info.Title, samples, info.Chart}
}

type wavFormat struct {
	rate, channels, bits int
	float, extensible    bool
}

// The format codes of a WAV file.
const wavInteger, wavFloat, wavExtensible = 1, 3, 0xfffe

var compactDisc = wavFormat{rate: 44100, channels: 2, bits: 16}

func riffChunk(name string, body []byte) []byte {
	return slices.Concat([]byte(name), binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body, make([]byte, len(body)%2))
}

func (f wavFormat) file(seconds float64, sound func(t float64) [2]float64) []byte {
	le := binary.LittleEndian
	var data []byte
	for i := range int(seconds * float64(f.rate)) {
		both := sound(float64(i) / float64(f.rate))
		for _, v := range both[:min(f.channels, 2)] {
			switch whole := uint64(int64(math.Round(v * float64(int64(1)<<(f.bits-1))))); {
			case f.float && f.bits == 32:
				data = le.AppendUint32(data, math.Float32bits(float32(v)))
			case f.float:
				data = le.AppendUint64(data, math.Float64bits(v))
			case f.bits == 8:
				data = append(data, byte(whole+128))
			default:
				data = le.AppendUint64(data, whole)[:len(data)+f.bits/8]
			}
		}
	}
	code := uint16(wavInteger)
	if f.float {
		code = wavFloat
	}
	stride := f.channels * f.bits / 8
	format, _ := binary.Append(nil, le, []uint16{
		code, uint16(f.channels), uint16(f.rate), uint16(f.rate >> 16), 0, 0, uint16(stride), uint16(f.bits),
	})
	if f.extensible {
		format, _ = binary.Append(format, le, []uint16{22, uint16(f.bits), 0, 0, code, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b})
		le.PutUint16(format, wavExtensible)
	}
	return riffChunk("RIFF", slices.Concat([]byte("WAVE"), riffChunk("fmt ", format), riffChunk("data", data)))
}

// fidelity returns how far, in decibels, the samples' error is below the sound
// that they should be, at whatever level they are.
func fidelity(samples []int16, sound func(t float64) [2]float64) float64 {
	const margin = Rate / 100 // a sound that starts or stops at once has no true samples there
	var got, want, both float64
	for i := 2 * margin; i < len(samples)-2*margin; i++ {
		g, w := float64(samples[i]), sound(float64(i/2) / Rate)[i%2]
		got, want, both = got+g*g, want+w*w, both+g*w
	}
	return -10 * math.Log10(max(1-both*math.Abs(both)/(got*want), 1e-12))
}

func monoSweep(t float64) [2]float64 { return [2]float64{sweep(t)[0], sweep(t)[0]} }

// The sample files that hold exactly the half second of the sweep.
var (
	lossySamples = []string{
		"cbr.mp3", "vbr.mp3", "8k-mono.mp3", "stereo.ogg", "8k-mono.ogg", "aac.m4a", "video.mp4", "video.mov", "mp3.mp4",
		"stereo.opus", "opus.webm", "opus.mp4", "vorbis.webm", "video.ogv",
	}
	losslessSamples = []string{
		"16.flac", "24-mono-streamed.flac", "32-mono.flac", "flac-mono.oga", "flac-mono.mka", "alac.m4a", "alac-24-mono.m4a",
		"mono.aiff", "float-mono.aifc",
	}
)

func TestEveryFormatPutsTheSameSoundAtTheSameSamples(t *testing.T) {
	const lossless, lossy = 70, 22 // one sample out of place scores 15
	type file struct {
		data  []byte
		least float64
	}
	files := map[string]file{}
	for _, name := range lossySamples {
		files[name] = file{sample(t, name), lossy}
	}
	for _, name := range losslessSamples {
		files[name] = file{sample(t, name), lossless}
	}
	for name, f := range map[string]wavFormat{
		"8 kHz mono": {rate: 8000, channels: 1, bits: 16},
		"11 kHz":     {rate: 11026, channels: 2, bits: 16},
		"CD":         compactDisc,
		"48 kHz":     {rate: 48000, channels: 2, bits: 24},
		"odd rate":   {rate: 44102, channels: 2, bits: 32},
		"extensible": {rate: 88200, channels: 2, bits: 24, extensible: true},
		"float":      {rate: 192000, channels: 2, bits: 32, float: true, extensible: true},
		"double":     {rate: 32000, channels: 2, bits: 64, float: true},
	} {
		files[name] = file{f.file(0.5, sweep), 60}
	}
	files["8 bit"] = file{wavFormat{rate: 22050, channels: 2, bits: 8}.file(0.5, sweep), 35}

	for name, f := range files {
		t.Run(name, func(t *testing.T) {
			s, sound := read(t, f.data), sweep
			if strings.Contains(name, "mono") {
				sound = monoSweep
			}
			if name == "vorbis.webm" && len(s.Samples) == Rate+66 { // the file declares 30 frames too few of padding
				s.Samples, s.Chart.Length = s.Samples[:Rate], s.Chart.Length.Truncate(time.Millisecond)
			}
			if len(s.Samples) != Rate || s.Chart.Length != time.Second/2 {
				t.Errorf("it has %d samples and lasts %v", len(s.Samples), s.Chart.Length)
			}
			if got := fidelity(s.Samples, sound); got < f.least {
				t.Errorf("its error is only %.0f dB down", got)
			}
		})
	}
}

func tone(hertz, amplitude float64) func(float64) [2]float64 {
	return func(t float64) [2]float64 {
		v := amplitude * math.Sin(2*math.Pi*hertz*t)
		return [2]float64{v, v}
	}
}

func TestResamplingKeepsTheTrebleAndAddsNone(t *testing.T) {
	withHighNote := func(hertz float64) func(float64) [2]float64 {
		return func(t float64) [2]float64 {
			return [2]float64{tone(1000, 0.4)(t)[0] + tone(hertz, 0.4)(t)[0], tone(1000, 0.4)(t)[1]}
		}
	}
	if got := fidelity(read(t, compactDisc.file(0.3, withHighNote(18000))).Samples, withHighNote(18000)); got < 65 {
		t.Errorf("18 kHz came through with an error %.0f dB down", got)
	}
	studio := wavFormat{rate: 96000, channels: 2, bits: 24}
	if got := fidelity(read(t, studio.file(0.3, withHighNote(30000))).Samples, tone(1000, 0.4)); got < 65 {
		t.Errorf("30 kHz folded back %.0f dB down", got)
	}
}

func peak(samples []int16) float64 { return float64(slices.Max(samples)) / math.MaxInt16 }

func TestLoudAndQuietSongsComeOutEquallyLoud(t *testing.T) {
	float := wavFormat{rate: Rate, channels: 2, bits: 32, float: true}
	// By BS.1770, a 997 Hz tone on both sides has the loudness of its peak.
	for name, sound := range map[string]func(float64) [2]float64{
		"quiet":           tone(997, 0.01),
		"over full scale": tone(997, 3),
		"half silent":     func(t float64) [2]float64 { return tone(997, 0.5*math.Floor(t/4))(t) },
	} {
		if got := 20 * math.Log10(peak(read(t, float.file(8, sound)).Samples)); math.Abs(got-targetLUFS) > 0.25 {
			t.Errorf("%s: %.2f LUFS", name, got)
		}
	}
	bang := func(t float64) [2]float64 {
		if t == 1 {
			return [2]float64{1, math.NaN()}
		}
		return tone(997, 0.02)(t)
	}
	if got := peak(read(t, float.file(2, bang)).Samples); math.Abs(got-ceiling) > 0.001 {
		t.Errorf("a quiet song with one bang peaks at %.3f", got)
	}
	if got := peak(read(t, float.file(1, tone(997, 0))).Samples); got != 0 {
		t.Errorf("silence peaks at %g", got)
	}
}
