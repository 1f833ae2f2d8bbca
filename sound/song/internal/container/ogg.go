package container

import (
	"bufio"
	"slices"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// The marks that begin the streams that can be played.
const (
	vorbisMark = "\x01vorbis"
	opusMark   = "OpusHead"
	flacMark   = "\x7fFLAC"
)

// An oggPart is an Ogg file. Several may be joined end to end in a chain, as in
// a recording of a radio station, and each has its own headers.
type oggPart struct {
	Part
	stream  oggStream // at its first page
	headers int       // packets before the sound
	isFLAC  bool
}

func openOgg(file media.File) (*Track, error) {
	first, err := openOggPart(oggPages{file: file})
	if err != nil {
		return nil, err
	}
	return &Track{Part: first.Part, packets: first.chain, tags: first.tags}, nil
}

// openOggPart reads the headers of the first stream of sound that begins with the next page.
func openOggPart(pages oggPages) (*oggPart, error) {
	refusal := media.ErrDamaged
	for p, at := pages.next(); p != nil && p.first(); p, at = pages.next() {
		switch b := p.body(); {
		case media.HasAt(b, 0, vorbisMark), media.HasAt(b, 0, opusMark), media.HasAt(b, 0, flacMark):
			part := &oggPart{stream: oggStream{pages: oggPages{file: pages.file, at: at}, serial: p.serial()}}
			return part, part.readHeaders(slices.Clone(b))
		case media.HasAt(b, 0, "Speex"):
			return nil, media.Unsupported("Speex")
		case media.HasAt(b, 0, "\x80theora"):
			refusal = errSilent
		case at == 0:
			refusal = media.UnsupportedKind("Ogg")
		}
	}
	return nil, refusal
}

// readHeaders takes the first header, which has a page to itself.
func (p *oggPart) readHeaders(identity []byte) (err error) {
	const flacInfoAt = 17
	switch {
	case media.HasAt(identity, 0, opusMark):
		var priming int
		p.Codec, priming, err = codec.NewOpus(identity)
		p.headers, p.Priming = 2, int64(priming)
	case media.HasAt(identity, 0, flacMark):
		p.Codec, err = codec.NewFLAC(identity[min(flacInfoAt, len(identity)):])
		p.isFLAC = true
	default:
		stream := p.stream
		for packet := range stream.packets {
			if p.headers++; p.headers == 3 {
				p.Codec, err = codec.NewVorbis(identity, packet.Data)
				return err
			}
		}
		err = media.ErrDamaged
	}
	return err
}

// chain is an iterator over the sound of this part and those after it. One that cannot be played ends the song.
func (p *oggPart) chain(yield func(Packet) bool) {
	const mostParts = 4096 // each costs the setting up of a decoder
	for range mostParts {
		stream, headers, begins := p.stream, p.headers, &p.Part
		for packet := range stream.packets {
			if headers--; headers >= 0 || p.isFLAC && packet.Data[0] != 0xff {
				continue
			}
			if packet.Begins, begins = begins, nil; !yield(packet) {
				return
			}
		}
		var err error
		if p, err = openOggPart(stream.pages); err != nil {
			return
		}
	}
}

func (p *oggPart) tags() (found tags.Tags) {
	pages := &oggBodies{oggStream: p.stream}
	pages.nextPage() // the first header
	r := bufio.NewReader(pages)
	if p.isFLAC {
		found.ReadFLAC(r)
	}
	for _, mark := range []string{"\x03vorbis", "OpusTags"} {
		if head, _ := r.Peek(len(mark)); string(head) == mark {
			_, _ = r.Discard(len(mark))
			found.ReadComments(r)
		}
	}
	return found
}
