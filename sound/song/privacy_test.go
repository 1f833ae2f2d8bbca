package song

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/media"
)

// mark is planted wherever a file can hold something that is not its sound.
const mark = "PRIVATE"

// leaked returns the first of those words that is in what a friend would be sent of a file, at any offset in bits.
func leaked(t *testing.T, data []byte, words ...string) string {
	t.Helper()
	o := scan(t, data)
	sent := slices.Concat(append(allPieces(t, o, data), o.Manifest.Encode(), o.Cover, []byte(o.Title+o.Artist))...)
	for shift := range 8 {
		shifted := string(new(big.Int).Lsh(new(big.Int).SetBytes(sent), uint(shift)).Bytes())
		if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(shifted, word) }); i >= 0 {
			return words[i]
		}
	}
	return ""
}

func everySample() []string {
	return slices.Concat(lossySamples, losslessSamples, untrimmedSamples, surroundSamples, []string{"covered.mp3", "covered.flac", "alaw.wav"})
}

func TestNoTagOtherTrackOrAttachmentIsSent(t *testing.T) {
	paths, _ := filepath.Glob("testdata/marked.*")
	if len(paths) != 10 {
		t.Fatalf("the marked samples are %v", paths)
	}
	for _, path := range paths {
		data := sample(t, filepath.Base(path))
		if title := scan(t, data).Title; title != "Open" || !bytes.Contains(data, []byte(mark)) {
			t.Errorf("%s is called %q, or has no mark", path, title)
		}
		if word := leaked(t, data, mark, "+12.34", "Lavf", "Lavc", "LAME"); word != "" {
			t.Errorf("%s gives away %q", path, word)
		}
	}
}

func TestNoEncodersNoteIsSent(t *testing.T) {
	for _, name := range everySample() {
		if word := leaked(t, sample(t, name), "Ponds", "LAME", "Xing", "Lavf", "Lavc", "ffmpeg", "Xiph", "libFLAC", "libopus"); word != "" {
			t.Errorf("%s gives away %q", name, word)
		}
	}
}

func apeTag(value string) []byte {
	le := binary.LittleEndian
	item := slices.Concat(le.AppendUint32(nil, uint32(len(value))), []byte("\x02\x00\x00\x00Note\x00"+value))
	edge := func(flags uint32) []byte {
		b, _ := binary.Append([]byte("APETAGEX"), le, []uint32{2000, uint32(len(item) + 32), 1, flags, 0, 0})
		return b
	}
	return slices.Concat(edge(0xa0000000), item, edge(0x80000000))
}

func TestTagsAroundAnyFileChangeNothingThatIsSent(t *testing.T) {
	lyrics := "LYRICSBEGIN" + strings.Repeat(mark, 30)
	memo := string(sample(t, "cbr.mp3")) + string(sample(t, "unprimed.aac")) // sound that is not the song's
	after := slices.Concat(apeTag(mark+memo), fmt.Appendf(nil, "%s%06dLYRICS200", lyrics, len(lyrics)), id3v1(mark))
	unfinished := compactDisc.file(0.1, sweep)
	copy(unfinished[40:], "\xff\xff\xff\xff")
	files := map[string][]byte{"an unfinished WAV": unfinished, "half an MP3": sample(t, "cbr.mp3")[:4000], "half a FLAC": sample(t, "16.flac")[:12000]}
	for _, name := range everySample() {
		files[name] = sample(t, name)
	}
	for name, clean := range files {
		if scan(t, slices.Concat(id3Tag(3, 0, id3Frame("PRIV", mark+memo)), clean, after)).Manifest.Hash() != scan(t, clean).Manifest.Hash() {
			t.Errorf("%s changed", name)
		}
	}
}

// withElements puts bytes before and after the elements of each frame of AAC in ADTS.
func withElements(adts []byte, before, after string) (out []byte) {
	for len(adts) > 0 {
		size := int(adts[3]&3)<<11 | int(adts[4])<<3 | int(adts[5]>>5)
		frame := slices.Concat(adts[:7], []byte(before), adts[7:size], []byte(after))
		frame[3], frame[4], frame[5] = frame[3]&^3|byte(len(frame)>>11), byte(len(frame)>>3), frame[5]&31|byte(len(frame)<<5)
		out, adts = append(out, frame...), adts[size:]
	}
	return out
}

// fills returns eight fill elements of AAC, which come to whole bytes. Each holds the payload.
func fills(payload string) string {
	element := fmt.Appendf(nil, "110%04b", len(payload))
	for _, b := range []byte(payload) {
		element = fmt.Appendf(element, "%08b", b)
	}
	bits := bytes.Repeat(element, 8)
	out := make([]byte, len(bits)/8)
	for i, bit := range bits {
		out[i/8] |= (bit - '0') << (7 - i%8)
	}
	return string(out)
}

