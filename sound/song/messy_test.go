package song

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/sound/song/internal/media"
)

// id3 returns an ID3v2.3 tag with a cover that is full of MP3 headers.
func id3(title string) []byte {
	cover := "\x00image/jpeg\x00\x03\x00" + strings.Repeat("\xff\xfb\x94\x00", 100_000)
	return id3Tag(3, 0, id3Frame("APIC", cover), id3Frame("TIT2", "\x00"+title), string(make([]byte, 1000)))
}

func id3v1(title string) []byte {
	return append([]byte("TAG"+title), make([]byte, 125-len(title))...)
}

func TestTagsAndUntrueHeadersChangeOnlyTheTitle(t *testing.T) {
	wav, mp3, flac, ogg := compactDisc.file(0.5, sweep), sample(t, "vbr.mp3"), sample(t, "24-mono-streamed.flac"), sample(t, "stereo.ogg")
	patched := func(data []byte, at int, with string) []byte {
		return slices.Concat(data[:at], []byte(with), data[at+len(with):])
	}
	const wavSize, flacLength = 40, 22
	info := riffChunk("LIST", append([]byte("INFO"), riffChunk("INAM", []byte("Caf\xe9\x00"))...))
	for name, c := range map[string]struct {
		clean, messy []byte
		title        string
	}{
		"MP3 with a cover":      {mp3, slices.Concat(id3("Caf\xe9"), mp3), "Café"},
		"MP3 with three tags":   {mp3, slices.Concat(id3("New"), id3("Old"), mp3, id3v1("Older")), "New"},
		"MP3 with ID3v1":        {mp3, slices.Concat(mp3, id3v1("Caf\xe9")), "Café"},
		"MP3 with a blank tag":  {mp3, slices.Concat(id3(" "), make([]byte, 5000), mp3), "My Song"},
		"MP3 with a lying tag":  {mp3, slices.Concat([]byte("ID3\x03\x00\x00\x7f\x7f\x7f\x7f"), mp3), "My Song"},
		"MP3 with an odd title": {mp3, slices.Concat(id3("two\n\x1blines"), mp3), "two lines"},
		"MP3 with UTF-16":       {sample(t, "cbr.mp3"), sample(t, "cbr.mp3"), taggedTitle},
		"FLAC with ID3":         {flac, slices.Concat(id3("Cover"), flac, id3v1("Old")), "Cover"},
		"FLAC with a comment":   {sample(t, "16.flac"), slices.Concat(id3("Old"), sample(t, "16.flac")), taggedTitle},
		"FLAC that claims days": {flac, patched(flac, flacLength, "\xff\xff\xff\xff"), "My Song"},
		"FLAC that claims less": {flac, patched(flac, flacLength, "\x00\x00\x00\x09"), "My Song"},
		"FLAC and then zeros":   {flac, slices.Concat(flac, make([]byte, 3<<20)), "My Song"},
		"Ogg with ID3v1":        {ogg, slices.Concat(ogg, id3v1("Old")), taggedTitle},
		"WAV with a title":      {wav, slices.Concat(wav, info), "Café"},
		"WAV with ID3":          {wav, slices.Concat(wav, info, riffChunk("id3 ", id3("Cover"))), "Cover"},
		"WAV with ID3v1":        {wav, slices.Concat(wav, id3v1("Old")), "Old"},
		"WAV from a pipe":       {wav, patched(wav, wavSize, "\xff\xff\xff\xff"), "My Song"},
		"WAV never finished":    {wav, patched(wav, wavSize, "\x00\x00\x00\x00"), "My Song"},
		"WAV that claims less":  {wav, patched(wav, wavSize, "\x00\x10\x00\x00"), "My Song"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := read(t, c.messy); got.Title != c.title || !slices.Equal(got.Samples, read(t, c.clean).Samples) {
				t.Errorf("got %q with %d samples", got.Title, len(got.Samples))
			}
		})
	}
}

func TestAFileCutShortPlaysAsFarAsItGoes(t *testing.T) {
	for name, data := range map[string][]byte{
		"MP3": sample(t, "cbr.mp3"), "FLAC": sample(t, "16.flac"), "WAV": compactDisc.file(0.5, sweep), "Ogg": sample(t, "paged.ogg"),
		"MP4": sample(t, "video.mp4"), "WebM": sample(t, "opus.webm"),
	} {
		s := read(t, data[:len(data)*7/8+1])
		if s.Chart.Length < time.Second/8 || s.Chart.Length > time.Second*15/32 || fidelity(s.Samples, sweep) < 20 {
			t.Errorf("%s: %v is left, with an error %.0f dB down", name, s.Chart.Length, fidelity(s.Samples, sweep))
		}
	}
}

func TestASongPlaysOnPastDamage(t *testing.T) {
	for _, name := range []string{"cbr.mp3", "16.flac", "paged.ogg", "unprimed.aac", "alac.m4a", "video.mp4"} {
		data := sample(t, name)
		clear(data[len(data)*3/4:][:20])
		if got := read(t, data).Chart.Length; got < 420*time.Millisecond {
			t.Errorf("%s: %v is left", name, got)
		}
	}
}

