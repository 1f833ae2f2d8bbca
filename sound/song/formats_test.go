package song

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	// These have nowhere to say that AAC begins a packet late, so no decoder takes that off.
	untrimmedSamples = []string{"unprimed.aac", "unprimed-aac.mka", "unprimed-fragments.m4a"}
	surroundSamples  = []string{"surround-aac.m4a", "surround-alac.m4a", "surround.flac", "surround.opus", "surround.ogg"}
)

func later(by float64, sound func(float64) [2]float64) func(float64) [2]float64 {
	return func(t float64) [2]float64 {
		if t < by || t > by+0.5 {
			return [2]float64{}
		}
		return sound(t - by)
	}
}

func TestPrimingThatNoHeaderDeclaresIsLeftIn(t *testing.T) {
	for _, name := range untrimmedSamples {
		if got := fidelity(read(t, sample(t, name)).Samples, later(1024.0/44100, sweep)); got < 22 {
			t.Errorf("%s: its error is only %.0f dB down", name, got)
		}
	}
}

func TestITunesTagSaysWhereTheSongBeginsAndEnds(t *testing.T) {
	box := func(name string, body ...string) string {
		all := name + strings.Join(body, "")
		return string(binary.BigEndian.AppendUint32(nil, uint32(4+len(all)))) + all
	}
	data := bytes.Replace(sample(t, "aac.m4a"), []byte("edts"), []byte("free"), 1)
	data = bytes.Replace(data, []byte("udta"), []byte("free"), 1)
	const version = "\x00\x00\x00\x00"
	tag := box("udta", box("meta", version, box("ilst", box("----",
		box("name", version, "iTunSMPB"), box("data", version, version, " 00000000 00000400 000001DE 0000000000005622 00000000")))))
	size := data[bytes.LastIndex(data, []byte("moov"))-4:]
	binary.BigEndian.PutUint32(size, binary.BigEndian.Uint32(size)+uint32(len(tag)))
	if s := read(t, append(data, tag...)); len(s.Samples) != Rate || fidelity(s.Samples, sweep) < 22 {
		t.Errorf("%d samples, with an error %.0f dB down", len(s.Samples), fidelity(s.Samples, sweep))
	}
}

func TestTelephoneSoundIsExpanded(t *testing.T) {
	for _, name := range []string{"mulaw.aifc", "alaw.wav"} {
		if got := fidelity(read(t, sample(t, name)).Samples, monoSweep); got < 33 {
			t.Errorf("%s: its error is only %.0f dB down", name, got)
		}
	}
}

func TestSurroundIsMixedDown(t *testing.T) {
	mixed := func(t float64) [2]float64 {
		each := 0.7 * math.Sqrt2 / 2 * sweep(t)[0]
		return [2]float64{2 * each, each + sweep(t)[1]}
	}
	for _, name := range surroundSamples {
		if s := read(t, sample(t, name)); len(s.Samples) != Rate || fidelity(s.Samples, mixed) < 22 {
			t.Errorf("%s: %d samples, with an error %.0f dB down", name, len(s.Samples), fidelity(s.Samples, mixed))
		}
	}
}

func TestAChainOfOggFilesPlaysToItsEnd(t *testing.T) {
	parts := []string{"stereo.opus", "stereo.opus", "stereo.ogg"}
	var chain []byte
	for _, name := range parts {
		chain = append(chain, sample(t, name)...)
	}
	s := read(t, chain)
	if (s.Chart.Length - 1500*time.Millisecond).Abs() > time.Millisecond {
		t.Fatalf("it lasts %v", s.Chart.Length)
	}
	for i, name := range parts {
		if got := fidelity(s.Samples[i*Rate:min((i+1)*Rate, len(s.Samples))], sweep); got < 22 {
			t.Errorf("part %d, %s: its error is only %.0f dB down", i+1, name, got)
		}
	}
}

func TestHEAACPlaysFromItsCoreAsLateAsAFullDecoderHasIt(t *testing.T) {
	// A fill element that begins with 13 holds SBR.
	if got := fidelity(read(t, withElements(sample(t, "unprimed.aac"), fills("\xd5\xa5"), "")).Samples, later((1024.0+481)/44100, sweep)); got < 22 {
		t.Errorf("its error is only %.0f dB down", got)
	}
}

