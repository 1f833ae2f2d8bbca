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

func TestTheLargestDetailsComeBackWhole(t *testing.T) {
	want := &Details{
		Length: MaxSongLength, Artist: strings.Repeat("𝄞", MaxArtist), Cover: make([]byte, maxCover), Gain: 0.5,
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

func TestAChartCannotFloodOrStarveTheFish(t *testing.T) {
	for name, spoil := range map[string]func(*Details){
		"no beats":        func(d *Details) { d.Chart.Beats = nil },
		"beats too close": func(d *Details) { d.Chart.Beats[1].At = MinBeatGap - time.Millisecond },
		"beats stop":      func(d *Details) { d.Chart.Beats = d.Chart.Beats[:5] },
		"beats run on":    func(d *Details) { d.Length /= 2 },
	} {
		d := &Details{Length: time.Minute, Chart: steadyChart(time.Minute, time.Second)}
		spoil(d)
		if _, err := DecodeDetails(d.Encode()); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestAFixedBeatIsStillStoredAsTheSameBytes(t *testing.T) {
	const stored = "\x01\x64\x00\x00\x00\x64\x01\x00\x32\x01\x00"
	want := &FixedBeat{Length: 100, Chart: Chart{BPM: 21, Beats: []Beat{{Energy: 0.5, Downbeat: true}}}}
	if got, err := DecodeFixedBeat([]byte(stored)); err != nil || !reflect.DeepEqual(got, want) || string(want.Encode()) != stored {
		t.Errorf("it is read as %v, %v, and written as %q", got, err, want.Encode())
	}
}

func TestSongMessagesAreTheDocumentedBytes(t *testing.T) {
	hash := [32]byte{9}
	for _, c := range []struct {
		message Message
		kind    byte
		fields  string
	}{
		{&Have{Song: hash, Hello: true, Pieces: []byte{5}, Wanted: []byte{2}}, 1, "\x01\x01\x05\x01\x02"},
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