// padded is a huge file that takes no memory, and counts how much of it is read.
type padded struct {
	head []byte
	read int
}

func (p *padded) ReadAt(b []byte, at int64) (int, error) {
	clear(b)
	copy(b, p.head[min(at, int64(len(p.head))):])
	p.read += len(b)
	return len(b), nil
}

func TestASongPastALimitIsRefusedUnread(t *testing.T) {
	header := wavFormat{rate: 8000, channels: 1, bits: 8}.file(0, sweep)
	for size, want := range map[int64]error{44 + MaxSize + 1: errTooBig, 44 + 2*60*60*8000 + 1: errTooLong} {
		file := &padded{head: header}
		if _, err := Scan(t.Context(), io.NewSectionReader(file, 0, size), ""); !errors.Is(err, want) || file.read > 3*media.BlockSize {
			t.Errorf("%d bytes: %v, after reading %d", size, err, file.read)
		}
	}
	book := bytes.Replace(sample(t, "aac.m4a"), []byte("edts"), []byte("free"), 1)
	binary.BigEndian.PutUint32(book[bytes.Index(book, []byte("stts"))+12:], 3*60*60*44100/1024)
	for name, data := range map[string][]byte{
		"MP3": bytes.Repeat(sample(t, "8k-mono.mp3"), 12_000), "AAC": bytes.Repeat(sample(t, "marked.aac"), 12_000), "MP4": book,
	} {
		if _, err := Scan(t.Context(), section(data), ""); !errors.Is(err, errTooLong) {
			t.Errorf("a long %s: %v", name, err)
		}
	}
}

func TestOnlyItsSoundCountsTowardAFilesSize(t *testing.T) {
	clean := sample(t, "video.mp4")
	file := &padded{head: append(slices.Clone(clean), "\x00\x00\x00\x00mdat"...)}
	o, err := Scan(t.Context(), io.NewSectionReader(file, 0, 8*MaxSize), "")
	if err != nil || o.Manifest.Hash() != scan(t, clean).Manifest.Hash() || file.read > 2*media.BlockSize {
		t.Errorf("%v, after reading %d bytes", err, file.read)
	}
}

func TestWhatCannotBePlayedIsNamed(t *testing.T) {
	adpcm := compactDisc.file(0.1, sweep)
	adpcm[20] = 2
	for want, data := range map[string][]byte{
		"is a protected file": bytes.Replace(sample(t, "aac.m4a"), []byte("mp4a"), []byte("drms"), 1),
		"is Dolby Digital,":   bytes.Replace(sample(t, "aac.m4a"), []byte("mp4a"), []byte("ac-3"), 1),
		"is DTS,":             bytes.Replace(sample(t, "opus.webm"), []byte("A_OPUS"), []byte("A_DTS\x00"), 1),
		"no sound track":      bytes.Replace(sample(t, "video.mp4"), []byte("soun"), []byte("text"), 1),
		"MP2, which":          slices.Concat(id3("Tagged"), sample(t, "refused.mp2")),
		"ends before":         sample(t, "aac.m4a")[:2000],
		"is WMA,":             sample(t, "refused.wma"),
		"is MP2,":             sample(t, "refused.mp2"),
		"kind of WAV":         adpcm,
		"is empty":            nil,
		"picture, not sound":  slices.Concat([]byte("\xff\xd8\xff\xe0"), sample(t, "vbr.mp3")),
		"web page, not sound": []byte("<!DOCTYPE html><title>404</title>"),
		"text, not sound":     []byte("\xff\xfeh\x00i\x00"),
		"of file, not sound":  make([]byte, 5000),
		"rate is 384000 Hz":   wavFormat{rate: 384000, channels: 1, bits: 16}.file(0.1, sweep),
		"damaged":             sample(t, "stereo.ogg")[:1000],
		"before its sound":    compactDisc.file(0, sweep),
		"download it again":   id3("No more than a tag"),
	} {
		_, err := Scan(t.Context(), section(data), "song.mp3")
		if message := fmt.Sprint(err); !strings.Contains(message, want) || strings.Contains(message, "not s") && !strings.Contains(message, Supported.String()) {
			t.Errorf("got %q, not %q", message, want)
		}
	}
}

