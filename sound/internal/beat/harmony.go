package beat

import "gonum.org/v1/gonum/floats"

// A change is how much the notes after an instant differ from those before it.
type change struct {
	chord  float64 // by the share of each of the twelve pitches
	melody float64 // note by note
}

// A harmonyMeter measures changes of harmony over spans of one, two and four beats.
// A span of whole beats holds all of a repeating rhythm, and so sees only the harmony.
type harmonyMeter struct {
	sums    history[[notes + 12]float64] // of all the blocks before each: the notes, then the pitches' shares
	changes map[int]*history[change]     // by span, and then by the block that the span follows
}

// changeSpans are in beats.
var changeSpans = [...]int{1, 2, 4}

// spanBlocks returns the length of that many beats of that period, which is in frames.
func spanBlocks(beats, period int) int { return (beats*period + blockFrames/2) / blockFrames }

func newHarmonyMeter() *harmonyMeter {
	h := &harmonyMeter{sums: newHistory[[notes + 12]float64](256), changes: map[int]*history[change]{}}
	h.sums.count = 1
	for p := range periods {
		for _, beats := range changeSpans {
			h.changes[spanBlocks(beats, periodFrames(p))] = new(newHistory[change](64))
		}
	}
	return h
}

// add takes the loudness of each note in the next block.
func (h *harmonyMeter) add(tones *[notes]float64) {
	end := h.sums.count
	sum, shares := *h.sums.at(end - 1), pitchShares(tones)
	floats.Add(sum[:notes], tones[:])
	floats.Add(sum[notes:], shares[:])
	h.sums.add(sum)

	for span, changes := range h.changes {
		if end < 2*span {
			continue
		}
		first, middle := h.sums.at(end-2*span), h.sums.at(end-span)
		var difference [notes + 12]float64
		for i := range difference {
			difference[i] = sum[i] - 2*middle[i] + first[i]
		}
		melody, chord, scale := difference[:notes], difference[notes:], 1/float64(span*span)
		*changes.at(end - span) = change{floats.Dot(chord, chord) * scale, floats.Dot(melody, melody) * scale}
	}
}

// peak returns how far the change that many beats before a frame stands above
// those in the beat before it.
func (h *harmonyMeter) peak(frame, beats, period int) (c change) {
	span := spanBlocks(beats, period)
	block, beat := float64(frame-beats*period)/blockFrames+0.5, float64(period)/blockFrames
	if block-beat < float64(span) {
		return c
	}
	changes := h.changes[span]
	for quarter, weight := range [...]float64{1, -1.0 / 3, -1.0 / 3, -1.0 / 3} {
		x := block - beat*float64(quarter)/4
		a, b, share := changes.at(int(x)), changes.at(int(x)+1), x-float64(int(x))
		c.chord += weight * (a.chord + share*(b.chord-a.chord))
		c.melody += weight * (a.melody + share*(b.melody-a.melody))
	}
	return c
}

// pitchShares returns the share of the power that each of the twelve pitches has.
func pitchShares(tones *[notes]float64) (shares [12]float64) {
	const quiet = 3 // so that the hiss in a rest is no chord
	for note, v := range tones {
		shares[note%12] += v * v
	}
	floats.Scale(1/(floats.Sum(shares[:])+quiet), shares[:])
	return shares
}
