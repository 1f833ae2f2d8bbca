package sound

import "sort"

// underClicks is the song's level while a metronome has to be heard over it.
const underClicks = 0.6

// addMetronome mixes in a click for the latest of the programme's beats to have
// begun by the end of the block. A click is over long before the next beat.
func addMetronome(out *block, p Programme, click *clip, position, speed float64) {
	beats := p.Metronome.Beats
	position -= frames(p.Starts)
	begun := sort.Search(len(beats), func(i int) bool { return frames(beats[i]) > position+speed*blockFrames })
	if begun == 0 {
		return
	}
	var sound block
	track{clip: click}.read(&sound, position-frames(beats[begun-1]), speed)
	addRamped(out, &sound, 1, 1)
}
