package container

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"shoal/sound/song/internal/media"
)

// fuzz reads packets and tags with no decoding, which is quick, and no recover.
func fuzz(f *testing.F, open func(media.File) (*Track, error), samples ...string) {
	for _, name := range samples {
		data, err := os.ReadFile(filepath.Join("..", "..", "testdata", name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := media.NewFile(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
		track, err := open(file)
		if track == nil || err != nil {
			return
		}
		track.file = file
		size := 0
		for p := range track.Packets {
			size += len(p.Data)
		}
		if size > 2*len(data) {
			t.Errorf("%d bytes gave %d of packets", len(data), size)
		}
		if track.tags != nil {
			track.tags()
		}
	})
}

func FuzzMP4(f *testing.F) {
	fuzz(f, openMP4, "alac-24-mono.m4a", "opus.mp4", "unprimed-fragments.m4a", "video.mov")
}
func FuzzMatroska(f *testing.F) {
	fuzz(f, openMatroska, "opus.webm", "flac-mono.mka", "unprimed-aac.mka")
}
func FuzzWAV(f *testing.F)  { fuzz(f, openWAV, "alaw.wav") }
func FuzzAIFF(f *testing.F) { fuzz(f, openAIFF, "mono.aiff", "mulaw.aifc") }
func FuzzFLAC(f *testing.F) { fuzz(f, openFLAC, "covered.flac", "16.flac") }
func FuzzOgg(f *testing.F)  { fuzz(f, openOgg, "paged.ogg", "stereo.opus", "flac-mono.oga") }
func FuzzMPEG(f *testing.F) { fuzz(f, openMPEG, "8k-mono.mp3", "unprimed.aac") }
