package song

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// made has ffmpeg make a song of pulsing pink noise, which costs a decoder as
// much as dense music. Twenty seconds are encoded, and their packets repeated.
func made(b *testing.B, name, options string, length time.Duration) *io.SectionReader {
	b.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		b.Skip("it needs ffmpeg")
	}
	folder := b.TempDir()
	copying := "-c copy "
	if filepath.Ext(name) == ".flac" { // whose frames are numbered
		copying = ""
	}
	for _, arguments := range []string{
		"-filter_complex anoisesrc=c=pink:r=44100:seed=1[l];anoisesrc=c=pink:r=44100:seed=2[r];[l][r]amerge,tremolo=f=2:d=0.9,aformat=s16:44100:stereo -t 20 " + options + " part-" + name,
		"-stream_loop -1 -i part-" + name + " -t " + strconv.Itoa(int(length.Seconds())) + " " + copying + name,
	} {
		ffmpeg := exec.CommandContext(b.Context(), "ffmpeg", strings.Fields("-v error "+arguments)...)
		ffmpeg.Dir = folder
		if said, err := ffmpeg.CombinedOutput(); err != nil {
			b.Fatalf("ffmpeg: %v: %s", err, said)
		}
	}
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = file.Close() })
	size, _ := file.Seek(0, io.SeekEnd)
	return io.NewSectionReader(file, 0, size)
}

// cued inspects a file, and returns its stream once that is ready, with how long the stream took.
func cued(b *testing.B, file *io.SectionReader, at time.Duration) (*Stream, time.Duration) {
	b.Helper()
	o, err := Scan(b.Context(), file, "song")
	if err != nil {
		b.Fatal(err)
	}
	analysis, err := o.Analyse(b.Context(), file, MaxLength, nil)
	if err != nil {
		b.Fatal(err)
	}
	open := func() (*io.SectionReader, io.Closer, error) { return file, io.NopCloser(nil), nil }
	began, s := time.Now(), Open(o.Manifest, o.Extractor(open), fixedGain(analysis.Gain))
	for s.Cue(at); !s.Ready(); time.Sleep(time.Millisecond) {
		if s.Err() != nil {
			b.Fatal(s.Err())
		}
	}
	return s, time.Since(began)
}

// BenchmarkFourMinutes times a song from its file to its chart and its first second of sound.
func BenchmarkFourMinutes(b *testing.B) {
	for _, format := range [][2]string{
		{"256k.mp3", "-b:a 256k"}, {"aac-256k.m4a", "-b:a 256k -aac_coder fast"}, {"q6.ogg", "-q:a 6"},
		{"128k.opus", "-b:a 128k"}, {"cd.flac", ""}, {"alac.m4a", "-c:a alac"}, {"cd.wav", ""},
	} {
		b.Run(format[0], func(b *testing.B) {
			file := made(b, format[0], format[1], 4*time.Minute)
			for b.Loop() {
				s, _ := cued(b, file, 0)
				s.Close()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
		})
	}
}

// BenchmarkTwoHours reads the longest song, and plays it from near its end.
func BenchmarkTwoHours(b *testing.B) {
	file := made(b, "mix.m4a", "-b:a 256k -aac_coder fast", MaxLength-time.Second)
	heap := func() float64 {
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		done, peak := make(chan struct{}), make(chan float64)
		go func() {
			for most := 0.0; ; most = max(most, heap()) {
				select {
				case <-done:
					peak <- most
					return
				case <-time.After(20 * time.Millisecond):
				}
			}
		}()
		began := time.Now()
		s, seek := cued(b, file, MaxLength-time.Minute)
		close(done)
		b.ReportMetric(time.Since(began).Seconds(), "s")
		b.ReportMetric(seek.Seconds()*1000, "seek-ms")
		b.ReportMetric(<-peak, "peak-heap-MB")
		runtime.GC()
		b.ReportMetric(heap(), "playing-heap-MB")
		s.Close()
	}
}
