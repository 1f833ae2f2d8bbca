// Package beat finds the beats, bars and sections of music: in a whole song
// (Finder), or ahead of time while the song plays (Live).
//
// Both read the same spectrogram, and there are two ways to get beats from it.
//
// The tracker scores every pair of a beat's time and its period, from the past
// alone, and joins the pairs into paths. It follows a band whose tempo moves.
// Live extends the best path so far, and Finder takes the best through the song.
//
//	onsets.go, harmony.go, periodicity.go    what the scores are made from
//	tracker.go                               the scores
//	lattice.go, path.go                      the best path so far; the best of all
//
// The grid method first fixes the tempo, and then lets the whole song vote on
// where in that grid the beats fall. Finder prefers it for music that repeats
// like a machine, whose loudest notes are often off the beat.
//
//	tempo.go, grid.go, accent.go, steady.go
//
// Live is made of a follower, which finds the rhythm as it stands; an announcer, which
// bends the coming beats towards it; and gap.go and track.go, which tell where a track ends.
//
// docs/dev/beat.md describes both, and how their weights were fitted.
package beat
