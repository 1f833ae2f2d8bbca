package container

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"math/bits"
	"strings"

	"github.com/at-wat/ebml-go"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// The elements of Matroska (RFC 9559) that matter here. WebM is a subset of it.
const (
	mkvSegment        = 0x18538067
	mkvTracks         = 0x1654ae6b
	mkvTrackNumber    = 0xd7
	mkvTrackUID       = 0x73c5
	mkvTrackType      = 0x83
	mkvCodecID        = 0x86
	mkvCodecPrivate   = 0x63a2
	mkvCodecDelay     = 0x56aa
	mkvEncodings      = 0x6d80
	mkvEncoding       = 0x6240
	mkvEncryption     = 0x5035
	mkvCluster        = 0x1f43b675
	mkvSimpleBlock    = 0xa3
	mkvBlockGroup     = 0xa0
	mkvBlock          = 0xa1
	mkvDiscardPadding = 0x75a2
)

// An element is the unit of a Matroska file.
type element struct {
	id          int // 0 if there is none
	header, end int64
	cut         bool // the file ends inside it
	body        media.File
}

// readVint reads a number whose leading zeros give its length in bytes.
func readVint(b []byte) (value int64, length int) {
	if len(b) == 0 || b[0] == 0 || len(b) <= bits.LeadingZeros8(b[0]) {
		return 0, 0
	}
	length = bits.LeadingZeros8(b[0]) + 1
	return int64((&media.Bits{Data: b[:length], At: length}).Take(7 * length)), length
}

func elementAt(file media.File, at int64) element {
	b := file.Peek(at, 12)
	id, idLength := readVint(b)
	size, sizeLength := readVint(b[idLength:])
	if idLength == 0 || idLength > 4 || sizeLength == 0 {
		return element{}
	}
	if unknown := size == 1<<(7*sizeLength)-1; unknown { // as a recorder writes
		size = file.Size()
	}
	e := element{id: int(id) | 1<<(7*idLength), header: int64(idLength + sizeLength)}
	e.body = file.Section(at+e.header, size)
	e.end, e.cut = at+e.header+e.body.Size(), e.body.Size() < size
	return e
}

func (e element) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		for child := elementAt(e.body, 0); child.id != 0 && yield(child); {
			child = elementAt(e.body, child.end)
		}
	}
}

func (e element) find(id int) element {
	for child := range e.children() {
		if child.id == id {
			return child
		}
	}
	return element{}
}

func (e element) text() string {
	return strings.TrimRight(string(e.body.Peek(0, tags.MaxText)), "\x00")
}

func (e element) number() (n int64) {
	for _, b := range e.body.Peek(0, 8) {
		n = n<<8 | int64(b)
	}
	return n
}

// frames reads a count of nanoseconds.
func (e element) frames(rate int) int {
	const longest = 1e9
	return int(math.Round(min(max(float64(e.number()), 0), longest) * float64(rate) / 1e9))
}