func TestInspectFileNamesTheFileInItsErrors(t *testing.T) {
	if s, err := InspectFile(t.Context(), "testdata/vbr.mp3"); err != nil || s.Title != "vbr" || s.Chart.Length != time.Second/2 {
		t.Errorf("a good file: %v", err)
	}
	for _, path := range []string{"testdata", "testdata/missing.mp3", "testdata/refused.wma"} {
		if _, err := InspectFile(t.Context(), path); strings.Count(fmt.Sprint(err), path) != 1 {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// unplugged is a file on a disk that goes away part of the way through.
type unplugged struct{ io.ReaderAt }

var errUnplugged = errors.New("unplugged")

func (u unplugged) ReadAt(b []byte, at int64) (int, error) {
	if at+int64(len(b)) > 20_000 && at < 60_000 {
		return 0, errUnplugged
	}
	return u.ReaderAt.ReadAt(b, at)
}

func TestAFailingDiskOrAChangeOfMindIsNotTakenForAShortSong(t *testing.T) {
	file := section(compactDisc.file(1, sweep))
	if _, err := Scan(t.Context(), io.NewSectionReader(unplugged{file}, 0, file.Size()), ""); !errors.Is(err, errUnplugged) {
		t.Errorf("a failing disk: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Scan(ctx, file, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("a change of mind: %v", err)
	}
}

// A stalled disk says that it has been asked, and then waits to be let go.
type stalled struct{ asked, gone chan struct{} }

func (s stalled) ReadAt([]byte, int64) (int, error) {
	s.asked <- struct{}{}
	<-s.gone
	return 0, io.ErrClosedPipe
}

func TestStalledDisksHoldUpNoOtherSong(t *testing.T) {
	disk := stalled{make(chan struct{}), make(chan struct{})}
	defer close(disk.gone)
	for range runtime.GOMAXPROCS(0) {
		go func() { _, _ = Scan(t.Context(), io.NewSectionReader(disk, 0, 1000), "") }()
		<-disk.asked
	}
	if len(read(t, sample(t, "8k-mono.mp3")).Samples) == 0 {
		t.Error("the song is empty")
	}
}

// reseal mends the checksums of an Ogg file, as a liar would.
func reseal(data []byte) []byte {
	const header, checksumAt = 27, 22
	data = slices.Clone(data)
	for rest := data; len(rest) >= header && len(rest) >= header+int(rest[header-1]) && media.HasAt(rest, 0, "OggS"); {
		size := header + int(rest[header-1])
		for _, segment := range rest[header:size] {
			size += int(segment)
		}
		size = min(size, len(rest))
		clear(rest[checksumAt:][:4])
		var sum uint32
		for _, b := range rest[:size] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ sum>>31*0x04c11db7
			}
		}
		binary.LittleEndian.PutUint32(rest[checksumAt:], sum)
		rest = rest[size:]
	}
	return data
}

// libVorbis 1.0.1 wrote a codebook with no codes. The decoder would loop for ever if a packet used it.
func TestAVorbisCodebookWithNoCodesIsHarmless(t *testing.T) {
	clean := sample(t, "8k-mono.ogg")
	// This one is for 26 entries of one value, and comes first, so every other book is taken for its neighbour.
	const empty = "BCV\x01\x00\x1a\x00\x00\x02\x00\x00\x00"
	at := bytes.Index(clean, []byte("BCV"))
	data := slices.Concat(clean[:at], []byte(empty), clean[at:])
	data[at-1]++
	page := bytes.LastIndex(data[:at], []byte("OggS"))
	data[page+26+int(data[page+26])] += byte(len(empty)) // the last segment of the header
	if got := read(t, reseal(data)).Chart.Length; got != time.Second/2 {
		t.Errorf("it lasts %v", got)
	}
}

func TestAVorbisHeaderCannotAskForAllTheMemory(t *testing.T) {
	clean := sample(t, "8k-mono.ogg")
	comments := bytes.Index(clean, []byte("\x03vorbis")) + 7
	comments += 4 + int(binary.LittleEndian.Uint32(clean[comments:]))
	codebook := bytes.Index(clean, []byte("BCV")) + 3
	lie := func(at int, with string) *io.SectionReader {
		return section(reseal(slices.Concat(clean[:at], []byte(with), clean[at+len(with):])))
	}
	if _, err := Scan(t.Context(), lie(comments, "\xff\xff\xff\xff"), ""); err != nil {
		t.Errorf("four billion comments: %v", err)
	}
	for _, sizes := range []string{"\xff\xff\xff\xff\xff", "\x01\x00\x00\x00\x00", "\x00\x00"} {
		if _, err := Scan(t.Context(), lie(codebook, sizes), ""); !errors.Is(err, media.ErrDamaged) {
			t.Errorf("a codebook of %x: %v", sizes, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range slices.Concat(lossySamples, losslessSamples, untrimmedSamples, surroundSamples) {
		f.Add(sample(f, name))
	}
	f.Add(slices.Concat(compactDisc.file(0.001, sweep), riffChunk("LIST", append([]byte("INFO"), riffChunk("INAM", []byte("Hi"))...))))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = reseal(data)
		o, err := Scan(t.Context(), section(data), "song")
		if err != nil || o.Manifest.Length() > time.Minute {
			return
		}
		if _, err := DecodeManifest(o.Manifest.Encode()); err != nil {
			t.Error(err)
		}
		read(t, data) // a file that is accepted plays
	})
}