func TestWhatIsHiddenAmongTheSoundChangesNothingThatIsSent(t *testing.T) {
	aac, mp3, flac := sample(t, "unprimed.aac"), sample(t, "8k-mono.mp3"), sample(t, "16.flac")
	wav, odd := compactDisc.file(0.1, sweep), wavFormat{rate: 8010, channels: 1, bits: 8}.file(0.1, sweep)
	const flacInfoEnd, wavSoundAt = 42, 44
	long, _ := binary.Append(nil, binary.LittleEndian, []uint64{0, uint64(len(wav) - wavSoundAt), 0})
	rf64 := slices.Concat([]byte("RF64\xff\xff\xff\xffWAVE"), riffChunk("ds64", long), wav[12:wavSoundAt-4], []byte("\xff\xff\xff\xff"), wav[wavSoundAt:])
	lastFrame := bytes.LastIndex(flac, []byte{0xff, 0xf8})
	if bytes.Count(mp3, []byte("LAME")) < 2 {
		t.Fatal("the MP3 has no ancillary data")
	}
	first := bytes.Index(mp3, []byte("Info")) + 124 // past the encoder's name in the Xing frame
	for name, c := range map[string]struct{ clean, marked []byte }{
		"AAC's fill elements":     {aac, withElements(aac, fills("\x00"+mark), "")},
		"AAC's data elements":     {aac, withElements(aac, "\x81\x07"+mark, "")},
		"after an AAC packet":     {aac, withElements(aac, "", mark)},
		"MP3's ancillary data":    {mp3, slices.Concat(mp3[:first], bytes.ReplaceAll(mp3[first:], []byte("LAME"), []byte("MINE")))},
		"MP3's Xing frame":        {mp3, slices.Concat(mp3[:first+40], []byte(mark), mp3[first+40+len(mark):])},
		"a tag between two MP3s":  {slices.Concat(mp3, mp3), slices.Concat(mp3, id3Tag(3, 0, id3Frame("GEOB", string(mp3))), mp3)},
		"FLAC's padding":          {flac, slices.Concat(flac[:flacInfoEnd], []byte("\x01\x00\x00\x07"+mark), flac[flacInfoEnd:])},
		"between FLAC's frames":   {flac, slices.Concat(flac[:lastFrame], []byte(mark), flac[lastFrame:])},
		"after FLAC's frames":     {flac, slices.Concat(flac, []byte(mark))},
		"a WAV's own chunk":       {wav, slices.Concat(wav, riffChunk("iXML", []byte(mark)))},
		"after an RF64's sound":   {wav, slices.Concat(rf64, riffChunk("iXML", []byte(mark)))},
		"junk after a WAV":        {wav, slices.Concat(wav, []byte("\x00\x01"+mark))},
		"a WAV's cut chunk":       {wav, slices.Concat(wav, []byte("LIST\xff\xff\xff\x00INFO"+mark))},
		"a WAV's unaligned chunk": {odd, slices.Concat(odd[:len(odd)-1], riffChunk("iXML", []byte(mark)))},
		"an MP4's pictures":       {sample(t, "aac.m4a"), sample(t, "video.mp4")},
	} {
		if scan(t, c.marked).Manifest.Hash() != scan(t, c.clean).Manifest.Hash() {
			t.Errorf("%s: the pieces changed", name)
		}
	}
}

func TestWhatFollowsTheSoundInAPacketIsStripped(t *testing.T) {
	for _, name := range []string{"alac.m4a", "surround-alac.m4a", "surround-aac.m4a", "flac-mono.mka"} {
		track, err := container.Open(media.NewFile(section(sample(t, name))))
		if err != nil {
			t.Fatal(err)
		}
		for p := range track.Packets {
			if sound, _ := track.Codec.Strip(slices.Concat(p.Data, []byte(mark))); len(sound) == 0 || len(sound) > len(p.Data) {
				t.Errorf("%s: a packet of %d bytes became %d", name, len(p.Data), len(sound))
			}
		}
	}
}

func TestSoundThatWasTrimmedFromAVideoIsNotSent(t *testing.T) {
	data := sample(t, "aac.m4a")
	whole := scan(t, data).Manifest.Size()
	edit := data[bytes.Index(data, []byte("elst"))+12:]
	for name, c := range map[string]struct{ millis, start uint32 }{"its end": {200, 1024}, "its start": {20, 22_000}} {
		binary.BigEndian.PutUint32(edit, c.millis)
		binary.BigEndian.PutUint32(edit[4:], c.start)
		if got := scan(t, data).Manifest.Size(); got > whole*9/10 {
			t.Errorf("without %s, %d bytes of %d are sent", name, got, whole)
		}
	}
}

// Records and fixed beats go by these hashes.
func TestASongKeepsItsHashFromOneReleaseToTheNext(t *testing.T) {
	for name, want := range map[string]string{
		"cbr.mp3": "3d111e07c8e912f4", "aac.m4a": "a2d1cc57b739422f", "alac.m4a": "1d392b10ab2bdf3e", "16.flac": "f9ddfc0db0a7ed9c",
		"stereo.opus": "5d59eec100735339", "stereo.ogg": "b8cbc7e8b58bc2bf", "mono.aiff": "cf8d93d6edfe3a62",
	} {
		if hash := scan(t, sample(t, name)).Manifest.Hash(); hex.EncodeToString(hash[:8]) != want {
			t.Errorf("%s has the hash %x", name, hash[:8])
		}
	}
}
