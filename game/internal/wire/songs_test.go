package wire

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
	"time"
)

func steadyChart(length, gap time.Duration) Chart {
	chart := Chart{BPM: 120}
	for at := time.Duration(0); at < length; at += gap {
		chart.Beats = append(chart.Beats, Beat{At: at, Energy: 1})
	}
	return chart
}

func steadyManifest(size int, length, gap time.Duration) *Manifest {
	m := &Manifest{Size: size, Length: length, Chart: steadyChart(length, gap)}
	m.Hashes = make([][32]byte, (size+m.PieceSize()-1)/m.PieceSize())
	return m
}

func TestTheLargestSongHasAManifest(t *testing.T) {
	long := steadyManifest(MaxSongSize, MaxSongLength, time.Hour)
	long.Chart, long.Guide = Chart{}, make([]byte, maxGuide)
	for _, want := range []*Manifest{steadyManifest(200<<20, 16*time.Minute, MinBeatGap), long} {
		if got, err := DecodeManifest(want.Encode()); !reflect.DeepEqual(got, want) {
			t.Errorf("a manifest of %d bytes did not come back: %v", len(want.Encode()), err)
		}
	}
}

func TestAVersion1ManifestIsStillTheSameBytes(t *testing.T) {
	m := &Manifest{Size: 5, Length: 100, Chart: Chart{BPM: 21, Beats: []Beat{{Energy: 0.5, Downbeat: true}}}, Hashes: [][32]byte{{7}}}
	if got, want := m.Encode(), append([]byte{1, 5, 100, 100, 1, 0, 50, 1}, m.Hashes[0][:]...); !bytes.Equal(got, want) {
		t.Errorf("it is %x, not %x", got, want)
	}
}

func TestTheLargestDetailsComeBackWhole(t *testing.T) {
	want := &Details{
		Length: MaxSongLength, Artist: strings.Repeat("𝄞", MaxArtist), Cover: make([]byte, maxCover), Guide: make([]byte, maxGuide),
		Chart: steadyChart(MaxSongLength, MinBeatGap),
	}
	want.Chart.Beats[4].Downbeat, want.Chart.Beats[8].Section = true, true
	if got, err := DecodeDetails(want.Encode()); !reflect.DeepEqual(got, want) || len(want.Encode()) >= MaxDetails {
		t.Errorf("details of %d bytes did not come back: %v", len(want.Encode()), err)
	}
}

func FuzzDecodeDetails(f *testing.F) {
	f.Add((&Details{Length: 3 * time.Second, Artist: "Ann", Chart: steadyChart(3*time.Second, time.Second)}).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if d, err := DecodeDetails(data); err == nil {
			if again, err := DecodeDetails(d.Encode()); err != nil || !reflect.DeepEqual(again.Chart, d.Chart) {
				t.Errorf("%v came back as %v, %v", d, again, err)
			}
		}
	})
}

func TestAManifestCannotFloodOrStarveTheFishOrMiscountItsPieces(t *testing.T) {
	for name, spoil := range map[string]func(*Manifest){
		"no beats":        func(s *Manifest) { s.Chart.Beats = nil },
		"beats too close": func(s *Manifest) { s.Chart.Beats[1].At = MinBeatGap - time.Millisecond },
		"beats stop":      func(s *Manifest) { s.Chart.Beats = s.Chart.Beats[:5] },
		"beats run on":    func(s *Manifest) { s.Length /= 2 },
		"a piece short":   func(s *Manifest) { s.Hashes = s.Hashes[1:] },
		"no file":         func(s *Manifest) { s.Size, s.Hashes = 0, nil },
	} {
		s := steadyManifest(100_000, time.Minute, time.Second)
		spoil(s)
		if _, err := DecodeManifest(s.Encode()); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestSongMessagesAreTheDocumentedBytes(t *testing.T) {
	hash := [32]byte{9}
	for _, c := range []struct {
		message SongMessage
		kind    byte
		fields  string
	}{
		{&Have{Song: hash, Hello: true, Pieces: []byte{5}}, 1, "\x01\x01\x05"},
		{&Ask{Song: hash, Piece: 300}, 2, "\xac\x02"},
		{&Slice{Song: hash, Piece: 2, Offset: 3, Last: true, Data: []byte("la")}, 3, "\x02\x03\x01\x02la"},
	} {
		want := append(append([]byte{c.kind}, hash[:]...), c.fields...)
		if got := EncodeSong(c.message); !bytes.Equal(got, want) {
			t.Errorf("%T is %x, not %x", c.message, got, want)
		}
		if got, err := DecodeSong(want); !reflect.DeepEqual(got, c.message) {
			t.Errorf("%x is %v, %v", want, got, err)
		}
	}
}

func FuzzDecodeSong(f *testing.F) {
	f.Add(EncodeSong(&Have{Pieces: []byte{1}}))
	f.Add(EncodeSong(&Slice{Piece: 1, Data: []byte("la")}))
	f.Fuzz(func(t *testing.T, packet []byte) {
		if m, err := DecodeSong(packet); err == nil {
			if again, err := DecodeSong(EncodeSong(m)); !reflect.DeepEqual(again, m) {
				t.Errorf("%v came back as %v, %v", m, again, err)
			}
		}
	})
}

func FuzzDecodeManifest(f *testing.F) {
	f.Add(steadyManifest(50_000, 3*time.Second, time.Second).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := DecodeManifest(data)
		if err != nil {
			return
		}
		if offset, size := s.Span(len(s.Hashes)); size <= 0 || offset+size != s.Size {
			t.Errorf("the last piece of %d bytes is %d bytes at %d", s.Size, size, offset)
		}
		if again, err := DecodeManifest(s.Encode()); !reflect.DeepEqual(again, s) {
			t.Errorf("%v came back as %v, %v", s, again, err)
		}
	})
}
