package song

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// allPieces returns a song's pieces by their numbers.
func allPieces(t testing.TB, o *Original, data []byte) [][]byte {
	t.Helper()
	e, pieces := o.Extractor(opener(data)), make([][]byte, 1+o.Manifest.Pieces())
	defer e.Close()
	for i := 1; i < len(pieces); i++ {
		var err error
		if pieces[i], err = e.Piece(i); err != nil {
			t.Fatal(err)
		}
	}
	return pieces
}

// A download is a song of which only some pieces have arrived.
type download struct {
	pieces  [][]byte
	arrived atomic.Pointer[[]int] // nil is all
	read    atomic.Int64
}

func (d *download) Piece(number int) ([]byte, error) {
	if arrived := d.arrived.Load(); arrived != nil && !slices.Contains(*arrived, number) {
		return nil, ErrNotArrived
	}
	d.read.Add(1)
	return d.pieces[number], nil
}

func (*download) Close() {}

func TestEveryFormatPlaysFromAnyPointWithTheSameSamples(t *testing.T) {
	for _, name := range slices.Concat(lossySamples, losslessSamples, untrimmedSamples, surroundSamples) {
		data := sample(t, name)
		info, whole := inspect(t, data), read(t, data).Samples
		r := &reader{manifest: info.Manifest, pieces: &download{pieces: allPieces(t, info.Original, data)}, wantedGain: fixedGain(info.Gain)}
		for _, at := range []int64{22_001, 100, 9_000} {
			got := make([]int16, 2000)
			if err := r.read(t.Context(), got, at); err != nil {
				t.Fatal(name, err)
			}
			if !slices.EqualFunc(got, whole[2*at:][:len(got)], func(a, b int16) bool { return math.Abs(float64(a)-float64(b)) < 100 }) {
				t.Errorf("%s sounds different from frame %d", name, at)
			}
		}
	}
}

// longSongs are half a minute or so each.
func longSongs(t *testing.T) map[string][]byte {
	return map[string][]byte{
		"WAV":  wavFormat{rate: 11025, channels: 2, bits: 16}.file(30, func(t float64) [2]float64 { return sweep(math.Mod(t, 0.77)) }),
		"MP3":  slices.Concat(id3("x"), bytes.Repeat(sample(t, "cbr.mp3"), 60)),
		"Ogg":  bytes.Repeat(slices.Concat(sample(t, "paged.ogg"), sample(t, "8k-mono.ogg")), 30),
		"FLAC": bytes.Repeat(sample(t, "16.flac"), 60),
	}
}

func heard(s *Stream, at time.Duration) []int16 {
	s.Cue(at)
	synctest.Wait()
	out := make([]int16, 2*Rate)
	s.Peek(out, int64(at*Rate/time.Second))
	return out
}

func TestAStretchOfALongSongPlaysFromOnlyThePiecesThatItNeeds(t *testing.T) {
	const from, to = 17 * time.Second, 20 * time.Second
	for name, data := range longSongs(t) {
		info, whole := inspect(t, data), read(t, data).Samples
		m, err := DecodeManifest(info.Manifest.Encode())
		if err != nil {
			t.Fatal(err)
		}
		needs, d := m.Needs(from, to), &download{pieces: allPieces(t, info.Original, data)}
		if d.arrived.Store(&needs); len(needs) > m.Pieces()/2 {
			t.Errorf("%s: it needs %v of %d pieces", name, needs, m.Pieces())
		}
		synctest.Test(t, func(t *testing.T) {
			s := Open(m, d, fixedGain(info.Gain))
			defer s.Close()
			s.Cue(from)
			time.Sleep(time.Second)
			for at := from; at <= to; at += time.Second {
				if got := heard(s, at); !s.Ready() || !slices.Equal(got, whole[2*Rate*(at/time.Second):][:len(got)]) {
					t.Fatalf("%s: the sound at %v is wrong; ready: %v, %v", name, at, s.Ready(), s.Err())
				}
			}
		})
	}
}

func TestPiecesAreExtractedInAnyOrder(t *testing.T) {
	for name, data := range longSongs(t) {
		o := scan(t, data)
		e, last := o.Extractor(opener(data)), o.Manifest.Pieces()
		for _, piece := range []int{3, last - 1, 2, 2, last, 1, 4} {
			if got, err := e.Piece(piece); err != nil || !o.Manifest.Matches(piece, got) {
				t.Errorf("%s: piece %d of %d: %v", name, piece, last, err)
			}
		}
		e.Close()
	}
}

// A rewritable is a file that a tagger may write again, even while it is open.
type rewritable struct{ data []byte }

func (f *rewritable) ReadAt(p []byte, at int64) (int, error) {
	return bytes.NewReader(f.data).ReadAt(p, at)
}

func (f *rewritable) open() (*io.SectionReader, io.Closer, error) {
	return io.NewSectionReader(f, 0, int64(len(f.data))), io.NopCloser(nil), nil
}

