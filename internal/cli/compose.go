//go:build !headless

package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"shoal/sound"
	"shoal/sound/song"
)

type composeCommand struct {
	Seed string `arg:"" help:"A whole number. A date's digits, such as 20270105, give that day's song."`
	File string `arg:"" help:"The WAV file to write."`
}

func (c *composeCommand) Run(ctx context.Context, con console) error {
	// Not a number to the flag parser, which would read a leading 0 as octal.
	seed, err := strconv.ParseUint(c.Seed, 10, 64)
	if err != nil {
		return fmt.Errorf("the seed %q is not a whole number from 0 to %d", c.Seed, uint64(math.MaxUint64))
	}
	if !strings.EqualFold(filepath.Ext(c.File), ".wav") {
		return fmt.Errorf("%s: the song is written as WAV, so the name must end in .wav", c.File)
	}
	composed := sound.Compose(seed)
	samples, err := composed.Render(ctx)
	if err != nil {
		return err
	}
	if err := writeWAV(c.File, composed.Title, samples); err != nil {
		return err
	}
	return json.NewEncoder(con.out).Encode(struct {
		songReport

		Style string `json:"style"`
	}{newSongReport(composed.Title, "", composed.Chart), composed.Style})
}

func writeWAV(path, title string, samples []int16) error {
	const bits, channels, pcm = 16, 2, 1
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	encoder := wav.NewEncoder(file, song.Rate, bits, channels, pcm)
	encoder.Metadata = &wav.Metadata{Title: title}
	for second := range slices.Chunk(samples, channels*song.Rate) {
		buffer := audio.IntBuffer{Format: &audio.Format{NumChannels: channels, SampleRate: song.Rate}}
		for _, sample := range second {
			buffer.Data = append(buffer.Data, int(sample))
		}
		if err := encoder.Write(&buffer); err != nil {
			return errors.Join(err, file.Close())
		}
	}
	return errors.Join(encoder.Close(), file.Close())
}