// oldFLAC returns silent frames of 8 kHz mono in two sizes. They are numbered
// by sample without the bit that says so, as encoders did before 2007.
func oldFLAC(frames int) (data []byte, length time.Duration) {
	checksum := func(data []byte, width int, polynomial uint32) (sum uint32) {
		for _, b := range data {
			sum ^= uint32(b) << (width - 8)
			for range 8 {
				sum = (sum<<1 ^ sum>>(width-1)*polynomial) & (1<<width - 1)
			}
		}
		return sum
	}
	data = slices.Concat([]byte("fLaC\x80\x00\x00\x22"), make([]byte, 10), []byte("\x01\xf4\x00\xf0"), make([]byte, 20))
	samples := 0
	for i := range frames {
		sizeCode := 12 + i%2
		f := append([]byte{0xff, 0xf8, byte(sizeCode << 4), 0x08}, string(rune(samples))...)
		f = append(f, byte(checksum(f, 8, 0x07)), 0, 0, 0)
		data = binary.BigEndian.AppendUint16(append(data, f...), uint16(checksum(f, 16, 0x8005)))
		samples += 1 << sizeCode
	}
	return data, time.Duration(samples) * time.Second / 8000
}

func TestAFLACIsAsLongAsItsFramesHoweverTheyAreNumbered(t *testing.T) {
	data, length := oldFLAC(8)
	if info := inspect(t, data); info.Chart.Length != length {
		t.Errorf("it lasts %v, not %v", info.Chart.Length, length)
	}
}

func TestAnOggThatClaimsDaysPlaysForWhatItHas(t *testing.T) {
	data := sample(t, "stereo.ogg")
	data[bytes.LastIndex(data, []byte("OggS"))+10] = 1
	if got := inspect(t, reseal(data)).Chart.Length; got < 500*time.Millisecond || got > 550*time.Millisecond {
		t.Errorf("it lasts %v", got)
	}
}

func TestEveryContainerGivesItsTags(t *testing.T) {
	want := Tags{Title: taggedTitle, Artist: "Zoë", Album: "Ponds", Disc: 2, Track: 3}
	for _, name := range []string{"aac.m4a", "covered.mp3", "covered.flac", "stereo.opus", "opus.webm", "flac-mono.oga", "flac-mono.mka", "mono.aiff"} {
		data := sample(t, name)
		if quick, full := ReadTags(section(data), name), inspect(t, data).Tags; quick != want || full != want {
			t.Errorf("%s: %+v, and then %+v", name, quick, full)
		}
	}
}

func TestACoverIsTheMiddleOfThePicture(t *testing.T) {
	for _, name := range []string{"aac.m4a", "covered.mp3", "covered.flac"} {
		cover, err := DecodeCover(inspect(t, sample(t, name)).Cover)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, at := range []int{coverSide / 8, coverSide * 7 / 8} {
			if c := color.RGBAModel.Convert(cover.At(at, at)).(color.RGBA); c.B < 200 || c.R > 50 {
				t.Errorf("%s: %v at %d, not blue", name, c, at)
			}
		}
	}
	cover := inspect(t, sample(t, "aac.m4a")).Cover
	copy(cover[bytes.Index(cover, []byte{0xff, 0xc0})+5:], "\x7f\xff\x7f\xff")
	if _, err := DecodeCover(cover); err == nil || newCover(cover) != nil {
		t.Error("a picture of a billion pixels was decoded")
	}
}

func TestALongFileSaysHowFarItHasBeenRead(t *testing.T) {
	data := wavFormat{rate: 8000, channels: 1, bits: 8}.file(150, tone(440, 0.5))
	var tenths []float64
	_, err := scan(t, data).Analyse(t.Context(), section(data), MaxLength, func(share float64) { tenths = append(tenths, math.Round(10*share)) })
	if err != nil || !slices.Equal(tenths, []float64{4, 8}) {
		t.Errorf("it told of %v tenths: %v", tenths, err)
	}
}
