// Package released has no code. Its testdata is what the real binary of each release
// stored, and its tests open all of that with today's game.
//
// A folder is named for its release's commit, and is never edited. In each, a player
// chose their settings and then played the two tunes in testdata/music with a friend.
// A release that changes a stored format adds a folder.
package released