// openMatroska takes the first track of sound that it can play.
func openMatroska(file media.File) (*Track, error) {
	const sound = 2
	segment := element{body: file}.find(mkvSegment)
	tracks := segment.find(mkvTracks)
	if tracks.id == 0 {
		return nil, media.ErrDamaged
	}
	var refusal error
	for track := range tracks.children() {
		if track.find(mkvTrackType).number() != sound {
			continue
		}
		blocks := &matroskaBlocks{file: file.From(segment.body.Start() - file.Start() + tracks.end), track: track.find(mkvTrackNumber).number()}
		c, priming, err := matroskaCodec(track, blocks.packets)
		if err == nil {
			blocks.rate = c.Format().Rate
			readTags := func() tags.Tags { return matroskaTags(segment, track.find(mkvTrackUID).number()) }
			return &Track{Part: Part{Codec: c, Priming: int64(priming)}, packets: blocks.packets, tags: readTags}, nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, cmp.Or(refusal, errSilent)
}

// matroskaRefusals names the kinds of track that people have and Shoal cannot play.
var matroskaRefusals = map[string]string{
	"A_AC3": "Dolby Digital", "A_EAC3": "Dolby Digital Plus", "A_TRUEHD": "Dolby TrueHD", "A_DTS": "DTS",
	"A_MPEG": "MP2",
}

func matroskaCodec(track element, inside iter.Seq[Packet]) (c codec.Codec, priming int, err error) {
	if encoding := track.find(mkvEncodings).find(mkvEncoding); encoding.find(mkvEncryption).id != 0 {
		return nil, 0, errProtected
	} else if encoding.id != 0 {
		return nil, 0, media.UnsupportedKind("Matroska")
	}
	private := track.find(mkvCodecPrivate).body.Bytes(0, MaxPacket)
	switch id := track.find(mkvCodecID).text(); id {
	case "A_OPUS":
		return codec.NewOpus(private)
	case "A_VORBIS":
		c, err = lacedVorbis(private)
		return c, 0, err
	case "A_AAC":
		c, err = codec.NewAAC(private)
	case "A_ALAC":
		c, err = codec.NewALAC(private)
	case "A_FLAC":
		c, err = codec.NewFLAC(private[min(8, len(private)):])
	case "A_MPEG/L3":
		c, err = mp3Inside(inside)
	default:
		family, _, _ := strings.Cut(id, "/")
		err = refuse("Matroska", matroskaRefusals[family])
	}
	if err != nil {
		return nil, 0, err
	}
	return c, track.find(mkvCodecDelay).frames(c.Format().Rate), nil
}

func lacedVorbis(private []byte) (codec.Codec, error) {
	lace, err := ebml.NewXiphUnlacer(bytes.NewReader(private), int64(len(private)))
	var headers [3][]byte
	for i := 0; i < len(headers) && err == nil; i++ {
		headers[i], err = lace.Read()
	}
	if err != nil {
		return nil, media.ErrDamaged
	}
	return codec.NewVorbis(headers[0], headers[2])
}

// matroskaBlocks reads one track's packets. A block may hold several.
type matroskaBlocks struct {
	file  media.File // from the end of the list of tracks
	track int64
	rate  int
}

func (m *matroskaBlocks) packets(yield func(Packet) bool) {
	for at, lost := int64(0), 0; at < m.file.Size() && lost < maxFalseStarts; {
		e, padding := elementAt(m.file, at), 0
		var packets [][]byte
		switch e.id {
		case 0:
			e.end, lost = m.nextCluster(at), lost+1
		case mkvSegment, mkvCluster: // what follows the header is inside it
			e.end = at + e.header
		case mkvSimpleBlock:
			packets = m.unlace(e)
		case mkvBlockGroup:
			padding, packets = e.find(mkvDiscardPadding).frames(m.rate), m.unlace(e.find(mkvBlock))
		}
		for i, data := range packets {
			p := Packet{Data: data}
			if i == len(packets)-1 {
				p.Padding = padding
			}
			if !yield(p) {
				return
			}
		}
		at = e.end
	}
}

// unlace returns nothing for a block that is damaged, or of another track.
func (m *matroskaBlocks) unlace(block element) (packets [][]byte) {
	if track, _ := readVint(block.body.Peek(0, 8)); track != m.track || block.cut {
		return nil
	}
	data := block.body.Peek(0, MaxPacket)
	media.Survives(func() {
		if b, err := ebml.UnmarshalBlock(bytes.NewReader(data), int64(len(data))); err == nil {
			packets = b.Data
		}
	})
	return packets
}

// nextCluster returns how far damage can be passed over, from an offset in it.
func (m *matroskaBlocks) nextCluster(at int64) int64 {
	const mark, step = "\x1f\x43\xb6\x75", 64 << 10
	for at++; at < m.file.Size(); at += step - int64(len(mark)) {
		if i := bytes.Index(m.file.Peek(at, step), []byte(mark)); i >= 0 {
			return at + int64(i)
		}
	}
	return at
}
