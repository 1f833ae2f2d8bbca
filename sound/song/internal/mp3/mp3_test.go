package mp3_test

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

	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/mp3"
)

func samples(tb testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.mp3")
	if len(paths) == 0 {
		tb.Fatal("there are no samples")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		files[path] = read(tb, path)
	}
	return files
}

func read(tb testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func decode(t *testing.T, data []byte) (all [][2]float32) {
	track, err := container.Open(media.NewFile(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))))
	if err != nil || !mp3.HeaderOf(track.Codec.Format().Setup[1:]).Valid() {
		return nil
	}
	end := math.MaxInt
	for p := range track.Packets {
		if p.Ending {
			end = len(all) + int(p.Left)
		}
		sound, count := track.Codec.Strip(p.Data)
		block := track.Codec.Decode(sound)
		if len(block) != count {
			t.Fatalf("a frame of %d samples gave %d", count, len(block))
		}
		all = append(all, block...)
	}
	all = all[:min(end, len(all))]
	return all[min(int(track.Priming), len(all)):]
}

func TestEveryKindOfMP3SoundsAsItDoesInFFmpeg(t *testing.T) {
	const stride = 17
	for path, data := range samples(t) {
		got, raw := decode(t, data), read(t, strings.TrimSuffix(path, ".mp3")+".want")
		want := make([][2]float32, len(raw)/8)
		if _, err := binary.Decode(raw, binary.LittleEndian, want); err != nil || (len(got)+stride-1)/stride != len(want) {
			t.Errorf("%s has %d samples, not about %d (%v)", path, len(got), stride*len(want), err)
			continue
		}
		var worst float64
		for i := range 2 * len(want) {
			worst = max(worst, math.Abs(float64(got[i/2*stride][i%2]-want[i/2][i%2])))
		}
		if worst > 1.0/(1<<15) {
			t.Errorf("%s is out by as much as %g", path, worst)
		}
	}
}

func TestRubbishBetweenFramesIsPassedOver(t *testing.T) {
	const frameSize = 384
	clean := read(t, "testdata/mpeg1-checksums.mp3")
	rubbish := []byte("\x00a tag, \xff\xfb\x94\x00 which looks like a frame")
	littered := slices.Concat(rubbish, clean[:9*frameSize], rubbish, clean[9*frameSize:], rubbish)
	if !slices.Equal(decode(t, littered), decode(t, clean)) {
		t.Error("the sound changed")
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data[:min(len(data), 2000)])
	}
	f.Fuzz(func(t *testing.T, data []byte) { decode(t, data) })
}
