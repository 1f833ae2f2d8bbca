// Package media has what containers, codecs and tags share: the file that they
// read, the frames that they make, and the reasons for refusing a file.
package media

import (
	"bytes"
	"errors"

	"shoal/internal/lang"
)

// A Frame is a left and a right sample, with 1 as full scale.
type Frame = [2]float32

// Supported tells a player which formats can be read.
var Supported = lang.M("Shoal plays MP3, M4A, AAC, FLAC, Ogg, Opus, WAV and AIFF, and the sound of MP4 and WebM videos")

var (
	// ErrNotSound is wrapped by the errors of NotSound.
	ErrNotSound = errors.New("not sound")
	// ErrDamaged is for a file of a known kind that makes no sense.
	ErrDamaged = lang.Errorf("the file is damaged, or ends before its sound begins: copy or download it again")
)

// Unsupported refuses a format by its proper name.
func Unsupported(format string) error {
	return lang.Errorf("this is %s, which is not supported: convert it; %v", format, Supported)
}

// UnsupportedKind refuses a rare or an old form of a format that is supported.
func UnsupportedKind(format string) error {
	return lang.Errorf("this kind of %s is not supported: convert it; %v", format, Supported)
}

// NotSound refuses something else. It takes a clause that says what that is.
func NotSound(what lang.Message) error {
	return notSoundError{lang.Errorf("%v: %v", what, Supported)}
}

type notSoundError struct{ error }

func (e notSoundError) Unwrap() []error { return []error{e.error, ErrNotSound} }

// Survives calls read, and reports whether it ended without a panic. Libraries panic on some damaged files.
func Survives(read func()) (ok bool) {
	defer func() { _ = recover() }()
	read()
	return true
}

// HasAt reports whether b holds mark at that offset.
func HasAt(b []byte, at int, mark string) bool {
	return len(b) >= at && bytes.HasPrefix(b[at:], []byte(mark))
}
