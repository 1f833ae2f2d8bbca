package song

import (
	"context"
	"io"
	"time"

	"shoal/sound/internal/beat"
	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/resample"
)

// An Analysis is what is heard in a song.
type Analysis struct {
	Chart Chart
	Gain  float32 // brings it to the loudness of every other song
}

// Analyse decodes the song's file as far as upTo, and keeps none of its samples.
// The chart has no beats beyond that. After each minute of music, progress,
// unless it is nil, is told what share of the work is done.
func (o *Original) Analyse(ctx context.Context, file *io.SectionReader, upTo time.Duration, progress func(share float64)) (Analysis, error) {
	return o.analyse(ctx, file, upTo, progress, wholeSong)
}

// A beatFinder is given all of a song's frames, and then says what it found.
type beatFinder interface {
	Write([]frame)
	Pulse() *beat.Pulse
}

func wholeSong(rate int) beatFinder { return beat.NewFinder(rate) }
func asItPlays(rate int) beatFinder { return beat.NewReplay(rate) }

func (o *Original) analyse(ctx context.Context, file *io.SectionReader, upTo time.Duration, progress func(share float64),
	newFinder func(rate int) beatFinder,
) (a Analysis, err error) {
	length := o.Manifest.Length()
	err = readInTurns(ctx, file, func(track *container.Track, packets packets) error {
		var (
			rate          = track.Codec.Format().Rate
			finder, meter = newFinder(rate), newMeter(rate)
			convert       *resample.Converter // later parts of a chain may have other rates
			decoded       []frame
			heard         int
		)
		for p := range packets {
			if p.first {
				convert = resample.New(p.codec.Format().Rate, rate)
			}
			decoded = p.decode(p.codec, decoded)
			frames := convert.Convert(decoded)
			meter.hear(frames)
			finder.Write(frames)
			heard += len(frames)
			seconds := float64(heard) / float64(rate)
			if seconds > upTo.Seconds() {
				break
			}
			if progress != nil && heard%(60*rate) < len(frames) {
				progress(seconds / min(upTo, length).Seconds())
			}
		}
		a = Analysis{newChart(finder.Pulse(), length), meter.gain()}
		return nil
	})
	if upTo < length { // the rest may be louder, and must not clip
		a.Gain = min(a.Gain, 1)
	}
	return a, err
}
