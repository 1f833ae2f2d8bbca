// Package song turns an audio file into something a room can play: stereo
// samples at one rate and loudness, a title, and a chart of its beats.
//
//	Scan       reads a file's tags, and lists the pieces of its sound in a Manifest
//	Analyse    decodes it, for its chart and its loudness
//	Extractor  makes any of those pieces, which hold the sound and nothing else of the file
//	Open       plays the pieces from any point, decoding just ahead of the music
//
// So a file never leaves its machine, and neither memory nor the wait for a
// friend's song grows with the song's length.
//
// Where a sample falls depends only on whole numbers in the file, so every
// machine that decodes the same bytes puts the same sound at the same place.
// No file or piece is trusted: none can make a reader panic, hang or exhaust memory.
package song

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"shoal/internal/lang"
	"shoal/sound/song/internal/media"
)

const (
	// Rate is the number of stereo frames in each second of a song.
	Rate = 48000
	// MaxSize is the size of the largest sound, in bytes. The rest of its file does not count.
	MaxSize = 500 << 20
	// MaxLength is the length of the longest song.
	MaxLength = 2 * time.Hour
)

// Supported tells a player which formats can be read.
var Supported = media.Supported

// ErrNotSound is why a file that holds no kind of sound is refused. A file of
// sound in a format that is not supported is refused with another error.
var ErrNotSound = media.ErrNotSound

// IsSongName reports whether a file's name is that of a format that can be
// read. It is for listing a folder: only the content decides what plays.
func IsSongName(name string) bool {
	const endings = ".mp3 .m4a .m4b .m4r .aac .mp4 .m4v .mov .3gp .flac .ogg .oga .ogv .opus .webm .weba .mka .mkv .wav .aif .aiff .aifc"
	return slices.Contains(strings.Fields(endings), strings.ToLower(filepath.Ext(name)))
}

// Info is all that a file says of its song, and all that is heard in it.
type Info struct {
	*Original
	Analysis
}

// InspectFile scans and analyses the song at path. It names the file in any error.
func InspectFile(ctx context.Context, path string) (Info, error) {
	return inspectFile(ctx, path, wholeSong)
}

// InspectFileLive is InspectFile, with the beats that listening along to the song would have announced.
func InspectFileLive(ctx context.Context, path string) (Info, error) {
	return inspectFile(ctx, path, asItPlays)
}

func inspectFile(ctx context.Context, path string, newFinder func(rate int) beatFinder) (info Info, err error) {
	defer func() {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = lang.Errorf("%q cannot be read (%w): check its name and its permissions", path, pathErr.Err)
		} else if err != nil {
			err = fmt.Errorf("%q: %w", path, err)
		}
	}()
	stat, err := os.Stat(path)
	if err != nil {
		return info, err
	}
	if !stat.Mode().IsRegular() { // opening a pipe would wait for ever
		return info, lang.Errorf("this is a folder or a device, not a file: name one song")
	}
	f, err := os.Open(path)
	if err != nil {
		return info, err
	}
	defer f.Close()
	file := io.NewSectionReader(f, 0, stat.Size())
	if info.Original, err = Scan(ctx, file, filepath.Base(path)); err == nil {
		info.Analysis, err = info.analyse(ctx, file, MaxLength, nil, newFinder)
	}
	return info, err
}
