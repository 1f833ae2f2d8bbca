// Package container finds the sound in a file, and hands it over packet by packet.
// A file's content decides its format, and its name never does.
package container

import (
	"iter"

	"shoal/internal/lang"
	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// A Packet is the least sound that can be decoded.
type Packet struct {
	Data []byte // valid until the next is read
	// Begins is set on the first packet of a file, and on that of each part of an Ogg chain.
	Begins *Part

	// What an encoder adds at the end is to be left out. These count frames.
	Padding int // at the end of this packet
	// If Ending, the part has only Left more, from the start of this packet on.
	Ending bool
	Left   int64
}

// A Part is a run of packets that one codec decodes.
type Part struct {
	Codec   codec.Codec
	Priming int64 // frames at the start that are not the song's
	Length  int64 // frames after those that are, or 0 if the header does not say
}

// A Track is the sound of an opened file.
type Track struct {
	Part // the first
	// These are of the sound, if the file's size or its table of packets settles them, or else 0.
	Frames, Size int64

	packets iter.Seq[Packet]
	tags    func() tags.Tags
	file    media.File
}

// MaxPacket is several times the size of the largest packet that any encoder makes.
const MaxPacket = 4 << 20

var (
	errEmpty     = lang.Errorf("the file is empty: copy or download it again; %v", media.Supported)
	errProtected = lang.Errorf("this is a protected file, which only the shop's or the service's own app can play: use a copy without DRM")
	errSilent    = media.NotSound(lang.M("this is a video or a picture with no sound track"))
)

// Open reads a file's headers, and nothing of its tags.
func Open(file media.File) (t *Track, err error) {
	if file.Size() == 0 {
		return nil, errEmpty
	}
	body := tags.Trim(file)
	if !media.Survives(func() { t, err = openBody(body) }) {
		return nil, media.ErrDamaged
	}
	if err != nil {
		return nil, err
	}
	t.file = file
	return t, nil
}

func openBody(body media.File) (*Track, error) {
	head := body.Bytes(0, sniffSize)
	if err := foreign(head); err != nil {
		return nil, err
	}
	switch {
	case media.HasAt(head, 0, "fLaC"):
		return openFLAC(body)
	case media.HasAt(head, 0, "OggS"):
		return openOgg(body)
	case media.HasAt(head, 8, "WAVE"):
		return openWAV(body)
	case media.HasAt(head, 8, "AIFF"), media.HasAt(head, 8, "AIFC"):
		return openAIFF(body)
	case media.HasAt(head, 4, "ftyp"), media.HasAt(head, 4, "moov"), media.HasAt(head, 4, "mdat"), media.HasAt(head, 4, "wide"):
		return openMP4(body)
	case media.HasAt(head, 0, "\x1a\x45\xdf\xa3"):
		return openMatroska(body)
	}
	if t, err := openMPEG(body); t != nil || err != nil {
		return t, err
	}
	return nil, unknown(head, body.Start() > 0)
}

// Packets is an iterator over the track, for one use. It may panic on a damaged file: see media.Survives.
func (t *Track) Packets(yield func(Packet) bool) {
	var handed int64 // bytes
	for p := range t.packets {
		if handed == 0 {
			p.Begins = &t.Part
		}
		// An index could point at the same bytes for ever.
		if handed += int64(max(len(p.Data), 1)); handed > 2*t.file.Size() || !yield(p) {
			return
		}
	}
}

// Tags reads what the file says of its song. A broken tag costs only itself.
func (t *Track) Tags() (found tags.Tags) {
	if t.tags != nil {
		media.Survives(func() { found = t.tags() })
	}
	return found.Or(tags.ID3(t.file))
}

// mp3Inside returns the codec for MP3 in another container, where only the packets say what they are.
func mp3Inside(packets iter.Seq[Packet]) (codec.Codec, error) {
	for first := range packets {
		return codec.NewMP3(first.Data)
	}
	return nil, media.ErrDamaged
}

// refuse names a track's codec, or its container if the codec's name is empty.
func refuse(container, codec string) error {
	if codec == "" {
		return media.UnsupportedKind(container)
	}
	return media.Unsupported(codec)
}
