// Package song turns an audio file into something a room can play: stereo
// samples at one rate and loudness, a title, and a chart of its beats.
//
// Where a sample falls depends only on whole numbers in the file, so every
// machine that decodes the same bytes puts the same sound at the same place.
// No file is trusted: none can make a reader panic, hang or exhaust memory.
package song

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"shoal/sound/song/internal/beat"
)

const (
	// Rate is the number of stereo frames in each second of a song.
	Rate = 48000
	// maxSize is the size of the largest file, in bytes.
	maxSize = 200 << 20
	// maxLength is the length of the longest song.
	maxLength = 15 * time.Minute
)

// A Song is ready to be played.
type Song struct {
	Title   string
	Samples []int16 // left and right interleaved, at Rate, levelled to about -18 LUFS
	Chart   Chart
}

// ReadFile decodes the song at path, levels it and finds its beats.
func ReadFile(ctx context.Context, path string) (*Song, error) {
	s, err := readFile(ctx, path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%q cannot be read (%w): check its name and its permissions", path, pathErr.Err)
	} else if err != nil {
		return nil, fmt.Errorf("%q: %w", path, err)
	}
	return s, nil
}

func readFile(ctx context.Context, path string) (*Song, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, errors.New("this is a folder or a device, not a file: name one song")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	file := io.NewSectionReader(f, 0, info.Size())
	s, err := Survey(ctx, file, filepath.Base(path))
	if err != nil {
		return nil, err
	}
	s.Samples, err = Decode(ctx, file)
	return s, err
}

// Survey returns a song's title and chart but not its samples, so it needs
// little memory. The file's name serves only as a title when there is no tag.
func Survey(ctx context.Context, file *io.SectionReader, name string) (*Song, error) {
	var ear *beat.Ear
	s, err := play(ctx, file, func(s *stream) func([]frame) {
		ear = beat.NewEar(s.rate)
		return ear.Hear
	})
	if err != nil {
		return nil, err
	}
	title := cleanTitle(s.title)
	if title == "" {
		title = cleanTitle(strings.TrimSuffix(name, filepath.Ext(name)))
	}
	return &Song{Title: title, Chart: newChart(ear.Pulse(), s.length())}, nil
}

// Decode returns a song's samples, as Song holds them.
func Decode(ctx context.Context, file *io.SectionReader) ([]int16, error) {
	var (
		level   *leveller
		convert *resampler
	)
	_, err := play(ctx, file, func(s *stream) func([]frame) {
		level = newLeveller(resampledFrames(s.frames, s.rate))
		convert = newResampler(s.rate, level.write)
		return convert.write
	})
	if err != nil {
		return nil, err
	}
	convert.flush()
	return level.finish(), nil
}
