package sound

import (
	"math"
	"time"

	"shoal/sound/song"
)

// How long each kind of music takes to fade in or out.
const (
	songFade  = 400 * time.Millisecond
	loopFade  = 1500 * time.Millisecond
	clickFade = 20 * time.Millisecond
)

// A track is a piece of music pinned to room time.
type track struct {
	clip   *clip        // either this
	stream *song.Stream // or this
	starts time.Duration
	looped bool
	fade   time.Duration
}

// music plays a programme on a few decks, so that what is leaving can fade
// out under what is arriving.
type music struct {
	decks [5]deck
}

// play mixes into out the block that begins at position, in frames of room time.
func (m *music) play(out *block, p Programme, kit *kit, position, speed float64) {
	for i := range m.decks {
		m.decks[i].target = 0
	}
	now := time.Duration(position / song.Rate * float64(time.Second))
	if t, ok := songTrack(p, now); ok {
		level := 1.0
		if p.Metronome != nil && kit != nil {
			level = underClicks
			addMetronome(out, p, kit.clicks, position, speed)
		}
		m.want(t, level, position)
	}
	switch level := loopLevel(p, now); {
	case kit == nil:
	case p.Clicks:
		m.want(track{clip: kit.clicks, looped: true, fade: clickFade}, 1, position)
	case level > 0 && kit.loop != nil:
		m.want(track{clip: kit.loop, looped: true, fade: loopFade}, level, position)
	}
	for i := range m.decks {
		m.decks[i].play(out, speed)
	}
}

// songTrack returns the programme's song, if it is to be heard now.
func songTrack(p Programme, now time.Duration) (t track, ok bool) {
	if p.Stream == nil || p.Ends == 0 || now >= p.Ends {
		return t, false
	}
	t = track{stream: p.Stream, starts: p.Starts - p.From, fade: songFade}
	p.Stream.Cue(p.From + max(now-p.Starts, 0))
	// A stream is ready for longer than a fade takes, so it is never heard to run dry.
	// The middle of a song fades in, where its start is preceded by silence.
	return t, p.Stream.Ready() && !p.Clicks && (p.From == 0 || now >= p.Starts)
}

// loopLevel makes the quiet loop leave a breath of silence on each side of a song.
func loopLevel(p Programme, now time.Duration) float64 {
	const (
		breath = 700 * time.Millisecond
		slope  = 3 * time.Second
	)
	if p.Ends == 0 {
		return 1
	}
	distance := max(p.Starts-now, now-p.Ends)
	return unit(float64(distance-breath) / float64(slope))
}

// want keeps t playing at position, on the quietest deck if it has none yet.
func (m *music) want(t track, level, position float64) {
	position -= frames(t.starts)
	quietest := &m.decks[0]
	for i := range m.decks {
		d := &m.decks[i]
		if d.track == t {
			d.target = level
			d.seek(position)
			return
		}
		if d.gain+d.target < quietest.gain+quietest.target {
			quietest = d
		}
	}
	*quietest = deck{track: t, target: level, position: position}
	if !t.looped && position <= 0 {
		quietest.gain = level // a song that is on time keeps its first attack
	}
}

// spliceBlocks is the length of the crossfade that hides a jump: 10 ms.
const spliceBlocks = 5

// A deck plays one track. Once the track is no longer wanted the deck runs on
// by itself while it fades, whatever room time does, and then lets it go.
type deck struct {
	track track
	fader
	target   float64 // the gain that is wanted
	position float64 // frames into the track

	splicing int     // blocks of crossfade to go
	left     float64 // where the deck would be, had it not jumped
}

// seek moves to position, under a crossfade if that is a jump.
func (d *deck) seek(position float64) {
	switch {
	case math.Abs(position-d.position) < 0.1:
		d.position = position
	case d.splicing == 0:
		d.left, d.position, d.splicing = d.position, position, spliceBlocks
	}
}

func (d *deck) play(out *block, speed float64) {
	if d.gain == 0 && d.target == 0 {
		*d = deck{}
		return
	}
	var sound block
	d.track.read(&sound, d.position, speed)
	d.position += speed * blockFrames
	if d.splicing > 0 {
		var old, both block
		d.track.read(&old, d.left, speed)
		d.left += speed * blockFrames
		from, to := float64(d.splicing)/spliceBlocks, float64(d.splicing-1)/spliceBlocks
		addRamped(&both, &old, from, to)
		addRamped(&both, &sound, 1-from, 1-to)
		sound = both
		d.splicing--
	}
	d.add(out, &sound, d.target, d.track.fade)
}