func TestAFileGivesItsPiecesThoughItIsTaggedAgainButNotIfItIsEmptied(t *testing.T) {
	mp3 := longSongs(t)["MP3"]
	file := &rewritable{mp3}
	o := scan(t, file.data)
	e := o.Extractor(file.open)
	defer e.Close()
	for piece := 1; piece < o.Manifest.Pieces(); piece++ {
		if _, err := e.Piece(piece); err != nil {
			t.Fatalf("piece %d: %v", piece, err)
		}
		file.data = slices.Concat(id3Tag(3, 0, id3Frame("TIT2", strings.Repeat("a", 1000*piece))), mp3)
	}
	file.data = nil
	if _, err := e.Piece(1); !errors.Is(err, ErrChanged) {
		t.Errorf("an empty file gave %v", err)
	}
}

func TestAStreamWaitsCheaplyForWhatHasNotArrivedAndComesBackInStep(t *testing.T) {
	data := longSongs(t)["WAV"]
	info, whole := inspect(t, data), read(t, data).Samples
	synctest.Test(t, func(t *testing.T) {
		d := &download{pieces: allPieces(t, info.Original, data)}
		d.arrived.Store(new(info.Manifest.Needs(0, 8*time.Second)))
		s := Open(info.Manifest, d, fixedGain(info.Gain))
		defer s.Close()
		if heard(s, 8*time.Second); !s.Ready() {
			t.Error("what has arrived is not ready")
		}
		before := d.read.Load()
		if time.Sleep(time.Minute); d.read.Load() != before {
			t.Errorf("it read %d pieces while it waited", d.read.Load()-before)
		}
		if got := heard(s, 11*time.Second); s.Ready() || s.Err() != nil || peak(got) != 0 {
			t.Errorf("past the gap it is ready: %v, with %v, at %g", s.Ready(), s.Err(), peak(got))
		}
		d.arrived.Store(nil)
		time.Sleep(time.Second)
		if got := heard(s, 11*time.Second); !slices.Equal(got, whole[2*Rate*11:][:len(got)]) {
			t.Error("it came back out of step")
		}
		if got := heard(s, 29500*time.Millisecond); !s.Ready() || !slices.Equal(got, append(whole[Rate*59:], make([]int16, Rate)...)) {
			t.Error("the end is not followed by silence")
		}
	})
}

func TestAStreamSaysWhyItHasStopped(t *testing.T) {
	o := scan(t, compactDisc.file(1, sweep))
	synctest.Test(t, func(t *testing.T) {
		s := Open(o.Manifest, o.Extractor(opener(sample(t, "cbr.mp3"))), fixedGain(1))
		defer s.Close()
		if synctest.Wait(); !errors.Is(s.Err(), ErrChanged) || s.Ready() {
			t.Errorf("got %v", s.Err())
		}
	})
}

func TestAChangeOfGainIsFollowedGradually(t *testing.T) {
	data := wavFormat{rate: Rate, channels: 1, bits: 16}.file(8, tone(1000, 0.5))
	o, gain := scan(t, data), float32(1)
	r := &reader{manifest: o.Manifest, pieces: &download{pieces: allPieces(t, o, data)}, wantedGain: func() float32 { return gain }}
	last, chunk := 0.5, make([]int16, 2*chunkFrames)
	for at := int64(0); at < 7*Rate; at += chunkFrames {
		if err := r.read(t.Context(), chunk, at); err != nil || math.Abs(20*math.Log10(peak(chunk)/last)) > 0.11 {
			t.Fatalf("at frame %d it went from %.3f to %.3f: %v", at, last, peak(chunk), err)
		}
		last, gain = peak(chunk), 0.5
	}
	if math.Abs(last-0.25) > 0.001 {
		t.Errorf("it came to %.3f", last)
	}
}

func TestTheMostPiecesHoldTheLargestSound(t *testing.T) {
	const overhead = 6 * 400 * 7200 // of each of the shortest packets, in two hours
	size := 0
	for piece := 1; piece <= MaxPieces; piece++ {
		size += pieceSize(piece)
	}
	if size < MaxSize+overhead {
		t.Errorf("they hold %d bytes", size)
	}
}

// A manifest and its pieces come from a peer, and may lie in any way.
func FuzzPieces(f *testing.F) {
	for _, name := range []string{"8k-mono.mp3", "flac-mono.oga", "8k-mono.ogg", "aac.m4a", "opus.webm", "alaw.wav", "alac-24-mono.m4a"} {
		o := scan(f, sample(f, name))
		f.Add(o.Manifest.Encode(), allPieces(f, o, sample(f, name))[1])
	}
	f.Fuzz(func(t *testing.T, manifest, piece []byte) {
		m, err := DecodeManifest(manifest)
		if err != nil {
			return
		}
		if needs := m.Needs(m.Length()/2, m.Length()); needs[0] < 1 || !slices.IsSorted(needs) || slices.Max(needs) > m.Pieces() || m.Hash() != sha256.Sum256(manifest) {
			t.Errorf("it needs %v of %d pieces", needs, m.Pieces())
		}
		r := &reader{manifest: m, pieces: &download{pieces: slices.Repeat([][]byte{piece}, 1+m.Pieces())}, wantedGain: fixedGain(1)}
		if err := r.read(t.Context(), make([]int16, 100), m.frames()/2); err != nil && !errors.Is(err, errBadManifest) {
			t.Error(err)
		}
	})
}
